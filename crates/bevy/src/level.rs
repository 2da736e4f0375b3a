//! A baked level in the world.

use std::collections::BTreeSet;

use bevy_asset::{Assets, Handle};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{DoorId, Nav, ObstacleId, Overlay, OverlayError, Position, SavedOverlay};

use crate::NavAsset;
use crate::placement::{Placement, Plane, locate};
use crate::roster::Roster;

/// A baked level. Its entity's `Transform` moves, turns and scales it.
///
/// Until its file has loaded, its agents wait and its methods give `None`.
#[derive(Component, Debug)]
#[require(Transform)]
pub struct NavLevel {
    pub(crate) handle: Handle<NavAsset>,
    pub(crate) plane: Plane,
    pub(crate) loaded: Option<Loaded>,
}

#[derive(Debug)]
pub(crate) struct Loaded {
    /// The file as it was loaded, which tells a reload.
    asset: Nav<'static>,
    /// The same with its edits.
    pub nav: Nav<'static>,
    pub overlay: Overlay,
    /// The changes to the overlay of the file that this one has just replaced.
    carried: Option<Result<SavedOverlay, OverlayError>>,
    pub placement: Placement,
    /// The doors that components hold shut, or `None` until they have been looked up in this file.
    pub closed_doors: Option<BTreeSet<DoorId>>,
    /// `None` is a shape that was refused, and has been reported.
    pub obstacles: EntityHashMap<Option<ObstacleId>>,
    pub roster: Roster,
    #[cfg(feature = "bake")]
    pub editor: crate::editor::Editor,
}

impl NavLevel {
    /// A level in the x-y plane. Where its editor's y points down, the editor's `(x, y)` is Bevy's
    /// `(x, -y)`. A floor's height is z.
    pub fn new_2d(handle: Handle<NavAsset>) -> Self {
        Self { handle, plane: Plane::Xy, loaded: None }
    }

    /// A level in the x-z plane, with heights along y. The top of a 2D level's page is towards -z,
    /// and a y-up model keeps its own coordinates.
    pub fn new_3d(handle: Handle<NavAsset>) -> Self {
        Self { handle, plane: Plane::Xz, loaded: None }
    }

    /// Its file.
    pub fn handle(&self) -> &Handle<NavAsset> {
        &self.handle
    }

    /// Its data with any edits, for queries of your own.
    pub fn nav(&self) -> Option<&Nav<'static>> {
        Some(&self.loaded.as_ref()?.nav)
    }

    /// What has changed in it, for queries of your own.
    pub fn overlay(&self) -> Option<&Overlay> {
        Some(&self.loaded.as_ref()?.overlay)
    }

    /// For switching links and changing the costs of areas. Such changes outlast a reload of the
    /// file, if it still has everything that they name.
    pub fn overlay_mut(&mut self) -> Option<&mut Overlay> {
        Some(&mut self.loaded.as_mut()?.overlay)
    }

    /// A point of the world as queries take it.
    pub fn to_position(&self, point: Vec3) -> Option<Position> {
        Some(self.loaded.as_ref()?.placement.position(point.as_dvec3()))
    }

    /// A position that a query gave, in the world.
    pub fn to_world(&self, position: impl Into<Position>) -> Option<Vec3> {
        Some(self.loaded.as_ref()?.placement.world(position.into()).as_vec3())
    }

    /// Where the marker with this name is in the world.
    pub fn marker(&self, name: &str) -> Option<Vec3> {
        self.to_world(self.nav()?.marker(name)?)
    }
}

impl Loaded {
    fn new(asset: &NavAsset, placement: Placement) -> Self {
        Self {
            asset: Nav::clone(asset),
            nav: Nav::clone(asset),
            overlay: Overlay::new(asset),
            carried: None,
            placement,
            closed_doors: None,
            obstacles: EntityHashMap::default(),
            roster: Roster::default(),
            #[cfg(feature = "bake")]
            editor: crate::editor::Editor::new(asset.world.clone()),
        }
    }

    /// Opens the doors that components hold shut. They close them again in the same frame.
    pub fn release_doors(&mut self) {
        for door in self.closed_doors.take().into_iter().flatten() {
            self.overlay.set_door_open(door, true).ok();
        }
    }

    /// The changes that no component made. Components make theirs again.
    fn own_changes(&mut self) -> Result<SavedOverlay, OverlayError> {
        self.release_doors();
        for &obstacle in self.obstacles.values().flatten() {
            // The game may have removed it from the overlay already.
            self.overlay.remove_obstacle(obstacle).ok();
        }
        self.overlay.save(&self.nav)
    }
}

pub(crate) fn sync(
    mut levels: Query<(Entity, &mut NavLevel)>,
    assets: Res<Assets<NavAsset>>,
    transforms: TransformHelper,
) {
    for (entity, mut level) in &mut levels {
        let Some((asset, transform)) = assets.get(&level.handle).zip(locate(&transforms, entity))
        else {
            continue;
        };
        let placement = Placement::new(asset, level.plane, transform);
        // A game can watch `Changed<NavLevel>` for loads, so nothing else may count as a change.
        let loaded = level.bypass_change_detection().loaded.as_mut();
        if let Some(loaded) = loaded.filter(|loaded| loaded.asset.is_clone_of(asset)) {
            loaded.placement = placement;
            continue;
        }
        let mut loaded = Loaded::new(asset, placement);
        if let Some(mut old) = level.loaded.take() {
            loaded.carried = Some(old.own_changes());
            loaded.roster = old.roster.for_new_bake();
        }
        level.loaded = Some(loaded);
    }
}

/// Runs after the edits have been made again, since the changes may name their areas and links.
pub(crate) fn restore_overlays(mut levels: Query<(Entity, &mut NavLevel)>) {
    for (entity, mut level) in &mut levels {
        let Some(loaded) = &mut level.bypass_change_detection().loaded else { continue };
        let Some(saved) = loaded.carried.take() else { continue };
        match saved.and_then(|saved| Overlay::restore(&loaded.nav, &saved)) {
            Ok(overlay) => loaded.overlay = overlay,
            Err(error) => log::warn!("level {entity} has lost its overlay's changes: {error}"),
        }
    }
}
