//! Questions about what is round a point.

mod range;
mod sight;
mod tactics;
mod walls;

pub use range::*;
pub use sight::*;
pub use tactics::*;
pub use walls::*;
