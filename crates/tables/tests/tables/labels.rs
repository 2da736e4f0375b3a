use navbake_tables::{Edge, Error, Graph, Labels, Options};

use crate::boxes::Boxes;
use crate::scenes::{Scene, on_threads};

fn build(graph: &Graph) -> Labels {
    Labels::build(graph, &Options::new()).unwrap()
}

#[test]
fn without_turns_every_pair_equals_dijkstras() {
    for seed in 0..90 {
        let scene = Scene::random(seed);
        let labels = build(&scene.graph);
        let tolerance = scene.longest_distance() * 1e-8;
        for from in scene.nodes().step_by(5) {
            for (to, expected) in scene.nodes().zip(scene.dijkstra(from)) {
                let (distance, path) = (labels.distance(from, to), labels.path(from, to));
                let Some(expected) = expected else {
                    assert_eq!((distance, path), (None, None), "seed {seed}");
                    continue;
                };
                let path = path.unwrap();
                assert_eq!((path[0], path[path.len() - 1]), (from, to), "seed {seed}");
                for found in [distance.unwrap(), scene.cost_of(&path)] {
                    assert!((found - expected).abs() <= tolerance, "seed {seed}: {from} to {to}");
                }
            }
        }
    }
}

#[test]
fn with_turns_every_shortest_path_among_boxes_is_found() {
    let mut checked = 0;
    for seed in 0..12 {
        let boxes = Boxes::random(seed);
        let labels = build(&boxes.taut);
        for from in boxes.tangents.nodes() {
            let (tangent, free) = (boxes.tangents.dijkstra(from), boxes.sight.dijkstra(from));
            for to in boxes.tangents.nodes() {
                let shortest = free[to as usize].unwrap();
                let found = labels.path(from, to).map(|path| boxes.tangents.cost_of(&path));
                if let Some(cost) = found {
                    assert!((cost - labels.distance(from, to).unwrap()).abs() < 1e-6);
                }
                // A path that is shortest in the plane is taut.
                if tangent[to as usize].is_some_and(|cost| cost < shortest + 1e-9) {
                    assert!(found.is_some_and(|cost| cost < shortest + 1e-6), "seed {seed}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 20_000, "{checked}");
}

#[test]
fn a_hubs_paths_take_only_allowed_turns() {
    // Nodes 0 and 2 meet only at 1, and many leaves make 0 the first hub.
    let across = |key_before: i16, key_after: i16| {
        let leaves = (3..40).map(|leaf| (0, leaf, 0, 0));
        let lines = [(0, 1, 0, key_before), (1, 2, key_after, 0)].into_iter().chain(leaves);
        let edges = lines.flat_map(|(a, b, at_a, at_b)| {
            [
                Edge::new(a, b, 1.0).with_turns(at_a, at_b),
                Edge::new(b, a, 1.0).with_turns(at_b, at_a),
            ]
        });
        build(&Graph::new(40, edges).unwrap()).distance(2, 3)
    };
    assert_eq!(across(3000, -5000), Some(3.0));
    assert_eq!(across(-3000, 3016), Some(3.0));
    assert_eq!(across(-3000, 3017), None);
    assert_eq!(across(5000, -3000), None);
    assert_eq!(across(-3000, -5000), None);
}

#[test]
fn parts_are_laid_out_as_documented() {
    for seed in 0..4 {
        let boxes = Boxes::random(seed);
        let parts = build(&boxes.taut).into_parts();
        assert_eq!(parts.inward.is_none(), boxes.taut.is_symmetric());
        for set in [Some(parts.outward), parts.inward].into_iter().flatten() {
            assert_eq!(set.starts.len(), boxes.taut.node_count() + 1);
            for (node, ends) in (0..).zip(set.starts.windows(2)) {
                let label = &set.entries[ends[0] as usize..ends[1] as usize];
                assert!(label.is_sorted_by_key(|entry| entry.turn));
                for entry in label {
                    let mut step = set.steps[entry.step as usize];
                    assert!(step.node == node && entry.hub != node && entry.distance < 1 << 30);
                    assert_eq!(entry.turn, boxes.key(node, set.steps[step.parent as usize].node));
                    let mut index = entry.step;
                    while step.parent < index {
                        (index, step) = (step.parent, set.steps[step.parent as usize]);
                    }
                    assert_eq!((step.node, step.parent), (entry.hub, index));
                }
            }
            let mut sizes = vec![1; set.steps.len()];
            for (index, step) in set.steps.iter().enumerate().rev() {
                let parent = step.parent as usize;
                sizes[parent] += if parent < index { sizes[index] } else { 0 };
            }
            for (index, step) in set.steps.iter().enumerate() {
                let parent = step.parent as usize;
                assert!(index + sizes[index] <= parent + sizes[parent], "preorder");
                assert!(parent == index || sizes[index] <= sizes[parent + 1], "largest first");
            }
        }
    }
}

#[test]
fn every_thread_count_gives_the_same_labels() {
    for graph in [Scene::lattice(30).graph, Scene::random(35).graph, Boxes::random(3).taut] {
        let [one, two, seven] = [1, 2, 7].map(|threads| on_threads(threads, || build(&graph)));
        assert!(one == two && one == seven);
    }
}

#[test]
fn the_budget_is_exact() {
    let graph = Scene::lattice(10).graph;
    let needed = build(&graph).entry_count() as u64;
    assert!(Labels::build(&graph, &Options::new().with_max_entries(needed)).is_ok());
    assert!(matches!(
        Labels::build(&graph, &Options::new().with_max_entries(needed - 1)),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_corridor_needs_no_more_entries_than_halving_it_would() {
    let edges: Vec<_> = (1..4096).flat_map(|i| [(i - 1, i, 1.0), (i, i - 1, 1.0)]).collect();
    assert!(build(&Scene::new(4096, &edges).graph).entry_count() <= 4096 * 11);
}

#[test]
fn the_estimate_is_within_a_factor_of_two() {
    for graph in [Scene::lattice(40).graph, Scene::random(44).graph, Boxes::random(2).taut] {
        let ratio = Labels::estimate_entries(&graph) as f64 / build(&graph).entry_count() as f64;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
