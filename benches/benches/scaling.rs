//! How the default bake and its queries scale: with threads, with the level's size, and against
//! petgraph's Floyd-Warshall on 1,000 nodes.
//!
//! `NAVBAKE_DATA=... cargo bench -p navbake-benches --bench scaling`

use std::hint::black_box;
use std::thread;

use navbake::{Options, TableKind, bake};
use navbake_benches::{CornerNetwork, map_level, race, random_queries};
use navbake_runtime::Nav;
use navbake_tests::scenes;

const PASSES: usize = 5;

fn main() {
    against_threads();
    against_size();
    many_goals();
}

fn against_threads() {
    let level = map_level("AcrosstheCape.map");
    let peer = CornerNetwork::new(&level, 0.0).first_nodes(1000);
    let bytes = bake(&level, &Options::new()).unwrap().to_bytes();
    let nav = Nav::from_bytes(&bytes).unwrap();
    let queries = random_queries(&nav, 100_000);
    let ask_all = || {
        let mut query = nav.query();
        black_box(queries.iter().filter(|[from, to]| query.path(*from, *to).is_ok()).count());
    };

    println!("AcrosstheCape\nthreads  bake s  petgraph s  million queries/s");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    for threads in
        std::iter::successors(Some(1), |&count| (count < cores).then(|| cores.min(2 * count)))
    {
        let options = Options::new().with_threads(threads);
        let [baking, petgraph, asking] = race(
            PASSES,
            &[()],
            [
                &mut |()| bake(&level, &options).unwrap().to_bytes().len() as f64,
                &mut |()| {
                    petgraph::algo::floyd_warshall(&peer, |edge| *edge.weight()).unwrap().len()
                        as f64
                },
                &mut |()| {
                    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(ask_all))));
                    0.0
                },
            ],
        );
        let rate = (threads * queries.len()) as f64 / asking.mean_us;
        println!(
            "{threads:7}  {:6.3}  {:10.3}  {rate:17.2}",
            baking.mean_us / 1e6,
            petgraph.mean_us / 1e6
        );
    }
}

fn against_size() {
    println!("\nrooms   nodes  table     bake s      MB  query µs");
    for across in [10, 14, 20, 32] {
        let level = scenes::rooms(across, 1).level();
        for table in [TableKind::Compact, TableKind::None] {
            let options = Options::new().with_table(table);
            let [baking] =
                race(2, &[()], [&mut |()| bake(&level, &options).unwrap().size() as f64]);
            let bytes = bake(&level, &options).unwrap().to_bytes();
            let nav = Nav::from_bytes(&bytes).unwrap();
            let mut query = nav.query();
            let [asking] = race(
                PASSES,
                &random_queries(&nav, 2000),
                [&mut |&[from, to]| query.path(from, to).map_or(0.0, |path| path.length().into())],
            );
            let (nodes, seconds, megabytes) =
                (query.agent().nodes().len(), baking.mean_us / 1e6, baking.total / 1e6);
            println!(
                "{:5}  {nodes:6}  {:8}  {seconds:6.2}  {megabytes:6.1}  {:8.2}",
                across * across,
                table.name(),
                asking.mean_us
            );
        }
    }
}

fn many_goals() {
    let bytes = bake(&map_level("AcrosstheCape.map"), &Options::new()).unwrap().to_bytes();
    let nav = Nav::from_bytes(&bytes).unwrap();
    let (starts, goals): (Vec<_>, Vec<_>) =
        random_queries(&nav, 200).into_iter().map(|[from, to]| (from, to)).unzip();
    let (mut apart, mut together, mut row) = (nav.query(), nav.query(), Vec::new());
    let [each, shared] = race(
        PASSES,
        &starts,
        [
            &mut |&from| {
                goals.iter().filter_map(|&to| apart.cost(from, to).ok()).map(f64::from).sum()
            },
            &mut |&from| {
                together.costs(from, goals.iter().copied(), &mut row).unwrap();
                row.iter().flatten().copied().map(f64::from).sum()
            },
        ],
    );
    assert!((each.total - shared.total).abs() < 1e-5 * each.total, "the distances differ");
    let [each, shared] = [each, shared].map(|lap| lap.mean_us / goals.len() as f64);
    println!("\none start to 200 goals, µs a goal: {each:.2} one by one, {shared:.2} in one call");
}
