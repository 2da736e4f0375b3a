//! A baked level's navmesh: tiles of convex cells, the mesh that they are joined into, and the
//! walks over it that the baker and the runtime both need.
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

mod array;
mod bend;
mod border;
mod buckets;
mod catalog;
mod cell;
mod check;
mod dead_ends;
mod fan;
mod ground;
mod join;
mod kinds;
mod layer;
mod links;
mod locate;
mod mesh;
mod nearest;
mod occluders;
mod price;
mod profile;
mod ray;
mod regions;
mod section;
mod sight;
mod slab;
mod storey;
mod streamed;
mod tile;
mod view;

pub use kinds::{NetworkKind, TableKind};
#[doc(hidden)]
pub use {
    array::{Array, Broken, Checked, NONE, all, below, divides, in_reach, require},
    bend::Bend,
    buckets::Buckets,
    catalog::{
        AgentEntry, AreaEntry, Catalog, DoorEntry, Extent, FloorEntry, LinkEntry, MarkerEntry, Site,
    },
    cell::{Cell, Side},
    ground::{Facet, OutlineEdge, Sheet},
    layer::{DoorEdge, Layer},
    links::Links,
    locate::{Contact, Spot},
    mesh::{Measures, Mesh, Piece},
    nearest::{AnySpot, Snapper, SpotFilter, Target},
    occluders::Occluders,
    price::Prices,
    ray::{RayEnd, Stretch},
    section::{Lend, Sections, Tag},
    storey::Home,
    tile::{Tile, TileKey, Tiling},
    view::{Beam, Front, Seen, Viewer},
};
