//! Queries and agents on sound files, with any bits for their numbers and any text for a saved overlay.
#![no_main]

use std::sync::LazyLock;

use navbake_runtime::{Nav, Obstacle, Overlay};
use navbake_tests::stress::{Sample, ask_wildly, walk_wildly};

static NAVS: LazyLock<Vec<Nav>> = LazyLock::new(|| {
    let files = (0..64).filter_map(|seed| Sample::new(seed).bake().unwrap());
    files.map(|bytes| Nav::copy_from_bytes(&bytes).unwrap()).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, u64, [[f32; 2]; 5], f32, &str)| {
    let (file, seed, [from, to, corners @ ..], snap, saved) = input;
    let nav = &NAVS[usize::from(file) % NAVS.len()];
    let rng = &mut fastrand::Rng::with_seed(seed);
    ask_wildly(nav, rng, 3);
    walk_wildly(nav, rng, 12);

    let mut overlay = Overlay::restore(nav, &serde_json::from_str(saved).unwrap_or_default())
        .unwrap_or_else(|_| Overlay::new(nav));
    let _ = overlay.add_obstacle(nav, Obstacle::polygon(corners));
    let mut query = nav.query().with_overlay(&overlay).with_snap(snap);
    let _ = query.partial_path(from, to);
    let _ = (query.slide(from, to), query.nearest(to));
});
