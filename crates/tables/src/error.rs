//! What can go wrong.

/// Why a graph or a table was not built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An edge names a node that the graph does not have.
    #[error("the edge from {from} to {to} leaves the graph, which has {node_count} nodes")]
    #[non_exhaustive]
    NoSuchNode {
        /// Where the edge starts.
        from: u32,
        /// Where the edge ends.
        to: u32,
        /// Nodes are numbered from zero to one less than this.
        node_count: usize,
    },
    /// An edge's cost is negative, not a number, or so large that sums could overflow.
    #[error("the edge from {from} to {to} costs {cost:?}; a cost must be from 0 to 1e290")]
    #[non_exhaustive]
    Cost {
        /// Where the edge starts.
        from: u32,
        /// Where the edge ends.
        to: u32,
        /// The cost that was given.
        cost: f64,
    },
    /// Some turn keys at a node are zero, and others are not.
    #[error("only some edges have a turn key at node {node}; give one to all of them or to none")]
    #[doc(hidden)]
    #[non_exhaustive]
    MixedTurns {
        /// The node.
        node: u32,
    },
    /// A count is past its limit.
    #[error("too many {what}: the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, in words.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
    /// The system refused the memory for a dense table.
    #[error("there is no room in memory for a dense table of {bytes} bytes; use labels instead")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the table.
        bytes: u64,
    },
    /// The progress callback returned `Break`.
    #[error("cancelled")]
    Cancelled,
}
