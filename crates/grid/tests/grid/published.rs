//! The optimal lengths that the Moving AI benchmarks publish.
//!
//! `NAVBAKE_DATA` names the folder that holds `maps/`. Queries are sampled evenly, unless
//! `NAVBAKE_ALL_QUERIES` is set.

use crate::random_grid::walked_cost;
use navbake_grid::{Grid, HierarchicalSearch, Hierarchy, Neighbours};
use navbake_search::{AStar, DStarLite, Outcome, Ranking};
use std::path::PathBuf;

/// Each map, and one in how many of its queries is sampled.
const MAPS: [(&str, usize); 5] =
    [("arena2", 3), ("brc202d", 50), ("Aftershock", 80), ("AcrosstheCape", 200), ("Aurora", 200)];

fn maps() -> PathBuf {
    PathBuf::from(std::env::var_os("NAVBAKE_DATA").expect("NAVBAKE_DATA is set")).join("maps")
}

fn load(name: &str, stride: usize) -> (Grid, Vec<(u32, u32, f64)>) {
    let maps = maps();
    let map = navbake_import::load_grid(maps.join(format!("{name}.map"))).unwrap();
    let grid = Grid::from_open(map.width, map.height, Neighbours::Eight, &map.open).unwrap();
    let node = |at: &[f64]| grid.node([at[0] as u32, at[1] as u32]).unwrap();
    let all = navbake_import::load_queries(maps.join(format!("{name}.map.scen"))).unwrap();
    let stride = if std::env::var_os("NAVBAKE_ALL_QUERIES").is_some() { 1 } else { stride };
    let sample = all.iter().step_by(stride);
    let queries: Vec<_> = sample.map(|q| (node(&q.from), node(&q.to), q.length.unwrap())).collect();
    assert!(queries.len() >= 10);
    (grid, queries)
}

/// A published length of zero between two different cells means that there is no path.
fn checked_cost(grid: &Grid, outcome: &Outcome<u32>, (from, to, length): (u32, u32, f64)) -> f64 {
    let cost = walked_cost(grid, outcome, from, to);
    assert_eq!(cost.is_some(), length > 0.0 || from == to, "{from} to {to}");
    cost.unwrap_or(0.0)
}

fn assert_meets_every_length(mut find: impl FnMut(&Grid, u32, u32) -> Outcome<u32>) {
    for (name, stride) in MAPS {
        let (grid, queries) = load(name, stride);
        for query @ (from, to, length) in queries {
            let cost = checked_cost(&grid, &find(&grid, from, to), query);
            // The files give six significant digits.
            assert!((cost - length).abs() <= length * 1e-5, "{name}, {query:?}: {cost}");
        }
    }
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn astar_meets_the_published_lengths() {
    let mut search = AStar::new();
    assert_meets_every_length(|grid, from, to| grid.find(&mut search, from, to).unwrap());
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn dijkstra_meets_the_published_lengths() {
    let mut search = AStar::new().with_ranking(Ranking::Dijkstra);
    assert_meets_every_length(|grid, from, to| grid.find(&mut search, from, to).unwrap());
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn d_star_lite_meets_the_published_lengths() {
    let mut search = DStarLite::new();
    assert_meets_every_length(|grid, from, to| {
        search.find(grid, from, to, |&a, &b| grid.estimate(grid.default_heuristic(), a, b)).unwrap()
    });
}

#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn hierarchical_paths_are_within_three_percent_in_total() {
    let mut search = HierarchicalSearch::new();
    for (name, stride) in MAPS {
        let (grid, queries) = load(name, stride.min(20));
        let hierarchy = Hierarchy::new(grid);
        let published: f64 = queries.iter().map(|query| query.2).sum();
        let cost = |&query: &(u32, u32, f64)| {
            checked_cost(hierarchy.grid(), &search.find(&hierarchy, query.0, query.1), query)
        };
        let excess = queries.iter().map(cost).sum::<f64>() / published - 1.0;
        println!("{name}: {:.2}% longer", excess * 100.0);
        assert!((-1e-5..0.03).contains(&excess), "{name}: {excess}");
    }
}

#[cfg(feature = "level")]
#[test]
#[ignore = "needs NAVBAKE_DATA"]
fn a_map_traced_as_a_level_rasterises_to_itself() {
    use navbake_grid::{Raster, RasterOptions};
    for (name, stride) in MAPS {
        let file = maps().join(format!("{name}.map"));
        let level = navbake_import::load(file, &navbake_import::Options::new()).unwrap().level;
        let raster = Raster::new(&level, RasterOptions::new(1.0).with_radius(0.5)).unwrap();
        let (grid, _) = load(name, stride);
        for node in 0..grid.node_count() as u32 {
            let centre = grid.position(node).map(|at| f64::from(at) + 0.5);
            let is_open = raster.node_at(centre).is_some_and(|cell| raster.grid().is_open(cell));
            assert_eq!(is_open, grid.is_open(node), "{name} at {centre:?}");
        }
    }
}
