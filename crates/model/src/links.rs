//! The links' ends on one agent's mesh, and the regions that they join.

use alloc::vec;
use alloc::vec::Vec;

use navbake_geometry::sort_by_number;

use crate::{Array, LinkEntry, Mesh, Spot};

/// Where each link starts and ends, and which regions can be reached from which.
#[derive(Clone, Debug, Default)]
pub struct Links<'a> {
    ends: Vec<Option<[Spot; 2]>>,
    /// A cell, and an end that touches it: twice its link, plus one for the far end. Sorted.
    by_cell: Vec<[u32; 2]>,
    /// The regions where a link starts or ends, sorted.
    pub regions: Array<'a, u32>,
    /// For each of those a row of whole words, with a bit for each that it can reach.
    pub matrix: Array<'a, u32>,
}

impl<'a> Links<'a> {
    /// `ends` has an item for each of the entries: `None` if the agent cannot stand at both ends.
    pub fn new(mesh: &Mesh, entries: &[LinkEntry], ends: Vec<Option<[Spot; 2]>>) -> Self {
        let mut hops = Vec::new();
        for (entry, ends) in entries.iter().zip(&ends) {
            let Some([from, to]) = ends.map(|it| it.map(|end| mesh.region(end.cell))) else {
                continue;
            };
            hops.extend([[from, to], [to, from]].into_iter().take(if entry.one_way {
                1
            } else {
                2
            }));
        }
        let mut regions = hops.as_flattened().to_vec();
        sort_by_number(&mut regions, |&region| region.into());
        regions.dedup();
        let mut onward = vec![Vec::new(); regions.len()];
        for hop in hops {
            let [from, to] = hop.map(|region| regions.partition_point(|&other| other < region));
            onward[from].push(to);
        }
        Self::with_matrix(mesh, ends, regions.into(), closure(&onward).into())
    }

    /// As [`Links::new`], with what that works out about regions taken from a file.
    pub fn with_matrix(
        mesh: &Mesh,
        ends: Vec<Option<[Spot; 2]>>,
        regions: Array<'a, u32>,
        matrix: Array<'a, u32>,
    ) -> Self {
        let mut by_cell = Vec::new();
        for (link, ends) in (0..).zip(&ends) {
            for (end, &spot) in (2 * link..).zip(ends.iter().flatten()) {
                mesh.for_each_touching(spot, |cell| by_cell.push([cell, end]));
            }
        }
        sort_by_number(&mut by_cell, |&[cell, end]| u64::from(cell) << 32 | u64::from(end));
        Self { ends, by_cell, regions, matrix }
    }

    /// Each link's start and end, if the agent can use it.
    #[inline]
    pub fn ends(&self) -> &[Option<[Spot; 2]>] {
        &self.ends
    }

    /// Whether the agent can use none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    /// The ends that touch a cell, each as its link, and 0 for the start or 1 for the far end.
    #[inline]
    pub fn in_cell(&self, cell: u32) -> impl Iterator<Item = (u32, usize)> + '_ {
        let rest = self.by_cell[self.by_cell.partition_point(|entry| entry[0] < cell)..].iter();
        rest.take_while(move |entry| entry[0] == cell).map(|&[_, end]| (end / 2, end as usize % 2))
    }

    /// How many ends touch a cell.
    #[inline]
    pub fn count_in_cell(&self, cell: u32) -> usize {
        let up_to = |limit: u32| self.by_cell.partition_point(|entry| entry[0] < limit);
        if self.is_empty() { 0 } else { up_to(cell + 1) - up_to(cell) }
    }

    /// Whether one region can be reached from another.
    #[inline]
    pub fn reaches(&self, from: u32, to: u32) -> bool {
        let index = |region| self.regions.binary_search(&region).ok();
        from == to
            || index(from).zip(index(to)).is_some_and(|(from, to)| {
                let row = from * self.regions.len().div_ceil(32);
                self.matrix[row + to / 32] >> (to % 32) & 1 == 1
            })
    }
}

/// The transitive closure of a graph, as a row of bits for each vertex.
fn closure(onward: &[Vec<usize>]) -> Vec<u32> {
    let words = onward.len().div_ceil(32);
    let mut matrix = vec![0_u32; onward.len() * words];
    for start in 0..onward.len() {
        let (done, rest) = matrix.split_at_mut(start * words);
        let (row, mut open) = (&mut rest[..words], vec![start]);
        while let Some(at) = open.pop() {
            if row[at / 32] >> (at % 32) & 1 == 1 {
                continue;
            }
            if at < start {
                row.iter_mut().zip(&done[at * words..]).for_each(|(own, theirs)| *own |= theirs);
            } else {
                row[at / 32] |= 1 << (at % 32);
                open.extend(&onward[at]);
            }
        }
    }
    matrix
}
