//! A 3D scene that is baked from its own meshes. A crowd goes up a ramp and comes down the stairs.
//! Press the space bar to move the hut, which bakes the scene again in the background.

use bevy::color::palettes::css;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use navbake_bevy::navbake::Options;
use navbake_bevy::{
    Arrived, NavBake, NavCrowdAgent, NavGizmoPlugin, NavScenery, NavTarget, NavbakePlugin,
};

/// The start, the deck and the foot of the stairs.
const TOUR: [Vec3; 3] = [vec3(-9.0, 0.0, 5.0), vec3(6.0, 2.0, -4.0), vec3(7.0, 0.0, 6.0)];

#[derive(Component)]
struct Hut;

/// The place of the tour that an agent is going to.
#[derive(Component)]
struct Stop(usize);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, NavbakePlugin::default(), NavGizmoPlugin::default()))
        .add_systems(Startup, (spawn_camera, spawn_scene, spawn_crowd).chain())
        .add_systems(Update, move_the_hut)
        .add_observer(go_on)
        .run()
}

fn spawn_camera(mut commands: Commands) {
    let looking_from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, looking_from(-3.0, 17.0, 19.0)));
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, ..default() },
        looking_from(-2.0, 5.0, 3.0),
    ));
}

fn spawn_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let level = commands.spawn(NavBake::scene(Options::new().with_radius(0.35))).id();
    let scene = commands.spawn((NavScenery::new(level), Visibility::default())).id();
    let cube = meshes.add(Cuboid::from_length(1.0));
    let mut block = |colour: Srgba, centre: Vec3, size: Vec3| {
        let transform = Transform::from_translation(centre).with_scale(size);
        let material = MeshMaterial3d(materials.add(Color::from(colour)));
        (Mesh3d(cube.clone()), material, transform, ChildOf(scene))
    };
    commands.spawn(block(css::DARK_OLIVEGREEN, vec3(0.0, -0.5, 0.0), vec3(24.0, 1.0, 16.0)));
    commands.spawn(block(css::SLATE_GRAY, vec3(6.0, 1.0, -4.0), vec3(8.0, 2.0, 6.0)));
    commands.spawn((Hut, block(css::SIENNA, vec3(-6.0, 1.25, 1.0), vec3(3.0, 2.5, 3.0))));
    for step in 1..8_u8 {
        let (height, z) = (2.0 - 0.25 * f32::from(step), 0.5 * f32::from(step) - 1.25);
        commands.spawn(block(css::SLATE_GRAY, vec3(7.0, height / 2.0, z), vec3(3.0, height, 0.5)));
    }
    let mut ramp = block(css::SLATE_GRAY, vec3(-1.0, 0.9, -4.0), vec3(6.4, 0.2, 3.0));
    ramp.2.rotate_z(ops::atan2(2.0, 6.0));
    commands.spawn(ramp);
}

fn spawn_crowd(
    mut commands: Commands,
    level: Single<Entity, With<NavBake>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    // An agent's entity is at its feet.
    let figure =
        Mesh3d(meshes.add(Mesh::from(Capsule3d::new(0.28, 0.9)).translated_by(0.73 * Vec3::Y)));
    let material = MeshMaterial3d(materials.add(Color::from(css::TOMATO)));
    for number in 0..12_u8 {
        let start = TOUR[0] + vec3(f32::from(number % 4), 0.0, f32::from(number / 4));
        let agent = (NavCrowdAgent::new(*level, 0.35, 2.0), Stop(1), NavTarget::Point(TOUR[1]));
        commands.spawn((
            agent,
            figure.clone(),
            material.clone(),
            Transform::from_translation(start),
        ));
    }
}

fn go_on(arrived: On<Arrived>, mut agents: Query<(&mut Stop, &mut NavTarget)>) {
    if let Ok((mut stop, mut target)) = agents.get_mut(arrived.entity) {
        stop.0 = (stop.0 + 1) % TOUR.len();
        *target = NavTarget::Point(TOUR[stop.0]);
    }
}

fn move_the_hut(keys: Res<ButtonInput<KeyCode>>, mut hut: Single<&mut Transform, With<Hut>>) {
    if keys.just_pressed(KeyCode::Space) {
        hut.translation.x = -6.0 - hut.translation.x;
        hut.translation.z = 6.0 - hut.translation.z;
    }
}
