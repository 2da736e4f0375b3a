//! A game with no window, on levels that the `navbake` command bakes for each test.

mod changes;
mod coordinates;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod walking;
