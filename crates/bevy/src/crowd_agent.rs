//! Agents that keep clear of each other.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use navbake_crowd::{Settings, State};

use crate::tracker::{Tracked, Tracker};

/// Walks its entity to its [`NavTarget`](crate::NavTarget), round the others of its level's crowd.
/// Use it in place of a [`NavAgent`](crate::NavAgent), which minds nobody.
///
/// It sets the translation of its `Transform`, and goes on from wherever the game puts that.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct NavCrowdAgent {
    pub(crate) level: Entity,
    pub(crate) settings: Settings,
    pub(crate) is_body: bool,
    pub(crate) steers: bool,
    pub(crate) waits_at_links: bool,
    pub(crate) has_crossed: bool,
    pub(crate) has_warned: bool,
    pub(crate) state: State,
    pub(crate) velocity: Vec3,
    pub(crate) facing: Vec3,
    pub(crate) tracker: Tracker,
}

impl Tracked for NavCrowdAgent {
    fn tracker(&mut self) -> &mut Tracker {
        &mut self.tracker
    }
}

impl NavCrowdAgent {
    /// An agent in the [`NavLevel`](crate::NavLevel) of `level`, with its radius and its speed in
    /// the level's own units. The level must be baked for a radius that is at least as large.
    pub fn new(level: Entity, radius: f32, speed: f32) -> Self {
        Self::from_settings(level, Settings::new(radius, speed))
    }

    /// An agent with its own acceleration, priority or groups.
    pub fn from_settings(level: Entity, settings: Settings) -> Self {
        Self {
            level,
            settings,
            is_body: false,
            steers: false,
            waits_at_links: false,
            has_crossed: false,
            has_warned: false,
            state: State::Idle,
            velocity: Vec3::ZERO,
            facing: Vec3::X,
            tracker: Tracker::default(),
        }
    }

    /// Something that only the game moves, such as the player. Agents get out of its way.
    pub fn body(level: Entity, radius: f32) -> Self {
        Self { is_body: true, ..Self::new(level, radius, 0.0) }
    }

    /// Leaves the walking to physics or an animation, which takes [`NavCrowdAgent::velocity`].
    #[must_use]
    pub fn with_steering(self) -> Self {
        Self { steers: true, ..self }
    }

    /// Makes it wait at each link, rather than appear at the other end. The game moves it across
    /// when it gets [`LinkReached`](crate::LinkReached), and then calls
    /// [`NavCrowdAgent::finish_link`].
    #[must_use]
    pub fn with_manual_links(self) -> Self {
        Self { waits_at_links: true, ..self }
    }

    /// The entity of its level.
    pub fn level(&self) -> Entity {
        self.level
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.state
    }

    /// Its radius, its speed and the rest.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The same, to change.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Its velocity in the world in the last tick, along the ground's plane.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// The direction in the world that it faces, of length 1. Its `Transform` is not turned.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    /// Tells it that the game has moved it across its link.
    pub fn finish_link(&mut self) {
        self.has_crossed = matches!(self.state, State::OnLink(_));
    }
}
