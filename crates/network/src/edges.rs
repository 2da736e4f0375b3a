//! Turning pairs of nodes into each node's list of edges.

use navbake_geometry::exact::distance;
use navbake_model::{Edge, MIXED_AREAS, NONE, Prices};
use rayon::prelude::*;

use crate::{Link, Plan};

/// Two nodes that are joined through an area. Along a border they are joined through two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    nodes: [u32; 2],
    area: u16,
}

impl Pair {
    pub fn new(a: u32, b: u32, area: u16) -> Self {
        Self { nodes: [a.min(b), a.max(b)], area }
    }
}

/// An edge, with the node that it leaves, the areas on its sides, and its cost.
type Leaving = (u32, Edge, [u16; 2], f64);

pub(crate) fn join(plan: &mut Plan, prices: &Prices, links: &[Link]) {
    let mut pairs = std::mem::take(&mut plan.pairs);
    pairs.par_sort_unstable();
    let same_nodes = pairs.par_chunk_by(|a, b| a.nodes == b.nodes);
    let mut all: Vec<_> = same_nodes.flat_map_iter(|same| walk(plan, same, prices)).collect();
    drop(pairs);
    for (link, &first) in
        links.iter().zip(plan.network.link_nodes.iter()).filter(|(_, first)| **first != NONE)
    {
        let halves =
            [[0, 1], [1, 2], [2, 1], [1, 0]].into_iter().take(if link.one_way { 2 } else { 4 });
        all.extend(halves.map(|[from, to]| {
            let edge = Edge { to: first + to, turn_from: 0, turn_to: 0 };
            (first + from, edge, [0; 2], link.cost / 2.0)
        }));
    }
    all.par_sort_unstable_by_key(|(from, edge, ..)| (*from, edge.turn_from, edge.to));

    let network = &mut plan.network;
    let start = |node| all.partition_point(|leaving| leaving.0 < node) as u32;
    network.edge_starts = (0..=network.nodes.len() as u32).map(start).collect();
    network.edges = all.iter().map(|leaving| leaving.1).collect();
    if prices.len() > 1 || !links.is_empty() {
        network.edge_costs = all.iter().map(|leaving| leaving.3).collect();
    }
    if prices.len() > 1 {
        network.edge_areas = all.iter().map(|leaving| leaving.2).collect();
    }
}

/// Both directions of a walk.
fn walk(plan: &Plan, same: &[Pair], prices: &Prices) -> [Leaving; 2] {
    let (mesh, network) = (plan.mesh, &plan.network);
    let [a, b] = same[0].nodes;
    let [from, to] = [a, b].map(|node| network.points[node as usize]);
    let mut known = same.iter().map(|pair| pair.area).filter(|&area| area != MIXED_AREAS);
    let first = known.next().unwrap_or(MIXED_AREAS);
    let areas = [first, known.next_back().unwrap_or(first)];
    let cost = match areas.map(usize::from) {
        _ if prices.len() == 1 => distance(from, to),
        _ if first == MIXED_AREAS => {
            let cost = mesh.price(network.spot(mesh, a), network.spot(mesh, b), prices);
            // A node that rounding has put just off its cell may fail to see what its kind joined.
            if cost.is_finite() {
                cost
            } else {
                distance(from, to) * prices.iter().copied().fold(1.0, f64::max)
            }
        }
        [left, right] => distance(from, to) * prices[left].min(prices[right]),
    };
    let at_a = network.nodes[a as usize].corner.turn_key(to - from);
    let at_b = network.nodes[b as usize].corner.turn_key(from - to);
    [
        (a, Edge { to: b, turn_from: at_a, turn_to: at_b }, areas, cost),
        (b, Edge { to: a, turn_from: at_b, turn_to: at_a }, areas, cost),
    ]
}

/// Joins every two nodes that touch the same cell.
pub(crate) fn join_within_cells(plan: &mut Plan) {
    plan.index();
    for (cell, area) in (0..).zip(plan.mesh.cells.iter().map(|cell| cell.area)) {
        let nodes = plan.network.nodes_in(cell);
        for (at, &a) in nodes.iter().enumerate() {
            plan.pairs.extend(nodes[..at].iter().map(|&b| Pair::new(a, b, area)));
        }
    }
}
