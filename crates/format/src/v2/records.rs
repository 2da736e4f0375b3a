//! The items of its arrays, and their tags. The index has its own.

use bytemuck::{Pod, Zeroable};
use navbake_model::{self as model, Tag};

use crate::record::record;

type Point = [i32; 2];

record!(Cell as model::Cell { first: u32 => first, count: u16 => count, area: u16 => area, sheet: u32 => sheet, piece: u32 => piece });
record!(Side as model::Side { from: Point => from, across: u32 => across, twin: u32 => twin });
record!(Sheet as model::Sheet { floor: u32 => floor, height: f32 => height, slopes: u32 => slopes });
record!(Facet as model::Facet { points: [Point; 3] => points, heights: [f32; 3] => heights, sheet: u32 => sheet });
record!(OutlineEdge as model::OutlineEdge { ends: [Point; 2] => ends, sheet: u32 => sheet, beyond: u32 => beyond });
record!(DoorEdge as model::DoorEdge { ends: [Point; 2] => ends, door: u32 => door });

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LinkEnd {
    pub at: Point,
    /// None if the agent cannot use the link.
    pub cell: u32,
}

/// What a tile says of itself.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TileHeader {
    pub key: [i64; 2],
    /// The layouts of the buckets of its cells, its ground and its outline.
    pub layouts: [[i32; 5]; 3],
    pub padding: u32,
}

/// The starts and the items of those buckets.
pub(super) const BUCKETS: [[&Tag; 2]; 3] =
    [[b"b.starts", b"b.items "], [b"g.starts", b"g.items "], [b"o.starts", b"o.items "]];

/// The other tags.
pub(super) const TAGS: &[&Tag] = &[
    b"catalog ",
    b"source  ",
    b"from.v1 ",
    b"links   ",
    b"linked  ",
    b"reach   ",
    b"doors   ",
    b"tile    ",
    b"cells   ",
    b"sides   ",
    b"c.areas ",
    b"sheets  ",
    b"ground  ",
    b"outline ",
];
