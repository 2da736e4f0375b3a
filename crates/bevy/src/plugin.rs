//! Adding the systems to an app.

use bevy_app::{App, Plugin, Update};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::asset::NavLoader;
use crate::{
    NavAgent, NavAsset, NavCrowdAgent, crowd_movement, door, level, movement, obstacle, tracker,
};

/// Loads or bakes levels, and moves agents. Add it after Bevy's own plugins.
#[derive(Clone, Debug)]
pub struct NavbakePlugin {
    schedule: InternedScheduleLabel,
}

/// The systems of [`NavbakePlugin`]. Set targets before them, and read velocities after them.
#[derive(SystemSet, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NavbakeSystems;

impl Default for NavbakePlugin {
    fn default() -> Self {
        Self { schedule: Update.intern() }
    }
}

impl NavbakePlugin {
    /// Runs in another schedule than `Update`, such as `FixedUpdate`.
    #[must_use]
    pub fn with_schedule(mut self, schedule: impl ScheduleLabel) -> Self {
        self.schedule = schedule.intern();
        self
    }
}

impl Plugin for NavbakePlugin {
    fn build(&self, app: &mut App) {
        // Observers run after the move, so that they see it and can overrule it.
        let movement = (
            movement::tick,
            crowd_movement::tick,
            tracker::place::<NavAgent>,
            tracker::place::<NavCrowdAgent>,
        )
            .chain_ignore_deferred();
        let systems = (
            level::sync,
            #[cfg(feature = "bake")]
            crate::editor::sync,
            level::restore_overlays,
            door::sync,
            obstacle::sync,
            movement,
            ApplyDeferred,
        );
        app.init_asset::<NavAsset>()
            .register_asset_loader(NavLoader)
            .add_systems(self.schedule, systems.chain().in_set(NavbakeSystems));
        #[cfg(feature = "bake")]
        app.add_plugins((crate::bake::plugin, crate::edit::plugin));
    }
}
