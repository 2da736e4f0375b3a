//! Levels too large for a dense table, against brute force on the ground that a path could use.

use navbake_tests::Point;
use navbake_tests::oracle::{FreeSpace, Oracle};
use navbake_tests::scenes::{self, Scene};

use crate::game::one_table;
use crate::lengths::check_path;
use crate::trials::{Trial, require};

/// With default options, paths between ends up to `apart` from each other are exact.
fn assert_exact(scene: Scene, apart: f64) {
    let trial = Trial::from(scene);
    // With the scene's own seed, every point would fall in the box that the same numbers placed.
    let (space, mut rng) = (FreeSpace::new(&trial.scene, 0.0), fastrand::Rng::with_seed(2));
    let verdict = one_table(&trial, |game| {
        for _ in 0..12 {
            let from = space.random_point(&mut rng).unwrap();
            let mut goals = std::iter::repeat_with(|| {
                from + (Point::new(rng.f64(), rng.f64()) - 0.5) * 2.0 * apart
            });
            let to = goals.find(|&goal| space.contains(goal)).unwrap();
            let length = game.distance(from, to)?;
            require!(length.is_some(), "{from} to {to} is unreachable");
            // No path as short as that strays further than half its length from the middle.
            let near = trial.scene.near(from.midpoint(to), length.unwrap_or(0.0) / 2.0 + 1.0);
            check_path(
                game,
                &trial,
                &space,
                [from, to],
                &[Oracle::new(&near, 0.0).cost(from, to)],
            )?;
        }
        Ok(())
    });
    assert_eq!(verdict, Ok(()));
}

#[test]
fn two_hundred_rooms_answer_exactly() {
    assert_exact(scenes::rooms(14, 1), 60.0);
}

#[test]
#[ignore = "bakes a very large level"]
fn a_field_of_five_thousand_boxes_answers_exactly() {
    assert_exact(scenes::box_field(1000.0, 5000, 1), 120.0);
}

#[test]
#[ignore = "bakes a very large level"]
fn rooms_with_a_hundred_thousand_corners_answer_exactly() {
    assert_exact(scenes::rooms(93, 1), 80.0);
}
