//! The bytes of a `.nav` file: their only writer and their only reader.
//!
//! Games load files through `navbake-runtime`, and tools write them through `navbake`.
//!
//! ```
//! use navbake_format::{LoadError, read};
//!
//! assert_eq!(read(b"a level in JSON, perhaps").err(), Some(LoadError::NotNav));
//! ```
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(target_endian = "big")]
compile_error!("`.nav` arrays are used in place, so they need a little-endian processor");

mod container;
mod error;
mod read;
#[cfg(feature = "save")]
mod save;
mod write;

pub use container::{VERSION, repair_checksums};
pub use error::LoadError;
pub use read::{File, read, read_owned};
#[cfg(feature = "save")]
pub use save::save;
pub use write::{Encoded, layer_length, table_length};
