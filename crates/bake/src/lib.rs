//! Bakes a level into a `.nav` file, from which `navbake-runtime` answers exact shortest paths in
//! microseconds.
//!
//! ```
//! use navbake::level::Level;
//! use navbake::{Options, bake};
//!
//! let level = Level::from_json(
//!     r#"{"boundary": [[0, 0], [20, 0], [20, 10], [0, 10]],
//!         "obstacles": [[[8, 2], [12, 2], [12, 7], [8, 7]]]}"#,
//! )?;
//! let baked = bake(&level, &Options::new().with_radius(0.5))?;
//! let bytes = baked.to_bytes(); // or `baked.save("level.nav")`
//! assert_eq!(bytes.len() as u64, baked.size());
//!
//! // A game that bakes for itself needs no bytes.
//! assert!(baked.nav().query().cost([2.0, 5.0], [18.0, 5.0])? > 16.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod baked;
mod catalog;
mod doors;
mod editable;
mod error;
#[cfg(feature = "geo")]
mod free_space;
mod index;
mod jumps;
mod lattice;
mod layer;
mod options;
mod parts;
mod pipeline;
mod progress;
mod scenery;
mod seeds;
mod source;
#[doc(hidden)]
pub mod stages;
mod tile_size;
mod tiles;
mod warning;

pub use baked::{AgentSummary, Baked};
pub use error::Error;
#[cfg(feature = "import")]
pub use navbake_import as import;
pub use navbake_level as level;
pub use navbake_model::{NetworkKind, TableKind};
pub use navbake_runtime as runtime;
pub use options::Options;
pub use parts::join;
pub use pipeline::{bake, bake_with_progress};
pub use progress::{Progress, Stage};
pub use warning::Warning;
