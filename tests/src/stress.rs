//! Rough treatment of the product, shared by the tests and the fuzz targets. Whatever the input,
//! nothing here may panic, hang or run out of memory.

mod damage;
mod sample;
mod wild;

pub use damage::{damage, load_and_ask};
pub use sample::Sample;
pub use wild::ask_wildly;
