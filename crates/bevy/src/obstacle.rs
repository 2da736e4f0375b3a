//! Obstacles that follow their entities.

use bevy_ecs::prelude::*;
use bevy_math::{DAffine3, Vec2};
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{Obstacle, OverlayError};

use crate::NavLevel;
use crate::level::Loaded;
use crate::placement::{Placement, Plane, locate};

/// A convex solid that agents walk round. It moves, turns and scales with its entity, and is on the
/// floor nearest to it.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct NavObstacle {
    level: Entity,
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    Circle(f32),
    Polygon(Vec<Vec2>),
}

impl NavObstacle {
    /// A circle round the entity, in the [`NavLevel`] of `level`.
    pub fn circle(level: Entity, radius: f32) -> Self {
        Self { level, shape: Shape::Circle(radius) }
    }

    /// A rectangle of this whole size, with the entity at its centre.
    pub fn rectangle(level: Entity, size: Vec2) -> Self {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        Self::polygon(level, corners.map(|corner| size * Vec2::from(corner)))
    }

    /// A convex polygon of up to 256 points, in the entity's own x and y, or x and z in 3D.
    pub fn polygon(level: Entity, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { level, shape: Shape::Polygon(points.into_iter().collect()) }
    }

    fn in_level(&self, transform: DAffine3, plane: Plane, placement: &Placement) -> Obstacle {
        let centre = placement.position(transform.translation);
        match &self.shape {
            Shape::Circle(radius) => {
                let to_plan = placement.to_plan * transform;
                let [x, y] = Vec2::AXES
                    .map(|axis| to_plan.transform_vector3(plane.point(axis)).truncate().length());
                Obstacle::circle(centre, radius * x.max(y) as f32)
            }
            Shape::Polygon(points) => {
                let place = |&point| {
                    placement.position(transform.transform_point3(plane.point(point))).point
                };
                Obstacle::polygon(points.iter().map(place)).with_height(centre.height)
            }
        }
    }
}

impl Loaded {
    /// A shape that is refused leaves no obstacle, and is an error only the first time.
    fn put_obstacle(&mut self, entity: Entity, shape: Obstacle) -> Result<(), OverlayError> {
        let before = self.obstacles.get(&entity).copied();
        let placed = match before.flatten().filter(|&id| self.overlay.obstacle(id).is_some()) {
            Some(id) => self
                .overlay
                .move_obstacle(&self.nav, id, shape)
                .map(|()| id)
                .or_else(|error| self.overlay.remove_obstacle(id).and(Err(error))),
            None => self.overlay.add_obstacle(&self.nav, shape),
        };
        self.obstacles.insert(entity, placed.as_ref().ok().copied());
        if before == Some(None) { Ok(()) } else { placed.map(drop) }
    }
}

pub(crate) fn sync(
    mut levels: Query<(Entity, &mut NavLevel)>,
    obstacles: Query<(Entity, &NavObstacle)>,
    transforms: TransformHelper,
) {
    for (own, mut level) in &mut levels {
        let Some(loaded) = &mut level.bypass_change_detection().loaded else { continue };
        let is_gone = |&entity: &Entity, _: &mut _| {
            !obstacles.get(entity).is_ok_and(|(_, it)| it.level == own)
        };
        let mut gone: Vec<_> =
            loaded.obstacles.extract_if(is_gone).filter_map(|(_, id)| id).collect();
        // The overlay's revision depends on the order of its changes.
        gone.sort_unstable();
        for id in gone {
            // The game may have removed it from the overlay already.
            loaded.overlay.remove_obstacle(id).ok();
        }
    }
    for (entity, obstacle) in &obstacles {
        let Ok((_, mut level)) = levels.get_mut(obstacle.level) else { continue };
        let NavLevel { plane, loaded: Some(loaded), .. } = level.bypass_change_detection() else {
            continue;
        };
        let Some(transform) = locate(&transforms, entity) else { continue };
        if let Err(error) =
            loaded.put_obstacle(entity, obstacle.in_level(transform, *plane, &loaded.placement))
        {
            log::warn!("obstacle {entity} is left out: {error}");
        }
    }
}
