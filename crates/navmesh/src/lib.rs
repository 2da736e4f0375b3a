//! Turns free space into a navmesh: a constrained Delaunay triangulation, merged into convex cells.
//!
//! **Internal:** this crate exists so that navbake's crates can talk to each other, and any release
//! may change it. It is one stage of the baker in the crate `navbake`.
//!
//! ```
//! use navbake_geometry::{IVec2, exact::ring_edges};
//! use navbake_navmesh::{OneFloor, build};
//!
//! let ell = [[0, 0], [40, 0], [40, 20], [20, 20], [20, 40], [0, 40]].map(IVec2::from);
//! let mesh = build(&[ring_edges(&ell).collect()], &OneFloor)?;
//! assert_eq!(mesh.area_of(0..mesh.cells.len()), 1200.0);
//! assert!(mesh.locate(IVec2::new(10, 30)).is_some());
//! assert!(mesh.locate(IVec2::new(30, 30)).is_none());
//! # Ok::<(), navbake_navmesh::Error>(())
//! ```

mod faces;
mod merge;
mod pack;
mod triangulate;
mod winding;

use navbake_geometry::IVec2;
use navbake_model::Mesh;

use crate::faces::Faces;
#[doc(hidden)]
pub use crate::triangulate::triangles;

/// What a floor's edges alone do not tell.
#[doc(hidden)]
pub trait Floors {
    /// The area at a point of a floor, as cells number them.
    fn area(&self, floor: u32, at: IVec2) -> u16;

    /// Whether one can step between two floors across an edge that both have.
    fn join(&self, floors: [u32; 2], edge: [IVec2; 2]) -> bool;
}

/// Ordinary ground, with no areas or seams.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct OneFloor;

impl Floors for OneFloor {
    fn area(&self, _: u32, _: IVec2) -> u16 {
        0
    }

    fn join(&self, _: [u32; 2], _: [IVec2; 2]) -> bool {
        false
    }
}

/// Why there is no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Error {
    /// The edges enclose nothing.
    #[error("there is no free space")]
    Empty,
    /// The edges cross, or do not close.
    #[error("the border of the free space is tangled")]
    Tangled,
}

/// Builds the mesh of some floors, each given as edges that have its free space on their left.
///
/// Edges may not cross, and free space is what they wind round counter-clockwise. One that is
/// given in both directions is no wall, but may part two areas.
#[doc(hidden)]
pub fn build(edges: &[Vec<[IVec2; 2]>], floors: &impl Floors) -> Result<Mesh<'static>, Error> {
    let mut faces = Faces::default();
    for (floor, edges) in (0..).zip(edges) {
        faces.add_floor(floor, &triangulate::pieces(edges)?, floors);
    }
    if faces.halves.is_empty() {
        return Err(Error::Empty);
    }
    faces.pair_up(floors);
    merge::merge(&mut faces);
    Ok(pack::pack(&faces))
}
