//! D* Lite on graphs that keep changing.

use crate::random_graph::*;
use fastrand::Rng;
use navbake_search::*;

/// Edits and moves at random, repairing in slices, and gives each outcome with the least cost.
fn wander(
    seed: u64,
    estimates: impl Fn(&mut Rng, &AdjacencyList, u32) -> Vec<f64>,
    check: impl Fn(Option<f64>, Option<f64>),
) {
    let random = &mut Rng::with_seed(seed);
    let mut graph = random_graph(random, 25);
    let (mut agent, goal) = (random_node(random, &graph), random_node(random, &graph));
    let mut search = DStarLite::new();
    search.start(agent, goal);
    for _ in 0..20 {
        let estimates = estimates(random, &graph, agent);
        let heuristic = |_: &u32, &node: &u32| estimates[node as usize];
        let mut slices = 0;
        while search.run(&graph, heuristic, 3).unwrap() == Status::Paused {
            slices += 1;
            assert!(slices < 10_000, "seed {seed} does not settle");
        }
        let outcome = search.outcome();
        assert_walkable(&graph, &outcome, agent, goal);
        check(outcome.cost(), least_cost(&graph, agent, &[goal]));

        for _ in 0..random.u32(..4) {
            let from = random_node(random, &graph);
            let existing = random.choice(edges(&graph, from)).filter(|_| random.u8(..4) > 0);
            let to = existing.map_or(random_node(random, &graph), |edge| edge.0);
            let cost = [0.0, 1.0, 7.0, 40.0, f64::INFINITY][random.usize(..5)];
            graph.set_edge(from, to, cost).unwrap();
            search.edges_changed(from);
        }
        agent = match outcome.path {
            Some(path) if path.nodes.len() > 2 => path.nodes[1],
            _ => random_node(random, &graph),
        };
        search.move_to(agent);
    }
}

#[test]
fn repairs_equal_a_fresh_dijkstra() {
    for seed in 0..600 {
        wander(seed, |_, graph, _| vec![0.0; graph.node_count()], |a, b| assert_eq!(a, b));
    }
}

#[test]
fn repairs_are_optimal_with_an_inconsistent_heuristic() {
    let estimates = |random: &mut Rng, graph: &AdjacencyList, agent| {
        let costs = (0..graph.node_count() as u32).map(|node| least_cost(graph, agent, &[node]));
        erratic_estimates(random, costs)
    };
    for seed in 0..600 {
        wander(seed, estimates, |a, b| assert_eq!(a, b));
    }
}

#[test]
fn an_overestimate_still_gives_a_walkable_path() {
    let estimates = |random: &mut Rng, graph: &AdjacencyList, _| {
        (0..graph.node_count()).map(|_| random.f64() * 200.0).collect()
    };
    for seed in 0..600 {
        wander(seed, estimates, |a, b| assert!(a.is_some() == b.is_some() && a >= b));
    }
}
