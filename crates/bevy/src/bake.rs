//! Baking a level in a background task.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Weak};

use bevy_app::{App, Last};
use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::Mesh;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task};
use navbake::Options;
use navbake::level::{Frame, Level, Object, Role, Scenery};

use crate::placement::Plane;
use crate::scenery::{Part, Scene};
use crate::{NavAsset, NavLevel, mesh};

/// Bakes its entity's [`NavLevel`] in a background task, and again whenever what it is baked from
/// changes. Until a bake is done, agents use the one before.
///
/// The level is 3D, unless the entity is also given a `NavLevel::new_2d(Handle::default())`.
#[derive(Component, Debug)]
#[require(NavLevel = NavLevel::new_3d(Handle::default()))]
pub struct NavBake {
    source: Source,
    options: Options,
    /// The meshes of the latest bake that was started, or `None` if one is due whatever they are.
    parts: Option<Vec<Part>>,
    job: Option<Job>,
    is_current: bool,
}

#[derive(Clone, Debug)]
enum Source {
    /// It has the settings, and no objects.
    Scene(Scenery),
    Level(Arc<Level>),
}

#[derive(Debug)]
struct Job {
    task: Task<Result<(NavAsset, Vec<String>), String>>,
    /// The bake stops when this is dropped. Dropping a task cannot stop one that is running.
    _wanted: Arc<()>,
}

/// A [`NavBake`] has failed. The level stays as it was, until a change starts another bake.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct BakeFailed {
    /// The level.
    pub entity: Entity,
    /// The cause, in words. It is logged too.
    pub problem: String,
}

impl NavBake {
    /// Bakes the meshes that have a [`NavScenery`](crate::NavScenery) for this entity, once there
    /// are some and all of them have loaded.
    pub fn scene(options: Options) -> Self {
        Self::scene_with(Scenery::new([]), options)
    }

    /// The same, added to scenery with a weld, seeds or objects of its own. Its points are
    /// `[x, z, y]` in the axes of the level's entity.
    pub fn scene_with(scenery: Scenery, options: Options) -> Self {
        Self::new(Source::Scene(scenery), options)
    }

    /// Bakes a level that the game has generated or read.
    pub fn level(level: Level, options: Options) -> Self {
        Self::new(Source::Level(Arc::new(level)), options)
    }

    fn new(source: Source, options: Options) -> Self {
        Self { source, options, parts: None, job: None, is_current: false }
    }

    /// Whether the latest bake has succeeded, and nothing has changed since it began. The
    /// [`NavLevel`] has it from the next run of [`NavbakeSystems`](crate::NavbakeSystems).
    pub fn is_current(&self) -> bool {
        self.is_current
    }

    /// Starts a bake if one is due and can be made.
    fn start(&mut self, parts: Vec<Part>, meshes: Option<&Assets<Mesh>>, plane: Plane) {
        if self.parts.as_ref() == Some(&parts) {
            return;
        }
        (self.parts, self.is_current) = (None, false);
        let is_empty =
            parts.is_empty() && matches!(&self.source, Source::Scene(it) if it.objects.is_empty());
        let loaded: Option<Vec<_>> = parts.iter().map(|part| meshes?.get(part.mesh)).collect();
        // A running bake is left to finish, or a scene that keeps changing would never get one.
        let Some(loaded) = loaded.filter(|_| self.job.is_none() && !is_empty) else { return };
        let (shapes, wanted) = (read(&parts, &loaded), Arc::new(()));
        let (source, options, is_wanted) =
            (self.source.clone(), self.options.clone(), Arc::downgrade(&wanted));
        let task = AsyncComputeTaskPool::get()
            .spawn(async move { bake(&*source.level(shapes?, plane)?, &options, &is_wanted) });
        (self.parts, self.job) = (Some(parts), Some(Job { task, _wanted: wanted }));
    }
}

/// A part, with its mesh's triangles.
type Shape = (Part, Arc<[[Vec3; 3]]>);

/// Copies each mesh once, however many parts show it.
fn read(parts: &[Part], meshes: &[&Mesh]) -> Result<Vec<Shape>, String> {
    let mut copies = HashMap::new();
    let shapes = parts.iter().zip(meshes).map(|(part, mesh)| {
        let copy = copies.entry(part.mesh).or_insert_with(|| mesh::triangles(mesh).map(Arc::from));
        let copy = copy.clone().map_err(|error| format!("entity {}: {error}", part.entity))?;
        Ok((part.clone(), copy))
    });
    shapes.collect()
}

impl Source {
    fn level(self, mut shapes: Vec<Shape>, plane: Plane) -> Result<Arc<Level>, String> {
        let mut scenery = match self {
            Self::Level(level) => return Ok(level),
            Self::Scene(scenery) => scenery,
        };
        // A door is one object. So is a model that glTF has split by its materials.
        shapes.sort_by_key(|(it, _)| it.kind.name.clone().filter(|_| it.kind.role == Role::Door));
        let is_one = |(a, _): &Shape, (b, _): &Shape| {
            a.kind == b.kind && (a.transform == b.transform || a.kind.role == Role::Door)
        };
        scenery.objects.extend(shapes.chunk_by(is_one).map(|shapes| object(shapes, plane)));
        let level = Level::builder().with_frame(Frame::Model).with_scenery(scenery).build();
        level.map(Arc::new).map_err(|error| error.to_string())
    }
}

fn object(shapes: &[Shape], plane: Plane) -> Object {
    let (kind, to_plan) = (&shapes[0].0.kind, plane.axes(Frame::Model).inverse());
    let triangles = shapes.iter().flat_map(|(part, it)| mesh::placed(it, to_plan * part.transform));
    Object::new(triangles)
        .with_name(kind.name.as_deref().unwrap_or_default())
        .with_role(kind.role)
        .with_see_through(kind.is_see_through)
}

fn bake(
    level: &Level,
    options: &Options,
    wanted: &Weak<()>,
) -> Result<(NavAsset, Vec<String>), String> {
    let go_on = |_| wanted.upgrade().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let baked = navbake::bake_with_progress(level, options, go_on).map_err(|it| it.to_string())?;
    Ok((baked.nav().into(), baked.warnings().iter().map(ToString::to_string).collect()))
}

pub(crate) fn plugin(app: &mut App) {
    // These run in every frame, whatever the plugin's schedule, so that they miss no message.
    app.add_message::<AssetEvent<Mesh>>().add_systems(Last, (finish, start).chain());
}

fn start(
    mut bakes: Query<(Entity, &mut NavBake, &NavLevel)>,
    scene: Scene,
    meshes: Option<Res<Assets<Mesh>>>,
    mut messages: MessageReader<AssetEvent<Mesh>>,
) {
    let modified: Vec<_> =
        messages.read().filter(|it| matches!(it, AssetEvent::Modified { .. })).collect();
    for (entity, mut bake, level) in &mut bakes {
        let bake = bake.bypass_change_detection();
        let is_modified = |part: &Part| modified.iter().any(|it| it.is_modified(part.mesh));
        bake.parts.take_if(|parts| parts.iter().any(is_modified));
        let parts = match bake.source {
            Source::Scene(_) => scene.parts(entity),
            Source::Level(_) => Vec::new(),
        };
        bake.start(parts, meshes.as_deref(), level.plane);
    }
}

fn finish(
    mut bakes: Query<(Entity, &mut NavBake, &mut NavLevel)>,
    mut assets: ResMut<Assets<NavAsset>>,
    mut commands: Commands,
) {
    for (entity, mut bake, mut level) in &mut bakes {
        let job = bake.bypass_change_detection().job.as_mut();
        let Some(result) = job.and_then(|job| check_ready(&mut job.task)) else { continue };
        (bake.job, bake.is_current) = (None, result.is_ok());
        match result {
            Ok((asset, warnings)) => {
                warnings.iter().for_each(|warning| log::warn!("level {entity}: {warning}"));
                level.bypass_change_detection().handle = assets.add(asset);
            }
            Err(problem) => {
                log::error!("level {entity} cannot be baked: {problem}");
                commands.trigger(BakeFailed { entity, problem });
            }
        }
    }
}
