//! Navigators in a world that changes round them.

use fastrand::Rng;
use navbake_agent::{Navigator, State};
use navbake_level::Link;
use navbake_runtime::{NoPath, Position, Scratch};
use navbake_world::{Edit, World};

use crate::{block, field, hole};

struct Unit {
    navigator: Navigator,
    at: Position,
    walked: f32,
}

impl Unit {
    fn new(navigator: Navigator, from: [f32; 2], to: [f32; 2]) -> Self {
        let mut unit = Self { navigator, at: from.into(), walked: 0.0 };
        unit.navigator.set_destination(to);
        unit
    }

    fn eastward() -> Self {
        Self::new(Navigator::new(1.0), [2.0, 10.0], [38.0, 10.0])
    }

    /// Takes some ticks of a second.
    fn run(&mut self, world: &World, ticks: usize) -> State {
        let mut query = world.nav().query();
        for _ in 0..ticks {
            let tick = self.navigator.tick(&mut query, self.at, 1.0);
            (self.at, self.walked) = (tick.position, self.walked + tick.distance);
        }
        self.navigator.state()
    }

    /// Checks that it goes on to the east by a shortest path.
    fn assert_takes_the_best_way(&mut self, world: &World) {
        let total = self.walked + world.nav().query().cost(self.at, [38.0, 10.0]).unwrap();
        assert_eq!(self.run(world, 100), State::Arrived);
        assert!((self.walked - total).abs() < 1e-2, "{}, not {total}", self.walked);
    }
}

#[test]
fn only_a_change_that_can_affect_a_navigator_makes_it_plan() {
    let (mut world, mut unit) = (field(), Unit::eastward());
    world.edit(block("rock", [19.0, 8.0], [21.0, 11.0])).unwrap();
    unit.run(&world, 4);
    let elsewhere = [
        block("beside", [10.0, 1.0], [14.0, 4.0]),
        block("behind", [1.0, 9.0], [3.0, 11.0]),
        Edit::remove("beside"),
        hole("cave", [20.0, 19.0], [24.0, 26.0]),
    ];
    for edit in elsewhere {
        world.edit(edit).unwrap();
        unit.run(&world, 1);
    }
    world.reindex().unwrap();
    assert_eq!((unit.run(&world, 1), unit.navigator.plans()), (State::Moving, 1));

    world.edit(block("ahead", [27.0, 5.0], [29.0, 16.0])).unwrap();
    unit.assert_takes_the_best_way(&world);
    assert_eq!(unit.navigator.plans(), 2);
}

#[test]
fn a_short_cut_that_is_dug_or_linked_is_taken() {
    for is_link in [false, true] {
        let (mut world, mut unit) = (field(), Unit::eastward());
        world.edit(block("wall", [19.0, 2.0], [21.0, 20.0])).unwrap();
        unit.run(&world, 2);
        if is_link {
            let mut link = Link::new("portal", [1.0, 19.0], [39.0, 19.0]);
            link.cost = Some(1.0);
            world.edit(Edit::link(link)).unwrap();
            assert!(matches!(unit.run(&world, 20), State::OnLink(_)));
        } else {
            world.edit(hole("gap", [18.0, 9.0], [22.0, 11.0])).unwrap();
            unit.assert_takes_the_best_way(&world);
        }
    }
}

#[test]
fn a_navigator_keeps_to_its_link_when_an_edit_renumbers_it() {
    let (mut world, mut unit) = (field(), Unit::eastward());
    let links =
        [("far", 19.0), ("near", 10.0)].map(|(name, y)| Link::new(name, [15.0, y], [25.0, y]));
    world.edit_all(links.map(Edit::link)).unwrap();
    world.edit(block("wall", [19.0, 0.0], [21.0, 20.0])).unwrap();
    unit.run(&world, 2);
    world.edit(Edit::remove("far")).unwrap();
    let State::OnLink(crossing) = unit.run(&world, 20) else { panic!("it is not on a link") };
    assert_eq!(Some(crossing.link), world.nav().link("near"));
}

#[test]
fn one_that_is_built_over_walks_out_and_not_through_the_wall_beside_it() {
    let mut world = field();
    world.edit(Edit::wall("fence", vec![[0.0, 10.5], [36.0, 10.5]])).unwrap();
    let (mut moving, mut idle) =
        (Unit::eastward(), Unit::new(Navigator::new(1.0), [12.0, 5.5], [0.0; 2]));
    idle.navigator.stop();
    moving.run(&world, 10);
    idle.run(&world, 1);
    world.edit(block("hall", [8.0, 4.0], [17.0, 10.5])).unwrap();
    for _ in 0..20 {
        let before = moving.at.point;
        moving.run(&world, 1);
        let [x, y] = moving.at.point;
        assert!(y < 10.5 && (x - before[0]).hypot(y - before[1]) < 1.001);
    }
    assert_eq!(moving.run(&world, 60), State::Arrived);
    assert_eq!(idle.run(&world, 3), State::Idle);
    assert!((idle.at.point[1] - 3.6).abs() < 1e-2, "{:?}", idle.at);
}

#[test]
fn one_that_is_cut_off_waits_as_near_as_it_can_and_goes_on_when_the_way_opens() {
    let mut world = field();
    let mut unit = Unit::new(Navigator::new(1.0).with_partial_paths(), [2.0, 10.0], [38.0, 10.0]);
    unit.run(&world, 3);
    world.edit(block("wall", [19.0, 0.0], [21.0, 20.0])).unwrap();
    assert_eq!(unit.run(&world, 30), State::NoPath(NoPath::Unreachable));
    assert!((unit.at.point[0] - 18.6).abs() < 1e-2, "{:?}", unit.at);
    world.edit(hole("gap", [18.0, 2.0], [22.0, 4.0])).unwrap();
    unit.assert_takes_the_best_way(&world);
}

#[test]
fn its_path_and_destination_follow_a_move_of_the_origin() {
    let (mut world, mut unit) = (field(), Unit::eastward());
    world.edit(block("rock", [19.0, 8.0], [21.0, 11.0])).unwrap();
    unit.run(&world, 5);
    assert_eq!(world.move_origin([16.0, 8.0]), Ok([16.0, 8.0]));
    unit.at = unit.at.moved_to([unit.at.point[0] - 16.0, unit.at.point[1] - 8.0]);
    assert_eq!((unit.run(&world, 40), unit.at.point), (State::Arrived, [22.0, 2.0]));
}

#[test]
fn under_one_small_budget_all_arrive_and_none_walks_through_a_building() {
    let (mut world, mut rng, mut scratch) = (field(), Rng::with_seed(5), Scratch::new());
    let row = |unit: u8| 1.0 + 0.3 * f32::from(unit);
    let unit = |it| Unit::new(Navigator::new(0.1), [1.0, row(it)], [39.0, 20.0 - row(it)]);
    let (mut units, mut waits): (Vec<_>, _) = ((0..60).map(unit).collect(), 0);
    for tick in 0..1200 {
        if tick % 10 == 0 && tick < 400 {
            let [x, y] = [rng.i64(1..9) * 4, rng.i64(0..5) * 4].map(|it| it as f64 + 1.0);
            let id = format!("{x} {y}");
            world
                .edit(block(&id, [x, y], [x + 2.0, y + 2.0]))
                .or_else(|_| world.edit(Edit::remove(&id)))
                .unwrap();
        }
        let mut query = world.nav().query_in(&mut scratch).with_total_budget(40);
        for unit in &mut units {
            let (from, was_outside) =
                (unit.at, query.locate(unit.at).is_some_and(|it| it.point == unit.at.point));
            let moved = unit.navigator.tick(&mut query, from, 1.0);
            waits += usize::from(moved.state == State::Planning);
            unit.at = moved.position;
            let is_outside = query.locate(unit.at).is_some_and(|it| {
                (it.point[0] - unit.at.point[0]).hypot(it.point[1] - unit.at.point[1]) < 1e-2
            });
            assert!(is_outside || !was_outside, "tick {tick}: from {from:?} to {:?}", unit.at);
        }
    }
    assert!(waits > 0 && units.iter().all(|unit| unit.navigator.state() == State::Arrived));
}

#[test]
fn a_gatherer_follows_a_move_of_the_origin() {
    let (mut world, mut at) = (field(), Position::new([2.0, 10.0]));
    let resources = [[10.0, 4.0], [22.0, 16.0], [36.0, 5.0]];
    let mut gatherer =
        navbake_agent::Gatherer::new(Navigator::new(1.0), resources, navbake_agent::Order::Nearest);
    for tick in 0..80 {
        if tick == 4 {
            let by = world.move_origin([16.0, 8.0]).unwrap();
            at = at.moved_to([at.point[0] - by[0], at.point[1] - by[1]]);
        }
        at = gatherer.tick(&mut world.nav().query(), at, 1.0).position;
    }
    assert_eq!(gatherer.collected(), [0, 1, 2]);
    assert!((at.point[0] - 20.0).hypot(at.point[1] + 3.0) < 0.5, "{at:?}");
}

#[test]
fn a_crowd_follows_a_move_of_the_origin_even_if_its_overlay_is_new() {
    use navbake_crowd::{Crowd, Settings};
    for swaps_overlay in [false, true] {
        let (mut world, mut crowd) = (field(), Crowd::new());
        let agent = crowd.add(world.nav(), [2.0, 10.0], Settings::new(0.4, 4.0)).unwrap();
        crowd.set_goal(agent, [36.0, 5.0]).unwrap();
        let mut overlay = navbake_runtime::Overlay::new(world.nav());
        overlay
            .add_obstacle(world.nav(), navbake_runtime::Obstacle::circle([5.0, 18.0], 0.5))
            .unwrap();
        for tick in 0..400 {
            if tick == 30 {
                world.move_origin([16.0, 8.0]).unwrap();
            }
            crowd
                .tick(
                    world.nav(),
                    Some(&overlay).filter(|_| swaps_overlay && tick < 30),
                    1.0 / 30.0,
                )
                .unwrap();
        }
        let [x, y] = crowd.agent(agent).unwrap().position().point;
        assert!((x - 20.0).hypot(y + 3.0) < 0.5, "{x} {y}");
    }
}
