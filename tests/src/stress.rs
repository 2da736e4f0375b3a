//! Rough treatment of the product, shared by the tests and the fuzz targets. Whatever the input,
//! nothing here may panic, hang or run out of memory.

mod agents;
mod crowds;
mod damage;
mod game;
mod sample;
mod saves;
mod scenery;
mod wild;
mod worlds;

pub use agents::walk_wildly;
pub use crowds::herd_wildly;
pub use damage::{damage, load_and_ask};
pub use sample::Sample;
pub use saves::{garble_crowd, garble_world, saved_crowd};
pub use scenery::bake_scenery;
pub use wild::ask_wildly;
pub use worlds::{WORLD_KINDS, edit_loaded, edit_wildly, play_script, sample_world};
