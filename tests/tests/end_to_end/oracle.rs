//! The oracle itself, against answers known by other means.

use glam::DVec3;
use navbake_tests::oracle::{BridgeOracle, FreeSpace, Oracle, cost_across_bands};
use navbake_tests::scenes::{self, Area, Bridge, Grid, Link, Scene, rectangle};
use navbake_tests::{Point, cases};

fn one_box() -> Scene {
    Scene::from_json(&cases::read("one-box.json"))
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-4, "got {got}, expected {expected}");
}

#[test]
fn oracle_meets_every_known_answer() {
    for case in cases::all() {
        let oracle = Oracle::new(&Scene::from_json(&cases::read(&case.level)), case.radius);
        let answers = oracle.costs_between_sides(case.from, case.to);
        assert!(!answers.is_empty(), "{case:?} is off the ground");
        assert!(answers.iter().all(|&answer| case.accepts(answer)), "{case:?} gave {answers:?}");
    }
}

#[test]
fn a_right_angle_takes_two_vertices_tangent_to_the_circle() {
    let corners = FreeSpace::new(&one_box(), 0.5).corners();
    let vertex = Point::new(12.5, 7.0 + 0.5 * std::f64::consts::FRAC_PI_8.tan());
    assert_eq!(corners.len(), 8);
    assert!(corners.iter().any(|corner| corner.distance(vertex) < 1e-6));
}

#[test]
fn a_pinch_belongs_to_its_positive_side() {
    let oracle = Oracle::new(&Grid::from_map("\n\n\n\n.@\n@.\n").scene(), 0.0);
    assert_eq!(oracle.costs_between_sides(Point::ONE, Point::splat(0.5)), [None]);
    let answers = oracle.costs_between_sides(Point::ONE, Point::new(1.3, 1.4));
    assert_near(answers[0].unwrap(), 0.5);
}

#[test]
fn distances_to_a_box_are_those_of_a_sketch() {
    let space = FreeSpace::new(&one_box(), 0.5);
    assert_near(space.clearance(Point::new(5.0, 8.0), Point::new(15.0, 8.0)), 1.0);
    assert_near(space.free_run(Point::new(2.0, 5.0), Point::new(18.0, 5.0)), 5.5);
    assert_near(space.distance_to(Point::new(9.0, 5.0), |_| true).unwrap(), 1.5);
    assert_near(space.distance_to(Point::new(-2.5, -3.5), |_| true).unwrap(), 5.0);
    assert!(space.cuts_solid(Point::new(8.0, 2.0), Point::new(12.0, 7.0), 1e-6));
    assert!(!space.cuts_solid(Point::new(8.0, 2.0), Point::new(8.0, 9.0), 1e-6));
}

#[test]
fn oracle_takes_a_one_way_link_one_way() {
    let mut scene = Scene::open(20.0, 10.0);
    let (from, to) = (Point::new(3.0, 5.0), Point::new(17.0, 5.0));
    scene.links.push(Link { name: "jump".into(), from, to, cost: 2.0, one_way: true });
    let oracle = Oracle::new(&scene, 0.0);
    assert_near(oracle.cost(from - Point::X, to).unwrap(), 3.0);
    assert_near(oracle.cost(to, from).unwrap(), 14.0);
}

#[test]
fn reference_graph_refracts_by_snells_law() {
    // Sines of 4/5 and 3/5 make two 3-4-5 triangles.
    assert_near(cost_across_bands(&[(3.0, 3.0), (4.0, 4.0)], 7.0), 35.0);
    for cost in [0.4, 3.0] {
        let mut scene = Scene::open(20.0, 20.0);
        scene.areas.push(Area {
            name: "band".into(),
            cost,
            polygon: rectangle([8.0, 0.0], [12.0, 20.0]),
        });
        let got =
            Oracle::new(&scene, 0.0).cost(Point::new(2.0, 3.0), Point::new(17.0, 16.0)).unwrap();
        let exact = cost_across_bands(&[(6.0, 1.0), (4.0, cost), (5.0, 1.0)], 13.0);
        assert!((exact - 1e-6..exact * 1.0002).contains(&got), "got {got}, expected {exact}");
    }
}

#[test]
fn oracle_leaves_the_road_for_the_deck_by_a_ramp() {
    let oracle = BridgeOracle::new(&Bridge::random(0), 0.0);
    let got = oracle.length(DVec3::new(17.0 + 1e-6, 7.0, 0.0), DVec3::new(16.5, 8.0 + 1e-6, 3.0));
    assert_near(got.unwrap(), 4.0 + 7.0 + 5.0 + 6.5);
}

#[test]
fn a_room_has_twelve_corners() {
    let mut corners = FreeSpace::new(&scenes::rooms(4, 1), 0.0).corners();
    corners.retain(|corner| corner.min_element() > 1.0 && corner.max_element() < 79.0);
    // The outer walls have no doorways.
    assert_eq!(corners.len(), 12 * 4 * 4 - 8 * 4);
}
