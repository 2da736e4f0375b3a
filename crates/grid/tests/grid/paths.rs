//! Searches and flood fill on grids that do not change.

use crate::random_grid::*;
use fastrand::Rng;
use navbake_grid::{Grid, GridError, Neighbours};
use navbake_search::*;

#[test]
fn the_five_by_five_map_has_its_known_path() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases/five-by-five.map");
    let map = navbake_import::load_grid(file).unwrap();
    let grid = Grid::from_open(map.width, map.height, Neighbours::Four, &map.open).unwrap();
    let outcome =
        grid.find(&mut AStar::new(), grid.node([1, 3]).unwrap(), grid.node([3, 2]).unwrap());
    let path = outcome.unwrap().map(|node| grid.position(node)).path;
    assert_eq!(path, Some(Path::new(vec![[1, 3], [1, 4], [2, 4], [3, 4], [3, 3], [3, 2]], 5.0)));
}

#[test]
fn searches_agree_with_the_peer_on_random_grids() {
    let (mut heap, mut buckets) = (AStar::new(), AStar::with_open_list(BucketQueue::default()));
    let mut greedy = AStar::new().with_ranking(Ranking::Greedy);
    let mut weighted = AStar::new().with_ranking(Ranking::Weighted(2.0)).with_reopening(false);
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let grid = random_grid(random, 16);
        let (from, to) = (random_node(random, &grid), random_node(random, &grid));
        let least = least_cost(&grid, from, to);
        let cost = |outcome: Result<_, GridError>| walked_cost(&grid, &outcome.unwrap(), from, to);
        for heuristic in [Heuristic::Zero, Heuristic::Euclidean, Heuristic::Octile] {
            assert_same(cost(grid.find_with(&mut heap, heuristic, from, to)), least);
        }
        assert_same(cost(grid.find(&mut buckets, from, to)), least);
        assert_same(cost(grid.find(&mut IdaStar::new(), from, to)), least);
        assert_eq!(cost(grid.find(&mut greedy, from, to)).is_some(), least.is_some());
        let rough = cost(grid.find(&mut weighted, from, to));
        assert!(rough.is_some() == least.is_some() && rough <= least.map(|c| c * 2.0 + 1e-6));
        let overestimated = cost(grid.find_with(&mut heap, Heuristic::Manhattan, from, to));
        assert_eq!(overestimated.is_some(), least.is_some());
        assert_eq!(grid.regions().are_connected(from, to), least.is_some());
        assert_eq!(grid.flood_fill(from).contains(&to), least.is_some());
    }
}

#[test]
fn astar_crosses_open_ground_without_a_wasted_expansion() {
    let grid = Grid::from_fn(300, 200, Neighbours::Eight, |_| 1.0).unwrap();
    let outcome = grid.find(&mut AStar::new(), 0, grid.node([299, 170]).unwrap()).unwrap();
    assert_eq!(outcome.expanded, 300);
}

#[test]
fn cells_that_touch_at_a_corner_are_separate_regions() {
    let grid = Grid::from_open(2, 2, Neighbours::Eight, &[true, false, false, true]).unwrap();
    assert_eq!(grid.regions().sizes(), [1, 1]);
    assert_eq!(grid.regions().of(3).map(|region| region.index()), Some(1));
}

#[test]
fn bad_sizes_costs_and_positions_are_refused() {
    for (width, height) in [(0, 5), (usize::MAX, 2), (100_000, 100_000)] {
        let grid = Grid::from_fn(width, height, Neighbours::Four, |_| 1.0);
        assert!(
            matches!(grid, Err(GridError::Size { width: w, height: h, .. }) if (w, h) == (width, height))
        );
    }
    let mut grid = Grid::from_fn(3, 2, Neighbours::Four, |_| 1.0).unwrap();
    let message = "cell 3,0 is outside the grid, whose cells run from 0,0 to 2,1";
    assert_eq!(grid.node([3, 0]).unwrap_err().to_string(), message);
    assert!(matches!(grid.set_cost(4, -1.0), Err(GridError::Cost { at: [1, 1], cost: -1.0, .. })));
    assert!(grid.set_cost(4, f64::NAN).is_err() && grid.set_cost(u32::MAX, 1.0).is_err());
    assert_eq!(grid.find(&mut AStar::new(), 0, u32::MAX).unwrap().path, None);
}
