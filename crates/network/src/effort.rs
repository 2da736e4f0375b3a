//! How hard a network is to search.

use std::cell::Cell;

use navbake_geometry::exact::distance;
use navbake_model::{Mesh, Network};
use navbake_search::{AStar, Graph, Search};
use rayon::prelude::*;

const TRIALS: usize = 32;

/// The taut edges, counting those that a search looks at.
struct Counted<'a> {
    network: &'a Network<'a>,
    edges: Cell<usize>,
}

impl Graph for Counted<'_> {
    type Node = u32;

    fn successors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        self.successors_after(None, node, visit);
    }

    fn successors_after(&self, parent: Option<&u32>, &node: &u32, mut visit: impl FnMut(u32, f64)) {
        let network = self.network;
        let back = |&parent: &u32| network.points[parent as usize] - network.points[node as usize];
        let came =
            parent.map_or(0, |parent| network.nodes[node as usize].corner.turn_key(back(parent)));
        let edges = network.edges_after(node, came);
        self.edges.set(self.edges.get() + edges.len());
        edges.for_each(|edge| visit(network.edges[edge].to, network.edge_cost(node, edge)));
    }
}

/// How many edges a query with no table looks at, on average. `least_price` is the least cost of a
/// step as the crow flies.
pub fn search_effort(mesh: &Mesh, network: &Network, least_price: f64) -> f64 {
    let count = network.nodes.len();
    let region = |node: usize| mesh.cell(network.nodes[node].cell).region;
    let trial = |trial: usize| {
        // Steps of the golden ratio spread the goals evenly, and apart from the starts.
        let (from, to) = (trial * count / TRIALS, (trial as f64 * 0.618_034).fract());
        let mut goals = (0..count).map(|step| ((to * count as f64) as usize + step) % count);
        let to = goals.find(|&to| network.reaches(region(from), region(to)))?;
        let estimate = |&node: &u32| {
            let rows = network.landmarks[node as usize].iter().zip(&network.landmarks[to]);
            let by_landmarks = rows.fold(0.0_f32, |most, (a, b)| most.max((a - b).abs()));
            let straight = distance(network.points[node as usize], network.points[to]);
            f64::from(by_landmarks).max(straight * least_price)
        };
        // A query's goal is no corner, so a path can end at whatever sees it.
        let mut last: Vec<_> = network.edges_of(to as u32).map(|(edge, _)| edge.to).collect();
        last.push(to as u32);
        last.sort_unstable();
        let graph = Counted { network, edges: Cell::new(last.len()) };
        let is_last = |node: &u32| last.binary_search(node).is_ok();
        AStar::new().find(&graph, from as u32, estimate, is_last).ok()?;
        Some(graph.edges.get())
    };
    (0..TRIALS).into_par_iter().filter_map(trial).sum::<usize>() as f64 / TRIALS as f64
}
