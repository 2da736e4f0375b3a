//! Grids that change under a walking agent.

use crate::random_grid::*;
use fastrand::Rng;
use navbake_grid::Grid;
use navbake_search::{AStar, DStarLite, Ranking};

#[test]
fn an_edited_grid_equals_one_built_afresh() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 6);
        for _ in 0..20 {
            grid.set_cost(random_node(random, &grid), random_cost(random)).unwrap();
        }
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let cost = |at| grid.cost(grid.node(at).unwrap());
        assert_eq!(Grid::from_fn(width, height, grid.neighbours(), cost).unwrap(), grid);
    }
}

#[test]
fn d_star_lite_equals_a_fresh_dijkstra_with_fewer_expansions() {
    let (mut search, mut dijkstra) =
        (DStarLite::new(), AStar::new().with_ranking(Ranking::Dijkstra));
    let (mut repaired, mut afresh) = (0, 0);
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 40);
        let (mut agent, goal) = (random_node(random, &grid), random_node(random, &grid));
        search.start(agent, goal);
        for _ in 0..20 {
            let estimate = |&a: &u32, &b: &u32| grid.estimate(grid.default_heuristic(), a, b);
            let outcome = search.repair(&grid, estimate).unwrap();
            let fresh = grid.find(&mut dijkstra, agent, goal).unwrap();
            if agent == goal {
                break;
            }
            assert_same(walked_cost(&grid, &outcome, agent, goal), fresh.cost());
            repaired += outcome.expanded;
            afresh += fresh.expanded;

            // One edit lands on the path, where it matters.
            let path = outcome.path.map_or(vec![agent], |path| path.nodes);
            for node in [random_node(random, &grid), path[random.usize(..path.len())]] {
                grid.set_cost(node, random_cost(random)).unwrap();
                grid.around(node).for_each(|near| search.edges_changed(near));
            }
            agent = path.get(1).copied().unwrap_or_else(|| random_node(random, &grid));
            search.move_to(agent);
        }
    }
    println!("{repaired} expansions against {afresh}");
    assert!(repaired < afresh, "{repaired} expansions against {afresh}");
}
