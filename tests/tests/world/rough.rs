//! Seeded runs of the fuzz targets for worlds, saves and scenery, and what they found.

use fastrand::Rng;
use navbake::{Options, bake};
use navbake_level::{Level, Object, Scenery};
use navbake_runtime::Sight;
use navbake_tests::stress::{
    WORLD_KINDS, bake_scenery, damage, edit_wildly, garble_crowd, garble_world, load_and_ask,
    play_script, sample_world, saved_crowd,
};

/// Tries something many times, and checks that it is neither always refused nor never.
fn assert_some_load(rounds: usize, mut loads: impl FnMut(&mut Rng) -> bool) {
    let rng = &mut Rng::with_seed(1);
    let loaded = (0..rounds).filter(|_| loads(rng)).count();
    assert!((1..rounds).contains(&loaded), "{loaded} of {rounds} loaded, so one side is untried");
}

fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u8(..)).collect()
}

#[test]
fn careless_edits_leave_a_world_that_saves_and_loads() {
    for seed in 0..2 * WORLD_KINDS {
        let (mut world, rng) = (sample_world(seed), &mut Rng::with_seed(!seed));
        (0..30).for_each(|_| edit_wildly(&mut world, rng));
        play_script(world, include_str!("../../fuzz/edits.jsonl"), rng);
    }
}

#[test]
fn a_damaged_world_is_refused_or_causes_no_panic() {
    for world in (0..WORLD_KINDS).map(sample_world) {
        assert_some_load(40, |rng| garble_world(&world, &bytes(rng, 3), rng));
        assert_some_load(40, |rng| {
            let mut bytes = world.to_bytes();
            damage(&mut bytes, rng);
            load_and_ask(&mut bytes, rng)
        });
    }
}

#[test]
fn a_damaged_crowd_is_refused_or_causes_no_panic() {
    for seed in 0..WORLD_KINDS {
        let world = sample_world(seed);
        let saved = saved_crowd(world.nav(), seed);
        assert_some_load(300, |rng| garble_crowd(world.nav(), &saved, &bytes(rng, 6), rng));
    }
}

#[test]
fn scenery_whose_faces_all_but_coincide_bakes() {
    let rng = &mut Rng::with_seed(1);
    let baked = (0..60).filter(|round| bake_scenery(&bytes(rng, 2 + 13 * (round % 8)))).count();
    assert!(baked > 40, "only {baked} had any ground");
}

#[test]
fn an_eye_that_is_snapped_from_very_far_away_looks_from_the_scenery() {
    let floor = Object::cuboid([0.0, 0.0, -1.0], [8.0, 8.0, 0.0]);
    let level = Level::builder().with_scenery(Scenery::new([floor])).build().unwrap();
    let nav = bake(&level, &Options::new().with_radius(0.3)).unwrap().nav();
    let mut query = nav.query().with_snap(f32::INFINITY);
    let sight = Sight::new().with_range(10.0);
    assert_eq!(query.line_of_sight([1e30, 4.0], [4.0, 4.0], sight), Ok(true));
}
