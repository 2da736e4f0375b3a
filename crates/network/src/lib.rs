//! Lays a path network on a navmesh: its nodes and edges, what each cell sees of it, and the
//! landmarks that guide a search through it.
//!
//! **Internal:** this crate exists so that navbake's crates can talk to each other, and any release
//! may change it. It is one stage of the baker in the crate `navbake`.
//!
//! ```
//! use navbake_geometry::{IVec2, exact::ring_edges};
//! use navbake_network::Plan;
//!
//! let ell = [[0, 0], [40, 0], [40, 20], [20, 20], [20, 40], [0, 40]].map(IVec2::from);
//! let mesh = navbake_navmesh::build(&[ring_edges(&ell).collect()], &navbake_navmesh::OneFloor)?;
//! let go_on = |_| std::ops::ControlFlow::Continue(());
//! let (network, _wedges) = Plan::corners(&mesh).build(&[1.0], &[], true, &go_on)?;
//! assert_eq!(*network.points, [IVec2::new(20, 20)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod centroids;
mod corners;
mod coverage;
mod edges;
mod effort;
mod flood;
mod forecast;
mod landmarks;
mod nooks;
mod plan;
mod portals;
mod reach;
mod sight;
mod vertices;
mod waypoints;
mod wedges;

#[doc(hidden)]
pub use effort::search_effort;
#[doc(hidden)]
pub use forecast::Forecast;
#[doc(hidden)]
pub use plan::{Link, Plan};
#[doc(hidden)]
pub use wedges::WedgeSet;

/// Why there is no network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Error {
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// A flood would make more than [`MAX_FLOOD_NODES`].
    #[error("the flood would have more than {MAX_FLOOD_NODES} nodes")]
    FloodTooFine,
}

/// The most nodes that a flood may make.
#[doc(hidden)]
pub const MAX_FLOOD_NODES: usize = 1_000_000;
