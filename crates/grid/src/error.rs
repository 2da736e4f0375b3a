//! Why a grid refuses its input.

use crate::{Grid, Hierarchy};
use navbake_search::{MAX_NODES, SearchError};

/// Input that a grid cannot take.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid would be empty or too large.
    #[error("a grid of {width} by {height} cells is not possible; it needs 1 to {MAX_NODES} cells")]
    #[non_exhaustive]
    Size {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// A position is not on the grid.
    #[error("cell {},{} is outside the grid, whose cells run from 0,0 to {},{}", at[0], at[1], last[0], last[1])]
    #[non_exhaustive]
    Outside {
        /// The position.
        at: [u32; 2],
        /// The grid's last cell.
        last: [u32; 2],
    },
    /// A cell's cost is negative, NaN or too large.
    #[error("cell {},{} costs {cost}; use 0 to {:e}, or infinity to block it", at[0], at[1], Grid::MAX_COST)]
    #[non_exhaustive]
    Cost {
        /// The cell's position.
        at: [u32; 2],
        /// Its cost.
        cost: f64,
    },
    /// A hierarchy's clusters are too small or too large.
    #[error("clusters of {size} cells a side are not possible; use {min} to {max}", min = Hierarchy::CLUSTER_SIZES.start(), max = Hierarchy::CLUSTER_SIZES.end())]
    #[non_exhaustive]
    ClusterSize {
        /// The size asked for.
        size: u32,
    },
    /// A raster's cells have no usable size.
    #[error("the cell size is {size}; it must be positive, and give at most 65536 cells a side")]
    #[non_exhaustive]
    CellSize {
        /// The size asked for.
        size: f64,
    },
    /// A raster's agent has no usable radius.
    #[error(
        "the radius is {radius}; it must be from 0 to 64 cells, so use larger cells for a larger agent"
    )]
    #[non_exhaustive]
    Radius {
        /// The radius asked for.
        radius: f64,
    },
    /// A raster's floor was not picked, or does not exist.
    #[error("a grid covers one floor, and the level has {floors}; pick one by its index, from 0")]
    #[non_exhaustive]
    Floor {
        /// How many the level has.
        floors: usize,
    },
    /// A search refused its input.
    #[error(transparent)]
    Search(#[from] SearchError),
}
