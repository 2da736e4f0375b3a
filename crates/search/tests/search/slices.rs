//! Budgets, reuse and depth.

use crate::random_graph::*;
use navbake_search::*;

fn assert_slices_change_nothing(mut search: impl Search<u32> + Clone) {
    search.set_tracing(true);
    let fresh = search.clone();
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let graph = random_graph(random, 30);
        let (from, to) = (random_node(random, &graph), random_node(random, &graph));
        let whole = fresh.clone().find(&graph, from, |_| 0.0, |&n| n == to).unwrap();
        search.start(from);
        let mut spent = 0;
        while search.run(&graph, |_| 0.0, |&n| n == to, 2).unwrap() == Status::Paused {
            spent += 2;
            assert_eq!(search.outcome().expanded, spent);
        }
        assert_eq!(search.outcome(), whole);
        assert_eq!(whole.trace.closed.len() as u64, whole.expanded);
    }
}

#[test]
fn a_reused_search_in_slices_equals_a_fresh_one_in_one_call() {
    assert_slices_change_nothing(AStar::new());
    assert_slices_change_nothing(AStar::with_open_list(BucketQueue::default()));
    assert_slices_change_nothing(ImplicitAStar::new());
    assert_slices_change_nothing(BreadthFirst::new());
    assert_slices_change_nothing(DepthFirst::new());
    assert_slices_change_nothing(IterativeDeepening::new());
    assert_slices_change_nothing(IdaStar::new());
}

#[test]
fn a_very_deep_graph_does_not_overflow_the_stack() {
    const END: u32 = 300_000;
    fn cost(mut search: impl Search<u32> + Send + Sync) -> Option<f64> {
        let line = from_fn(|&n: &u32| [(n + 1, 1.0)]);
        search.find(&line, 0, |&n| f64::from(END - n), |&n| n == END).unwrap().cost()
    }
    let costs = [
        cost(AStar::new()),
        cost(BreadthFirst::new()),
        cost(DepthFirst::new()),
        cost(IdaStar::new()),
    ];
    assert_eq!(costs, [Some(f64::from(END)); 4]);
}

#[test]
fn running_again_goes_on_through_a_goal_to_the_next() {
    fn goals(mut search: impl Search<u32>) -> [Status<u32>; 3] {
        let line = from_fn(|&n: &u32| (n < 7).then_some((n + 1, 1.0)));
        search.start(1);
        [(); 3].map(|()| search.run(&line, |_| 0.0, |n| n % 3 == 0, u64::MAX).unwrap())
    }
    let expected = [Status::Found(3), Status::Found(6), Status::Exhausted];
    assert_eq!(
        [goals(AStar::new()), goals(BreadthFirst::new()), goals(DepthFirst::new())],
        [expected; 3]
    );
}

#[test]
fn the_graph_is_told_each_nodes_parent() {
    /// A ring that can be left at 2 only by those who came from 1.
    struct Turnstile;
    impl Graph for Turnstile {
        type Node = u32;
        fn successors(&self, &node: &u32, mut visit: impl FnMut(u32, f64)) {
            visit((node + 1) % 3, 1.0);
        }
        fn successors_after(
            &self,
            parent: Option<&u32>,
            node: &u32,
            mut visit: impl FnMut(u32, f64),
        ) {
            if parent == Some(&1) { visit(9, 1.0) } else { self.successors(node, visit) }
        }
    }
    let dense = AStar::new().find(&Turnstile, 0, |_| 0.0, |&n| n == 9).unwrap();
    assert_eq!(ImplicitAStar::new().find(&Turnstile, 0, |_| 0.0, |&n| n == 9).unwrap(), dense);
    assert_eq!(dense.path.unwrap().nodes, [0, 1, 2, 9]);
}

#[test]
fn a_warm_astar_allocates_nothing() {
    let graph = random_graph(&mut fastrand::Rng::with_seed(5), 2000);
    let mut search = AStar::new();
    let mut sweep = || {
        for from in 0..20 {
            search.start(from);
            search.run(&graph, |_| 0.0, |_| false, u64::MAX).unwrap();
            assert_eq!(search.path_back(from).count(), 1);
        }
    };
    assert!(allocation_counter::measure(&mut sweep).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut sweep).count_total, 0);
}
