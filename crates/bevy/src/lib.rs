//! Walks Bevy entities through a level that navbake has baked.
//!
//! ```
//! use bevy_app::{App, Startup, TaskPoolPlugin};
//! use bevy_asset::{AssetPlugin, AssetServer};
//! use bevy_ecs::prelude::*;
//! use bevy_math::Vec3;
//! use bevy_time::TimePlugin;
//! use bevy_transform::components::Transform;
//! use navbake_bevy::{Arrived, NavAgent, NavLevel, NavTarget, NavbakePlugin};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     let level = commands.spawn(NavLevel::new_2d(assets.load("level.nav"))).id();
//!     let (start, goal) = (Transform::from_xyz(2.0, 5.0, 0.0), Vec3::new(18.0, 5.0, 0.0));
//!     commands
//!         .spawn((NavAgent::new(level, 4.0), start, NavTarget::Point(goal)))
//!         .observe(|arrived: On<Arrived>| println!("{} is there", arrived.entity));
//! }
//!
//! App::new()
//!     // A game has these three from `DefaultPlugins`.
//!     .add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TimePlugin))
//!     .add_plugins(NavbakePlugin::default())
//!     .add_systems(Startup, spawn)
//!     .update();
//! ```
//!
//! [`NavDoor`] and [`NavObstacle`] change the level, and agents find new paths by themselves. So
//! they do when the file is baked again, if Bevy's feature `file_watcher` is on. A
//! [`NavCrowdAgent`] also keeps clear of the others.
//!
//! This crate's feature `bake` adds `NavBake`, which bakes the scene's meshes, and `NavEdit`, which
//! builds and digs. Its feature `gizmos` adds `NavGizmoPlugin`, which draws it all.

mod agent;
mod asset;
#[cfg(feature = "bake")]
mod bake;
mod crowd_agent;
mod crowd_movement;
mod door;
#[cfg(feature = "bake")]
mod edit;
#[cfg(feature = "bake")]
mod editor;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "bake")]
mod hierarchy;
mod level;
#[cfg(feature = "bake")]
mod mesh;
mod movement;
mod obstacle;
mod placement;
mod plugin;
mod roster;
#[cfg(feature = "bake")]
mod scenery;
mod tracker;

pub use agent::{NavAgent, NavTarget};
pub use asset::NavAsset;
pub use crowd_agent::NavCrowdAgent;
pub use door::NavDoor;
pub use events::{Arrived, Blocked, LinkReached, NoPathFound};
#[cfg(feature = "gizmos")]
pub use gizmos::{NavGizmoPlugin, NavGizmos};
pub use level::NavLevel;
pub use navbake_agent::{Smoothing, State as AgentState};
pub use navbake_crowd as crowd;
pub use navbake_runtime as runtime;
pub use obstacle::NavObstacle;
pub use plugin::{NavbakePlugin, NavbakeSystems};
#[cfg(feature = "bake")]
pub use {
    bake::{BakeFailed, NavBake},
    edit::NavEdit,
    mesh::MeshError,
    navbake, navbake_world as world,
    scenery::NavScenery,
};
