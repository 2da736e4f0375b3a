//! A level that is built, dug and streamed while it is played.

mod edits;
mod handle;
mod reindex;
mod streaming;

pub use edits::*;
pub use handle::*;
pub use reindex::*;
pub use streaming::*;
