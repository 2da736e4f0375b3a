//! Flood fill and connected regions.

use crate::Grid;
use navbake_search::Graph;

const NONE: u32 = u32::MAX;

/// One connected region of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RegionId(u32);

impl RegionId {
    /// Regions are numbered from zero, in the order of their first cells.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The connected regions of a grid, as it was when they were found.
///
/// ```
/// use navbake_grid::{Grid, Neighbours};
///
/// let grid = Grid::from_open(4, 1, Neighbours::Eight, &[true, true, false, true])?;
/// let regions = grid.regions();
/// assert_eq!(regions.sizes(), [2, 1]);
/// assert!(regions.are_connected(0, 1) && !regions.are_connected(0, 3));
/// # Ok::<(), navbake_grid::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    labels: Vec<u32>,
    sizes: Vec<usize>,
}

impl Regions {
    /// The region of an open cell.
    pub fn of(&self, node: u32) -> Option<RegionId> {
        self.labels.get(node as usize).filter(|&&label| label != NONE).map(|&label| RegionId(label))
    }

    /// Whether there is a path between two cells.
    pub fn are_connected(&self, a: u32, b: u32) -> bool {
        self.of(a).is_some() && self.of(a) == self.of(b)
    }

    /// How many cells each region has, by [`RegionId::index`].
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

impl Grid {
    /// Every cell that can be reached from `seed`, fewest moves first; none if it is blocked.
    pub fn flood_fill(&self, seed: u32) -> Vec<u32> {
        let (mut seen, mut cells) = (vec![false; self.node_count()], Vec::new());
        self.flood(seed, &mut cells, |node| !std::mem::replace(&mut seen[node as usize], true));
        cells
    }

    /// Finds the connected regions, in linear time.
    pub fn regions(&self) -> Regions {
        let (mut labels, mut sizes) = (vec![NONE; self.node_count()], Vec::new());
        let mut cells = Vec::new();
        for seed in 0..self.node_count() as u32 {
            if labels[seed as usize] == NONE && self.is_open(seed) {
                let label = sizes.len() as u32;
                self.flood(seed, &mut cells, |node| {
                    std::mem::replace(&mut labels[node as usize], label) == NONE
                });
                sizes.push(cells.len());
            }
        }
        Regions { labels, sizes }
    }

    /// `claim` marks a cell, and tells whether it was new.
    fn flood(&self, seed: u32, cells: &mut Vec<u32>, mut claim: impl FnMut(u32) -> bool) {
        cells.clear();
        cells.extend((self.is_open(seed) && claim(seed)).then_some(seed));
        let mut done = 0;
        while let Some(&node) = cells.get(done) {
            self.successors(&node, |next, _| cells.extend(claim(next).then_some(next)));
            done += 1;
        }
    }
}
