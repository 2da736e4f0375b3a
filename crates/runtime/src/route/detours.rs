//! The corners of doors and obstacles, and the nodes that they see.
//!
//! They depend on the blocker and the roadmap alone, never on other blockers, so one can change
//! while the rest stand. Each is worked out when a search first runs into it, and then kept.

use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::{Bounds, Corner, IVec2};
use navbake_model::{Beam, Spot, Viewer};

use super::areas::{self, Ground};
use super::nodes::Node;
use super::roadmap::Roadmap;
use crate::NavId;
use crate::overlay::Blocker;
use crate::sparse_set::SparseSet;

/// A corner of a blocker that is on the mesh.
#[derive(Clone, Debug)]
pub(super) struct Tip {
    pub spot: Spot,
    pub corner: Corner,
    /// A box round all that it sees.
    pub sight: Bounds,
    /// Its part of [`Detour::joined`].
    pub joined: Range<usize>,
}

/// The ways round one blocker.
#[derive(Clone, Debug, Default)]
pub(super) struct Detour {
    /// The snapshot, the blocker's stamp, and whether the nodes are an index's.
    subject: Option<(NavId, u64, bool)>,
    pub tips: Vec<Tip>,
    /// The nodes that each tip sees along a line that is tangent at both ends.
    pub joined: Vec<Node>,
    /// Among areas, what lies on the way to each of those, and room to look for them.
    pub grounds: Vec<Ground>,
    pub beams: Vec<(Beam, bool)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Detours {
    /// For each agent, by blocker.
    known: Vec<Vec<Detour>>,
    seen: SparseSet,
    viewer: Viewer,
}

impl Detours {
    pub fn of(&mut self, roadmap: Roadmap, number: u32, blocker: &Blocker) -> &Detour {
        let (agent, number) = (roadmap.space.agent, number as usize);
        self.known.resize_with(self.known.len().max(agent.id.0 as usize + 1), Vec::new);
        let known = &mut self.known[agent.id.0 as usize];
        known.resize_with(known.len().max(number + 1), Detour::default);
        let subject = Some((agent.nav.id(), blocker.stamp, roadmap.index.is_some()));
        let detour = &mut known[number];
        if core::mem::replace(&mut detour.subject, subject) != subject {
            detour.fill(roadmap, blocker, &mut self.seen, &mut self.viewer);
        }
        detour
    }
}

impl Detour {
    fn fill(
        &mut self,
        roadmap: Roadmap,
        blocker: &Blocker,
        seen: &mut SparseSet,
        viewer: &mut Viewer,
    ) {
        let (mesh, Self { tips, joined, .. }) = (roadmap.space.mesh(), &mut *self);
        tips.clear();
        joined.clear();
        if areas::refracts(roadmap.space) {
            self.grounds.clear();
            return areas::find_tips(roadmap, blocker, self, seen);
        }
        blocker.for_each_corner(mesh, &mut |spot, corner| {
            let (at, first, mut sight) = (spot.at, joined.len(), Bounds::EMPTY);
            seen.clear();
            viewer.look(mesh, spot, Corner::FREE, true, |beam| {
                if beam.right != IVec2::ZERO && !corner.touches([beam.right, beam.left]) {
                    return false;
                }
                sight = mesh
                    .sides_of(beam.cell)
                    .iter()
                    .fold(sight, |all, side| all.including(side.from));
                roadmap.nodes_in_beam(at, beam, &mut |node| {
                    let is_joined =
                        corner.is_tangent(node.at - at) && node.corner.is_tangent(node.at - at);
                    if is_joined && seen.insert(node.id) {
                        joined.push(node);
                    }
                });
                true
            });
            tips.push(Tip { spot, corner, sight, joined: first..joined.len() });
        });
    }
}
