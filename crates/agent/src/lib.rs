//! Turns paths into movement. A game calls it once a tick with a position and a time step.
//!
//! ```
//! use navbake_agent::{Navigator, State};
//! use navbake_runtime::{Nav, Position};
//!
//! # let level = navbake::level::Level::from_json(r#"{"boundary": [[0,0],[20,0],[20,10],[0,10]],
//! #     "obstacles": [[[8,2],[12,2],[12,7],[8,7]]]}"#)?;
//! # let bytes = navbake::bake(&level, &navbake::Options::new())?.to_bytes();
//! let nav = Nav::from_bytes(&bytes)?;
//! let mut query = nav.query();
//!
//! let mut position = Position::new([2.0, 5.0]);
//! let mut navigator = Navigator::new(4.0);
//! navigator.set_destination([18.0, 5.0]);
//! for _ in 0..250 {
//!     position = navigator.tick(&mut query, position, 1.0 / 60.0).position;
//! }
//! assert_eq!((navigator.state(), position.point), (State::Arrived, [18.0, 5.0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A navigator owns its state and borrows a [`Query`](navbake_runtime::Query) for each tick, which
//! says what size the agent is and what has changed in the level. One query serves any number.
//! A [`Gatherer`] and a [`Wanderer`] choose their own destinations.
//!
//! The crate reads no clock. Without its feature `std` it needs only `alloc`.
#![no_std]

extern crate alloc;

mod gatherer;
mod leg;
mod navigator;
mod order;
mod planner;
mod route;
mod smoothing;
mod tick;
mod wanderer;

pub use gatherer::Gatherer;
pub use navigator::Navigator;
pub use order::{Order, Tour, plan_tour};
pub use smoothing::Smoothing;
pub use tick::{Crossing, State, Tick};
pub use wanderer::Wanderer;

// Engines need this of a component, which a private field could silently undo.
const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Navigator, Gatherer, Wanderer)>();
};
