//! From a route's nodes to the points that a game is given.

use navbake_geometry::exact::{cross, dot};
use navbake_geometry::{DVec2, IVec2};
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
    let mut own_cost = None;
    if world.has_areas() || world.has_links() || nav.has_heights() {
        own_cost = with_stops(world, scratch, ends, cost, refine);
    } else if world.blockers.is_some() {
        turns(scratch, ends, nav.resolution(), |node| world.node_point(node));
    } else {
        let baked = &*world.layer.network.points;
        turns(scratch, ends, nav.resolution(), |node| baked[node as usize]);
    }

    let path = &mut scratch.path;
    let point = |index: usize| DVec2::from(path.points[index].map(f64::from));
    let legs = (1..path.points.len()).map(|end| point(end).distance(point(end - 1)));
    path.length = legs.sum::<f64>() as f32;
    path.cost = own_cost.map_or(path.length, |cost| nav.units(cost));
}

/// Lists the nodes at which the route really turns.
#[inline]
fn turns(scratch: &mut Scratch, [from, to]: [End; 2], step: f32, point: impl Fn(u32) -> IVec2) {
    let (nodes, points) = (&scratch.nodes[..], &mut scratch.path.points);
    points.resize(nodes.len() + 2, from.point);
    let (slots, mut count) = (&mut points[..], 1);
    if let [first, rest @ ..] = nodes {
        let (mut before, mut at) = (from.spot.at, point(*first));
        let mut go_on = |after: IVec2| {
            if cross(at - before, after - at) != 0 || dot(at - before, after - at) < 0 {
                slots[count] = [at.x as f32 * step, at.y as f32 * step];
                (before, count) = (at, count + 1);
            }
            at = after;
        };
        rest.iter().for_each(|&node| go_on(point(node)));
        go_on(to.spot.at);
    }
    slots[count] = to.point;
    points.truncate(count + 1);
}

/// Lists the stops of a route, and returns its cost unless that is its length.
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
