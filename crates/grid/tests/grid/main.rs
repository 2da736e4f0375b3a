//! Grids against known answers, a peer and published lengths.

mod edits;
mod hierarchy;
mod paths;
mod published;
mod random_grid;
#[cfg(feature = "level")]
mod raster;
