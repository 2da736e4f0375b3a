//! Edit scripts. An input is a byte that picks a world, and then the script.
#![no_main]

use std::sync::LazyLock;

use navbake_tests::stress::{WORLD_KINDS, play_script, sample_world};
use navbake_world::World;

static WORLDS: LazyLock<Vec<World>> =
    LazyLock::new(|| (0..3 * WORLD_KINDS).map(sample_world).collect());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [world, script @ ..] = input else { return };
    let rng = &mut fastrand::Rng::with_seed((*world).into());
    let world = WORLDS[usize::from(*world) % WORLDS.len()].clone();
    play_script(world, &String::from_utf8_lossy(script), rng);
});
