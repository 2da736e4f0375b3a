//! Plane geometry for navigation: robust predicates, clear shots and expanded geometry.
//!
//! ```
//! use navbake_geometry::{clear_shot, contains, is_convex};
//!
//! let pillar = [[4.0, 1.0], [6.0, 1.0], [6.0, 3.0], [4.0, 3.0]];
//! assert!(is_convex(&pillar));
//! assert!(contains(&pillar, [5.0, 2.0]));
//!
//! // The line passes one unit below the pillar.
//! assert!(clear_shot([0.0, 0.0], [10.0, 0.0], 0.9, [&pillar]));
//! assert!(!clear_shot([0.0, 0.0], [10.0, 0.0], 1.1, [&pillar]));
//! ```
//!
//! Functions at the top of the crate take any `f64` coordinates. The baker and the runtime work on
//! a [`Lattice`] of integer points, where the predicates of [`exact`] need no tolerance at all.
//! The feature `expand` adds `Region`, which does boolean operations on such points.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bounds;
mod clear_shot;
mod corner;
#[cfg(feature = "expand")]
mod crowd;
pub mod exact;
mod frame;
mod hull;
mod lattice;
mod offset;
mod predicates;
#[cfg(feature = "expand")]
mod region;
#[cfg(feature = "expand")]
mod simplify;
#[cfg(feature = "expand")]
mod solids;
pub mod tolerance;

pub use bounds::Bounds;
pub use clear_shot::clear_shot;
pub use corner::{Corner, may_turn};
pub use frame::Frame;
pub use glam::{DVec2, IVec2};
pub use hull::convex_hull;
pub use lattice::Lattice;
pub use offset::Clearance;
pub use predicates::{contains, is_convex, orientation};
#[cfg(feature = "expand")]
pub use {region::Region, solids::Solids};
