//! An engine's triangles, as an object of scenery.

use std::ffi::c_char;

use navbake::level::{Frame, Object, Role};

use super::shape::optional_name;
use crate::arguments::array;
use crate::status::{Failure, NavbakeStatus};

/// Ground where it is flat enough, and in the way where it is too high to step on.
pub const NAVBAKE_ROLE_ORDINARY: u32 = 0;
/// Never ground, but stepped over where it is low enough.
pub const NAVBAKE_ROLE_UNWALKABLE: u32 = 1;
/// Never ground, and in the way however low it is.
pub const NAVBAKE_ROLE_SOLID: u32 = 2;
/// In the way only while an overlay closes it. It needs a name.
pub const NAVBAKE_ROLE_DOOR: u32 = 3;
/// Gives a cost to the ground inside it, or under it if it is a sheet. It needs a name.
pub const NAVBAKE_ROLE_AREA: u32 = 4;

/// Triangles for a level or an edit, which copies them. Leave 0 in what you do not need.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeMesh {
    /// Three coordinates for each vertex.
    pub vertices: *const f32,
    /// How many vertices it has.
    pub vertex_count: usize,
    /// Three indices of vertices for each triangle.
    pub indices: *const u32,
    /// How many indices it has.
    pub index_count: usize,
    /// Null, or three rows of four numbers that place it in the level: each row gives one coordinate
    /// from a vertex's x, y and z, and 1. One that mirrors leaves its outside outside.
    pub transform: *const f64,
    /// Its name, or null. In a world every mesh needs one, which is the edit's id.
    pub name: *const c_char,
    /// An area's cost for each unit of length.
    pub cost: f64,
    /// One of `NAVBAKE_ROLE_`.
    pub role: u32,
    /// Whether it lets sight through, as glass does.
    pub is_see_through: bool,
    /// A triangle a, b, c looks along the cross product of b - a and c - a, as in glTF and Unity. Set
    /// this if yours look the other way, as in Godot and MonoGame, or a solid is taken for a room.
    pub is_reversed: bool,
}

type Transform = [[f64; 4]; 3];

const IDENTITY: Transform = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

fn mirrors([a, b, c]: Transform) -> bool {
    let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
    a[0] * minor(1, 2) + a[1] * minor(2, 0) + a[2] * minor(0, 1) < 0.0
}

fn bad_vertex(index: u32, fault: &str) -> Failure {
    Failure::new(NavbakeStatus::BadArgument, format_args!("the mesh's vertex {index} {fault}"))
}

impl NavbakeMesh {
    fn role(&self) -> Result<Role, Failure> {
        match self.role {
            NAVBAKE_ROLE_ORDINARY => Ok(Role::Ordinary),
            NAVBAKE_ROLE_UNWALKABLE => Ok(Role::Unwalkable),
            NAVBAKE_ROLE_SOLID => Ok(Role::Solid),
            NAVBAKE_ROLE_DOOR => Ok(Role::Door),
            NAVBAKE_ROLE_AREA => Ok(Role::Area { cost: self.cost }),
            _ => Err(Failure::bad_argument("role", "is none of NAVBAKE_ROLE_")),
        }
    }

    /// # Safety
    /// Its pointers are as its fields describe them.
    pub(crate) unsafe fn read(&self, frame: Frame) -> Result<Object, Failure> {
        // SAFETY: the caller's promise.
        let (name, vertices, indices, transform) = unsafe {
            (
                optional_name(self.name)?,
                array::<[f32; 3]>("vertices", self.vertices.cast(), self.vertex_count)?,
                array("indices", self.indices, self.index_count)?,
                self.transform.cast::<Transform>().as_ref().copied().unwrap_or(IDENTITY),
            )
        };
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(Failure::bad_argument("index_count", "must be a multiple of 3"));
        };
        let corner = |index: u32| {
            let vertex = vertices.get(index as usize);
            let [x, y, z] =
                vertex.ok_or_else(|| bad_vertex(index, "does not exist"))?.map(f64::from);
            let point = transform.map(|row| row[0] * x + row[1] * y + row[2] * z + row[3]);
            let is_finite = point.iter().all(|value| value.is_finite());
            is_finite
                .then(|| frame.to_plan(point))
                .ok_or_else(|| bad_vertex(index, "is not finite"))
        };
        // The plan of a model exchanges two axes, which mirrors too.
        let is_reversed = self.is_reversed ^ mirrors(transform) ^ (frame == Frame::Model);
        let triangles = triangles.iter().map(|&[a, b, c]| {
            let (b, c) = if is_reversed { (c, b) } else { (b, c) };
            Ok([corner(a)?, corner(b)?, corner(c)?])
        });
        let object = Object::new(triangles.collect::<Result<Vec<_>, Failure>>()?);
        Ok(object.with_name(name).with_role(self.role()?).with_see_through(self.is_see_through))
    }
}
