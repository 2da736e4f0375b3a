//! Every tolerance, in steps of the [`Lattice`](crate::Lattice) unless it says otherwise.

/// Added to every expansion, so that solids which abut overlap in spite of rounding.
pub const MARGIN: f64 = 4.0;

/// The margin of doors and run-time obstacles. It is wider than [`MARGIN`], so that a door which
/// is flush with a wall swallows the wall's corner.
pub const BLOCKER_MARGIN: f64 = 8.0;

/// How far a vertex may stray from a straight line and still be dropped as rounding noise.
pub const NOISE: f64 = 1.5;

/// A piece of free space that is thinner than this is dropped.
pub const SLIVER: f64 = 2.0;

/// Borders that stay this near each other run together.
pub const SEAM: f64 = 3.0;

/// Heights that differ by no more than this are the same.
pub const SAME_HEIGHT: f64 = 64.0;

/// A point this near the navmesh is on it. That covers a point on a solid's edge, which the margin
/// has swallowed, even deep in a sharp inner corner.
pub const ON_MESH: f64 = 32.0;

/// How far a path may turn the wrong way at a corner, in the units of
/// [`Corner::turn_key`](crate::Corner::turn_key): about a tenth of a degree.
pub const TURN: i32 = 16;

/// The share of a join's widest turn that is forgiven, so that rounding does not give a right
/// angle a third vertex.
pub const JOIN: f64 = 1e-3;

/// How much wider than its beam a wedge is on each side, in bearings: about 2e-7 radians. That
/// covers the rounding of a bearing in `f32`.
pub const BEARING: u32 = 112;
