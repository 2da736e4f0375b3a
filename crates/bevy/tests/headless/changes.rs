use bevy_math::{Quat, Vec2, Vec3, vec3};
use bevy_transform::components::Transform;
use navbake_bevy::runtime::AreaId;
use navbake_bevy::{NavDoor, NavLevel, NavObstacle, NavTarget};

use crate::game::{EAST, FIELD, Game, WEST, YARD, assert_follows, bake};

#[test]
fn an_agent_reroutes_when_a_door_closes_on_its_way() {
    let mut game = Game::new("door", YARD, NavLevel::new_2d);
    let door = game.spawn(NavDoor::open(game.level, "gate"));
    let agent = game.send(game.agent(), WEST, EAST);
    game.run_until(|game| game.at(agent).x > 6.0);
    let turn = game.at(agent);
    assert!(turn.y > 6.0, "it should be heading for the door: {turn}");

    game.app.world_mut().get_mut::<NavDoor>(door).unwrap().set_open(false);
    assert_follows(&game.walk(agent), &[turn, vec3(8.0, 1.0, 0.0), vec3(12.0, 1.0, 0.0), EAST]);
    assert_eq!(game.events(), ["arrived"]);

    game.app.world_mut().despawn(door);
    game.insert(agent, NavTarget::Point(WEST));
    assert_follows(&game.walk(agent), &[EAST, vec3(12.0, 7.0, 0.0), vec3(8.0, 7.0, 0.0), WEST]);
}

#[test]
fn an_obstacle_follows_its_transform_and_goes_with_its_entity() {
    let mut game = Game::new("obstacle", FIELD, NavLevel::new_2d);
    let turned = Transform::from_rotation(Quat::from_rotation_z(90_f32.to_radians()))
        .with_scale(Vec3::splat(2.0));
    let chest = game.spawn((NavObstacle::rectangle(game.level, Vec2::new(2.0, 1.0)), turned));
    game.load();
    game.insert(chest, turned.with_translation(vec3(10.0, 4.0, 0.0)));
    let agent = game.send(game.agent(), WEST, EAST);
    assert_follows(&game.walk(agent), &[WEST, vec3(9.0, 6.0, 0.0), vec3(11.0, 6.0, 0.0), EAST]);

    game.app.world_mut().despawn(chest);
    game.insert(agent, NavTarget::Point(WEST));
    assert_follows(&game.walk(agent), &[EAST, WEST]);
}

#[test]
fn a_circle_scales_and_a_refused_shape_leaves_no_obstacle() {
    let mut game = Game::new("circle", FIELD, NavLevel::new_3d);
    let place = Transform::from_xyz(10.0, 0.0, -4.0).with_scale(vec3(2.0, 9.0, 2.0));
    let barrel = game.spawn((NavObstacle::circle(game.level, 1.0), place));
    let shapes = |game: &Game| -> Vec<_> {
        let obstacles = game.get::<NavLevel>(game.level).overlay().unwrap().obstacles();
        obstacles.map(|(_, obstacle)| (obstacle.points()[0], obstacle.radius())).collect()
    };
    game.load();
    assert_eq!(shapes(&game), [([10.0, 4.0], 2.0)]);
    game.insert(barrel, NavObstacle::circle(game.level, f32::NAN));
    game.app.update();
    assert_eq!(shapes(&game), []);
}

#[test]
fn a_watched_file_that_is_baked_again_reroutes_agents_and_keeps_doors_and_costs() {
    let mut game = Game::new("reload", YARD, NavLevel::new_2d);
    game.spawn(NavDoor::closed(game.level, "gate"));
    let (agent, mud) = (game.send(game.agent(), WEST, EAST), AreaId::from_index(0));
    game.run_until(|game| game.at(agent).x > 3.0);
    let mut level = game.app.world_mut().get_mut::<NavLevel>(game.level).unwrap();
    level.overlay_mut().unwrap().set_area_cost(mud, 7.0).unwrap();

    bake(&game.folder, (YARD.0, &YARD.1.replace("[8,1],[12,1]", "[8,2],[12,2]")));
    game.await_new_bake();

    let turn = game.at(agent);
    assert_follows(&game.walk(agent), &[turn, vec3(8.0, 2.0, 0.0), vec3(12.0, 2.0, 0.0), EAST]);
    assert_eq!(game.get::<NavLevel>(game.level).overlay().unwrap().area_cost(mud), Some(7.0));
}
