use bevy_ecs::hierarchy::ChildOf;
use bevy_math::{Quat, Vec3, vec3};
use bevy_transform::components::Transform;
use navbake_bevy::{NavAgent, NavLevel};

use crate::game::{EAST, Game, WEST, YARD, assert_follows};

/// Its rows count down from the top, and the way round the wall is below it.
const TILES: (&str, &str) =
    ("map", "type octile\nheight 4\nwidth 5\nmap\n..@..\n..@..\n..@..\n.....\n");

fn assert_walks(game: &mut Game, corners: &[Vec3]) {
    let agent = game.send(NavAgent::new(game.level, 1.0), corners[0], corners[corners.len() - 1]);
    assert_follows(&game.walk(agent), corners);
}

#[test]
fn a_y_down_level_hangs_below_its_origin_in_2d_and_sprites_keep_their_z() {
    let corners = [(1.0, -1.0), (2.0, -3.0), (3.0, -3.0), (4.0, -1.0)];
    let mut game = Game::new("y-down-2d", TILES, NavLevel::new_2d);
    assert_walks(&mut game, &corners.map(|(x, y)| vec3(x, y, 7.0)));
}

#[test]
fn a_y_down_level_runs_towards_the_camera_in_3d() {
    let corners = [(1.0, 1.0), (2.0, 3.0), (3.0, 3.0), (4.0, 1.0)];
    let mut game = Game::new("y-down-3d", TILES, NavLevel::new_3d);
    assert_walks(&mut game, &corners.map(|(x, z)| vec3(x, 0.5, z)));
}

#[test]
fn an_agent_climbs_a_ramp_in_3d() {
    let ramp = r#"{"floors": [
        {"name": "yard", "height": 0, "boundary": [[0,0],[4,0],[4,4],[0,4]]},
        {"name": "ramp", "boundary": [[4,0,0],[8,0,3],[8,4,3],[4,4,0]]},
        {"name": "deck", "height": 3, "boundary": [[8,0],[12,0],[12,4],[8,4]]}]}"#;
    let corners = [(1.0, 0.0), (4.0, 0.0), (8.0, 3.0), (11.0, 3.0)];
    let mut game = Game::new("ramp", ("json", ramp), NavLevel::new_3d);
    assert_walks(&mut game, &corners.map(|(x, y)| vec3(x, y, -2.0)));
}

#[test]
fn a_model_keeps_its_own_coordinates_in_3d() {
    let floor = "v 0 1 0\nv 0 1 8\nv 2 1 8\nv 2 1 2\nv 8 1 2\nv 8 1 0\nf 1 2 3\nf 1 3 4\nf 1 4 6\nf 4 5 6\n";
    let mut game = Game::new("model", ("obj", floor), NavLevel::new_3d);
    assert_walks(&mut game, &[vec3(1.0, 1.0, 7.0), vec3(2.0, 1.0, 2.0), vec3(7.0, 1.0, 1.0)]);
}

#[test]
fn a_far_level_is_where_its_file_says_less_its_transform() {
    let far =
        r#"{"boundary": [[500000,4000000],[500020,4000000],[500020,4000010],[500000,4000010]]}"#;
    let mut game = Game::new("far", ("json", far), NavLevel::new_2d);
    game.insert(game.level, Transform::from_xyz(-500_000.0, -4_000_000.0, 0.0));
    assert_walks(&mut game, &[vec3(1.1, 1.1, 0.0), vec3(3.3, 2.2, 0.0)]);
}

#[test]
fn a_level_may_be_moved_turned_and_scaled_with_agents_as_its_children() {
    let mut game = Game::new("placed", YARD, NavLevel::new_2d);
    let place = Transform::from_xyz(100.0, -30.0, 0.0)
        .with_rotation(Quat::from_rotation_z(0.7))
        .with_scale(Vec3::splat(16.0));
    game.insert(game.level, place);
    let agent = game.send(game.agent(), WEST, place * EAST);
    game.insert(agent, ChildOf(game.level));
    assert_follows(&game.walk(agent), &[WEST, vec3(8.0, 7.0, 0.0), vec3(12.0, 7.0, 0.0), EAST]);
    let spawn = game.get::<NavLevel>(game.level).marker("spawn").unwrap();
    assert!(spawn.distance(place * WEST) < 1e-3);
}
