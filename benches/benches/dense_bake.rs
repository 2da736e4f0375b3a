//! The dense bake of AcrosstheCape: its memory, and its speed against petgraph's Floyd-Warshall,
//! against Dijkstra from every node, and on one thread and two. It fails if a target is missed.
//!
//! `NAVBAKE_DATA=... cargo bench -p navbake-benches --bench dense_bake`

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::process::ExitCode;

use navbake::level::Level;
use navbake::{Baked, Options, TableKind, bake};
use navbake_benches::{CornerNetwork, map_level, peak_megabytes, race};
use navbake_tables::{DenseTable, Kernel};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const PASSES: usize = 3;
/// petgraph would take a quarter of an hour over the whole network.
const PEER_NODES: usize = 1000;

fn main() -> ExitCode {
    let level = map_level("AcrosstheCape.map");
    // First, while the process's peak is the bake's own.
    let file_mb = dense_bake(&level).size() as f64 / 1e6;
    let peak_mb = peak_megabytes();

    let network = CornerNetwork::new(&level, 0.0);
    let nodes = network.edges.len();
    let [one, two] =
        [1, 2].map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    let table = |pool: &ThreadPool, kernel| {
        pool.install(|| {
            DenseTable::build(&network.graph, &navbake_tables::Options::new().with_kernel(kernel))
                .unwrap()
        })
    };
    let parts = table(&two, Kernel::best()).into_parts();
    let weights = fixed_point(&network, parts.scale);
    let expected = two.install(|| dijkstra_from_every_node(&weights)).0;
    for (row, &from) in expected.chunks(nodes).zip(&parts.slots) {
        let ours =
            parts.slots.iter().map(|&to| parts.distances[from as usize * nodes + to as usize]);
        assert!(ours.eq(row.iter().copied()), "the table differs from Dijkstra's");
    }
    drop((parts, expected));

    let peer_graph = network.first_nodes(PEER_NODES);
    let last = |table: DenseTable| table.distance(0, nodes as u32 - 1).unwrap_or(0.0);
    let [whole, peer, dijkstra, on_two, on_one, portable] = race(
        PASSES,
        &[()],
        [
            &mut |()| two.install(|| dense_bake(&level)).size() as f64,
            &mut |()| {
                petgraph::algo::floyd_warshall(&peer_graph, |e| *e.weight()).unwrap().len() as f64
            },
            &mut |()| two.install(|| dijkstra_from_every_node(&weights)).1.len() as f64,
            &mut |()| last(table(&two, Kernel::best())),
            &mut |()| last(table(&one, Kernel::best())),
            &mut |()| last(table(&two, Kernel::PORTABLE)),
        ],
    )
    .map(|lap| lap.mean_us / 1e6);
    let scaled_peer = peer * (nodes as f64 / PEER_NODES as f64).powi(3);

    println!("{nodes} nodes, {} edges, kernel {}", network.graph.edge_count(), Kernel::best());
    println!("whole bake, 2 threads: {whole:.2} s, a file of {file_mb:.0} MB");
    println!("petgraph: {peer:.2} s for {PEER_NODES} nodes, so {scaled_peer:.0} s for all");
    println!("Dijkstra from every node, 2 threads: {dijkstra:.2} s");
    println!("table: {on_one:.2} s on 1 thread, {on_two:.2} s on 2, {portable:.2} s portable on 2");
    let mut targets = vec![
        ("whole bake, times faster than petgraph", scaled_peer / whole, 150.0..=f64::INFINITY),
        ("table, times faster than Dijkstra", dijkstra / on_two, 3.0..=f64::INFINITY),
        ("table, times faster on 2 threads than on 1", on_one / on_two, 1.7..=f64::INFINITY),
    ];
    match peak_mb {
        Some(peak) => {
            targets.push(("peak memory, MB", peak, 0.0..=(1.5 * file_mb + 100.0).floor()))
        }
        None => println!("peak memory is measured only on Linux"),
    }
    let mut code = ExitCode::SUCCESS;
    for (what, value, target) in targets {
        let met = target.contains(&value);
        println!("{what}: {value:.2} (target {target:?}: {})", if met { "met" } else { "MISSED" });
        code = if met { code } else { ExitCode::FAILURE };
    }
    code
}

fn dense_bake(level: &Level) -> Baked {
    let baked = bake(level, &Options::new().with_table(TableKind::Dense)).unwrap();
    // Writing computes the checksums, which are part of the job.
    baked.write_to(std::io::sink()).unwrap();
    baked
}

/// Each node's edges, with costs rounded as the table rounds them.
fn fixed_point(network: &CornerNetwork, scale: f64) -> Vec<Vec<(u32, u32)>> {
    let round = |&(to, cost): &(u32, f64)| (to, ((cost * scale).round() as u32).max(1));
    network.edges.iter().map(|edges| edges.iter().map(round).collect()).collect()
}

/// The distances and next hops of a symmetric graph.
fn dijkstra_from_every_node(weights: &[Vec<(u32, u32)>]) -> (Vec<u32>, Vec<u16>) {
    let nodes = weights.len();
    let (mut distances, mut next) = (vec![0; nodes * nodes], vec![0; nodes * nodes]);
    let rows = distances.par_chunks_mut(nodes).zip(next.par_chunks_mut(nodes)).enumerate();
    rows.for_each_init(BinaryHeap::new, |queue, (goal, (distances, next))| {
        distances.fill(u32::MAX / 2);
        next.fill(u16::MAX);
        distances[goal] = 0;
        queue.push(Reverse(goal as u64));
        while let Some(Reverse(key)) = queue.pop() {
            let (distance, node) = ((key >> 32) as u32, key as u16);
            if distance > distances[usize::from(node)] {
                continue;
            }
            for &(to, weight) in &weights[usize::from(node)] {
                if distance + weight < distances[to as usize] {
                    (distances[to as usize], next[to as usize]) = (distance + weight, node);
                    queue.push(Reverse(u64::from(distance + weight) << 32 | u64::from(to)));
                }
            }
        }
    });
    (distances, next)
}
