//! Building and digging, with entities.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::{DAffine3, Vec2, Vec3};
use bevy_mesh::Mesh;
use bevy_transform::components::Transform;
use navbake::level::{Object, Polygon};
use navbake_world::Edit;

use crate::placement::Plane;
use crate::{MeshError, mesh};

/// Builds or digs in a level that was baked to be editable, for as long as its entity has it. Its
/// shape moves, turns and scales with the entity. Where two overlap, the one that was inserted or
/// moved later wins.
///
/// Each change bakes a few tiles again, within the frame. For something that moves all the time,
/// use a [`NavObstacle`](crate::NavObstacle).
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct NavEdit {
    pub(crate) level: Entity,
    shape: Shape,
    floor: Option<u32>,
    /// When it was last inserted or moved.
    pub(crate) order: u64,
}

#[derive(Clone, Debug)]
enum Shape {
    Solid(Vec<Vec2>),
    Ground(Vec<Vec2>),
    Area(String, f64, Vec<Vec2>),
    Mesh(Arc<[[Vec3; 3]]>),
    InPlan(Edit),
}

impl NavEdit {
    /// A solid polygon of any shape, in the entity's own x and y, or x and z in 3D.
    pub fn solid(level: Entity, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(level, Shape::Solid(points.into_iter().collect()))
    }

    /// New ground, which digs through solids and may lie beyond the level's boundary.
    pub fn ground(level: Entity, points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(level, Shape::Ground(points.into_iter().collect()))
    }

    /// An area with a name of its own, whose cost multiplies distance.
    pub fn area(
        level: Entity,
        name: impl Into<String>,
        cost: f64,
        points: impl IntoIterator<Item = Vec2>,
    ) -> Self {
        Self::new(level, Shape::Area(name.into(), cost, points.into_iter().collect()))
    }

    /// A copy of a mesh, for a level of 3D scenery, which takes no flat shapes.
    pub fn mesh(level: Entity, mesh: &Mesh) -> Result<Self, MeshError> {
        Ok(Self::new(level, Shape::Mesh(mesh::triangles(mesh)?.into())))
    }

    /// Any edit that adds something, such as a door, a link or a cell of a grid. It is in the
    /// coordinates of the level's plan, whatever the entity's `Transform`.
    pub fn in_plan(level: Entity, edit: Edit) -> Self {
        Self::new(level, Shape::InPlan(edit))
    }

    fn new(level: Entity, shape: Shape) -> Self {
        Self { level, shape, floor: None, order: 0 }
    }

    /// Puts a flat shape on a floor other than the first, which is 0.
    #[must_use]
    pub fn on_floor(self, floor: u32) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// The part of its transform that its shape depends on.
    pub(crate) fn footing(&self, to_plan: DAffine3) -> DAffine3 {
        match self.shape {
            Shape::InPlan(_) => DAffine3::IDENTITY,
            _ => to_plan,
        }
    }

    pub(crate) fn to_edit(&self, entity: Entity, plane: Plane, to_plan: DAffine3) -> Edit {
        let place = |&point: &Vec2| to_plan.transform_point3(plane.point(point)).truncate().into();
        let polygon = |points: &[Vec2]| Polygon::from(points.iter().map(place).collect::<Vec<_>>());
        let id = format!("entity {entity}");
        let edit = match &self.shape {
            Shape::Solid(points) => Edit::solid(id, polygon(points)),
            Shape::Ground(points) => Edit::ground(id, polygon(points)),
            Shape::Area(name, cost, points) => Edit::area(name, *cost, polygon(points)),
            Shape::Mesh(triangles) => {
                Edit::object(id, Object::new(mesh::placed(triangles, to_plan)))
            }
            Shape::InPlan(edit) => edit.clone(),
        };
        self.floor.into_iter().fold(edit, Edit::on_floor)
    }
}

/// Counts insertions and moves, since a query gives entities in no useful order.
#[derive(Resource, Default)]
pub(crate) struct EditClock(u64);

impl EditClock {
    pub fn tick(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<EditClock>().add_observer(stamp);
}

fn stamp(
    insert: On<Insert, NavEdit>,
    mut edits: Query<&mut NavEdit>,
    mut clock: ResMut<EditClock>,
) {
    if let Ok(mut edit) = edits.get_mut(insert.entity) {
        edit.order = clock.tick();
    }
}
