//! Random grids, and the rules of movement written out again for the `pathfinding` crate.

use fastrand::Rng;
use navbake_grid::{Grid, Neighbours};
use navbake_search::Outcome;

/// The peer needs whole costs.
const SCALE: f64 = 1e10;

pub fn random_grid(random: &mut Rng, longest_side: usize) -> Grid {
    let (width, height) = (random.usize(1..=longest_side), random.usize(1..=longest_side));
    let neighbours = if random.u8(..3) == 0 { Neighbours::Four } else { Neighbours::Eight };
    let palette: &[f64] =
        [&[1.0][..], &[1.0], &[0.3], &[0.0], &[0.5, 1.0, 7.0], &[0.0, 2.0]][random.usize(..6)];
    let blocked = random.f64() * 0.4;
    Grid::from_fn(width, height, neighbours, |_| {
        if random.f64() < blocked { Grid::BLOCKED } else { palette[random.usize(..palette.len())] }
    })
    .unwrap()
}

pub fn random_node(random: &mut Rng, grid: &Grid) -> u32 {
    random.u32(..grid.node_count() as u32)
}

pub fn random_cost(random: &mut Rng) -> f64 {
    [Grid::BLOCKED, Grid::BLOCKED, 1.0, 0.25, 5.0][random.usize(..5)]
}

fn move_cost(grid: &Grid, from: u32, to: u32) -> Option<f64> {
    let ([x0, y0], [x1, y1]) = (grid.position(from), grid.position(to));
    let length = match (x0.abs_diff(x1), y0.abs_diff(y1), grid.neighbours()) {
        (0, 1, _) | (1, 0, _) => 1.0,
        (1, 1, Neighbours::Eight) => std::f64::consts::SQRT_2,
        _ => return None,
    };
    let square = [[x0, y0], [x0, y1], [x1, y0], [x1, y1]];
    let open = square.iter().all(|&at| grid.is_open(grid.node(at).unwrap()));
    open.then(|| length * (grid.cost(from) + grid.cost(to)) / 2.0)
}

pub fn least_cost(grid: &Grid, from: u32, to: u32) -> Option<f64> {
    let moves = |&node: &u32| {
        let cost = move |next| Some((next, (move_cost(grid, node, next)? * SCALE).round() as u64));
        grid.around(node).filter_map(cost)
    };
    let found = pathfinding::prelude::dijkstra(&from, moves, |&n| n == to && grid.is_open(n));
    found.map(|(_, cost)| cost as f64 / SCALE)
}

/// The outcome's cost, once its path has been checked move by move.
pub fn walked_cost(grid: &Grid, outcome: &Outcome<u32>, from: u32, to: u32) -> Option<f64> {
    let path = outcome.path.as_ref()?;
    assert_eq!((path.nodes[0], path.nodes[path.nodes.len() - 1]), (from, to));
    let moves =
        path.nodes.windows(2).map(|two| move_cost(grid, two[0], two[1]).expect("a legal move"));
    assert_same(Some(moves.sum()), Some(path.cost));
    Some(path.cost)
}

#[track_caller]
pub fn assert_same(a: Option<f64>, b: Option<f64>) {
    assert!(a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-6), "{a:?} is not {b:?}");
}
