//! The size of hub labels, its prediction, and the time that each takes.
//!
//! `NAVBAKE_DATA=... cargo bench -p navbake-benches --bench labels`

use navbake::level::Level;
use navbake_benches::{CornerNetwork, map_level, race};
use navbake_tables::{Labels, Options};
use navbake_tests::scenes::{box_field, rooms};

const PASSES: usize = 2;

fn main() {
    println!("{} threads", rayon::current_num_threads());
    println!("| level | nodes | edges | entries a node | predicted | build s | prediction s |");
    for map in ["arena2", "brc202d", "Aftershock", "AcrosstheCape", "Aurora"] {
        measure(map, &map_level(&format!("{map}.map")), 0.0);
    }
    measure("scene_mp_2p_01", &map_level("scene_mp_2p_01.mesh"), 0.0);
    measure("AcrosstheCape, radius 0.4", &map_level("AcrosstheCape.map"), 0.4);
    measure("30 x 30 rooms", &rooms(30, 1).level(), 0.0);
    measure("field of 500 boxes", &box_field(316.0, 500, 1).level(), 0.0);
}

fn measure(name: &str, level: &Level, radius: f64) {
    let graph = CornerNetwork::new(level, radius).graph;
    let [build, prediction] = race(
        PASSES,
        &[()],
        [
            &mut |()| Labels::build(&graph, &Options::new()).unwrap().entry_count() as f64,
            &mut |()| Labels::estimate_entries(&graph) as f64,
        ],
    );
    let (nodes, edges) = (graph.node_count(), graph.edge_count());
    println!(
        "| {name} | {nodes} | {edges} | {:.1} | {:.1} | {:.2} | {:.3} |",
        build.total / nodes as f64,
        prediction.total / nodes as f64,
        build.mean_us / 1e6,
        prediction.mean_us / 1e6,
    );
}
