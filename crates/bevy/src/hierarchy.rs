//! Where an entity is in the axes of its level.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::DAffine3;
use bevy_transform::components::Transform;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    nodes: Query<'w, 's, (Option<&'static Transform>, Option<&'static ChildOf>)>,
}

impl Hierarchy<'_, '_> {
    /// An entity's transform within its parent.
    pub fn local(&self, entity: Entity) -> DAffine3 {
        let transform = self.nodes.get(entity).ok().and_then(|node| node.0);
        transform.map_or(DAffine3::IDENTITY, |it| it.compute_affine().as_daffine3())
    }

    /// Only the transforms below the two's common ancestor count. So when they move together the
    /// result is the same to the last bit, and nothing is baked again.
    pub fn within(&self, level: Entity, entity: Entity) -> DAffine3 {
        let common = self.line(entity).find(|&it| self.line(level).any(|other| other == it));
        let below_common = |start| {
            let line = self.line(start).take_while(|&it| Some(it) != common);
            line.fold(DAffine3::IDENTITY, |below, it| self.local(it) * below)
        };
        below_common(level).inverse() * below_common(entity)
    }

    /// An entity and its ancestors.
    fn line(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&it| Some(self.nodes.get(it).ok()?.1?.parent()))
    }
}
