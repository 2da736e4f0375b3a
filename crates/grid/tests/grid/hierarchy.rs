//! Hierarchical search.

use crate::random_grid::*;
use fastrand::Rng;
use navbake_grid::{Grid, GridError, HierarchicalSearch, Hierarchy, Neighbours};

#[test]
fn a_legal_path_is_found_whenever_there_is_one_also_after_edits() {
    let mut search = HierarchicalSearch::new();
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let size = random.u32(4..20);
        let mut hierarchy = Hierarchy::with_cluster_size(random_grid(random, 40), size).unwrap();
        let edits: Vec<_> =
            (0..30).map(|_| (random_node(random, hierarchy.grid()), random_cost(random))).collect();
        hierarchy.set_costs(edits).unwrap();
        let grid = hierarchy.grid();
        let afresh = Hierarchy::with_cluster_size(grid.clone(), size).unwrap();
        for _ in 0..8 {
            let (from, to) = (random_node(random, grid), random_node(random, grid));
            let outcome = search.find(&hierarchy, from, to);
            assert_eq!(outcome, search.find(&afresh, from, to));
            let (cost, least) = (walked_cost(grid, &outcome, from, to), least_cost(grid, from, to));
            assert_eq!(cost.is_some(), least.is_some());
            assert!(cost >= least.map(|least| least - 1e-6));
        }
    }
}

#[test]
fn an_edit_rebuilds_only_the_clusters_that_it_touches() {
    let grid = Grid::from_fn(40, 40, Neighbours::Eight, |_| 1.0).unwrap();
    let mut hierarchy = Hierarchy::with_cluster_size(grid, 10).unwrap();
    assert_eq!(hierarchy.cluster_count(), 16);
    for (at, rebuilt) in [([15, 15], 1), ([15, 15], 0), ([19, 15], 2), ([19, 19], 3), ([0, 0], 1)] {
        let node = hierarchy.grid().node(at).unwrap();
        assert_eq!(hierarchy.set_costs([(node, Grid::BLOCKED)]), Ok(rebuilt), "{at:?}");
    }
}

#[test]
fn a_step_across_a_border_makes_no_detour_to_an_entrance() {
    let hierarchy = Hierarchy::new(Grid::from_fn(64, 64, Neighbours::Eight, |_| 1.0).unwrap());
    let node = |at: [u32; 2]| hierarchy.grid().node(at).unwrap();
    for (from, to, cost) in [([31, 0], [32, 0], 1.0), ([31, 31], [32, 32], 2f64.sqrt())] {
        assert_same(
            HierarchicalSearch::new().find(&hierarchy, node(from), node(to)).cost(),
            Some(cost),
        );
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let grid = Grid::from_fn(8, 8, Neighbours::Eight, |_| 1.0).unwrap();
    assert!(matches!(
        Hierarchy::with_cluster_size(grid.clone(), 0),
        Err(GridError::ClusterSize { size: 0, .. })
    ));
    let mut hierarchy = Hierarchy::new(grid.clone());
    assert!(hierarchy.set_costs([(1, 5.0), (2, -5.0)]).is_err());
    assert_eq!(hierarchy.grid(), &grid);
}
