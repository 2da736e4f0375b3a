//! A graph that stores its edges.

use crate::error::check_cost;
use crate::{Graph, Reversible, SearchError};
use alloc::vec::Vec;

/// An explicit directed graph whose nodes are numbered from zero. Searches meet a node's edges in
/// the order in which they were added.
///
/// ```
/// use navbake_search::{AStar, AdjacencyList, Search};
///
/// let mut roads = AdjacencyList::new();
/// let [inn, ford, keep] = [(); 3].map(|()| roads.add_node());
/// roads.add_edge(inn, ford, 2.0)?;
/// roads.add_edge(ford, keep, 3.0)?;
/// let outcome = AStar::new().find(&roads, inn, |_| 0.0, |&node| node == keep)?;
/// assert_eq!(outcome.cost(), Some(5.0));
/// # Ok::<(), navbake_search::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AdjacencyList {
    outgoing: Vec<Vec<(u32, f64)>>,
    incoming: Vec<Vec<(u32, f64)>>,
}

impl AdjacencyList {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node and returns its number.
    pub fn add_node(&mut self) -> u32 {
        self.outgoing.push(Vec::new());
        self.incoming.push(Vec::new());
        (self.outgoing.len() - 1) as u32
    }

    /// How many nodes there are.
    pub fn node_count(&self) -> usize {
        self.outgoing.len()
    }

    /// Adds a one-way edge, beside any that already joins the two.
    ///
    /// # Errors
    /// If a node does not exist, or the cost is negative or NaN.
    pub fn add_edge(&mut self, from: u32, to: u32, cost: f64) -> Result<(), SearchError> {
        self.check(from, to, cost)?;
        self.outgoing[from as usize].push((to, cost));
        self.incoming[to as usize].push((from, cost));
        Ok(())
    }

    /// Replaces every edge from `from` to `to` by one of this cost. Infinity closes the way.
    ///
    /// # Errors
    /// As [`add_edge`](Self::add_edge).
    pub fn set_edge(&mut self, from: u32, to: u32, cost: f64) -> Result<(), SearchError> {
        self.check(from, to, cost)?;
        self.outgoing[from as usize].retain(|edge| edge.0 != to);
        self.incoming[to as usize].retain(|edge| edge.0 != from);
        self.add_edge(from, to, cost)
    }

    fn check(&self, from: u32, to: u32, cost: f64) -> Result<f64, SearchError> {
        match [from, to].into_iter().find(|&node| node as usize >= self.node_count()) {
            Some(node) => Err(SearchError::NoSuchNode(node)),
            None => check_cost(cost),
        }
    }
}

impl Graph for AdjacencyList {
    type Node = u32;

    #[inline]
    fn successors(&self, node: &u32, mut visit: impl FnMut(u32, f64)) {
        for &(next, cost) in self.outgoing.get(*node as usize).into_iter().flatten() {
            visit(next, cost);
        }
    }
}

impl Reversible for AdjacencyList {
    #[inline]
    fn predecessors(&self, node: &u32, mut visit: impl FnMut(u32, f64)) {
        for &(previous, cost) in self.incoming.get(*node as usize).into_iter().flatten() {
            visit(previous, cost);
        }
    }
}
