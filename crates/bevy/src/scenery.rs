//! The meshes that a level is baked from.

use std::sync::Arc;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::DAffine3;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::components::Transform;
use navbake::level::Role;

use crate::hierarchy::Hierarchy;
use crate::{NavAgent, NavCrowdAgent, NavEdit, NavObstacle};

/// Gives the `Mesh3d` of its entity, and those of all its descendants, to a
/// [`NavBake::scene`](crate::NavBake::scene).
///
/// A descendant with a `NavScenery` of its own goes by that. Agents, obstacles and edits among the
/// descendants are left out.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct NavScenery {
    level: Option<Entity>,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) role: Role,
    pub(crate) is_see_through: bool,
}

impl NavScenery {
    /// Meshes that are ground where they are flat enough, and in the way elsewhere.
    pub fn new(level: Entity) -> Self {
        Self { level: Some(level), ..Self::ignored() }
    }

    /// Meshes that are left out although an ancestor is scenery, as grass should be.
    pub fn ignored() -> Self {
        Self { level: None, name: None, role: Role::Ordinary, is_see_through: false }
    }

    /// Meshes that are never ground, and are in the way however low they are.
    pub fn solid(level: Entity) -> Self {
        Self { role: Role::Solid, ..Self::new(level) }
    }

    /// Meshes that are never ground, but are stepped over where they are low enough.
    pub fn unwalkable(level: Entity) -> Self {
        Self { role: Role::Unwalkable, ..Self::new(level) }
    }

    /// Meshes that are in the way only while a [`NavDoor`](crate::NavDoor) of this name is closed.
    pub fn door(level: Entity, name: &str) -> Self {
        Self { name: Some(name.into()), role: Role::Door, ..Self::new(level) }
    }

    /// Meshes that multiply the cost of the ground inside them. A sheet is ground with that cost.
    pub fn area(level: Entity, name: &str, cost: f64) -> Self {
        Self { name: Some(name.into()), role: Role::Area { cost }, ..Self::new(level) }
    }

    /// Lets sight through, as glass does.
    #[must_use]
    pub fn with_see_through(self) -> Self {
        Self { is_see_through: true, ..self }
    }
}

/// One mesh of a level's scenery.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub entity: Entity,
    pub mesh: AssetId<Mesh>,
    /// Within the level's entity.
    pub transform: DAffine3,
    pub kind: NavScenery,
}

type NotInherited = (
    Without<NavScenery>,
    Without<NavAgent>,
    Without<NavCrowdAgent>,
    Without<NavObstacle>,
    Without<NavEdit>,
);

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    roots: Query<'w, 's, (Entity, &'static NavScenery)>,
    nodes: Query<'w, 's, (Option<&'static Mesh3d>, Option<&'static Children>)>,
    heirs: Query<'w, 's, (), NotInherited>,
    hierarchy: Hierarchy<'w, 's>,
}

impl Scene<'_, '_> {
    /// A level's meshes, in an order that stays while the scene does.
    pub fn parts(&self, level: Entity) -> Vec<Part> {
        let mut roots: Vec<_> = self.roots.iter().filter(|it| it.1.level == Some(level)).collect();
        // A query's own order changes when an entity gains any component.
        roots.sort_unstable_by_key(|root| root.0.index_u32());
        let (mut parts, mut stack) = (Vec::new(), Vec::new());
        for (root, kind) in roots {
            stack.push((root, self.hierarchy.within(level, root)));
            while let Some((entity, transform)) = stack.pop() {
                let Ok((mesh, children)) = self.nodes.get(entity) else { continue };
                parts.extend(mesh.map(|it| Part {
                    entity,
                    mesh: it.id(),
                    transform,
                    kind: kind.clone(),
                }));
                let heirs = children.into_iter().flatten().filter(|it| self.heirs.contains(**it));
                stack.extend(heirs.rev().map(|&it| (it, transform * self.hierarchy.local(it))));
            }
        }
        parts
    }
}
