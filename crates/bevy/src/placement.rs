//! Where a level's plan lies among Bevy's axes.

use bevy_ecs::entity::Entity;
use bevy_math::{DAffine3, DMat3, DVec3, Vec2, Vec3};
use bevy_transform::helper::TransformHelper;
use navbake_runtime::{Frame, Nav, Position};

/// Which of Bevy's axes the ground runs along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plane {
    Xy,
    Xz,
}

impl Plane {
    /// From the plan to the axes of a level's entity. Seen from above, the level looks as it does
    /// in its editor: it is never mirrored.
    pub fn axes(self, frame: Frame) -> DAffine3 {
        let (up_the_page, height) = match self {
            Self::Xy => (DVec3::Y, DVec3::Z),
            Self::Xz => (DVec3::NEG_Z, DVec3::Y),
        };
        let y = if frame.is_y_down() { -up_the_page } else { up_the_page };
        DAffine3::from_mat3(DMat3::from_cols(DVec3::X, y, height))
    }

    pub fn point(self, Vec2 { x, y }: Vec2) -> DVec3 {
        match self {
            Self::Xy => Vec3::new(x, y, 0.0).as_dvec3(),
            Self::Xz => Vec3::new(x, 0.0, y).as_dvec3(),
        }
    }
}

/// Maps between a level's positions and the world. It works in `f64`, so that a level's transform
/// can cancel a far origin without loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub to_world: DAffine3,
    pub to_plan: DAffine3,
    has_heights: bool,
}

impl Placement {
    pub fn new(nav: &Nav, plane: Plane, transform: DAffine3) -> Self {
        let [east, north] = nav.origin();
        let to_world = transform
            * plane.axes(nav.frame())
            * DAffine3::from_translation(DVec3::new(east, north, 0.0));
        Self { to_world, to_plan: to_world.inverse(), has_heights: nav.has_heights() }
    }

    pub fn position(&self, world: DVec3) -> Position {
        let Vec3 { x, y, z } = self.to_plan.transform_point3(world).as_vec3();
        Position::new([x, y]).with_height(self.has_heights.then_some(z))
    }

    pub fn world(&self, position: Position) -> DVec3 {
        let plan = Vec2::from(position.point).extend(position.height.unwrap_or(0.0));
        self.to_world.transform_point3(plan.as_dvec3())
    }

    /// Where something at `now` goes. With no ground height to take, it keeps its own, which in 2D
    /// is its drawing order.
    pub fn moved(&self, now: DVec3, position: Position) -> DVec3 {
        let own = self.to_plan.transform_point3(now).z as f32;
        self.world(position.with_height(position.height.unwrap_or(own)))
    }

    pub fn direction(&self, plan: [f32; 2]) -> Vec3 {
        self.to_world.transform_vector3(Vec2::from(plan).extend(0.0).as_dvec3()).as_vec3()
    }
}

/// An entity's place in the world now. Its `GlobalTransform` is a frame late, and is not set at all
/// in the frame of its spawning.
pub(crate) fn locate(transforms: &TransformHelper, entity: Entity) -> Option<DAffine3> {
    Some(transforms.compute_global_transform(entity).ok()?.affine().as_daffine3())
}
