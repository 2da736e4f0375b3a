//! Uniformly random points.

use core::ops::Range;

use navbake_geometry::Corner;
use navbake_geometry::exact::{round, side};
use navbake_model::{Contact, Mesh, Spot, Wanted};

use super::paths::Reachable;
use crate::world::World;
use crate::{NoPath, Position, Query, Scratch};

/// Draws before the ground to draw from is narrowed down, and before giving up.
const DRAWS: [usize; 2] = [64, 4096];

impl Query<'_> {
    /// A walkable point, with the same chance for every part of the level. `random` gives 32 random
    /// bits each time, as `|| rng.next_u32()` does.
    ///
    /// It is `None` only if an overlay leaves next to nothing walkable.
    pub fn random_point(&mut self, mut random: impl FnMut() -> u32) -> Option<Position> {
        let world = self.call().ok()?.world;
        let all = 0..world.mesh().cells.len();
        let mut draws = (0..DRAWS[1])
            .filter_map(|_| draw(world.mesh(), [all.clone()].into_iter(), &mut random));
        draws.find(|&spot| world.is_walkable(spot)).map(|spot| world.position(spot))
    }

    /// As [`Query::random_point`], among the points that can be reached from `from`.
    pub fn random_reachable_point(
        &mut self,
        from: impl Into<Position>,
        mut random: impl FnMut() -> u32,
    ) -> Result<Position, NoPath> {
        let mut call = self.call()?;
        let from = call.start(from.into())?.spot;
        let (world, mesh) = (&call.world, call.world.mesh());
        let (network, own) = (&world.layer.network, mesh.cell(from.cell).region);
        let linked = network
            .linked_regions
            .iter()
            .copied()
            .filter(|&other| other != own && network.reaches(own, other));
        let regions = linked.chain([own]).map(|region| mesh.region(region));

        let mut reachable = Reachable::new(world, call.scratch, from);
        let mut found = (0..DRAWS[0])
            .filter_map(|_| draw(mesh, regions.clone(), &mut random))
            .find(|&spot| world.is_walkable(spot) && reachable.accepts(spot));
        if found.is_none() && !world.regions_tell_reach() {
            cells_in_view(world, reachable.scratch, from);
            let cells = core::mem::take(&mut reachable.scratch.cells);
            let runs = cells.iter().map(|&cell| cell as usize..cell as usize + 1);
            found = (0..DRAWS[1])
                .filter_map(|_| draw(mesh, runs.clone(), &mut random))
                .find(|&spot| world.is_walkable(spot) && reachable.accepts(spot));
            reachable.scratch.cells = cells;
        }
        Ok(world.position(found.unwrap_or(from)))
    }
}

/// After a flood, lists the cells that the start or a reached node sees. They hold all that can be
/// reached.
fn cells_in_view(world: &World, scratch: &mut Scratch, from: Spot) {
    let Scratch { searcher, viewer, cells, .. } = scratch;
    cells.clear();
    for eye in searcher.reached(world).map(|node| world.node_spot(node)).chain([from]) {
        viewer.look(world.mesh(), eye, Corner::FREE, true, |beam| {
            cells.push(beam.cell);
            world.cell(beam.cell)
        });
    }
    cells.sort_unstable();
    cells.dedup();
}

/// A random spot in some runs of cells. One that rounding puts on or past an edge is thrown away.
fn draw(
    mesh: &Mesh,
    runs: impl Iterator<Item = Range<usize>> + Clone,
    random: &mut impl FnMut() -> u32,
) -> Option<Spot> {
    let mut share = || (f64::from(random()) + 0.5) / (1_u64 << 32) as f64;
    let (run, rest) = pick(runs, |run| mesh.area_of(run.clone()), share())?;
    let target = mesh.area_of(0..run.start) + rest;
    let cell = (run.start + mesh.area_so_far[run.clone()].partition_point(|&area| area < target))
        .min(run.end.checked_sub(1)?) as u32;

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
