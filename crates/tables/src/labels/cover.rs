//! The labels so far, in the form that searches are pruned by.

use super::tree::{Direction, Tree};
use crate::Graph;

/// Sums that differ by less than this part of themselves are equal but for rounding. Corners in a
/// row make such ties common.
pub(super) const TIE: f64 = 1e-14;

const UNRANKED: u32 = u32::MAX;

/// Packed, since scanning these is most of the work.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    distance: f64,
    rank: u32,
}

/// The hubs chosen so far, and each node's distances to those whose trees have been added.
pub(super) struct Cover {
    ranks: Vec<u32>,
    hub_count: u32,
    /// For each direction and node, in rising order of rank.
    labels: Vec<Vec<Vec<Entry>>>,
}

/// One root's label, spread out by rank.
pub(super) struct RootLabel {
    distances: Vec<f64>,
    filled: Vec<u32>,
}

impl RootLabel {
    pub fn new(node_count: usize) -> Self {
        Self { distances: vec![f64::INFINITY; node_count], filled: Vec::new() }
    }

    fn offers(&self, entry: &Entry, limit: f64) -> bool {
        self.distances[entry.rank as usize] + entry.distance <= limit
    }
}

impl Cover {
    pub fn new(graph: &Graph) -> Self {
        let directions = Direction::all(graph.is_symmetric()).len();
        Self {
            ranks: vec![UNRANKED; graph.node_count()],
            hub_count: 0,
            labels: vec![vec![Vec::new(); graph.node_count()]; directions],
        }
    }

    pub fn hub_count(&self) -> u32 {
        self.hub_count
    }

    /// Gives `node` the next rank. Lower ranks are more important.
    pub fn promote(&mut self, node: u32) {
        self.ranks[node as usize] = self.hub_count;
        self.hub_count += 1;
    }

    /// Above every hub's for a node that is not one yet.
    pub fn rank(&self, node: u32) -> u32 {
        self.ranks[node as usize]
    }

    pub fn is_hub(&self, node: u32) -> bool {
        self.rank(node) != UNRANKED
    }

    /// Loads the half of each path that joins `root` to a hub, for a tree in `direction`.
    pub fn spread(&self, root: u32, direction: Direction, spread: &mut RootLabel) {
        for rank in spread.filled.drain(..) {
            spread.distances[rank as usize] = f64::INFINITY;
        }
        let opposite = self.labels.len() - 1 - direction as usize;
        for entry in &self.labels[opposite][root as usize] {
            spread.distances[entry.rank as usize] = entry.distance;
            spread.filled.push(entry.rank);
        }
    }

    /// Whether some hub joins the root and `node` in `distance` or less.
    pub fn covers(&self, root: &RootLabel, direction: Direction, node: u32, distance: f64) -> bool {
        let limit = distance * (1.0 + TIE);
        let label = &self.labels[direction as usize][node as usize];
        label.iter().rev().any(|entry| root.offers(entry, limit))
    }

    /// Adds a hub's tree to the labels, less what the hubs from rank `unseen` on cover: its search
    /// ran beside theirs, and could not be pruned by them.
    pub fn add(&mut self, tree: &mut Tree, unseen: u32, root: &mut RootLabel) {
        self.spread(tree.root(), tree.direction, root);
        let rank = self.rank(tree.root());
        let labels = &mut self.labels[tree.direction as usize];
        tree.prune(|branch| {
            let label = &mut labels[branch.node as usize];
            let mut recent = label.iter().rev().take_while(|entry| entry.rank >= unseen);
            let needed = !recent.any(|entry| root.offers(entry, branch.distance * (1.0 + TIE)));
            if needed {
                label.push(Entry { distance: branch.distance, rank });
            }
            needed
        });
    }
}
