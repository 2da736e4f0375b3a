use bevy_asset::{AssetServer, LoadState};
use bevy_math::{Vec3, vec3};
use bevy_transform::components::Transform;
use navbake_bevy::{AgentState, NavAgent, NavLevel, NavTarget};

use crate::game::{EAST, Game, STEP, WEST, YARD, assert_follows};

const CHASM: (&str, &str) = (
    "json",
    r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]], "obstacles": [[[8,0],[12,0],[12,10],[8,10]]],
        "links": [{"name": "ledge", "from": [7,5], "to": [13,5], "one_way": true}]}"#,
);

#[test]
fn an_agent_waits_for_its_level_takes_the_shortest_way_and_arrives_once() {
    let mut game = Game::new("arrive", YARD, NavLevel::new_2d);
    let agent = game.send(game.agent(), WEST, EAST);
    assert_follows(&game.walk(agent), &[WEST, vec3(8.0, 7.0, 0.0), vec3(12.0, 7.0, 0.0), EAST]);
    game.app.update();
    assert_eq!(game.events(), ["arrived"]);

    game.insert(agent, NavTarget::Point(EAST + 0.01 * Vec3::X));
    game.app.update();
    assert_eq!(game.events(), ["arrived", "arrived"]);
}

#[test]
fn a_large_agent_keeps_its_radius_from_the_box() {
    let mut game = Game::new("large", YARD, NavLevel::new_2d);
    let agent = game.send(game.agent().with_agent("large"), WEST, EAST);
    let top = game.walk(agent).iter().map(|point| point.y).fold(0.0, f32::max);
    assert!((top - 7.25).abs() < 0.01, "{top}");
}

#[test]
fn an_agent_chases_an_entity_and_stops_when_that_is_gone() {
    let mut game = Game::new("chase", YARD, NavLevel::new_2d);
    let prey = game.send(game.agent(), vec3(5.0, 5.0, 0.0), EAST);
    let hunter =
        game.spawn((game.agent(), Transform::from_translation(WEST), NavTarget::Entity(prey)));
    assert_eq!(game.walk(hunter).last(), Some(&EAST));
    game.app.world_mut().despawn(prey);
    game.app.update();
    assert_eq!(game.state(hunter), AgentState::Idle);
}

#[test]
fn a_steered_agent_is_moved_only_by_the_game() {
    let mut game = Game::new("steer", YARD, NavLevel::new_2d);
    let agent = game.send(game.agent().with_steering(0.01), WEST, EAST);
    game.load();
    let mut track = vec![WEST];
    for _ in 0..100 {
        game.app.update();
        assert_eq!(track.last(), Some(&game.at(agent)));
        let next = game.at(agent) + game.get::<NavAgent>(agent).velocity() * STEP.as_secs_f32();
        game.insert(agent, Transform::from_translation(next));
        track.push(next);
    }
    assert_follows(&track, &[WEST, vec3(8.0, 7.0, 0.0), vec3(12.0, 7.0, 0.0), EAST]);
    assert_eq!(game.events(), ["arrived"]);
}

#[test]
fn a_one_way_link_is_announced_and_crossed_but_not_backwards() {
    let mut game = Game::new("link", CHASM, NavLevel::new_2d);
    let agent = game.send(game.agent(), WEST, EAST);
    game.walk(agent);
    game.insert(agent, NavTarget::Point(WEST));
    (0..3).for_each(|_| game.app.update());
    let link = "ledge from [7.0, 5.0, 0.0] to [13.0, 5.0, 0.0]";
    assert_eq!(game.events(), [link, "arrived", "the goal cannot be reached"]);
}

#[test]
fn an_agent_with_manual_links_waits_for_the_game() {
    let mut game = Game::new("manual", CHASM, NavLevel::new_2d);
    let agent = game.send(game.agent().with_manual_links(), WEST, EAST);
    game.run_until(|game| !game.events().is_empty());
    (0..3).for_each(|_| game.app.update());
    assert_eq!((game.at(agent), game.events().len()), (vec3(7.0, 5.0, 0.0), 1));
    game.insert(agent, Transform::from_xyz(13.0, 5.0, 0.0));
    game.app.world_mut().get_mut::<NavAgent>(agent).unwrap().finish_link();
    assert_follows(&game.walk(agent), &[vec3(13.0, 5.0, 0.0), EAST]);
}

#[test]
fn a_file_that_is_no_nav_fails_to_load_and_says_why() {
    let mut game = Game::new("broken", YARD, NavLevel::new_2d);
    std::fs::write(game.folder.join("broken.nav"), YARD.1).unwrap();
    let server = game.app.world().resource::<AssetServer>().clone();
    let handle = server.load::<navbake_bevy::NavAsset>("broken.nav");
    game.run_until(|_| server.load_state(&handle).is_failed());
    let LoadState::Failed(error) = server.load_state(&handle) else { unreachable!() };
    assert!(error.to_string().contains("not a .nav file"), "{error}");
}
