//! Bad starts, bad numbers and long ticks.

use navbake_crowd::{CrowdError, Settings};
use navbake_tests::crowds::{self, Tracks, two_rooms};
use navbake_tests::scenes::Scene;

use crate::stage::{Stage, person, speeds};

#[test]
fn agents_on_one_point_come_apart_gently() {
    let mut stage = Stage::new(&Scene::open(20.0, 20.0));
    let points = [[10.0, 10.0], [0.3, 0.3]];
    let agents: Vec<_> = (0..80).map(|number| stage.add(points[number % 2], person())).collect();
    let tracks = stage.run(20.0);
    assert!(agents.iter().flat_map(|&agent| speeds(&tracks, agent)).all(|speed| speed < 1.41));
    assert!(tracks.0.iter().flatten().all(|at| at.min_element() > 0.299));
    let rest = stage.run(1.0);
    assert!(rest.closest_approach() > 0.595, "{}", rest.closest_approach());
    assert!(agents.iter().flat_map(|&agent| speeds(&rest, agent)).all(|speed| speed < 0.05));
}

#[test]
fn a_pile_too_deep_for_each_to_heed_the_rest_comes_apart() {
    let mut stage = Stage::new(&Scene::open(100.0, 100.0));
    (0..800).for_each(|_| _ = stage.add([50.0, 50.0], person()));
    stage.run(60.0);
    let closest = stage.run(0.0).closest_approach();
    assert!(closest > 1.8 * crowds::RADIUS, "{closest}");
}

#[test]
fn agents_in_a_wall_or_outside_walk_out_and_then_on() {
    let mut stage = Stage::new(&two_rooms(2.0, 4.0));
    let starts = [[-1.0, 6.0], [-1.0, 6.0], [-2.1, -6.0], [-27.0, 0.0]];
    let agents = starts.map(|from| stage.send(from, [8.0, 0.0]));
    let tracks = stage.run(40.0);
    assert!(agents.iter().flat_map(|&agent| speeds(&tracks, agent)).all(|speed| speed < 1.41));
    stage.assert_all_arrived();
}

#[test]
fn a_bad_number_is_an_error_for_that_agent_alone() {
    let mut stage = Stage::new(&Scene::open(20.0, 20.0));
    let agent = stage.send([2.0, 2.0], [8.0, 2.0]);
    let is_bad =
        |result: Result<(), CrowdError>| matches!(result, Err(CrowdError::BadNumber { .. }));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let Stage { crowd, nav, .. } = &mut stage;
        assert!(is_bad(crowd.add(nav, [bad, 1.0], person()).map(drop)));
        assert!(is_bad(crowd.add_body([1.0, 1.0], Settings::new(bad, 1.0)).map(drop)));
        assert!(is_bad(crowd.set_goal(agent, [1.0, bad])));
        assert!(is_bad(crowd.set_position(agent, [bad, 1.0])));
        assert!(is_bad(crowd.teleport(agent, [bad, 1.0])));
        assert!(is_bad(crowd.set_facing(agent, [bad, 1.0])));
        assert!(is_bad(crowd.set_settings(nav, agent, person().with_speed(bad))));
        assert!(is_bad(crowd.tick(nav, None, bad)));
        stage.run(2.0);
    }
    stage.assert_at(agent, [8.0, 2.0]);
    assert_eq!(stage.crowd.len(), 1);
}

#[test]
fn extreme_numbers_leave_every_position_finite() {
    let mut stage = Stage::new(&two_rooms(1.0, 2.0));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut any = || [1e-9, 1e-3, 0.3, 2.0, 1e4, 1e9][rng.usize(..6)];
    for _ in 0..60 {
        let settings = Settings::new(f32::min(any(), 0.8), any()).with_acceleration(any());
        let agent = stage.add([-any(), any()], settings.with_turn_rate(any()));
        stage.crowd.set_goal(agent, [any(), any()]).unwrap();
    }
    stage.crowd.add_body([1e9, -1e9], person().with_height(1e9)).unwrap();
    for _ in 0..30 {
        stage.crowd.tick(&stage.nav, None, any()).unwrap();
        let numbers =
            stage.crowd.agents().flat_map(|it| [it.position().point, it.velocity(), it.facing()]);
        assert!(numbers.flatten().all(f32::is_finite));
    }
}

#[test]
fn long_ticks_let_nobody_through_a_wall_or_another() {
    for (seconds, ticks) in [(0.2, 600), (1.0, 120), (1e6, 20)] {
        let outing = crowds::doorway(2);
        let nav = outing.nav();
        let tracks = Tracks::record(&mut outing.crowd(&nav), f64::from(ticks) / 30.0, |crowd| {
            crowd.tick(&nav, None, seconds).unwrap();
        });
        let figures = tracks.figures(&outing);
        assert!(figures.overlap < 1e-3 && figures.intrusion < 1e-3, "{seconds}: {figures:?}");
        assert!(seconds > 1.0 || figures.shortfall < 1.0, "{seconds}: {figures:?}");
    }
    let mut stage = Stage::new(&two_rooms(0.1, 0.01));
    let agent = stage.send([-1.0, 5.0], [-0.4, 5.0]);
    stage.crowd.tick(&stage.nav, None, 1e6).unwrap();
    assert!(stage.point(agent).x < -0.3);
}
