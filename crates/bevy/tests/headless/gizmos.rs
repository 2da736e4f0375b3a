use bevy::mesh::MeshPlugin;
use bevy_asset::Assets;
use bevy_color::LinearRgba;
use bevy_color::palettes::css;
use bevy_gizmos::{GizmoAsset, GizmoPlugin};
use bevy_math::Vec2;
use navbake_bevy::{NavDoor, NavGizmoPlugin, NavLevel, NavObstacle};

use crate::game::{EAST, Game, WEST, YARD};

#[test]
fn walls_closed_doors_obstacles_and_paths_are_drawn_at_their_lengths() {
    let mut game = Game::new("gizmos", YARD, NavLevel::new_2d);
    game.app.add_plugins((MeshPlugin, GizmoPlugin, NavGizmoPlugin::default()));
    game.spawn(NavDoor::closed(game.level, "gate"));
    game.spawn(NavObstacle::rectangle(game.level, Vec2::new(1.0, 2.0)));
    let agent = game.send(game.agent(), WEST, EAST);
    game.app.world_mut().get_mut::<navbake_bevy::NavAgent>(agent).unwrap().set_speed(0.0);
    game.load();
    game.app.update();

    let (_, drawn) = game.app.world().resource::<Assets<GizmoAsset>>().iter().next().unwrap();
    let lines = drawn.buffer().list_positions.chunks(2).zip(drawn.buffer().list_colors.chunks(2));
    let path = 2.0 * 6_f32.hypot(4.0) + 4.0;
    for (colour, expected) in
        [(css::WHITE, 80.0), (css::RED, 10.0), (css::ORANGE, 6.0), (css::YELLOW, path)]
    {
        let own = lines.clone().filter(|(_, colours)| colours[0] == LinearRgba::from(colour));
        let length: f32 = own.map(|(ends, _)| ends[0].distance(ends[1])).sum();
        assert!((length - expected).abs() < 0.01, "{length} for {expected}");
    }
}
