//! Describing a level, and baking it.

mod baked;
mod draft;
mod level;
mod mesh;
mod options;
mod shape;

pub use baked::*;
pub use level::*;
pub use mesh::*;
pub use options::*;
pub use shape::*;
