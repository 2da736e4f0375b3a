//! The floors, or the heights of scenery, that a door or an obstacle blocks.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use navbake_geometry::exact::{meeting, round};
use navbake_geometry::{IVec2, tolerance};
use navbake_model::Mesh;

use super::shape::Shape;

/// Which of the ground under a blocker's shape is blocked.
#[derive(Clone, Debug, Default)]
pub(super) enum Blocked {
    #[default]
    All,
    Floors(Vec<u32>),
    /// That whose height is strictly between these.
    Heights([f32; 2]),
}

/// The heights at which an agent would touch something with this bottom and top. What only comes up
/// to a floor from below does not block it, but a flat sheet on that floor does.
pub(super) fn heights_reached(mesh: &Mesh, [bottom, top]: [f32; 2]) -> [f32; 2] {
    let leeway = tolerance::same_height(top, mesh.measures.step) as f32;
    let headroom = mesh.measures.headroom.unwrap_or(mesh.measures.climb) as f32;
    let lowest = (bottom - headroom + leeway).min(bottom - leeway);
    [lowest, (top - leeway).max(bottom + leeway)]
}

/// The corners of what a shape and a cell have in common.
pub(super) fn points_under<'a>(
    mesh: &'a Mesh,
    shape: &'a Shape,
    cell: u32,
) -> impl Iterator<Item = IVec2> + 'a {
    let own =
        shape.edges().map(|[from, _]| from).filter(move |&at| mesh.spot_in(cell, at).is_some());
    let on_sides = mesh.edges_of(cell).flat_map(|(_, [a, b])| {
        let shares = shape.edges().filter_map(move |edge| meeting([a, b], edge));
        let crossings = shares.map(move |share| round(a.as_dvec2().lerp(b.as_dvec2(), share)));
        crossings.chain(shape.covers(a).then_some(a))
    });
    own.chain(on_sides)
}

/// Some cells, and those that a shape reaches from them.
fn cells_reached(mesh: &Mesh, shape: &Shape, mut open: Vec<u32>) -> BTreeSet<u32> {
    let is_reached = |ends: [IVec2; 2]| {
        shape.covers(ends[0]) || shape.edges().any(|edge| meeting(edge, ends).is_some())
    };
    let mut cells = BTreeSet::new();
    while let Some(cell) = open.pop() {
        if cells.insert(cell) {
            let portals =
                mesh.edges_of(cell).filter(|&(side, ends)| !side.is_wall() && is_reached(ends));
            open.extend(portals.map(|(side, _)| side.across));
        }
    }
    cells
}

/// A floor, and those that a shape on it reaches across seams. It blocks each of them wherever it
/// covers it, so it reaches on from there too.
pub(super) fn floors_under(mesh: &Mesh, shape: &Shape, floor: u32) -> Blocked {
    let (mut floors, mut done) = (alloc::vec![floor], 0);
    while done < floors.len() {
        let own =
            mesh.cells_near(shape.bounds).filter(|&it| floors[done..].contains(&mesh.floor(it)));
        let reached = cells_reached(mesh, shape, own.collect());
        done = floors.len();
        for floor in reached.into_iter().map(|cell| mesh.floor(cell)) {
            floors.extend((!floors.contains(&floor)).then_some(floor));
        }
    }
    Blocked::Floors(floors)
}

/// The heights of the scenery that a shape covers, from the ground at one height on.
pub(super) fn heights_under(mesh: &Mesh, shape: &Shape, height: f32) -> Blocked {
    // Ground that lies over other ground is at least the agent's height above it.
    let leeway = (mesh.measures.headroom.unwrap_or(0.0) / 2.0) as f32;
    let [low, high] = heights_joined(mesh, shape, [height - leeway, height + leeway]);
    Blocked::Heights([low.min(height) - leeway, high.max(height) + leeway])
}

/// The lowest and the highest ground under a shape that joins that between two heights. If there is
/// none, they are infinite and the wrong way round.
pub(super) fn heights_joined(mesh: &Mesh, shape: &Shape, [low, high]: [f32; 2]) -> [f32; 2] {
    let heights = |cell| points_under(mesh, shape, cell).map(move |at| mesh.height(cell, at));
    let is_own =
        |&cell: &u32| heights(cell).any(|it| it > low) && heights(cell).any(|it| it < high);
    let reached =
        cells_reached(mesh, shape, mesh.cells_near(shape.bounds).filter(is_own).collect());
    let widen = |[low, high]: [f32; 2], it| [low.min(it), high.max(it)];
    reached.into_iter().flat_map(heights).fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}
