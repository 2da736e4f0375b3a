//! Doors that entities open and close.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use crate::NavLevel;

/// Opens and closes a door that was baked into a level. The door is closed while any such component
/// says so, and so opens when the last is removed.
#[derive(Component, Clone, Debug)]
pub struct NavDoor {
    level: Entity,
    name: String,
    is_open: bool,
}

impl NavDoor {
    /// The door with this name in the entity's [`NavLevel`], open.
    pub fn open(level: Entity, name: impl Into<String>) -> Self {
        Self { level, name: name.into(), is_open: true }
    }

    /// The same, closed.
    pub fn closed(level: Entity, name: impl Into<String>) -> Self {
        Self { is_open: false, ..Self::open(level, name) }
    }

    /// Its name in the level.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Opens or closes it.
    pub fn set_open(&mut self, open: bool) {
        self.is_open = open;
    }
}

pub(crate) fn sync(
    mut levels: Query<(Entity, &mut NavLevel)>,
    doors: Query<Ref<NavDoor>>,
    mut last_count: Local<usize>,
) {
    // Counting notices a removal even in a schedule that runs too seldom to get its message.
    let count = doors.iter().len();
    let any_changed = std::mem::replace(&mut *last_count, count) != count
        || doors.iter().any(|door| door.is_changed());
    for (entity, mut level) in &mut levels {
        let Some(loaded) = &mut level.bypass_change_detection().loaded else { continue };
        let is_new = loaded.closed_doors.is_none();
        if !(any_changed || is_new) {
            continue;
        }
        let mut closed = BTreeSet::new();
        for door in doors.iter().filter(|door| door.level == entity) {
            let id = loaded.nav.door(&door.name);
            if id.is_none() && (is_new || door.is_changed()) {
                log::warn!("level {entity} has no door named {:?}", door.name);
            }
            closed.extend(id.filter(|_| !door.is_open));
        }
        for &door in closed.symmetric_difference(&loaded.closed_doors.take().unwrap_or_default()) {
            if let Err(error) = loaded.overlay.set_door_open(door, !closed.contains(&door)) {
                log::warn!("level {entity}: {error}");
            }
        }
        loaded.closed_doors = Some(closed);
    }
}
