//! Uniformly random points.

use alloc::borrow::ToOwned;
use core::ops::Range;

use navbake_geometry::Corner;
use navbake_geometry::exact::{round, side};
use navbake_model::{Contact, Mesh, Spot, SpotFilter};

use super::paths::Reachable;
use crate::space::Space;
use crate::{NoPath, Position, Query, Scratch};

/// Draws before the ground to draw from is narrowed down, and before giving up.
const DRAWS: [usize; 2] = [64, 4096];

impl Query<'_> {
    /// A walkable point, with the same chance for every part of the level. `random` gives 32 random
    /// bits each time, as `|| rng.next_u32()` does.
    ///
    /// It is `None` only if an overlay leaves next to nothing walkable.
    pub fn random_point(&mut self, mut random: impl FnMut() -> u32) -> Option<Position> {
        let space = self.call().ok()?.space;
        let all = space.mesh().pieces().map(|piece| piece.cells.clone());
        let mut draws = (0..DRAWS[1]).filter_map(|_| draw(space.mesh(), all.clone(), &mut random));
        draws.find(|&spot| space.is_walkable(spot)).map(|spot| space.position(spot))
    }

    /// As [`Query::random_point`], among the points that can be reached from `from`.
    pub fn random_reachable_point(
        &mut self,
        from: impl Into<Position>,
        mut random: impl FnMut() -> u32,
    ) -> Result<Position, NoPath> {
        let mut call = self.call()?;
        let from = call.start(from.into())?.spot;
        let (space, mesh) = (&call.space, call.space.mesh());
        let (links, own) = (&space.layer.links, mesh.region(from.cell));
        let regions =
            mesh.pieces().filter(|it| links.reaches(own, it.region)).map(|it| it.cells.clone());

        let mut reachable = Reachable::new(space, call.scratch, from);
        let mut found = (0..DRAWS[0])
            .filter_map(|_| draw(mesh, regions.clone(), &mut random))
            .find(|&spot| space.is_walkable(spot) && reachable.accepts(spot));
        if found.is_none() && !space.regions_tell_reach() {
            reachable.flood();
            cells_in_view(space, reachable.scratch);
            let cells = core::mem::take(&mut reachable.scratch.cells);
            let runs = cells.iter().map(|&cell| cell..cell + 1);
            found = (0..DRAWS[1])
                .filter_map(|_| draw(mesh, runs.clone(), &mut random))
                .find(|&spot| space.is_walkable(spot) && reachable.accepts(spot));
            reachable.scratch.cells = cells;
        }
        Ok(space.position(found.unwrap_or(from)))
    }
}

/// After a flood, lists the cells that the start or a reached node sees. They hold all that can be
/// reached.
fn cells_in_view(space: &Space, scratch: &mut Scratch) {
    let Scratch { router, viewer, cells, flooded, .. } = scratch;
    flooded.clear();
    for eye in router.reached(space) {
        viewer.look(space.mesh(), eye, Corner::FREE, true, |beam| {
            flooded.insert(beam.cell);
            space.cell(beam.cell)
        });
    }
    flooded.items().clone_into(cells);
}

/// A random spot in some runs of cells. One that rounding puts on or past an edge is thrown away.
fn draw(
    mesh: &Mesh,
    runs: impl Iterator<Item = Range<u32>> + Clone,
    random: &mut impl FnMut() -> u32,
) -> Option<Spot> {
    let mut share = || (f64::from(random()) + 0.5) / (1_u64 << 32) as f64;
    let (run, rest) = pick(runs, |run| mesh.area_of(run.clone()), share())?;
    let cell = mesh.cell_at_area(run, rest)?;

    let apex = mesh.sides_of(cell)[0].from;
    let edges = mesh.edges_of(cell).map(|(_, ends)| ends);
    let ([a, b], _) = pick(edges, |&[a, b]| side(apex, a, b) as f64, share())?;
    let (u, v) = (share(), share());
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    let at = apex + round((a - apex).as_dvec2() * u + (b - apex).as_dvec2() * v);
    mesh.spot_in(cell, at).filter(|spot| !matches!(spot.contact, Contact::Vertex(_)))
}

/// The item at a share of the total weight, and how far into its own weight that is.
fn pick<T>(
    mut items: impl Iterator<Item = T> + Clone,
    weight: impl Fn(&T) -> f64,
    share: f64,
) -> Option<(T, f64)> {
    let mut rest = share * items.clone().map(|item| weight(&item)).sum::<f64>();
    let item = items.find(|item| {
        let passed = rest >= weight(item);
        rest -= if passed { weight(item) } else { 0.0 };
        !passed
    });
    Some((item?, rest))
}
