//! Keeping a level's world up to date with the entities that edit it.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::DAffine3;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task};
use navbake_world::{Edit, Error, NewIndex, World};

use crate::edit::EditClock;
use crate::hierarchy::Hierarchy;
use crate::level::Loaded;
use crate::{NavEdit, NavLevel};

#[derive(Debug)]
pub(crate) struct Editor {
    world: Result<World, Error>,
    placed: EntityHashMap<Placed>,
    reindex: Option<Task<Result<NewIndex, Error>>>,
}

#[derive(Debug)]
struct Placed {
    to_plan: DAffine3,
    /// The id of its edit, or `None` if that was refused.
    id: Option<String>,
}

impl NavLevel {
    /// Builds a new index in a background task. An edit drops the index, which leaves paths as
    /// exact but slower, so call this when the level is quiet. Another edit makes the work void.
    pub fn reindex(&mut self) {
        if let Some(Editor { world: Ok(world), reindex, .. }) =
            self.loaded.as_mut().map(|it| &mut it.editor)
        {
            let work = world.begin_reindex();
            *reindex = Some(AsyncComputeTaskPool::get().spawn(async { work.run() }));
        }
    }
}

impl Editor {
    pub fn new(world: Result<World, Error>) -> Self {
        Self { world, placed: EntityHashMap::default(), reindex: None }
    }

    /// Forgets the entities that `is_gone` picks, and gives the edits that take theirs back.
    fn take_back(&mut self, is_gone: impl Fn(Entity) -> bool) -> Vec<(Entity, Edit)> {
        let gone = self.placed.extract_if(|&entity, _| is_gone(entity));
        let mut removals: Vec<_> =
            gone.filter_map(|(entity, it)| Some((entity, Edit::remove(it.id?)))).collect();
        removals.sort_unstable_by_key(|removal| removal.0);
        removals
    }

    /// Makes the edits all at once, or else one by one, so that a bad one holds up no other.
    fn apply(&mut self, edits: Vec<(Entity, Edit)>) {
        let all = edits.iter().map(|(_, edit)| edit.clone());
        if self.world.as_mut().is_ok_and(|world| world.edit_all(all).is_ok()) {
            return;
        }
        for (entity, edit) in edits {
            let world = self.world.as_mut().map_err(|error| error.clone());
            let Err(error) = world.and_then(|world| world.edit(edit)) else { continue };
            self.placed.entry(entity).and_modify(|placed| placed.id = None);
            match error {
                Error::NotEditable => log::warn!(
                    "edit {entity} is left out: bake its level with `--editable` or `Options::with_editable`"
                ),
                error => log::warn!("edit {entity} is left out: {error}"),
            }
        }
    }

    fn swap_index(&mut self, level: Entity) {
        let Some(result) = self.reindex.as_mut().and_then(check_ready) else { return };
        self.reindex = None;
        match (result, &mut self.world) {
            (Ok(index), Ok(world)) => _ = world.swap_index(index),
            (Err(error), _) => log::warn!("level {level} gets no new index: {error}"),
            _ => {}
        }
    }
}

impl Loaded {
    fn follow_world(&mut self) {
        let Ok(world) = &self.editor.world else { return };
        self.nav = world.nav().clone();
        if !self.overlay.belongs_to(&self.nav) {
            // The doors may have new ids.
            self.release_doors();
            self.overlay.follow(&self.nav);
        }
    }
}

pub(crate) fn sync(
    mut levels: Query<(Entity, &mut NavLevel)>,
    mut edits: Query<(Entity, &mut NavEdit)>,
    hierarchy: Hierarchy,
    mut clock: ResMut<EditClock>,
) {
    for (own, mut level) in &mut levels {
        let NavLevel { plane, loaded: Some(loaded), .. } = level.bypass_change_detection() else {
            continue;
        };
        let (editor, axes) = (&mut loaded.editor, plane.axes(loaded.nav.frame()).inverse());
        let mut due = EntityHashMap::default();
        for (entity, mut edit) in edits.iter_mut().filter(|(_, edit)| edit.level == own) {
            let to_plan = edit.footing(axes * hierarchy.within(own, entity));
            let before = editor.placed.get(&entity).map(|placed| placed.to_plan);
            let has_moved = before.is_some_and(|before| !is_same(before, to_plan));
            // A component that was assigned over another has had no insertion.
            if has_moved || edit.order == 0 {
                edit.bypass_change_detection().order = clock.tick();
            }
            if has_moved || before.is_none() || edit.is_changed() {
                due.insert(entity, (edit.order, to_plan, edit.to_edit(entity, *plane, to_plan)));
            }
        }
        let mut changes = editor.take_back(|entity| {
            due.contains_key(&entity) || !edits.get(entity).is_ok_and(|(_, it)| it.level == own)
        });
        let mut due: Vec<_> = due.into_iter().collect();
        due.sort_unstable_by_key(|(_, (order, ..))| *order);
        for (entity, (_, to_plan, edit)) in due {
            editor.placed.insert(entity, Placed { to_plan, id: Some(edit.id().into()) });
            changes.push((entity, edit));
        }
        editor.apply(changes);
        editor.swap_index(own);
        loaded.follow_world();
    }
}

/// Compares bits, so that a transform that is not a number is not refused again in every frame.
fn is_same(a: DAffine3, b: DAffine3) -> bool {
    a.to_cols_array().map(f64::to_bits) == b.to_cols_array().map(f64::to_bits)
}
