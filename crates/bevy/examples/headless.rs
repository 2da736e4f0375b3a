//! A game with no window. It bakes a yard from meshes, builds a wall in it, and sends a crowd round
//! that. `without_bevy.rs` prints the same numbers from navbake's own crates.

use std::time::Duration;

use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use navbake_bevy::navbake::Options;
use navbake_bevy::{
    NavBake, NavCrowdAgent, NavEdit, NavLevel, NavScenery, NavTarget, NavbakePlugin,
};

const START: Vec3 = Vec3::new(2.0, 0.0, 5.0);
const GOAL: Vec3 = Vec3::new(18.0, 0.0, 5.0);

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), MeshPlugin, NavbakePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));

    let level = spawn_yard(app.world_mut());
    while app.world().get::<NavLevel>(level).and_then(NavLevel::nav).is_none() {
        app.update();
    }
    println!("baked: {}", distance(app.world(), level).ok_or("no path")?);

    let wall = NavEdit::mesh(level, &Cuboid::new(1.0, 3.0, 7.0).into())?;
    app.world_mut().spawn((wall, Transform::from_xyz(14.5, 1.5, 6.5)));
    app.update();
    println!("edited: {}", distance(app.world(), level).ok_or("no path")?);

    let agents = [2.0, 4.0, 6.0, 8.0].map(|z| {
        let (agent, start) = (NavCrowdAgent::new(level, 0.4, 1.4), START.with_z(z));
        let target = NavTarget::Point(GOAL.with_z(z));
        app.world_mut().spawn((agent, Transform::from_translation(start), target)).id()
    });
    for _ in 0..200 {
        app.update();
    }
    for agent in agents {
        let at = app.world().get::<Transform>(agent).ok_or("no agent")?.translation;
        println!("agent: {} {}", at.x, at.z);
    }
    Ok(())
}

fn spawn_yard(world: &mut World) -> Entity {
    let options = Options::new().with_radius(0.4).with_editable(true);
    let level = world.spawn(NavBake::scene(options)).id();
    let ground = (Cuboid::new(20.0, 1.0, 10.0), Transform::from_xyz(10.0, -0.5, 5.0));
    let hut = (Cuboid::new(4.0, 3.0, 5.0), Transform::from_xyz(8.0, 1.5, 4.5));
    for (shape, transform) in [ground, hut] {
        let mesh = world.resource_mut::<Assets<Mesh>>().add(shape);
        world.spawn((Mesh3d(mesh), transform, NavScenery::new(level)));
    }
    level
}

fn distance(world: &World, level: Entity) -> Option<f32> {
    let level = world.get::<NavLevel>(level)?;
    let mut query = level.nav()?.query().with_overlay(level.overlay()?);
    query.cost(level.to_position(START)?, level.to_position(GOAL)?).ok()
}
