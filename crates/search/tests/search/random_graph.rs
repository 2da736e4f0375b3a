//! Random directed graphs with whole costs, and the `pathfinding` crate's answers on them.

use fastrand::Rng;
use navbake_search::{AdjacencyList, Graph, Outcome};

/// Has loops, parallel edges, free edges and, often, parts out of reach.
pub fn random_graph(random: &mut Rng, most_nodes: u32) -> AdjacencyList {
    let count = random.u32(1..=most_nodes);
    let mut graph = AdjacencyList::new();
    for _ in 0..count {
        graph.add_node();
    }
    let dearest = [1, 4, 50][random.usize(..3)];
    for _ in 0..count * random.u32(1..5) {
        let cost = f64::from(random.u32(0..=dearest));
        graph.add_edge(random.u32(..count), random.u32(..count), cost).unwrap();
    }
    graph
}

pub fn random_node(random: &mut Rng, graph: &AdjacencyList) -> u32 {
    random.u32(..graph.node_count() as u32)
}

pub fn edges(graph: &AdjacencyList, node: u32) -> Vec<(u32, u64)> {
    let mut edges = Vec::new();
    graph.successors(&node, |next, cost| {
        if cost.is_finite() {
            edges.push((next, cost as u64));
        }
    });
    edges
}

pub fn least_cost(graph: &AdjacencyList, from: u32, goals: &[u32]) -> Option<f64> {
    pathfinding::prelude::dijkstra(&from, |&n| edges(graph, n), |n| goals.contains(n))
        .map(|(_, cost)| cost as f64)
}

/// A random share of each true cost: admissible, and far from consistent.
pub fn erratic_estimates(random: &mut Rng, costs: impl Iterator<Item = Option<f64>>) -> Vec<f64> {
    let mut share = |cost: f64| if random.bool() { cost } else { (cost * random.f64()).floor() };
    costs.map(|cost| cost.map_or(f64::INFINITY, &mut share)).collect()
}

/// Checks that the path follows edges, and that its cost is one that they can add up to.
pub fn assert_walkable(graph: &AdjacencyList, outcome: &Outcome<u32>, from: u32, to: u32) {
    let Some(path) = &outcome.path else { return };
    assert_eq!((path.nodes[0], path.nodes[path.nodes.len() - 1]), (from, to));
    let (mut least, mut most) = (0, 0);
    for pair in path.nodes.windows(2) {
        let edges = edges(graph, pair[0]);
        let costs = edges.iter().filter(|edge| edge.0 == pair[1]).map(|edge| edge.1);
        least += costs.clone().min().expect("the path follows edges");
        most += costs.max().unwrap();
    }
    assert!((least..=most).contains(&(path.cost as u64)), "{path:?}: {least} to {most}");
}
