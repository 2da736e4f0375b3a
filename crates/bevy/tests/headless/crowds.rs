use bevy_ecs::entity::Entity;
use bevy_math::{Vec3, vec3};
use bevy_transform::components::Transform;
use navbake_bevy::crowd::State;
use navbake_bevy::{NavCrowdAgent, NavDoor, NavLevel, NavTarget};

use crate::game::{EAST, FIELD, Game, SPEED, STEP, WEST, YARD, bake};

const RADIUS: f32 = 0.25;
const CHASM: (&str, &str) = (
    "json",
    r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]], "obstacles": [[[9,0],[11,0],[11,10],[9,10]]],
        "links": [{"name": "leap", "from": [8,5], "to": [12,5]}]}"#,
);

impl Game {
    fn member(&self) -> NavCrowdAgent {
        NavCrowdAgent::new(self.level, RADIUS, SPEED)
    }

    fn has_arrived(&self, agent: Entity) -> bool {
        self.get::<NavCrowdAgent>(agent).state() == State::Arrived
    }
}

#[test]
fn agents_that_meet_head_on_pass_without_touching() {
    let mut game = Game::new("head-on", FIELD, NavLevel::new_2d);
    let ann = game.send(game.member(), WEST.with_z(3.0), EAST);
    let bob = game.send(game.member(), EAST.with_z(3.0), WEST);
    game.run_until(|game| {
        assert!(game.at(ann).distance(game.at(bob)) > 1.99 * RADIUS);
        game.has_arrived(ann) && game.has_arrived(bob)
    });
    assert!(game.at(ann).distance(EAST.with_z(3.0)) < RADIUS, "{}", game.at(ann));
    assert_eq!(game.events(), ["arrived", "arrived"]);
}

#[test]
fn a_body_is_walked_round_until_it_is_despawned() {
    let mut game = Game::new("body", FIELD, NavLevel::new_2d);
    let middle = WEST.midpoint(EAST);
    let player =
        game.spawn((NavCrowdAgent::body(game.level, 1.0), Transform::from_translation(middle)));
    let agent = game.send(game.member(), WEST, EAST);
    let nearest_pass = |game: &mut Game, goal| {
        game.insert(agent, NavTarget::Point(goal));
        let mut nearest = f32::INFINITY;
        game.run_until(|game| {
            nearest = nearest.min(game.at(agent).distance(middle));
            game.at(agent).distance(goal) < RADIUS
        });
        nearest
    };
    assert!(nearest_pass(&mut game, EAST) > 0.99 + RADIUS);
    assert_eq!(game.at(player), middle);
    game.app.world_mut().despawn(player);
    assert!(nearest_pass(&mut game, WEST) < 2.0 * RADIUS);
}

#[test]
fn a_follower_stops_beside_its_leader_and_stands_when_its_target_is_removed() {
    let mut game = Game::new("follow", FIELD, NavLevel::new_2d);
    let leader =
        game.spawn((NavCrowdAgent::body(game.level, RADIUS), Transform::from_translation(EAST)));
    let dog =
        game.spawn((game.member(), Transform::from_translation(WEST), NavTarget::Entity(leader)));
    game.run_until(|game| game.has_arrived(dog));
    assert!((1.99 * RADIUS..4.0 * RADIUS).contains(&game.at(dog).distance(EAST)));
    game.app.world_mut().entity_mut(dog).remove::<NavTarget>();
    game.app.update();
    assert_eq!(game.get::<NavCrowdAgent>(dog).state(), State::Idle);
}

#[test]
fn an_agent_goes_on_from_where_the_game_puts_it() {
    let mut game = Game::new("teleport", YARD, NavLevel::new_2d);
    let agent = game.send(game.member(), WEST, EAST);
    game.run_until(|game| game.at(agent).x > 3.0);
    game.insert(agent, Transform::from_xyz(15.0, 2.0, 0.0));
    game.run_until(|game| {
        assert!(game.at(agent).x > 14.5, "{}", game.at(agent));
        game.has_arrived(agent)
    });
}

#[test]
fn a_steering_agent_is_moved_only_by_the_game() {
    let mut game = Game::new("crowd-steer", YARD, NavLevel::new_2d);
    let agent = game.send(game.member().with_steering(), WEST, EAST);
    game.load();
    for _ in 0..200 {
        let next =
            game.at(agent) + game.get::<NavCrowdAgent>(agent).velocity() * STEP.as_secs_f32();
        game.insert(agent, Transform::from_translation(next));
        game.app.update();
        assert_eq!(game.at(agent), next);
    }
    assert!(game.at(agent).distance(EAST) < RADIUS, "{}", game.at(agent));
}

#[test]
fn links_are_crossed_at_once_or_when_the_game_says() {
    let mut game = Game::new("crowd-link", CHASM, NavLevel::new_2d);
    let agent = game.send(game.member(), WEST, EAST);
    game.run_until(|game| game.has_arrived(agent));
    assert_eq!(game.events(), ["leap from [8.0, 5.0, 0.0] to [12.0, 5.0, 0.0]", "arrived"]);

    game.insert(agent, (game.member().with_manual_links(), NavTarget::Point(WEST)));
    game.run_until(|game| game.events().len() == 3);
    let in_the_air = vec3(10.0, 5.0, 0.0);
    game.insert(agent, Transform::from_translation(in_the_air));
    (0..20).for_each(|_| game.app.update());
    assert_eq!(game.at(agent), in_the_air);
    game.app.world_mut().get_mut::<NavCrowdAgent>(agent).unwrap().finish_link();
    game.run_until(|game| game.has_arrived(agent));
    assert!(game.at(agent).distance(WEST) < RADIUS);
}

#[test]
fn an_agent_that_is_too_wide_stands_until_it_fits() {
    let mut game = Game::new("too-wide", FIELD, NavLevel::new_2d);
    let agent = game.send(NavCrowdAgent::new(game.level, 2.0, SPEED), WEST, EAST);
    game.load();
    (0..10).for_each(|_| game.app.update());
    assert_eq!(game.at(agent), WEST);
    game.app.world_mut().get_mut::<NavCrowdAgent>(agent).unwrap().settings_mut().radius = RADIUS;
    game.run_until(|game| game.has_arrived(agent));
}

#[test]
fn a_crowd_keeps_its_speed_through_a_reload_and_takes_the_new_way() {
    let mut game = Game::new("crowd-reload", YARD, NavLevel::new_2d);
    game.spawn(NavDoor::closed(game.level, "gate"));
    let agent = game.send(game.member(), WEST, EAST);
    game.run_until(|game| game.at(agent).x > 4.0);
    bake(&game.folder, (YARD.0, &YARD.1.replace("[8,1],[12,1]", "[8,4],[12,4]")));
    game.await_new_bake();
    game.app.update();
    assert!(game.get::<NavCrowdAgent>(agent).velocity().length() > 0.6 * SPEED);
    game.run_until(|game| game.at(agent).x > 10.0);
    assert!((3.0..4.0).contains(&game.at(agent).y), "{}", game.at(agent));
}

#[test]
fn a_crowd_on_bevys_threads_moves_as_it_does_on_one() {
    let mut game = Game::new("threads", FIELD, NavLevel::new_2d);
    game.load();
    game.app.update();
    let nav = game.get::<NavLevel>(game.level).nav().unwrap().clone();
    let mut crowd = navbake_bevy::crowd::Crowd::new();
    let agents: Vec<_> = (0..144_u8)
        .map(|number| {
            let from = vec3(1.0 + f32::from(number / 8), 1.0 + f32::from(number % 8), 0.0);
            let to = vec3(20.0, 10.0, 0.0) - from;
            let own = crowd.add(&nav, from.truncate(), game.member().settings()).unwrap();
            crowd.set_goal(own, to.truncate()).unwrap();
            game.send(game.member(), from, to)
        })
        .collect();
    for _ in 0..10 {
        game.app.update();
        crowd.tick(&nav, None, STEP.as_secs_f32()).unwrap();
    }
    for (&entity, own) in agents.iter().zip(crowd.agents()) {
        assert_eq!(game.at(entity), Vec3::from((own.position().point.into(), 0.0)));
    }
}
