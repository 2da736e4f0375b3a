//! The validated graph that both tables are built from.

use navbake_geometry::may_turn;
use rayon::prelude::*;

use crate::Error;
use crate::prefetch::prefetch;

/// Low enough that no sum of costs overflows.
const MAX_COST: f64 = 1e290;

/// A one-way edge. Give a two-way connection as two edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    from: u32,
    half: HalfEdge,
}

impl Edge {
    /// An edge with a cost from 0 to 1e290, which [`Graph::new`] checks.
    pub fn new(from: u32, to: u32, cost: f64) -> Self {
        // Adding zero turns -0 into 0, so that costs order as their bits do.
        Self { from, half: HalfEdge { cost: cost + 0.0, to, at_from: 0, at_to: 0 } }
    }

    /// Sets the edge's turn key at each end; both are zero otherwise.
    ///
    /// [`Labels`](crate::Labels) follow two edges in succession only where [`may_turn`] accepts
    /// their keys at the node between them. At one node, either every key is zero or none is.
    #[doc(hidden)]
    #[must_use]
    pub fn with_turns(mut self, at_from: i16, at_to: i16) -> Self {
        (self.half.at_from, self.half.at_to) = (at_from, at_to);
        self
    }
}

/// An edge in the list of the node that it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HalfEdge {
    pub cost: f64,
    pub to: u32,
    pub at_from: i16,
    pub at_to: i16,
}

/// Each node's edges, sorted by their turn key at that node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Adjacency {
    starts: Vec<u32>,
    /// Where each node's negative keys end.
    splits: Vec<u32>,
    edges: Vec<HalfEdge>,
}

impl Adjacency {
    fn new(node_count: usize, list: impl Iterator<Item = Edge> + Clone) -> Self {
        let mut starts = vec![0u32; node_count + 1];
        list.clone().for_each(|edge| starts[edge.from as usize + 1] += 1);
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
        let mut edges = vec![HalfEdge::default(); starts[node_count] as usize];
        let mut cursors = starts.clone();
        list.for_each(|edge| {
            edges[cursors[edge.from as usize] as usize] = edge.half;
            cursors[edge.from as usize] += 1;
        });
        let mut rest = &mut edges[..];
        let rows: Vec<_> = starts
            .windows(2)
            .filter_map(|ends| rest.split_off_mut(..(ends[1] - ends[0]) as usize))
            .collect();
        let splits = (rows.into_par_iter().zip(&starts))
            .map(|(row, start)| {
                row.sort_unstable_by_key(|e| (e.at_from, e.to, e.at_to, e.cost.to_bits()));
                start + row.partition_point(|edge| edge.at_from < 0) as u32
            })
            .collect();
        Self { starts, splits, edges }
    }

    fn reversed(&self) -> Self {
        let list = (0..self.splits.len() as u32).flat_map(|node| {
            let reverse =
                move |e: &HalfEdge| Edge::new(e.to, node, e.cost).with_turns(e.at_to, e.at_from);
            self.of(node).iter().map(reverse)
        });
        Self::new(self.splits.len(), list)
    }

    pub fn of(&self, node: u32) -> &[HalfEdge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Starts loading the first edges on each side of a node.
    pub fn prefetch(&self, node: u32) {
        prefetch(self.edges.get(self.starts[node as usize] as usize));
        prefetch(self.edges.get(self.splits[node as usize] as usize));
    }

    /// The edges by which a path may leave `node`, having come by an edge with this key there.
    #[inline]
    pub fn after(&self, node: u32, key: i16) -> impl Iterator<Item = &HalfEdge> {
        let node = node as usize;
        let start = if key < 0 { self.splits[node] } else { self.starts[node] };
        let rest = &self.edges[start as usize..self.starts[node + 1] as usize];
        rest.iter().take_while(move |edge| may_turn(key, edge.at_from))
    }
}

/// A directed graph with costs, whose nodes are numbered from zero.
#[derive(Clone, Debug)]
pub struct Graph {
    forward: Adjacency,
    /// Absent when it would equal `forward`.
    backward: Option<Adjacency>,
    positions: Vec<[f32; 2]>,
}

impl Graph {
    /// The most nodes that a graph may have.
    pub const MAX_NODES: usize = 1 << 26;
    /// The most edges that a graph may have.
    pub const MAX_EDGES: usize = 1 << 30;

    /// Checks and indexes the edges. Their order does not matter, two nodes may be joined more
    /// than once, and an edge from a node to itself is dropped.
    ///
    /// # Errors
    /// An edge has an unknown node or a bad cost, or there are too many nodes or edges.
    pub fn new(node_count: usize, edges: impl IntoIterator<Item = Edge>) -> Result<Self, Error> {
        if node_count > Self::MAX_NODES {
            return Err(Error::TooLarge { what: "nodes", limit: Self::MAX_NODES as u64 });
        }
        let list: Vec<Edge> = edges.into_iter().take(Self::MAX_EDGES + 1).collect();
        if list.len() > Self::MAX_EDGES {
            return Err(Error::TooLarge { what: "edges", limit: Self::MAX_EDGES as u64 });
        }
        check(node_count, &list)?;
        let proper = list.iter().copied().filter(|edge| edge.from != edge.half.to);
        let forward = Adjacency::new(node_count, proper);
        drop(list);
        let backward = Some(forward.reversed()).filter(|backward| *backward != forward);
        Ok(Self { forward, backward, positions: Vec::new() })
    }

    /// Says where each node lies, which helps [`DenseTable`](crate::DenseTable) to find a fast
    /// order of work. It changes no distance, and is not used unless there is one for every node.
    #[must_use]
    pub fn with_positions(mut self, positions: Vec<[f32; 2]>) -> Self {
        self.positions = positions;
        self
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.forward.splits.len()
    }

    /// The number of one-way edges.
    pub fn edge_count(&self) -> usize {
        self.forward.edges.len()
    }

    /// Whether every edge has a reverse with the same cost, which halves the work.
    pub fn is_symmetric(&self) -> bool {
        self.backward.is_none()
    }

    pub(crate) fn forward(&self) -> &Adjacency {
        &self.forward
    }

    pub(crate) fn backward(&self) -> &Adjacency {
        self.backward.as_ref().unwrap_or(&self.forward)
    }

    pub(crate) fn positions(&self) -> Option<&[[f32; 2]]> {
        (self.positions.len() == self.node_count()).then_some(&self.positions)
    }
}

fn check(node_count: usize, edges: &[Edge]) -> Result<(), Error> {
    let mut is_free = vec![None; node_count];
    for &Edge { from, half: HalfEdge { cost, to, at_from, at_to } } in edges {
        if from.max(to) as usize >= node_count {
            return Err(Error::NoSuchNode { from, to, node_count });
        }
        if !(0.0..=MAX_COST).contains(&cost) {
            return Err(Error::Cost { from, to, cost });
        }
        for (node, key) in [(from, at_from), (to, at_to)] {
            if *is_free[node as usize].get_or_insert(key == 0) != (key == 0) {
                return Err(Error::MixedTurns { node });
            }
        }
    }
    Ok(())
}
