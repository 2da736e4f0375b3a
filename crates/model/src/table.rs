//! The shortest paths through a network.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::{Array, LANES};

/// How the shortest paths between nodes are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// A distance and a next hop for every pair of nodes.
    Dense,
    /// For each node, its paths to the few hubs that its shortest paths go through.
    Compact,
    /// Not at all: each query searches the network.
    None,
}

impl TableKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Dense, Self::Compact, Self::None];

    /// The kind's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Compact => "compact",
            Self::None => "none",
        }
    }
}

/// A table of any kind.
#[derive(Clone, Debug)]
pub enum Table<'a> {
    /// See [`TableKind::Dense`].
    Dense(DenseTable<'a>),
    /// See [`TableKind::Compact`]. It needs wedges.
    Compact {
        /// Paths from nodes to hubs.
        outward: Labels<'a>,
        /// Paths from hubs to nodes, unless they are the same ones backwards.
        inward: Option<Labels<'a>>,
    },
    /// See [`TableKind::None`].
    None,
}

impl Table<'_> {
    /// Which kind it is.
    pub fn kind(&self) -> TableKind {
        match self {
            Self::Dense(_) => TableKind::Dense,
            Self::Compact { .. } => TableKind::Compact,
            Self::None => TableKind::None,
        }
    }
}

/// Two square matrices.
#[derive(Clone, Debug)]
pub struct DenseTable<'a> {
    /// The table's units in one step.
    pub scale: f64,
    /// Each node's row and column.
    pub slots: Array<'a, u32>,
    /// The row is the start, the column the goal.
    pub distances: Array<'a, u32>,
    /// The next node on the way. The row is the goal, so that a whole path is read from one row.
    pub next: Array<'a, u16>,
}

impl DenseTable<'_> {
    /// The distance where there is no path.
    pub const UNREACHABLE: u32 = u32::MAX / 2;
}

/// Hub labels. Every shortest path has a node that is in the labels of both its ends, if each end
/// counts as being in its own.
#[derive(Clone, Debug)]
pub struct Labels<'a> {
    /// For each wedge, the part of its node's label that a path through the wedge can go on to.
    pub spans: Array<'a, [Span; LANES]>,
    /// The labels' entries.
    pub chunks: Array<'a, Chunk>,
    /// For each entry, the step that is its own node.
    pub first_steps: Array<'a, [u32; LANES]>,
    /// Each hub's tree of shortest paths, laid out so that a parent mostly comes just before its
    /// child.
    pub steps: Array<'a, Step>,
}

/// Eight entries of a label. A short one is filled with entries at an infinite distance.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Chunk {
    /// The hubs' nodes.
    pub hubs: [u32; LANES],
    /// The costs of the paths.
    pub distances: [f32; LANES],
}

/// A node on a path to a hub.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Step {
    /// The node.
    pub node: u32,
    /// The next step, which comes earlier in the array. At the hub it is this step itself.
    pub parent: u32,
}

/// A run of chunks, packed into 24 bits of start and 8 of length.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Span(u32);

impl Span {
    /// Packs a run, if it fits.
    pub fn new(chunks: Range<usize>) -> Option<Self> {
        let fits = chunks.start < 1 << 24 && chunks.len() < 1 << 8;
        fits.then(|| Self((chunks.start << 8 | chunks.len()) as u32))
    }

    /// The indices of the chunks.
    #[inline]
    pub fn range(self) -> Range<usize> {
        let start = (self.0 >> 8) as usize;
        start..start + (self.0 & 0xff) as usize
    }
}
