//! The dead ends that one search has no business in.

use alloc::vec::Vec;

use navbake_model::{Mesh, Spot};

use crate::space::Space;

#[derive(Clone, Debug, Default)]
pub(super) struct DeadEnds {
    /// For each cell of a dead end, whether it leads to an end of the path or of a link.
    wanted: Vec<bool>,
    /// The cells that do.
    marked: Vec<u32>,
    /// Whether the rest are shut.
    are_shut: bool,
}

impl DeadEnds {
    /// Shuts all that the shortest path between two ends cannot use. With no ends, shuts none.
    pub fn shut(&mut self, space: &Space, ends: Option<[Spot; 2]>) {
        // A path may have to step into any nook to get round a blocker.
        let ends = ends.filter(|_| space.blockers.is_none());
        self.are_shut = ends.is_some();
        let (Some(ends), mesh) = (ends, space.mesh()) else { return };
        self.marked.drain(..).for_each(|cell| self.wanted[cell as usize] = false);
        self.wanted.resize(self.wanted.len().max(mesh.cells.len()), false);
        for &end in space.layer.links.ends().iter().flatten().chain([&ends]).flatten() {
            mesh.for_each_touching(end, |mut cell| {
                while let Some(next) = mesh.way_out(cell).filter(|_| !self.wanted[cell as usize]) {
                    self.wanted[cell as usize] = true;
                    self.marked.push(cell);
                    cell = next;
                }
            });
        }
    }

    #[inline(always)]
    pub fn is_shut(&self, mesh: &Mesh, cell: u32) -> bool {
        let is_wanted = self.wanted.get(cell as usize).is_none_or(|&it| it);
        mesh.way_out(cell).is_some() & self.are_shut & !is_wanted
    }
}
