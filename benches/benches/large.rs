//! The default bake of very large levels: its time, its peak memory, and its queries.
//!
//! `NAVBAKE_DATA=... cargo bench -p navbake-benches --bench large`

use std::process::Command;
use std::time::Instant;

use navbake::level::Level;
use navbake::{Options, bake};
use navbake_benches::{map_level, peak_megabytes, race, random_queries};
use navbake_runtime::Nav;
use navbake_tests::scenes;

type Maker = fn() -> Level;

const LEVELS: [(&str, Maker); 3] = [
    ("Aurora", || map_level("Aurora.map")),
    ("5,000 boxes", || scenes::box_field(1000.0, 5000, 1).level()),
    ("8,649 rooms", || scenes::rooms(93, 1).level()),
];

fn main() {
    // Peak memory is the process's, so each level has a process of its own.
    let chosen = LEVELS.iter().find(|(name, _)| std::env::args().any(|argument| argument == *name));
    if let Some((name, level)) = chosen {
        return measure(name, &level());
    }
    println!("level         nodes  table     bake s  peak MB  file MB  query µs");
    for (name, _) in LEVELS {
        assert!(
            Command::new(std::env::current_exe().unwrap()).arg(name).status().unwrap().success()
        );
    }
}

fn measure(name: &str, level: &Level) {
    let start = Instant::now();
    let baked = bake(level, &Options::new()).unwrap();
    let (seconds, peak) = (start.elapsed().as_secs_f64(), peak_megabytes().unwrap_or(f64::NAN));
    let bytes = baked.to_bytes();
    let nav = Nav::from_bytes(&bytes).unwrap();
    let mut query = nav.query();
    let [asking] = race(
        3,
        &random_queries(&nav, 1000),
        [&mut |&[from, to]| query.path(from, to).map_or(0.0, |path| path.length().into())],
    );
    let (nodes, table, file) =
        (query.agent().nodes().len(), query.agent().table().name(), bytes.len() as f64 / 1e6);
    println!(
        "{name:11}  {nodes:6}  {table:8}  {seconds:6.1}  {peak:7.0}  {file:7.1}  {:8.1}",
        asking.mean_us
    );
}
