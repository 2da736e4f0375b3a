use navbake_tables::{DenseParts, DenseTable, Error, Graph, Kernel, Options};

use crate::scenes::{Scene, on_threads};

fn build(graph: &Graph) -> DenseTable {
    DenseTable::build(graph, &Options::new()).unwrap()
}

#[test]
fn distances_equal_dijkstras_and_next_hops_arrive() {
    for seed in 0..45 {
        let scene = Scene::random(seed);
        let table = build(&scene.graph);
        let tolerance = scene.edges.len() as f64 / table.clone().into_parts().scale;
        for from in scene.nodes().step_by(3) {
            for (to, expected) in scene.nodes().zip(scene.dijkstra(from)) {
                let hops = std::iter::successors(Some(from), |&node| table.next_hop(node, to));
                let path: Vec<_> = hops.take(scene.edges.len() + 1).collect();
                let Some(expected) = expected else {
                    assert_eq!((table.distance(from, to), path.len()), (None, 1), "seed {seed}");
                    continue;
                };
                assert_eq!(path.last(), Some(&to), "seed {seed}");
                for found in [table.distance(from, to).unwrap(), scene.cost_of(&path)] {
                    assert!((found - expected).abs() <= tolerance, "seed {seed}: {from} to {to}");
                }
            }
        }
    }
}

#[test]
fn whole_costs_give_exact_distances() {
    let scene = Scene::lattice(27);
    let table = build(&scene.graph);
    for from in scene.nodes() {
        let row: Vec<_> = scene.nodes().map(|to| table.distance(from, to)).collect();
        assert_eq!(row, scene.dijkstra(from));
    }
}

#[test]
fn the_scale_uses_the_range_without_passing_it() {
    for seed in 0..45 {
        let scene = Scene::random(seed);
        let parts = build(&scene.graph).into_parts();
        assert!(parts.distances.iter().all(|&d| d < 1 << 30 || d == DenseParts::UNREACHABLE));
        let longest = scene.longest_distance();
        if longest > 0.0 {
            let least = if scene.graph.is_symmetric() { 1 << 27 } else { 1 << 23 };
            assert!(longest * parts.scale > f64::from(least), "seed {seed}");
        }
    }
}

#[test]
fn a_dear_edge_that_no_path_needs_costs_no_precision() {
    let scene = Scene::new(3, &[(0, 1, 0.001), (1, 2, 0.002), (0, 2, 1e200)]);
    assert!((build(&scene.graph).distance(0, 2).unwrap() - 0.003).abs() < 1e-10);
}

#[test]
fn parts_are_laid_out_as_documented() {
    let scene = Scene::random(7);
    let table = build(&scene.graph);
    let DenseParts { scale, slots, distances, next, .. } = table.clone().into_parts();
    let n = slots.len();
    assert_eq!((4 * distances.len() + 2 * next.len()) as u64, DenseTable::bytes(n));
    for (from, to) in scene.nodes().flat_map(|from| scene.nodes().map(move |to| (from, to))) {
        let (row, column) = (slots[from as usize] as usize, slots[to as usize] as usize);
        let units = table.distance(from, to).map_or(u32::MAX / 2, |cost| (cost * scale) as u32);
        assert_eq!(distances[row * n + column], units);
        assert_eq!(u32::from(next[column * n + row]), table.next_hop(from, to).unwrap_or(0xffff));
    }
}

#[test]
fn every_thread_count_and_kernel_gives_the_same_table() {
    for scene in [Scene::lattice(17), Scene::random(8), Scene::random(25), Scene::random(35)] {
        let expected = build(&scene.graph);
        for kernel in Kernel::supported() {
            for threads in [1, 2, 7] {
                let table = on_threads(threads, || {
                    DenseTable::build(&scene.graph, &Options::new().with_kernel(kernel))
                });
                assert!(table.unwrap() == expected, "{kernel} on {threads} threads");
            }
        }
    }
}

#[test]
fn useless_positions_change_no_distance() {
    let scene = Scene::lattice(12);
    for positions in [vec![[f32::NAN, f32::INFINITY]; 144], vec![[0.0; 2]; 144], vec![[1.0; 2]; 3]]
    {
        let table = build(&scene.graph.clone().with_positions(positions));
        let row: Vec<_> = scene.nodes().map(|to| table.distance(5, to)).collect();
        assert_eq!(row, scene.dijkstra(5));
    }
}

#[test]
fn too_many_nodes_are_refused() {
    let result = DenseTable::build(&Graph::new(65_535, []).unwrap(), &Options::new());
    assert!(matches!(result, Err(Error::TooLarge { limit: 65_534, .. })));
}
