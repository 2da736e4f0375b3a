//! Where a path among areas can bend at a door or an obstacle, and the nodes that it sees there.
//!
//! It bends at the blocker's corners, and where the blocker's outline crosses a border. The view
//! from such a tip passes a border only while that is too near for its nodes to serve.

use navbake_geometry::exact::{cross, distance, meeting, nearest_on_segment, round};
use navbake_geometry::{Bounds, Corner, IVec2, tolerance};
use navbake_model::{Beam, Mesh, Spot};

use crate::overlay::Blocker;
use crate::route::detours::{Detour, Tip};
use crate::route::roadmap::Roadmap;
use crate::sparse_set::SparseSet;

/// What lies between a tip and a node that it sees.
#[derive(Clone, Copy, Debug)]
pub(in crate::route) struct Ground {
    /// The area in which the walk ends.
    pub area: u16,
    pub is_past_a_border: bool,
}

/// Fills a detour that is empty.
pub(in crate::route) fn find_tips(
    roadmap: Roadmap,
    blocker: &Blocker,
    detour: &mut Detour,
    seen: &mut SparseSet,
) {
    let (mesh, shape) = (roadmap.space.mesh(), &blocker.shape);
    blocker.for_each_corner(mesh, &mut |spot, corner| add_tip(detour, spot, corner));
    seen.clear();
    for cell in mesh.cells_near(shape.bounds).filter(|&cell| seen.insert(cell)) {
        for (side, ends) in mesh.edges_of(cell) {
            if side.is_wall() || mesh.cell(side.across).area <= mesh.cell(cell).area {
                continue;
            }
            let spots =
                shape.edges().filter_map(|edge| beside(mesh, [cell, side.across], ends, edge));
            for spot in spots.filter(|spot| blocker.stands_on(mesh, spot.cell, spot.at)) {
                add_tip(detour, spot, Corner::FREE);
            }
        }
    }
    (0..detour.tips.len()).for_each(|tip| look(roadmap, detour, tip, seen));
}

fn add_tip(detour: &mut Detour, spot: Spot, corner: Corner) {
    detour.tips.push(Tip { spot, corner, sight: Bounds::EMPTY, joined: 0..0 });
}

/// The spot on a border that is just outside where an edge of a blocker crosses it.
fn beside(mesh: &Mesh, cells: [u32; 2], [a, b]: [IVec2; 2], edge: [IVec2; 2]) -> Option<Spot> {
    let crossing = a.as_dvec2().lerp(b.as_dvec2(), meeting([a, b], edge)?);
    let outward = -(edge[1] - edge[0]).as_dvec2().normalize_or_zero().perp();
    let at = round(crossing + outward * tolerance::NOISE);
    let is_outside = cross(edge[1] - edge[0], at - edge[0]) < 0;
    cells.into_iter().find_map(|cell| mesh.spot_in(cell, at)).filter(|_| is_outside)
}

/// Lists the nodes that a tip sees along a line that is tangent at both ends.
fn look(roadmap: Roadmap, detour: &mut Detour, tip: usize, seen: &mut SparseSet) {
    let (mesh, Detour { tips, joined, grounds, beams, .. }) = (roadmap.space.mesh(), detour);
    let (Tip { spot, corner, mut sight, .. }, first) = (tips[tip].clone(), joined.len());
    seen.clear();
    beams.clear();
    // On a border itself, the ground on either hand has its own price.
    let mut is_on_a_border = corner.is_free();
    mesh.for_each_touching(spot, |cell| {
        is_on_a_border |= mesh.cell(cell).area != mesh.cell(spot.cell).area
    });
    mesh.for_each_touching(spot, |cell| {
        beams.push((Beam { cell, right: IVec2::ZERO, left: IVec2::ZERO }, is_on_a_border));
    });
    // Real views are far smaller than this. One through a corrupt mesh could go on for ever.
    for _ in 0..mesh.sides.len().saturating_mul(64) {
        let Some((beam, is_past_a_border)) = beams.pop() else { break };
        let area = mesh.cell(beam.cell).area;
        roadmap.nodes_in_beam(spot.at, beam, &mut |node| {
            let way = node.at - spot.at;
            if corner.is_tangent(way) && node.corner.is_tangent(way) && seen.insert(node.id) {
                joined.push(node);
                grounds.push(Ground { area, is_past_a_border });
            }
        });
        for (side, [a, b]) in mesh.edges_of(beam.cell) {
            sight = sight.including(a);
            let rays = beam.through([a - spot.at, b - spot.at]).filter(|_| !side.is_wall());
            let Some([right, left]) = rays.filter(|&rays| corner.touches(rays)) else { continue };
            let is_border = mesh.cell(side.across).area != area;
            let gap = || nearest_on_segment([a, b], spot.at).distance(spot.at.as_dvec2());
            if !is_border || gap() < 2.0 * distance(a, b) {
                beams
                    .push((Beam { cell: side.across, right, left }, is_past_a_border || is_border));
            }
        }
    }
    (tips[tip].sight, tips[tip].joined) = (sight, first..joined.len());
}
