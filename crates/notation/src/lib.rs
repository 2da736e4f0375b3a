//! Points, numbers and names as users write and read them. The tool and the bindings share this, so
//! that they give the same digits and the same messages.

mod coordinates;
mod names;
pub mod numbers;

pub use coordinates::Coordinates;
pub use names::{floor_names, unknown_name};
