//! navbake as a C library. `include/navbake.h` declares it, and opens with the rules
//! for statuses, buffers, handles and threads. Only that C interface is stable: Rust programs use
//! the other crates instead.
//!
//! ```
//! use std::ffi::CStr;
//! use std::mem::MaybeUninit;
//!
//! use navbake_capi::{NavbakeStatus, navbake_last_error, navbake_nav_load};
//!
//! let (bytes, mut nav) = ([7_u8; 64], MaybeUninit::uninit());
//! let status = unsafe { navbake_nav_load(bytes.as_ptr().cast(), bytes.len(), Some(&mut nav)) };
//! assert_eq!(status, NavbakeStatus::BadFile);
//! let message = unsafe { CStr::from_ptr(navbake_last_error()) };
//! assert!(message.to_string_lossy().starts_with("not a .nav file"));
//! ```
#![expect(unsafe_code, reason = "this crate is the C boundary")]

mod arguments;
#[cfg(feature = "bake")]
mod bake;
mod batch;
mod catalog;
#[cfg(feature = "crowd")]
mod crowd;
mod filter;
#[cfg(feature = "gather")]
mod gatherer;
mod goals;
mod movement;
mod nav;
mod navigator;
mod obstacles;
mod overlay;
mod path;
mod places;
mod point;
#[cfg(any(feature = "bake", feature = "crowd"))]
mod pool;
mod query;
mod routes;
#[cfg(feature = "save")]
mod saving;
mod shared_goal;
mod status;
#[cfg(feature = "surroundings")]
mod surroundings;
#[cfg(feature = "bake")]
mod world;

#[cfg(feature = "bake")]
pub use bake::*;
pub use batch::*;
pub use catalog::*;
#[cfg(feature = "crowd")]
pub use crowd::*;
pub use filter::*;
#[cfg(feature = "gather")]
pub use gatherer::*;
pub use goals::*;
pub use movement::*;
pub use nav::*;
pub use navigator::*;
pub use obstacles::*;
pub use overlay::*;
pub use path::*;
pub use places::*;
pub use point::NavbakePoint;
pub use query::*;
pub use routes::*;
#[cfg(feature = "save")]
pub use saving::*;
pub use shared_goal::*;
pub use status::{NavbakeStatus, navbake_last_error, navbake_version};
#[cfg(feature = "surroundings")]
pub use surroundings::*;
#[cfg(feature = "bake")]
pub use world::*;
