//! Grid A* against the `pathfinding` crate, the two open lists, and hierarchical search.
//!
//! `NAVBAKE_DATA=... cargo bench -p navbake-benches --bench search`

use navbake_benches::{data_file, race};
use navbake_grid::{Grid, HierarchicalSearch, Hierarchy, Neighbours};
use navbake_search::{AStar, BucketQueue, Graph, Heuristic, Ranking, Search};
use std::time::Instant;

const PASSES: usize = 7;
const QUERIES_PER_MAP: usize = 100;

type Query = (u32, u32);

fn main() {
    against_the_peer("brc202d");
    open_lists("brc202d");
    rankings("brc202d");
    println!(
        "\nHierarchical search\n| map | A* µs | hierarchical µs | times faster | longer | build ms | edit µs |"
    );
    for map in ["arena2", "brc202d", "Aftershock", "AcrosstheCape", "Aurora"] {
        hierarchical(map);
    }
}

/// A map, and an even sample of its queries, which the file sorts by length.
fn load(name: &str, neighbours: Neighbours) -> (Grid, Vec<Query>) {
    let map = navbake_import::load_grid(data_file(&format!("maps/{name}.map"))).unwrap();
    let grid = Grid::from_open(map.width, map.height, neighbours, &map.open).unwrap();
    let all = navbake_import::load_queries(data_file(&format!("maps/{name}.map.scen"))).unwrap();
    let node = |at: &[f64]| grid.node([at[0] as u32, at[1] as u32]).unwrap();
    let sample =
        (0..QUERIES_PER_MAP).map(|i| &all[(2 * i + 1) * all.len() / (2 * QUERIES_PER_MAP)]);
    let queries = sample.map(|query| (node(&query.from), node(&query.to))).collect();
    (grid, queries)
}

fn ours(grid: &Grid, mut search: impl Search<u32>) -> impl FnMut(&Query) -> f64 {
    move |&(from, to)| grid.find(&mut search, from, to).unwrap().cost().unwrap_or(0.0)
}

/// The peer at its best: `u32` nodes and costs, our table of legal moves, and no allocation for
/// a node's successors.
fn peer(grid: &Grid, &(from, to): &Query) -> f64 {
    const STRAIGHT: u32 = 1 << 16;
    const DIAGONAL: u32 = 92_681;
    let successors = |node: &u32| {
        let (mut edges, mut count) = ([(0, 0); 8], 0);
        grid.successors(node, |next, cost| {
            edges[count] = (next, if cost > 1.0 { DIAGONAL } else { STRAIGHT });
            count += 1;
        });
        edges.into_iter().take(count)
    };
    let goal = grid.position(to);
    let octile = |&node: &u32| {
        let [x, y] = grid.position(node);
        let (dx, dy) = (x.abs_diff(goal[0]), y.abs_diff(goal[1]));
        STRAIGHT * dx.abs_diff(dy) + DIAGONAL * dx.min(dy)
    };
    let found = pathfinding::prelude::astar(&from, successors, octile, |&node| node == to);
    found.map_or(0.0, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
}

fn against_the_peer(map: &str) {
    let (grid, queries) = load(map, Neighbours::Eight);
    let [ours, peer] =
        race(PASSES, &queries, [&mut ours(&grid, AStar::new()), &mut |query| peer(&grid, query)]);
    assert!((ours.total / peer.total - 1.0).abs() < 1e-4, "the lengths differ");
    println!(
        "A* on {map}: {:.0} µs, pathfinding {:.0} µs, {:.2} times faster",
        ours.mean_us,
        peer.mean_us,
        peer.mean_us / ours.mean_us
    );
}

fn open_lists(map: &str) {
    println!("\nOpen lists on {map}\n| neighbours | search | heap µs | buckets µs |");
    for neighbours in [Neighbours::Four, Neighbours::Eight] {
        let (grid, queries) = load(map, neighbours);
        for ranking in [Ranking::AStar, Ranking::Dijkstra] {
            let heap = AStar::new().with_ranking(ranking);
            let buckets = AStar::with_open_list(BucketQueue::default()).with_ranking(ranking);
            let [heap, buckets] =
                race(PASSES, &queries, [&mut ours(&grid, heap), &mut ours(&grid, buckets)]);
            assert_eq!(heap.total, buckets.total);
            println!(
                "| {neighbours:?} | {ranking:?} | {:.0} | {:.0} |",
                heap.mean_us, buckets.mean_us
            );
        }
    }
}

fn rankings(map: &str) {
    println!("\nRankings on {map}\n| search | heuristic | expanded | µs | longer |");
    let (grid, queries) = load(map, Neighbours::Eight);
    let mut least = None;
    for (ranking, heuristic) in [
        (Ranking::Dijkstra, Heuristic::Zero),
        (Ranking::AStar, Heuristic::Euclidean),
        (Ranking::AStar, Heuristic::Octile),
        (Ranking::Weighted(2.0), Heuristic::Octile),
        (Ranking::Greedy, Heuristic::Octile),
    ] {
        let reopening = !matches!(ranking, Ranking::Weighted(_));
        let mut search = AStar::new().with_ranking(ranking).with_reopening(reopening);
        let mut expanded = 0;
        let mut find = |&(from, to): &Query| {
            let outcome = grid.find_with(&mut search, heuristic, from, to).unwrap();
            expanded += outcome.expanded as usize;
            outcome.cost().unwrap_or(0.0)
        };
        let [lap] = race(PASSES, &queries, [&mut find]);
        let longer = (lap.total / *least.get_or_insert(lap.total) - 1.0) * 100.0;
        let expanded = expanded / (PASSES * queries.len());
        println!(
            "| {ranking:?} | {heuristic:?} | {expanded} | {:.0} | {longer:.1}% |",
            lap.mean_us
        );
    }
}

fn hierarchical(map: &str) {
    let (grid, queries) = load(map, Neighbours::Eight);
    let (copy, start) = (grid.clone(), Instant::now());
    let mut hierarchy = Hierarchy::new(copy);
    let build_ms = start.elapsed().as_secs_f64() * 1e3;
    let mut search = HierarchicalSearch::new();
    let mut find = |&(from, to): &Query| search.find(&hierarchy, from, to).cost().unwrap_or(0.0);
    let [flat, clustered] = race(PASSES, &queries, [&mut ours(&grid, AStar::new()), &mut find]);
    let mut block_and_open = |&(cell, _): &Query| {
        [Grid::BLOCKED, 1.0]
            .map(|cost| hierarchy.set_costs([(cell, cost)]).unwrap() as f64)
            .iter()
            .sum()
    };
    let [edits] = race(PASSES, &queries, [&mut block_and_open]);
    println!(
        "| {map} | {:.0} | {:.0} | {:.1} | {:.2}% | {build_ms:.0} | {:.0} |",
        flat.mean_us,
        clustered.mean_us,
        flat.mean_us / clustered.mean_us,
        (clustered.total / flat.total - 1.0) * 100.0,
        edits.mean_us / 2.0
    );
}
