//! A baked level as flat arrays, their invariants, and the walks that the baker and the runtime
//! both need.
//!
//! **Internal:** this crate exists so that navbake's crates can talk to each other, and any release
//! may change it. Use [`NetworkKind`] and [`TableKind`] through `navbake` or `navbake-runtime`.
//!
//! Coordinates and costs are in steps of the level's lattice.
//!
//! ```
//! use navbake_geometry::{Bounds, IVec2};
//! use navbake_model::Buckets;
//!
//! let walls = [[IVec2::new(0, 0), IVec2::new(9, 0)], [IVec2::new(90, 90), IVec2::new(99, 90)]];
//! let buckets = Buckets::build(walls.len(), 4.0, |index| walls[index]);
//! assert!(buckets.near(Bounds::of([IVec2::new(95, 90)])).eq([1]));
//! ```
#![no_std]

extern crate alloc;

mod buckets;
mod catalog;
mod check;
mod fan;
mod locate;
mod mesh;
mod nearest;
mod network;
mod price;
mod ray;
mod scenery;
mod storey;
mod table;
mod view;
mod wedges;

use alloc::borrow::Cow;
use alloc::vec::Vec;

#[doc(hidden)]
pub use buckets::Buckets;
#[doc(hidden)]
pub use catalog::{AgentEntry, AreaEntry, Catalog, FloorEntry, LinkEntry, MarkerEntry, Site};
#[doc(hidden)]
pub use check::Broken;
#[doc(hidden)]
pub use locate::{Contact, Spot};
#[doc(hidden)]
pub use mesh::{Cell, Mesh, Side};
#[doc(hidden)]
pub use nearest::{AnySpot, Finder, Goal, Wanted};
#[doc(hidden)]
pub use network::{Edge, LANDMARKS, MIXED_AREAS, Network, Node};
#[doc(hidden)]
pub use price::Prices;
#[doc(hidden)]
pub use ray::{RayEnd, Stretch};
#[doc(hidden)]
pub use scenery::{DoorEdge, GroundTriangle, OutlineEdge, Scenery};
#[doc(hidden)]
pub use storey::Ground;
#[doc(hidden)]
pub use table::{DenseTable, LabelEntry, Labels, Span, Step, Table};
#[doc(hidden)]
pub use view::{Beam, Viewer};
#[doc(hidden)]
pub use wedges::{LANES, WedgeBlock, Wedges};

pub use {network::NetworkKind, table::TableKind};

/// An array that is borrowed from a file's bytes, or owned.
#[doc(hidden)]
pub type Array<'a, T> = Cow<'a, [T]>;

/// In place of an index: there is none.
#[doc(hidden)]
pub const NONE: u32 = u32::MAX;

/// Everything in a `.nav` file.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Model<'a> {
    /// Names and other small facts.
    pub catalog: Catalog,
    /// The level as it is for every agent.
    pub scenery: Scenery<'a>,
    /// One for each of the catalog's agents.
    pub layers: Vec<Layer<'a>>,
}

/// The level as it is for one size of agent.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Layer<'a> {
    /// Where the agent's centre can be.
    pub mesh: Mesh<'a>,
    /// The places where paths bend, and the straight lines between them.
    pub network: Network<'a>,
    /// The nodes in view from each cell. Without them, a query expands its own view.
    pub wedges: Option<Wedges<'a>>,
    /// The shortest paths through the network.
    pub table: Table<'a>,
    /// The doors' outlines, expanded for this agent and sorted by door.
    pub doors: Array<'a, DoorEdge>,
}
