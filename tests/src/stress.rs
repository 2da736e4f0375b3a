//! Rough treatment of the product, shared by the tests and the fuzz targets. Whatever the input,
//! nothing here may panic, hang or run out of memory.

mod agents;
mod damage;
mod game;
mod sample;
mod wild;

pub use agents::walk_wildly;
pub use damage::{damage, load_and_ask};
pub use sample::Sample;
pub use wild::ask_wildly;
