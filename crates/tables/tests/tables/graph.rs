use std::ops::ControlFlow;
use std::sync::Mutex;

use navbake_tables::{DenseTable, Edge, Error, Graph, Labels, Options};

use crate::scenes::Scene;

#[test]
fn bad_edges_are_named() {
    let refusal = |edge| Graph::new(3, [Edge::new(0, 1, 1.0), edge]).unwrap_err();
    assert!(matches!(
        refusal(Edge::new(1, 3, 1.0)),
        Error::NoSuchNode { from: 1, to: 3, node_count: 3, .. }
    ));
    for cost in [-1.0, f64::NAN, f64::INFINITY, f64::MAX] {
        assert!(matches!(refusal(Edge::new(1, 2, cost)), Error::Cost { from: 1, to: 2, .. }));
    }
    assert!(matches!(
        refusal(Edge::new(1, 2, 1.0).with_turns(1000, 0)),
        Error::MixedTurns { node: 1, .. }
    ));
    assert!(matches!(Graph::new(usize::MAX, []), Err(Error::TooLarge { .. })));
}

#[test]
fn symmetry_needs_equal_costs_and_keys() {
    let there = Edge::new(0, 1, 0.0).with_turns(1000, -2000);
    let symmetric = |back| Graph::new(2, [there, back]).unwrap().is_symmetric();
    assert!(symmetric(Edge::new(1, 0, -0.0).with_turns(-2000, 1000)));
    assert!(!symmetric(Edge::new(1, 0, 1.0).with_turns(-2000, 1000)));
    assert!(!symmetric(Edge::new(1, 0, 0.0).with_turns(1000, -2000)));
}

#[test]
fn an_empty_graph_has_empty_tables() {
    let graph = Graph::new(0, []).unwrap();
    let table = DenseTable::build(&graph, &Options::new()).unwrap();
    assert_eq!((table.distance(0, 0), table.next_hop(0, u32::MAX)), (None, None));
    let labels = Labels::build(&graph, &Options::new().with_max_entries(0)).unwrap();
    assert_eq!((labels.distance(0, 0), labels.path(u32::MAX, 0)), (None, None));
    assert_eq!(Labels::estimate_entries(&graph), 0);
}

#[test]
fn progress_rises_to_one_and_can_cancel_at_any_report() {
    let graph = Scene::lattice(12).graph;
    for dense in [true, false] {
        let run = |allowed: usize| {
            let seen = Mutex::new(Vec::new());
            let progress = |fraction: f32| {
                let mut seen = seen.lock().unwrap();
                seen.push(fraction);
                if seen.len() <= allowed {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let error = match dense {
                true => DenseTable::build(&graph, &Options::new().with_progress(&progress)).err(),
                false => Labels::build(&graph, &Options::new().with_progress(&progress)).err(),
            };
            (error, seen.into_inner().unwrap())
        };
        let (error, seen) = run(usize::MAX);
        assert_eq!((error, seen[0], seen.last()), (None, 0.0, Some(&1.0)));
        assert!(seen.len() > 4 && seen.is_sorted(), "{seen:?}");
        for allowed in 0..seen.len() {
            assert_eq!(run(allowed), (Some(Error::Cancelled), seen[..=allowed].to_vec()));
        }
    }
}
