//! A route as spots, for levels with links, areas or floors.

use alloc::vec::Vec;

use navbake_geometry::exact::{cross, distance, dot, round};
use navbake_geometry::{DVec2, IVec2, tolerance};
use navbake_model::{NONE, Spot, Wanted};

use super::refract;
use crate::Scratch;
use crate::world::World;

/// A point of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub spot: Spot,
    /// The link that leads here, or [`NONE`] for a walk.
    pub link: u32,
}

impl Stop {
    pub(super) fn walk(spot: Spot) -> Self {
        Self { spot, link: NONE }
    }
}

/// Makes the scratch's first list of stops from its nodes, and returns the route's cost. Among
/// areas, `refine` moves the stops to where the route is cheapest.
pub(super) fn lay_out(
    world: &World,
    scratch: &mut Scratch,
    [from, to]: [Spot; 2],
    cost: f64,
    refine: bool,
) -> f64 {
    let Scratch { stops: [stops, spare, direct], nodes, .. } = scratch;
    stops.clear();
    stops.push(Stop::walk(from));
    let mut link = NONE;
    for &node in nodes.iter() {
        let own = world.layer.network.nodes.get(node as usize).map_or(NONE, |node| node.link);
        if own == NONE {
            push(stops, Stop { spot: world.node_spot(node), link });
        }
        link = own;
    }
    push(stops, Stop::walk(to));
    if stops.len() == 1 {
        stops.push(Stop::walk(to));
    }
    if !(refine && world.has_areas() && world.is_exact()) {
        return cost;
    }

    let mut cost = refract::refine(world, stops, spare, cost);
    // Between nodes that are far apart, the network can miss that the straight way is better.
    let straight = world.walk(from, to);
    if straight.is_finite() && !nodes.is_empty() {
        direct.clear();
        direct.extend([from, to].map(Stop::walk));
        let refined = refract::refine(world, direct, spare, straight);
        if refined < cost {
            cost = refined;
            core::mem::swap(stops, direct);
        }
    }
    cost
}

/// Adds a stop, leaving out a walk that goes nowhere and a stop in the middle of a straight one.
fn push(stops: &mut Vec<Stop>, stop: Stop) {
    match stops[..] {
        _ if stop.link != NONE => {}
        [.., last] if last.spot.at == stop.spot.at => return,
        [.., before, last] if last.link == NONE => {
            let (arriving, leaving) = (last.spot.at - before.spot.at, stop.spot.at - last.spot.at);
            if cross(arriving, leaving) == 0 && dot(arriving, leaving) > 0 {
                stops.pop();
            }
        }
        _ => {}
    }
    stops.push(stop);
}

/// Adds a stop wherever a walk passes between two cells that `differ`.
pub(super) fn split(
    world: &World,
    stops: &mut Vec<Stop>,
    spare: &mut Vec<Stop>,
    differ: impl Fn(u32, u32) -> bool,
) {
    let mesh = world.mesh();
    spare.clear();
    spare.push(stops[0]);
    for leg in stops.windows(2) {
        let (from, to) = (leg[0].spot, leg[1].spot.at);
        let (mut before, mut share, mut last) = (from.cell, 0.0, from.at);
        if leg[1].link == NONE {
            mesh.ray(from, to, |stretch| {
                let crossing = from.at.as_dvec2().lerp(to.as_dvec2(), share);
                let spot = differ(before, stretch.cell)
                    .then(|| spot_near(world, [stretch.cell, before], crossing))
                    .flatten();
                let is_apart = |spot: &Spot| {
                    [last, to].iter().all(|&end| distance(end, spot.at) > tolerance::ON_MESH)
                };
                if let Some(spot) = spot.filter(is_apart) {
                    spare.push(Stop::walk(spot));
                    last = spot.at;
                }
                (before, share) = (stretch.cell, mesh.share_at_exit(stretch, from.at, to));
            });
        }
        spare.push(leg[1]);
    }
    core::mem::swap(stops, spare);
}

/// An uncovered spot within a step or so of a point on the edge between two cells.
pub(super) fn spot_near(world: &World, cells: [u32; 2], point: DVec2) -> Option<Spot> {
    let points = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
        .map(|offset| round(point) + offset);
    let spot = |at| cells.into_iter().find_map(|cell| world.mesh().spot_in(cell, at));
    // A walk that starts inside a door or an obstacle is not stopped by it.
    points.into_iter().filter_map(spot).find(|&spot| !world.is_covered(spot))
}
