use bevy_asset::Handle;
use bevy_math::{Vec2, vec2, vec3};
use bevy_transform::components::Transform;
use navbake_bevy::navbake::Options;
use navbake_bevy::navbake::level::{Level, Polygon};
use navbake_bevy::world::Edit;
use navbake_bevy::{NavBake, NavDoor, NavEdit, NavLevel};

use crate::game::{EAST, FIELD, Game, WEST, assert_follows};

fn bake_of(json: &str) -> NavBake {
    NavBake::level(Level::from_json(json).unwrap(), Options::new().with_editable(true))
}

fn field() -> Game {
    let mut game = Game::baking((bake_of(FIELD.1), NavLevel::new_2d(Handle::default())));
    game.load();
    game
}

/// A band across the whole field, from x = 9 to 11.
fn band() -> [Vec2; 4] {
    [vec2(9.0, 0.0), vec2(11.0, 0.0), vec2(11.0, 10.0), vec2(9.0, 10.0)]
}

#[test]
fn a_solid_follows_its_transform_and_goes_with_its_entity() {
    let mut game = field();
    let wall = game.spawn(NavEdit::solid(game.level, band()));
    game.assert_cost([WEST, EAST], None);
    game.insert(wall, Transform::from_xyz(0.0, -3.0, 0.0));
    let agent = game.send(game.agent(), WEST, EAST);
    assert_follows(&game.walk(agent), &[WEST, vec3(9.0, 7.0, 0.0), vec3(11.0, 7.0, 0.0), EAST]);
    game.app.world_mut().despawn(wall);
    game.assert_cost([WEST, EAST], Some(16.0));
}

#[test]
fn the_later_edit_wins_also_after_a_new_bake() {
    let mut game = field();
    let [first, second] = [(); 2].map(|()| game.spawn(()));
    game.insert(second, NavEdit::ground(game.level, band()));
    game.insert(first, NavEdit::solid(game.level, band()));
    game.assert_cost([WEST, EAST], None);
    game.insert(
        second,
        Transform::from_scale(vec3(1.0, 0.9, 1.0)).with_translation(vec3(0.0, 0.1, 0.0)),
    );
    game.insert(first, NavEdit::solid(game.level, band().map(|it| vec2(it.x / 2.0 + 5.0, it.y))));
    game.assert_cost([WEST, EAST], Some(16.0));
    game.insert(game.level, bake_of(&FIELD.1.replace("20", "21")));
    game.await_new_bake();
    game.assert_cost([WEST, EAST], Some(16.0));
}

#[test]
fn a_refused_edit_holds_up_no_other() {
    let mut game = field();
    let line = game.spawn(NavEdit::solid(game.level, [Vec2::ZERO, Vec2::ONE]));
    game.spawn(NavEdit::area(game.level, "mud", 3.0, band()));
    game.assert_cost([WEST, EAST], Some(20.0));
    game.insert(line, NavEdit::solid(game.level, band()));
    game.assert_cost([WEST, EAST], None);
}

#[test]
fn the_cost_that_the_game_gave_an_edits_area_outlasts_a_new_bake() {
    let mut game = field();
    game.spawn(NavEdit::area(game.level, "mud", 3.0, band()));
    game.app.update();
    let mut level = game.app.world_mut().get_mut::<NavLevel>(game.level).unwrap();
    let mud = level.nav().unwrap().area("mud").unwrap();
    level.overlay_mut().unwrap().set_area_cost(mud, 5.0).unwrap();
    game.insert(game.level, bake_of(&FIELD.1.replace("20", "21")));
    game.await_new_bake();
    game.assert_cost([WEST, EAST], Some(24.0));
}

#[test]
fn a_door_obeys_its_component_when_an_edit_renumbers_it() {
    let mut game = field();
    let door = |name, x| Edit::door(name, Polygon::rectangle([x, 0.0], [x + 0.5, 10.0]));
    let hatch = game.spawn(NavEdit::in_plan(game.level, door("a hatch", 0.5)));
    game.spawn(NavEdit::in_plan(game.level, door("gate", 10.0)));
    let gate = game.spawn(NavDoor::closed(game.level, "gate"));
    game.assert_cost([WEST, EAST], None);
    game.app.world_mut().despawn(hatch);
    game.assert_cost([WEST, EAST], None);
    game.app.world_mut().despawn(gate);
    game.assert_cost([WEST, EAST], Some(16.0));
}

#[test]
fn a_new_index_arrives_from_the_background() {
    let has_index = |game: &Game| {
        game.get::<NavLevel>(game.level).nav().unwrap().agents().all(|agent| agent.has_index())
    };
    let mut game = field();
    game.spawn((NavEdit::solid(game.level, band()), Transform::from_xyz(0.0, -3.0, 0.0)));
    game.app.update();
    assert!(!has_index(&game));
    game.app.world_mut().get_mut::<NavLevel>(game.level).unwrap().reindex();
    game.run_until(has_index);
    game.assert_cost([WEST, EAST], Some(2.0 * 7_f32.hypot(2.0) + 2.0));
}
