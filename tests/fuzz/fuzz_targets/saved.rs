//! Saved worlds and saved crowds. An input picks a sound save, and lists values in it and what to
//! put in their place. The game then goes on with whatever loads.
#![no_main]

use std::sync::LazyLock;

use navbake_tests::stress::{WORLD_KINDS, garble_crowd, garble_world, sample_world, saved_crowd};
use navbake_world::World;

static GAMES: LazyLock<Vec<(World, String)>> = LazyLock::new(|| {
    let game = |seed| {
        let world = sample_world(seed);
        let crowd = saved_crowd(world.nav(), seed);
        (world, crowd)
    };
    (0..3 * WORLD_KINDS).map(game).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [game, seed, changes @ ..] = input else { return };
    let (world, crowd) = &GAMES[usize::from(*game) % GAMES.len()];
    let rng = &mut fastrand::Rng::with_seed((*seed).into());
    if seed % 2 == 0 {
        garble_world(world, changes, rng);
    } else {
        garble_crowd(world.nav(), crowd, changes, rng);
    }
});
