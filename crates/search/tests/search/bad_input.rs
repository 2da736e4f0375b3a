//! Costs, estimates and nodes that make no sense.

use navbake_search::*;

fn assert_checks_costs(mut search: impl Search<u32>) {
    let mut ask =
        |cost: f64| search.find(&from_fn(move |&n: &u32| [(n + 1, cost)]), 0, |_| 0.0, |&n| n == 2);
    assert_eq!(ask(-1.0), Err(SearchError::Cost(-1.0)));
    assert!(matches!(ask(f64::NAN), Err(SearchError::Cost(cost)) if cost.is_nan()));
    assert_eq!(ask(f64::INFINITY).unwrap().path, None);
    assert_eq!(ask(-0.0).unwrap().cost(), Some(0.0));
}

#[test]
fn negative_and_nan_costs_are_errors_and_infinite_ones_are_no_edge() {
    assert_checks_costs(AStar::new());
    assert_checks_costs(AStar::with_open_list(BucketQueue::default()));
    assert_checks_costs(ImplicitAStar::new());
    assert_checks_costs(BreadthFirst::new());
    assert_checks_costs(DepthFirst::new());
    assert_checks_costs(IterativeDeepening::new());
    assert_checks_costs(IdaStar::new());
}

#[test]
fn d_star_lite_refuses_a_negative_cost() {
    struct Downhill;
    impl Graph for Downhill {
        type Node = i32;
        fn successors(&self, node: &i32, mut visit: impl FnMut(i32, f64)) {
            visit(node + 1, -1.0);
        }
    }
    impl Reversible for Downhill {
        fn predecessors(&self, node: &i32, mut visit: impl FnMut(i32, f64)) {
            visit(node - 1, -1.0);
        }
    }
    assert_eq!(DStarLite::new().find(&Downhill, 0, 3, |_, _| 0.0), Err(SearchError::Cost(-1.0)));
}

#[test]
fn nan_estimates_bad_weights_and_huge_indices_are_errors() {
    let line = from_fn(|&n: &u32| [(n + 1, 1.0)]);
    assert_eq!(AStar::new().find(&line, 0, |_| f64::NAN, |_| true), Err(SearchError::Estimate));
    assert_eq!(IdaStar::new().find(&line, 0, |_| f64::NAN, |_| true), Err(SearchError::Estimate));
    let mut weighted = AStar::new().with_ranking(Ranking::Weighted(-2.0));
    assert_eq!(weighted.find(&line, 0, |_| 0.0, |_| true), Err(SearchError::Weight(-2.0)));
    assert_eq!(
        AStar::new().find(&line, u32::MAX, |_| 0.0, |_| true),
        Err(SearchError::TooManyNodes)
    );
}

#[test]
fn an_adjacency_list_refuses_bad_edges() {
    let mut graph = AdjacencyList::new();
    let node = graph.add_node();
    assert_eq!(graph.add_edge(node, 4, 1.0), Err(SearchError::NoSuchNode(4)));
    assert_eq!(graph.set_edge(node, node, -3.0), Err(SearchError::Cost(-3.0)));
}
