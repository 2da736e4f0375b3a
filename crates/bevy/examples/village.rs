//! A 2D village, drawn by the gizmos alone. Two groups swap sides through a gate and a tunnel,
//! while a cart rolls by. Click to build a house, and press the space bar for the gate.

use bevy::prelude::*;
use navbake_bevy::navbake::Options;
use navbake_bevy::navbake::level::Level;
use navbake_bevy::{
    Arrived, NavBake, NavCrowdAgent, NavDoor, NavEdit, NavGizmoPlugin, NavLevel, NavObstacle,
    NavTarget, NavbakePlugin,
};

const VILLAGE: &str = r#"{
    "boundary": [[-16, -9], [16, -9], [16, 9], [-16, 9]],
    "obstacles": [[[-1, -9], [1, -9], [1, 3], [-1, 3]], [[-1, 6], [1, 6], [1, 9], [-1, 9]],
                  [[-9, 1], [-6, 0], [-5, 3], [-8, 4]]],
    "doors": [{"name": "gate", "polygon": [[-0.3, 3], [0.3, 3], [0.3, 6], [-0.3, 6]]}]}"#;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, NavbakePlugin::default(), NavGizmoPlugin::default()))
        .add_systems(Startup, spawn)
        .add_systems(Update, (roll_the_cart, work_the_gate, build_a_house))
        .add_observer(turn_back)
        .run()
}

fn spawn(mut commands: Commands) -> Result {
    let view = OrthographicProjection { scale: 0.027, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(view)));

    let options = Options::new().with_radius(0.3).with_editable(true);
    let bake = NavBake::level(Level::from_json(VILLAGE)?, options);
    let level = commands.spawn((NavLevel::new_2d(Handle::default()), bake)).id();
    commands.spawn(NavDoor::open(level, "gate"));
    commands.spawn(NavObstacle::rectangle(level, Vec2::new(1.2, 2.4)));
    commands
        .spawn((NavEdit::ground(level, rectangle(4.0, 2.5)), Transform::from_xyz(0.0, -5.0, 0.0)));

    for x in [-14.0, -13.0, 13.0, 14.0] {
        for y in -4..=4_i8 {
            let start = Vec3::new(x, 1.8 * f32::from(y), 0.0);
            let agent = NavCrowdAgent::new(level, 0.3, 2.0);
            commands.spawn((
                agent,
                Transform::from_translation(start),
                NavTarget::Point(start.with_x(-x)),
            ));
        }
    }
    Ok(())
}

fn rectangle(width: f32, height: f32) -> [Vec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, y)| vec2(x * width, y * height))
}

fn turn_back(arrived: On<Arrived>, mut targets: Query<&mut NavTarget>) {
    if let Ok(NavTarget::Point(goal)) = targets.get_mut(arrived.entity).as_deref_mut() {
        goal.x = -goal.x;
    }
}

fn roll_the_cart(mut cart: Single<&mut Transform, With<NavObstacle>>, time: Res<Time>) {
    cart.translation = Vec3::new(7.0, 6.0 * ops::sin(0.2 * time.elapsed_secs()), 0.0);
}

fn work_the_gate(keys: Res<ButtonInput<KeyCode>>, mut gate: Single<&mut NavDoor>) {
    if keys.just_pressed(KeyCode::Space) {
        let is_open = gate.is_open();
        gate.set_open(!is_open);
    }
}

fn build_a_house(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    level: Single<Entity, With<NavLevel>>,
    mut commands: Commands,
) {
    let click = window.cursor_position().filter(|_| buttons.just_pressed(MouseButton::Left));
    if let Some(at) = click.and_then(|click| camera.0.viewport_to_world_2d(camera.1, click).ok()) {
        commands.spawn((
            NavEdit::solid(*level, rectangle(3.0, 2.0)),
            Transform::from_translation(at.extend(0.0)),
        ));
    }
}
