//! What every search returns.

use alloc::vec::Vec;

/// A search's answer and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<N> {
    /// `None` unless a goal was reached.
    pub path: Option<Path<N>>,
    /// How many times a node was closed, the goal included.
    pub expanded: u64,
    /// Empty unless tracing was on.
    pub trace: Trace<N>,
}

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path<N> {
    /// Both ends included.
    pub nodes: Vec<N>,
    /// The sum of the edges' costs.
    pub cost: f64,
}

/// Where a search went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trace<N> {
    /// In closing order. A node that was closed again appears again.
    pub closed: Vec<Step<N>>,
    /// Nodes that were still waiting when the search stopped.
    pub open: Vec<N>,
}

/// The closing of one node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<N> {
    /// The node.
    pub node: N,
    /// The cost of the path by which it was reached.
    pub g: f64,
    /// What it was ranked by; `g` in a search that uses no heuristic.
    pub f: f64,
}

impl<N> Outcome<N> {
    /// An outcome with an empty trace.
    pub fn new(path: Option<Path<N>>, expanded: u64) -> Self {
        Self { path, expanded, trace: Trace { closed: Vec::new(), open: Vec::new() } }
    }

    /// The path's cost, if there is a path.
    pub fn cost(&self) -> Option<f64> {
        self.path.as_ref().map(|path| path.cost)
    }

    /// Renames every node, such as from an index to a position.
    pub fn map<M>(self, mut rename: impl FnMut(N) -> M) -> Outcome<M> {
        let path = self
            .path
            .map(|path| Path::new(path.nodes.into_iter().map(&mut rename).collect(), path.cost));
        let steps = self.trace.closed.into_iter();
        let closed = steps.map(|Step { node, g, f }| Step { node: rename(node), g, f }).collect();
        let open = self.trace.open.into_iter().map(rename).collect();
        Outcome { path, expanded: self.expanded, trace: Trace { closed, open } }
    }
}

impl<N> Path<N> {
    /// A path through `nodes`.
    pub fn new(nodes: Vec<N>, cost: f64) -> Self {
        Self { nodes, cost }
    }
}

/// The count and the trace that every algorithm keeps.
#[derive(Clone, Debug)]
pub(crate) struct Log<N> {
    pub tracing: bool,
    pub expanded: u64,
    closed: Vec<Step<N>>,
}

impl<N> Default for Log<N> {
    fn default() -> Self {
        Self { tracing: false, expanded: 0, closed: Vec::new() }
    }
}

impl<N: Clone> Log<N> {
    pub fn clear(&mut self) {
        self.expanded = 0;
        self.closed.clear();
    }

    #[inline]
    pub fn close(&mut self, node: &N, g: f64, f: f64) {
        self.expanded += 1;
        if self.tracing {
            self.closed.push(Step { node: node.clone(), g, f });
        }
    }

    pub fn outcome(&self, path: Option<Path<N>>, open: impl FnOnce() -> Vec<N>) -> Outcome<N> {
        let open = if self.tracing { open() } else { Vec::new() };
        Outcome {
            path,
            expanded: self.expanded,
            trace: Trace { closed: self.closed.clone(), open },
        }
    }
}
