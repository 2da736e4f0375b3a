//! Draped paths, navigators, doors and obstacles, all of which follow the ground.

use navbake_agent::Navigator;
use navbake_level::Role;
use navbake_runtime::{Obstacle, Overlay, OwnedPath};

use super::*;

#[test]
fn a_draped_path_and_a_navigator_keep_to_the_ground() {
    let height = |x: f64, y: f64| (0.5 * x).sin() + 0.3 * (0.8 * y).cos();
    let heights: Vec<_> =
        (0..41 * 41).map(|it| height(f64::from(it % 41) / 2.0, f64::from(it / 41) / 2.0)).collect();
    let terrain = [
        Object::heightfield([0.0; 2], 0.5, 41, &heights),
        Object::cuboid([8.0, 8.0, -2.0], [12.0, 12.0, 4.0]),
    ];
    for options in [Options::new(), Options::new().with_tile_size(8.0)] {
        let nav = bake(&level(Scenery::new(terrain.clone())), &options.with_body(person()))
            .unwrap()
            .nav();
        let [from, to] = [[1.0, 1.0], [19.0, 18.0]].map(|[x, y]| at(&nav, [x, y, height(x, y)]));
        let is_grounded = |Position { point: [x, y], height: found, .. }| {
            (f64::from(found.unwrap()) - height(x.into(), y.into())).abs() < 0.02
        };
        let mut query = nav.query();
        let mut path = OwnedPath::from(query.path(from, to).unwrap());
        let length = path.as_path().length();
        query.drape(&mut path).unwrap();
        assert_eq!(path.as_path().length(), length);
        for step in path.as_path().steps() {
            let middle = [0, 1].map(|axis| step.from.point[axis].midpoint(step.to.point[axis]));
            let height = step.from.height.unwrap().midpoint(step.to.height.unwrap());
            assert_near(
                query.height_at(Position::new(middle).with_height(height)).unwrap(),
                height.into(),
                1e-3,
            );
            assert!(is_grounded(step.to));
        }
        let (mut navigator, mut position) = (Navigator::new(3.0), from);
        navigator.set_destination(to);
        for _ in 0..120 {
            position = navigator.tick(&mut query, position, 0.1).position;
            assert!(is_grounded(position), "{position:?}");
        }
        assert_eq!(position.point, to.point);
    }
}

#[test]
fn a_draped_kerb_is_two_points_one_above_the_other() {
    let nav = baked([corridor(), Object::cuboid([0.0, -2.0, 0.0], [10.0, 2.0, 0.25])], person());
    let mut query = nav.query();
    let mut path = OwnedPath::from(query.path([-8.0, 1.0], [8.0, -1.0]).unwrap());
    query.drape(&mut path).unwrap();
    assert_eq!(path.as_path().heights(), [0.0, 0.0, 0.25, 0.25]);
    path.as_path().points()[1..3].iter().for_each(|point| assert_near(point[0], 0.0, 1e-4));
}

#[test]
fn doors_and_obstacles_block_only_the_ground_that_they_reach() {
    let deck = Object::cuboid([-10.0, -2.0, 2.8], [10.0, 2.0, 3.0]);
    let gate =
        Object::cuboid([0.0, -2.0, 0.01], [0.1, 2.0, 2.8]).with_name("gate").with_role(Role::Door);
    let nav = baked([corridor(), deck, gate], person());
    let open_floors = |overlay: &Overlay| {
        let overlay = Overlay::restore(&nav, &overlay.save(&nav).unwrap()).unwrap();
        let mut query = nav.query().with_overlay(&overlay);
        [0.0, 3.0]
            .map(|z| query.is_reachable(at(&nav, [-8.0, 0.0, z]), at(&nav, [8.0, 0.0, z])).unwrap())
    };
    let mut overlay = Overlay::new(&nav);
    overlay.set_door_open(nav.door("gate").unwrap(), false).unwrap();
    assert_eq!(open_floors(&overlay), [false, true]);
    for ([bottom, top], open) in [
        ([1.7, 2.5], [false, true]),
        ([1.9, 2.5], [true, true]),
        ([1.0, 4.0], [false, false]),
        ([3.0, 4.0], [true, false]),
    ] {
        let mut overlay = Overlay::new(&nav);
        overlay
            .add_obstacle(&nav, Obstacle::polygon([[0.0, -3.0], [0.0, 3.0]]).with_span(bottom, top))
            .unwrap();
        assert_eq!(open_floors(&overlay), open, "{bottom} to {top}");
    }
}

/// The cost from x = -8 to 8 at y = -1.5, past a box that stands out from the corridor's side.
fn cost_past_a_box(nav: &Nav, height: f64, [bottom, top]: [f32; 2]) -> Option<f32> {
    let mut overlay = Overlay::new(nav);
    let outline = [[-1.0, -3.0], [1.0, -3.0], [1.0, 1.0], [-1.0, 1.0]];
    overlay.add_obstacle(nav, Obstacle::polygon(outline).with_span(bottom, top)).unwrap();
    let [from, to] = [-8.0, 8.0].map(|x| at(nav, [x, -1.5, height]));
    nav.query().with_overlay(&overlay).cost(from, to).ok()
}

/// The way round that box for an agent with no radius.
fn round_the_box() -> f64 {
    2.0 + 2.0 * 7.0_f64.hypot(2.5)
}

#[test]
fn an_obstacle_through_two_storeys_is_passed_on_both() {
    let deck = Object::cuboid([-10.0, -2.0, 2.8], [10.0, 2.0, 3.0]);
    let mud =
        Object::cuboid([8.5, -2.0, -0.1], [10.0, 2.0, 0.1]).with_role(Role::Area { cost: 2.0 });
    for objects in [vec![corridor(), deck.clone()], vec![corridor(), deck, mud.with_name("mud")]] {
        let nav = baked(objects, Body::new(0.0));
        for height in [0.0, 3.0] {
            assert_near(cost_past_a_box(&nav, height, [0.0, 4.0]).unwrap(), round_the_box(), 0.001);
        }
    }
}

#[test]
fn an_obstacle_that_a_slope_half_buries_is_passed_on_that_side() {
    let hillside = Object::heightfield([-10.0, -2.0], 20.0, 2, &[-1.0, -1.0, 9.0, 9.0]);
    let nav = baked([hillside], Body::new(0.0));
    // The ground is half of y, so it covers the box from y = 0.5 on.
    let (cost, least) =
        (cost_past_a_box(&nav, -0.75, [-2.0, 0.25]).unwrap(), 2.0 + 2.0 * 7.0_f64.hypot(2.0));
    assert!((least - 0.001..least + 0.15).contains(&cost.into()), "{cost}");
}

#[test]
fn a_thin_obstacle_through_the_middle_of_a_long_ramp_blocks_it() {
    let nav = baked([navbake_tests::scenes::ramp([-10.0, -2.0, -5.0], [10.0, 2.0, 5.0])], person());
    let mut overlay = Overlay::new(&nav);
    let outline = [[-7.0, -3.0], [7.0, -3.0], [7.0, 3.0], [-7.0, 3.0]];
    overlay.add_obstacle(&nav, Obstacle::polygon(outline).with_span(0.0, 0.1)).unwrap();
    let mut query = nav.query().with_overlay(&overlay);
    let mut reaches =
        |x: f64| query.is_reachable(at(&nav, [9.0, 0.0, 4.5]), at(&nav, [x, 0.0, x / 2.0]));
    assert_eq!([reaches(2.0), reaches(-9.0)], [Ok(true), Ok(false)]);
    let [above, below] = [2.0, -6.0].map(|x| at(&nav, [x, 0.0, x / 2.0]));
    assert_eq!(query.is_reachable(above, below), Ok(false), "both are within its outline");
    // The ramp falls below its top at x = 0.2.
    for from in [above, at(&nav, [9.0, 0.0, 4.5])] {
        assert_near(query.raycast(from, below).unwrap().unwrap().position.point[0], 0.2, 0.001);
    }
}
