//! Between an entity's `Transform` and its position in a level.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::{DAffine3, DVec3, Vec3};
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::Position;

use crate::placement::{Placement, locate};

/// Where an entity and its level are as a tick begins.
pub(crate) struct Stand {
    pub placement: Placement,
    parent: DAffine3,
    translation: Vec3,
}

impl Stand {
    pub fn new(
        placement: Placement,
        transforms: &TransformHelper,
        parent: Option<&ChildOf>,
        own: &Transform,
    ) -> Self {
        let parent = parent.and_then(|it| locate(transforms, it.parent())).unwrap_or_default();
        Self { placement, parent, translation: own.translation }
    }

    /// Where in the world the entity would be at a position.
    pub fn moved(&self, position: Position) -> DVec3 {
        self.placement.moved(self.in_world(), position)
    }

    fn in_world(&self) -> DVec3 {
        self.parent.transform_point3(self.translation.as_dvec3())
    }

    fn parent_to_plan(&self) -> DAffine3 {
        self.placement.to_plan * self.parent
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    /// The translation that this tick gives the entity.
    next: Option<Vec3>,
    last: Option<Move>,
}

/// Where an agent was put. While that holds, its position need not be rounded a second time.
#[derive(Clone, Copy, Debug)]
struct Move {
    translation: Vec3,
    parent_to_plan: DAffine3,
    position: Position,
}

impl Tracker {
    pub fn position(&self, stand: &Stand) -> Position {
        let now = (stand.translation, stand.parent_to_plan());
        let last = self.last.filter(|last| (last.translation, last.parent_to_plan) == now);
        last.map_or_else(|| stand.placement.position(stand.in_world()), |last| last.position)
    }

    pub fn move_to(&mut self, stand: &Stand, position: Position) {
        let translation = stand.parent.inverse().transform_point3(stand.moved(position)).as_vec3();
        // A parent of no size has no inverse.
        if translation.is_finite() {
            self.next = Some(translation);
            self.last =
                Some(Move { translation, parent_to_plan: stand.parent_to_plan(), position });
        }
    }
}

/// A component that moves its entity.
pub(crate) trait Tracked: Component<Mutability = Mutable> {
    fn tracker(&mut self) -> &mut Tracker;
}

/// This is a system of its own because a tick reads the transforms of targets and parents, which
/// may be agents too.
pub(crate) fn place<T: Tracked>(mut agents: Query<(&mut T, &mut Transform)>) {
    for (mut agent, transform) in &mut agents {
        if let Some(next) = agent.tracker().next.take() {
            transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(next);
        }
    }
}
