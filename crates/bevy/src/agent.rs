//! Agents and where they are going.

use bevy_ecs::prelude::*;
use bevy_math::{DVec3, Vec3};
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_agent::Navigator;
use navbake_runtime::Position;

use crate::placement::locate;
use crate::tracker::{Tracked, Tracker};
use crate::{AgentState, Smoothing};

/// Walks its entity to its [`NavTarget`], by setting the translation of its `Transform`.
///
/// On a level with heights the entity is put on the ground, so make a model that is not centred on
/// its feet a child. On a flat level it keeps its own height, or its z in 2D.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct NavAgent {
    pub(crate) level: Entity,
    pub(crate) navigator: Navigator,
    pub(crate) size: Option<String>,
    pub(crate) snap: Option<f32>,
    pub(crate) steers: bool,
    pub(crate) waits_at_links: bool,
    pub(crate) velocity: Vec3,
    pub(crate) has_warned: bool,
    pub(crate) tracker: Tracker,
}

/// Where a [`NavAgent`] or a [`NavCrowdAgent`](crate::NavCrowdAgent) is going. Remove it to stop the agent.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NavTarget {
    /// A point of the world.
    Point(Vec3),
    /// Wherever an entity is. The agent stops if that is despawned.
    Entity(Entity),
}

impl NavTarget {
    pub(crate) fn locate(self, transforms: &TransformHelper) -> Option<DVec3> {
        match self {
            Self::Point(point) => Some(point.as_dvec3()),
            Self::Entity(other) => Some(locate(transforms, other)?.translation),
        }
    }
}

impl Tracked for NavAgent {
    fn tracker(&mut self) -> &mut Tracker {
        &mut self.tracker
    }
}

impl NavAgent {
    /// An agent in the [`NavLevel`](crate::NavLevel) of `level`, with its speed in the level's own
    /// units a second.
    pub fn new(level: Entity, speed: f32) -> Self {
        Self {
            level,
            navigator: Navigator::new(speed),
            size: None,
            snap: None,
            steers: false,
            waits_at_links: false,
            velocity: Vec3::ZERO,
            has_warned: false,
            tracker: Tracker::default(),
        }
    }

    /// Uses the size that was baked as `--agent NAME=RADIUS`, in place of the file's first.
    #[must_use]
    pub fn with_agent(self, name: impl Into<String>) -> Self {
        Self { size: Some(name.into()), ..self }
    }

    /// Lets it or its target be this far off the mesh, in place of its radius.
    #[must_use]
    pub fn with_snap(self, distance: f32) -> Self {
        Self { snap: Some(distance), ..self }
    }

    /// Smooths its paths in another way than [`Smoothing::Tick`].
    #[must_use]
    pub fn with_smoothing(self, smoothing: Smoothing) -> Self {
        Self { navigator: self.navigator.with_smoothing(smoothing), ..self }
    }

    /// Leaves the walking to physics or an animation, which takes [`NavAgent::velocity`]. It counts
    /// as on its path, or at its target, within `tolerance` of the level's units.
    #[must_use]
    pub fn with_steering(self, tolerance: f32) -> Self {
        Self { navigator: self.navigator.with_tolerance(tolerance), steers: true, ..self }
    }

    /// Makes it wait at each link, rather than appear at the other end. The game moves it across
    /// when it gets [`LinkReached`](crate::LinkReached), and then calls [`NavAgent::finish_link`].
    #[must_use]
    pub fn with_manual_links(self) -> Self {
        Self { waits_at_links: true, ..self }
    }

    /// The entity of its level.
    pub fn level(&self) -> Entity {
        self.level
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.navigator.state()
    }

    /// Its speed.
    pub fn speed(&self) -> f32 {
        self.navigator.speed()
    }

    /// Changes its speed.
    pub fn set_speed(&mut self, speed: f32) {
        self.navigator.set_speed(speed);
    }

    /// Its velocity in the world in the last tick, along the ground's plane.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// The points of its path that are still ahead, for
    /// [`NavLevel::to_world`](crate::NavLevel::to_world).
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Position> + Clone + '_ {
        self.navigator.waypoints()
    }

    /// Tells it that the game has moved it across its link.
    pub fn finish_link(&mut self) {
        self.navigator.finish_link();
    }
}
