//! Walkable surfaces from modelling tools.

mod contact;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "gltf")]
mod gltf_buffers;
#[cfg(feature = "gltf")]
mod gltf_schema;
mod mesh;
#[cfg(feature = "obj")]
pub(crate) mod obj;
mod surface;
mod undersides;

use navbake_level::Frame;

pub(crate) use surface::Surface;

use crate::UpAxis;

/// Three points of `[x, y, height]`, wound as in the file.
type Triangle = [[f64; 3]; 3];

fn frame(up: UpAxis) -> Frame {
    match up {
        UpAxis::Y => Frame::Model,
        UpAxis::Z => Frame::Plan,
    }
}
