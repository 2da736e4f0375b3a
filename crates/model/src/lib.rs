//! A baked level as flat arrays, their invariants, and the walks that the baker and the runtime
//! both need.
//!
//! This crate is how navbake's other crates talk to each other. Games use `navbake-runtime`.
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

pub use buckets::Buckets;
pub use catalog::{AgentEntry, AreaEntry, Catalog, FloorEntry, LinkEntry, MarkerEntry, Site};
pub use check::Broken;
pub use locate::{Contact, Spot};
pub use mesh::{Cell, Mesh, Side};
pub use nearest::{AnySpot, Finder, Goal, Wanted};
pub use network::{Edge, LANDMARKS, MIXED_AREAS, Network, NetworkKind, Node};
pub use price::Prices;
pub use ray::{RayEnd, Stretch};
pub use scenery::{DoorEdge, GroundTriangle, OutlineEdge, Scenery};
pub use storey::Ground;
pub use table::{DenseTable, LabelEntry, Labels, Span, Step, Table, TableKind};
pub use view::{Beam, Viewer};
pub use wedges::{LANES, WedgeBlock, Wedges};

/// An array that is borrowed from a file's bytes, or owned.
pub type Array<'a, T> = Cow<'a, [T]>;

/// In place of an index: there is none.
pub const NONE: u32 = u32::MAX;

/// Everything in a `.nav` file.
#[derive(Clone, Debug)]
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
