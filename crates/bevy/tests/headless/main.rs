//! A game with no window, on levels that the `navbake` command bakes for each test.

#[cfg(feature = "bake")]
mod baking;
mod changes;
mod coordinates;
mod crowds;
#[cfg(feature = "bake")]
mod edits;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod walking;
