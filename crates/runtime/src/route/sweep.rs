//! Following all the beams of a view, for the nodes that they meet.

use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};
use navbake_model::{Front, Seen};

use super::bends::{Bends, Vertex};
use super::nodes::link_ends_in_beam;
use crate::space::Space;

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// The beams that are still to be followed.
    pub open: Vec<Front>,
    pub bends: Bends,
}

impl Sweep {
    /// Follows the open beams from cell to cell where `enters` allows. Each node that is seen along
    /// a tangent is visited with the cell that it is seen in, perhaps more than once.
    ///
    /// It gives up after `most_work` beams and ends of links, and returns their count and a box round their cells.
    #[inline(always)]
    pub fn run(
        &mut self,
        space: &Space,
        eye: IVec2,
        most_work: usize,
        enters: impl Fn(u32, u32) -> bool,
        mut visit: impl FnMut(Vertex, u32),
    ) -> (usize, Bounds) {
        let (mesh, mut work) = (space.mesh(), 0);
        let (mut low, mut high) = (IVec2::ZERO, IVec2::ZERO);
        // Only a corrupt mesh could lead a view on for ever.
        let most_work =
            most_work.min(mesh.sides.len().saturating_mul(64 + space.layer.links.ends().len()));
        while let Some(front) = self.open.pop() {
            work += 1 + space.layer.links.count_in_cell(front.beam.cell);
            if work > most_work {
                self.open.clear();
                break;
            }
            let cell = front.beam.cell;
            link_ends_in_beam(space.layer, eye, front.beam, |node| {
                visit(Vertex { node, outermost: node.cell }, cell);
            });
            mesh.spread(
                eye,
                front,
                #[inline(always)]
                |seen| match seen {
                    Seen::Vertex(side, way) => {
                        if let Some(&vertex) = self.bends.tangent(space, cell, side, way) {
                            visit(vertex, cell);
                        }
                    }
                    Seen::Portal(next, [a, b]) => {
                        (low, high) = (low.min(a.min(b)), high.max(a.max(b)));
                        if enters(cell, next.beam.cell) {
                            self.open.push(next);
                        }
                    }
                    Seen::Wall([a, b]) => (low, high) = (low.min(a.min(b)), high.max(a.max(b))),
                },
            );
        }
        (work, Bounds::of([eye + low, eye + high]))
    }
}
