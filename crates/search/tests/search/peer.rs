//! Agreement with the `pathfinding` crate on random graphs.

use crate::random_graph::*;
use fastrand::Rng;
use navbake_search::*;

struct Query {
    graph: AdjacencyList,
    from: u32,
    to: u32,
    estimates: Vec<f64>,
    least: Option<f64>,
}

impl Query {
    fn ask(&self, search: &mut impl Search<u32>) -> Outcome<u32> {
        let estimate = |&node: &u32| self.estimates[node as usize];
        let outcome = search.find(&self.graph, self.from, estimate, |&n| n == self.to).unwrap();
        assert_walkable(&self.graph, &outcome, self.from, self.to);
        outcome
    }
}

fn queries(count: u64, most_nodes: u32) -> impl Iterator<Item = Query> {
    (0..count).map(move |seed| {
        let random = &mut Rng::with_seed(seed);
        let graph = random_graph(random, most_nodes);
        let (from, to) = (random_node(random, &graph), random_node(random, &graph));
        let costs = (0..graph.node_count() as u32).map(|node| least_cost(&graph, node, &[to]));
        let estimates = erratic_estimates(random, costs);
        Query { least: least_cost(&graph, from, &[to]), graph, from, to, estimates }
    })
}

fn edge_count(outcome: Outcome<u32>) -> Option<usize> {
    outcome.path.map(|path| path.nodes.len() - 1)
}

#[test]
fn optimal_searches_find_the_least_cost_with_inconsistent_heuristics() {
    let (mut heap, mut buckets) = (AStar::new(), AStar::with_open_list(BucketQueue::default()));
    let (mut implicit, mut ida) = (ImplicitAStar::new(), IdaStar::new());
    let mut dijkstra = AStar::new().with_ranking(Ranking::Dijkstra);
    for query in queries(1500, 50) {
        assert_eq!(query.ask(&mut heap).cost(), query.least);
        assert_eq!(query.ask(&mut buckets).cost(), query.least);
        assert_eq!(query.ask(&mut implicit).cost(), query.least);
        assert_eq!(query.ask(&mut dijkstra).cost(), query.least);
        assert_eq!(query.ask(&mut ida).cost(), query.least);
    }
}

#[test]
fn ida_star_is_optimal_when_its_memory_is_full() {
    for query in queries(1000, 10) {
        for states in [0, 3] {
            assert_eq!(query.ask(&mut IdaStar::new().with_memory(states)).cost(), query.least);
        }
    }
}

#[test]
fn the_bucket_queue_keeps_order_for_fractions_and_large_costs() {
    let mut search = AStar::with_open_list(BucketQueue::default());
    for query in queries(300, 40) {
        for scale in [0.25, 5000.0] {
            let scaled = from_fn(|&n: &u32| {
                edges(&query.graph, n).into_iter().map(|(next, cost)| (next, cost as f64 * scale))
            });
            let outcome = search.find(&scaled, query.from, |_| 0.0, |&n| n == query.to).unwrap();
            assert_eq!(outcome.cost(), query.least.map(|cost| cost * scale));
        }
    }
}

#[test]
fn weighted_astar_stays_within_its_weight_and_reports_its_paths_own_cost() {
    for query in queries(4000, 50) {
        for weight in [1.5, 4.0] {
            let cost = query.ask(&mut AStar::new().with_ranking(Ranking::Weighted(weight))).cost();
            assert_eq!(cost.is_some(), query.least.is_some());
            assert!(cost <= query.least.map(|least| least * weight));
        }
    }
}

#[test]
fn a_saving_that_never_reached_the_goal_is_still_in_the_cost() {
    let graph = from_fn(|&n: &u32| match n {
        0 => vec![(1, 10.0)],
        1 => vec![(2, 1.0)],
        _ => vec![],
    });
    // Node 1 closes at cost 10, and is reopened at 9 with a rank that the goal's then beats.
    let estimate = |&n: &u32| [0.0, 50.0, 0.0][n as usize];
    let mut search = AStar::new();
    search.start(0);
    search.run(&graph, estimate, |_| false, 2).unwrap();
    search.add_start(1, 9.0);
    search.run(&graph, estimate, |&n| n == 2, u64::MAX).unwrap();
    assert_eq!(search.outcome().path, Some(Path::new(vec![1, 2], 10.0)));
}

#[test]
fn greedy_and_depth_first_find_a_path_whenever_there_is_one() {
    let (mut greedy, mut depth) = (AStar::new().with_ranking(Ranking::Greedy), DepthFirst::new());
    for query in queries(500, 40) {
        assert_eq!(query.ask(&mut greedy).path.is_some(), query.least.is_some());
        assert_eq!(query.ask(&mut depth).path.is_some(), query.least.is_some());
    }
}

#[test]
fn uninformed_searches_count_edges_as_the_peer_does() {
    let (mut breadth, mut deepening) = (BreadthFirst::new(), IterativeDeepening::new());
    for query in queries(500, 40) {
        let next = |&n: &u32| edges(&query.graph, n).into_iter().map(|edge| edge.0);
        let fewest = pathfinding::prelude::bfs(&query.from, next, |&n| n == query.to);
        let fewest = fewest.map(|nodes| nodes.len() - 1);
        assert_eq!(edge_count(query.ask(&mut breadth)), fewest);
        assert_eq!(edge_count(query.ask(&mut deepening)), fewest);
        for limit in 0..6 {
            let found = edge_count(query.ask(&mut DepthFirst::new().with_depth_limit(limit)));
            assert_eq!(found.is_some(), fewest.is_some_and(|edges| edges <= limit));
            assert!(found <= Some(limit));
        }
    }
}

#[test]
fn dijkstra_gives_the_whole_tree_and_the_nearest_of_several_goals() {
    let mut search = ImplicitAStar::new().with_ranking(Ranking::Dijkstra);
    for Query { graph, from, to, .. } in queries(300, 40) {
        let goals = [to, to / 2, to / 3];
        let nearest = search.find(&graph, from, |_| 0.0, |n| goals.contains(n)).unwrap();
        assert_eq!(nearest.cost(), least_cost(&graph, from, &goals));

        search.find(&graph, from, |_| 0.0, |_| false).unwrap();
        let tree = pathfinding::prelude::dijkstra_all(&from, |&n| edges(&graph, n));
        assert_eq!(search.reached().count(), tree.len() + 1);
        for (node, (_, cost)) in tree {
            assert_eq!(search.cost_to(&node), Some(cost as f64));
            assert_walkable(&graph, &Outcome::new(search.path_to(&node), 0), from, node);
        }
    }
}

#[test]
fn several_starts_compete_and_each_estimate_is_asked_for_once() {
    let mut search = AStar::new();
    for Query { graph, from, to, estimates, least } in queries(500, 40) {
        let mut asked = vec![false; graph.node_count()];
        let estimate = |&node: &u32| {
            assert!(!std::mem::replace(&mut asked[node as usize], true));
            estimates[node as usize]
        };
        search.reset();
        search.add_start(from, 3.0);
        search.add_start(from / 2, 1.0);
        search.run(&graph, estimate, |&n| n == to, u64::MAX).unwrap();
        let costs = [least.map(|c| c + 3.0), least_cost(&graph, from / 2, &[to]).map(|c| c + 1.0)];
        assert_eq!(search.outcome().cost(), costs.into_iter().flatten().reduce(f64::min));
    }
}
