//! Occupancy grids as graphs, for every search in `navbake-search`.
//!
//! ```
//! use navbake_grid::{Grid, Neighbours};
//! use navbake_search::AStar;
//!
//! let rows = [b"...", b".#.", b"..."];
//! let grid = Grid::from_fn(3, 3, Neighbours::Four, |[x, y]| match rows[y as usize][x as usize] {
//!     b'#' => Grid::BLOCKED,
//!     _ => 1.0,
//! })?;
//! let (from, to) = (grid.node([0, 1])?, grid.node([2, 1])?);
//! let outcome = grid.find(&mut AStar::new(), from, to)?.map(|node| grid.position(node));
//! assert_eq!(outcome.path.unwrap().nodes, [[0, 1], [0, 0], [1, 0], [2, 0], [2, 1]]);
//! # Ok::<(), navbake_grid::GridError>(())
//! ```
//!
//! [`Regions`] tells at once whether a path exists, and a [`Hierarchy`] finds long paths many
//! times faster than A*. With the feature `level`, `Raster` makes a grid from a level.

mod error;
mod grid;
mod hierarchy;
mod moves;
#[cfg(feature = "level")]
mod raster;
mod regions;
mod window;

pub use error::GridError;
pub use grid::Grid;
pub use hierarchy::{HierarchicalSearch, Hierarchy};
pub use moves::Neighbours;
#[cfg(feature = "level")]
pub use raster::{Raster, RasterOptions};
pub use regions::{RegionId, Regions};
