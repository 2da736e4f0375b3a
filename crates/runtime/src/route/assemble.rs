//! From a route's nodes to the points that a game is given.

use navbake_geometry::exact::{cross, dot, sqrt};
use navbake_model::NONE;

use super::stops;
use crate::world::{End, World};
use crate::{LinkId, Scratch};

/// Makes the scratch's path of its nodes. Unless `refine` is set, the path keeps to them.
#[inline]
pub(crate) fn assemble(
    world: &World,
    scratch: &mut Scratch,
    ends: [End; 2],
    cost: f64,
    refine: bool,
) {
    let nav = world.agent.nav;
    let path = &mut scratch.path;
    path.points.clear();
    path.heights.clear();
    path.links.clear();
    path.is_partial = false;
    let is_plain = !(world.has_areas() || world.has_links() || nav.has_heights());
    let cost = if is_plain {
        turns(world, scratch, ends)
    } else {
        with_stops(world, scratch, ends, cost, refine)
    };

    let path = &mut scratch.path;
    // In steps, so that squaring cannot overflow on a vast level or vanish on a tiny one.
    let steps = nav.steps_per_unit as f32;
    let length = |leg: &[[f32; 2]]| {
        let [x, y] = [0, 1].map(|axis| (leg[1][axis] - leg[0][axis]) * steps);
        f64::from(sqrt(x * x + y * y))
    };
    path.length = nav.units(path.points.windows(2).map(length).sum());
    path.cost = cost.map_or(path.length, |cost| nav.units(cost));
}

/// Lists the nodes at which the route really turns.
#[inline]
fn turns(world: &World, scratch: &mut Scratch, [from, to]: [End; 2]) -> Option<f64> {
    let (nav, points) = (world.agent.nav, &mut scratch.path.points);
    points.push(from.point);
    let mut onward = scratch.nodes.iter().map(|&node| world.node_point(node)).chain([to.spot.at]);
    let (mut before, mut at) = (from.spot.at, onward.next()?);
    onward.for_each(|after| {
        if cross(at - before, after - at) != 0 || dot(at - before, after - at) < 0 {
            points.push(nav.point(at));
            before = at;
        }
        at = after;
    });
    points.push(to.point);
    None
}

#[inline(never)]
fn with_stops(
    world: &World,
    scratch: &mut Scratch,
    [from, to]: [End; 2],
    cost: f64,
    refine: bool,
) -> Option<f64> {
    let cost = stops::lay_out(world, scratch, [from.spot, to.spot], cost, refine);
    let Scratch { stops: [stops, spare, _], path, .. } = scratch;
    if world.agent.nav.catalog().floors.len() > 1 {
        stops::split(world, stops, spare, |a, b| {
            world.mesh().cell(a).floor != world.mesh().cell(b).floor
        });
    }
    for (index, stop) in stops.iter().enumerate() {
        let position = world.position(stop.spot);
        path.points.push(position.point);
        path.heights.extend(position.height);
        if stop.link != NONE {
            path.links.push((index, LinkId(stop.link)));
        }
    }
    path.points[0] = from.point;
    path.points[stops.len() - 1] = to.point;
    (world.has_areas() || !path.links.is_empty()).then_some(cost)
}
