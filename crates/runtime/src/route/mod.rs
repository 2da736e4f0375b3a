//! Finding the nodes of the best route between two spots.

mod assemble;
mod compact;
mod dense;
mod end_label;
mod entries;
mod filter;
mod refract;
mod search;
mod search_graph;
mod stops;
mod zones;

use navbake_model::{Spot, Table};

pub(crate) use self::assemble::assemble;
pub(crate) use self::compact::Meeter;
use self::compact::Sides;
pub(crate) use self::entries::Entries;
pub(crate) use self::search::{Searcher, between_nodes, cost_after_flood, flood};
pub(crate) use self::stops::Stop;
use crate::world::World;
use crate::{NoPath, Scratch, simd};

const PREFETCHED_LINES: usize = 8;

/// How much of a route the caller needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// [`Scratch::nodes`] may be left with only the first node.
    CostAndFirstNode,
    AllNodes,
}

/// Finds the cheapest route, leaves its nodes in the scratch, and returns its cost in steps.
///
/// A change to the level only takes routes away, unless it is a new price. So the baked answer
/// stands if it touches nothing that has changed, and otherwise the network is searched.
#[inline]
pub(crate) fn find(
    world: &World,
    scratch: &mut Scratch,
    ends: [Spot; 2],
    detail: Detail,
    budget: u64,
) -> Result<f64, NoPath> {
    let [from, to] = ends;
    if !world.baked_reaches(from.cell, to.cell)
        || scratch.searcher.zones.are_known_apart(world, ends)
    {
        return Err(NoPath::Unreachable);
    }
    prefetch_wedges(world, ends);
    scratch.nodes.clear();
    let baked = World { blockers: None, ..*world };
    let direct = baked.walk(from, to);
    let is_direct_best = direct.is_finite() && !world.has_areas() && !world.has_links();
    let is_priced_as_baked = world.overlay.is_none_or(|overlay| !overlay.is_repriced());

    let mut cost = None;
    if is_direct_best {
        cost = Some(direct);
    } else if is_priced_as_baked && !scratch.searcher.is_paused_at(world, ends) {
        let detail = if world.overlay.is_some() { Detail::AllNodes } else { detail };
        cost = look_up(&baked, scratch, ends, detail);
        if cost.is_some_and(|cost| direct <= cost) {
            scratch.nodes.clear();
            cost = Some(direct);
        }
    }
    match cost {
        Some(cost) if world.overlay.is_none() || is_untouched(world, &scratch.nodes, ends) => {
            Ok(cost)
        }
        _ => search::find(world, scratch, ends, budget),
    }
}

#[inline]
fn look_up(world: &World, scratch: &mut Scratch, ends: [Spot; 2], detail: Detail) -> Option<f64> {
    if matches!(world.layer.table, Table::None) {
        return None;
    }
    let Scratch { entries, viewer, meeter, nodes, .. } = scratch;
    for way in [Way::Out, Way::In] {
        entries[way as usize].gather(
            world,
            ends[way as usize],
            way,
            Some(ends[1 - way as usize]),
            viewer,
        );
        if let Some(sides) = sides(world) {
            compact::prefetch(sides.labels[way as usize], &entries[way as usize]);
        }
    }
    match &world.layer.table {
        Table::Dense(table) => dense::route(table, entries, detail, nodes),
        _ => meeter.route(sides(world)?, entries, detail, nodes),
    }
}

/// The table, if it is a compact one.
#[inline]
fn sides<'a>(world: &World<'a>) -> Option<Sides<'a>> {
    let Table::Compact { scale, outward, inward } = &world.layer.table else { return None };
    Some(Sides {
        labels: [outward, inward.as_ref().map_or(outward, |inward| &inward.0)],
        scale: *scale,
    })
}

/// Starts loading the ends' first wedges, which on a large level are rarely in the cache.
#[inline]
fn prefetch_wedges(world: &World, ends: [Spot; 2]) {
    let Some(wedges) = &world.layer.wedges else { return };
    for end in ends {
        let bytes: &[u8] = bytemuck::cast_slice(&wedges.blocks[wedges.range(end.cell)]);
        (0..PREFETCHED_LINES).filter_map(|line| bytes.get(64 * line)).for_each(simd::prefetch);
    }
}

/// Whether a path leaves an end for the network, or comes in to it from there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Out,
    In,
}

fn is_untouched(world: &World, nodes: &[u32], [from, to]: [Spot; 2]) -> bool {
    let (mesh, network) = (world.mesh(), &world.layer.network);
    let is_cut = |before: Option<u32>, ends| {
        let start = || before.map_or(from, |node| network.spot(mesh, node));
        world.blockers.is_some_and(|blockers| blockers.cut(mesh, ends, start))
    };
    let (mut before, mut at, mut on_a_link) = (None, from.at, false);
    for &node in nodes {
        let (link, next) = (network.nodes[node as usize].link, network.points[node as usize]);
        let is_stopped = if on_a_link {
            !world.is_walkable(network.spot(mesh, node))
        } else {
            is_cut(before, [at, next])
        };
        if is_stopped || world.is_switched_off(link) {
            return false;
        }
        (before, at, on_a_link) = (Some(node), next, network.is_link(node));
    }
    !is_cut(before, [at, to.at])
}

/// The costs from one start to many goals, with the start's share of the work done once.
pub(crate) fn find_costs(
    world: &World,
    scratch: &mut Scratch,
    from: Spot,
    report: &mut dyn FnMut(usize, Option<f64>),
) {
    /// From this many goals on, one search of everything beats a search for each.
    const MANY: usize = 8;
    let goals = core::mem::take(&mut scratch.spots);
    let each = goals
        .iter()
        .enumerate()
        .map(|(index, to)| (index, to.filter(|to| world.baked_reaches(from.cell, to.cell))));
    // Among areas each path is refined on its own.
    let shares = !world.has_areas();
    match sides(world) {
        Some(sides) if shares && world.overlay.is_none() && world.is_exact() => {
            let Scratch { entries: [out, back], viewer, meeter, .. } = scratch;
            out.gather(world, from, Way::Out, None, viewer);
            meeter.hold(sides, out);
            for (index, to) in each {
                let best = |to: Spot| {
                    back.gather(world, to, Way::In, Some(from), viewer);
                    world
                        .walk(from, to)
                        .min(meeter.cost_from_held(sides, back).unwrap_or(f64::INFINITY))
                };
                report(index, to.map(best).filter(|cost| cost.is_finite()));
            }
        }
        _ if shares
            && goals.len() >= MANY
            && (world.overlay.is_some() || matches!(world.layer.table, Table::None)) =>
        {
            search::flood(world, scratch, from);
            each.for_each(|(index, to)| {
                report(
                    index,
                    to.and_then(|to| search::cost_after_flood(world, scratch, [from, to])),
                )
            });
        }
        _ => each.for_each(|(index, to)| {
            report(index, to.and_then(|to| cost(world, scratch, [from, to], u64::MAX).ok()))
        }),
    }
    scratch.spots = goals;
}

/// The cost of the path that [`assemble`] would make.
#[inline]
pub(crate) fn cost(
    world: &World,
    scratch: &mut Scratch,
    ends: [Spot; 2],
    budget: u64,
) -> Result<f64, NoPath> {
    if !world.has_areas() {
        return find(world, scratch, ends, Detail::CostAndFirstNode, budget);
    }
    let cost = find(world, scratch, ends, Detail::AllNodes, budget)?;
    Ok(stops::lay_out(world, scratch, ends, cost, true))
}
