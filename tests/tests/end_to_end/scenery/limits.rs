//! Gaps, kerbs, beams and slopes just on each side of what an agent can pass, turned and shifted.

use navbake_level::{Floor, Polygon};
use navbake_runtime::Cause;
use navbake_tests::scenes::{ramp, turned};

use super::*;

/// `objects` gives what is in the corridor, and the height of its far end, for some room to spare.
#[track_caller]
fn assert_exact(spare: f64, cause: Cause, objects: impl Fn(f64) -> (Vec<Object>, f64)) {
    for (degrees, shift) in [(0.0, 0.0), (17.0, 0.013), (45.0, -31.7), (113.0, 4000.25)] {
        for spare in [spare, -spare] {
            let (objects, height) = objects(spare);
            let place = turned(degrees, [shift, shift / 3.0, shift / 50.0]);
            let nav = baked(
                objects.into_iter().chain([corridor()]).map(|it| it.transformed(place)),
                person(),
            );
            let [from, to] =
                [[-8.0, 0.0, 0.0], [8.0, 0.0, height]].map(|point| at(&nav, place(point)));
            let mut query = nav.query();
            assert_eq!(
                query.is_reachable(from, to),
                Ok(spare > 0.0),
                "{spare} at {degrees} degrees"
            );
            let found = query.parting(from, to).map(|parting| parting.cause);
            assert_eq!(found, (spare < 0.0).then_some(cause), "at {degrees} degrees");
        }
    }
}

#[test]
fn a_doorway_is_passed_just_when_it_is_wide_enough() {
    assert_exact(0.02, Cause::Width, |spare| {
        let wall = |side: f64| {
            Object::cuboid([0.0, side * (0.4 + spare / 2.0), 0.0], [0.2, side * 2.0, 3.0])
        };
        (vec![wall(1.0), wall(-1.0)], 0.0)
    });
}

#[test]
fn a_diagonal_gap_is_passed_just_when_it_is_wide_enough() {
    for degrees in [22.5_f64, 45.0, 70.0] {
        assert_exact(0.02, Cause::Width, |spare| {
            let (sine, cosine) = degrees.to_radians().sin_cos();
            let [x, y] = [cosine, sine].map(|part| part * (0.8 + spare));
            let far = Object::cuboid([x, y, 0.0], [x + 1.0, 2.0, 3.0]);
            (vec![Object::cuboid([-1.0, -2.0, 0.0], [0.0, 0.0, 3.0]), far], 0.0)
        });
    }
}

#[test]
fn a_diagonal_gap_on_a_flat_level_is_passed_just_when_it_is_wide_enough() {
    for (degrees, gap) in (5..90).step_by(6).flat_map(|degrees| [(degrees, 0.82), (degrees, 0.78)])
    {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        // One corner is the boundary's, and the other an obstacle's.
        let notched = [[-9, -3], [-1, -3], [-1, 0], [0, 0], [0, -3], [9, -3], [9, 3], [-9, 3]];
        let floor = Floor::flat(notched.map(|point| point.map(f64::from)).to_vec())
            .with_obstacle(Polygon::rectangle([gap * cosine, gap * sine], [2.0, 3.0]));
        let level = Level::builder().with_floor(floor).build().unwrap();
        let nav = bake(&level, &Options::new().with_radius(0.4)).unwrap().nav();
        assert_eq!(nav.query().is_reachable([-8.0, 0.0], [8.0, 0.0]), Ok(gap > 0.8), "{degrees}");
    }
}

#[test]
fn a_kerb_is_climbed_just_when_it_is_low_enough() {
    assert_exact(0.02, Cause::Step, |spare| {
        (vec![Object::cuboid([0.0, -2.0, 0.0], [10.0, 2.0, 0.4 - spare])], 0.4 - spare)
    });
}

#[test]
fn a_beam_is_passed_just_when_it_is_high_enough() {
    assert_exact(0.02, Cause::Headroom, |spare| {
        (vec![Object::cuboid([0.0, -3.0, 1.8 + spare], [0.3, 3.0, 2.5])], 0.0)
    });
}

#[test]
fn a_slope_is_climbed_just_when_it_is_gentle_enough_however_finely_it_is_cut() {
    for strips in [1, 40] {
        assert_exact(3.0, Cause::Slope, |spare| {
            let run = 3.0 / (45.0 - spare).to_radians().tan();
            let strip = |index: u32| {
                let [low, high] = [index, index + 1].map(|it| f64::from(it) / f64::from(strips));
                ramp([low * run, -2.0, low * 3.0], [high * run, 2.0, high * 3.0])
            };
            (
                (0..strips)
                    .map(strip)
                    .chain([Object::cuboid([run, -2.0, 0.0], [10.0, 2.0, 3.0])])
                    .collect(),
                3.0,
            )
        });
    }
}

#[test]
fn faces_that_cross_are_not_cut_into_as_many_squares_as_a_fine_weld_allows() {
    let leaning = Object::new([[[1.0, 1.511, 2.261], [0.011, 0.011, -0.001], [3.0, 2.511, 0.011]]]);
    let scenery = Scenery::new([leaning, ramp([0.0; 3], [8.0, 8.0, 0.0])]);
    let scenery = scenery.with_picked(true).with_weld(1e-6);
    let body = Body::new(0.0).with_climb(0.0).with_max_slope(80.0);
    let options = Options::new().with_body(body).with_tile_size(4.0);
    let nav = bake(&level(scenery), &options).unwrap().nav();
    assert!(nav.query().agent().cells().len() < 10_000);
    assert_near(area(&nav), 65.0, 0.05);
}
