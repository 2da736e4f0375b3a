//! What a search needs to know of a graph.

use crate::error::{SearchError, check_cost};
use core::{fmt, marker::PhantomData};

/// A directed graph that lists a node's edges on demand.
///
/// Costs are zero or more. An edge of infinite cost is the same as no edge.
pub trait Graph {
    /// An index, a position or a whole game state.
    type Node;

    /// Calls `visit` with the far end and the cost of each edge that leaves `node`.
    fn successors(&self, node: &Self::Node, visit: impl FnMut(Self::Node, f64));

    /// What best-first searches and IDA* call: `parent` precedes `node` on the best path to it so far,
    /// and is `None` at a start and in a search that never reopens a node.
    ///
    /// Override it to leave out edges that no shortest path takes after that one.
    #[inline]
    fn successors_after(
        &self,
        parent: Option<&Self::Node>,
        node: &Self::Node,
        visit: impl FnMut(Self::Node, f64),
    ) {
        let _ = parent;
        self.successors(node, visit);
    }
}

/// A graph that can also be walked against its edges.
pub trait Reversible: Graph {
    /// Calls `visit` with the near end and the cost of each edge that enters `node`.
    fn predecessors(&self, node: &Self::Node, visit: impl FnMut(Self::Node, f64));
}

impl<G: Graph> Graph for &G {
    type Node = G::Node;

    #[inline]
    fn successors(&self, node: &G::Node, visit: impl FnMut(G::Node, f64)) {
        G::successors(self, node, visit);
    }

    #[inline]
    fn successors_after(
        &self,
        parent: Option<&G::Node>,
        node: &G::Node,
        visit: impl FnMut(G::Node, f64),
    ) {
        G::successors_after(self, parent, node, visit);
    }
}

impl<G: Reversible> Reversible for &G {
    #[inline]
    fn predecessors(&self, node: &G::Node, visit: impl FnMut(G::Node, f64)) {
        G::predecessors(self, node, visit);
    }
}

/// Lists the usable edges that leave `node`, and reports a bad cost.
pub(crate) fn checked_successors<G: Graph>(
    graph: &G,
    parent: Option<&G::Node>,
    node: &G::Node,
    mut visit: impl FnMut(G::Node, f64),
) -> Result<(), SearchError> {
    let mut result = Ok(());
    graph.successors_after(parent, node, |next, cost| match check_cost(cost) {
        Ok(f64::INFINITY) => {}
        Ok(cost) => visit(next, cost),
        Err(error) => result = Err(error),
    });
    result
}

/// An implicit graph, from a function that returns a state's successors and their costs.
pub fn from_fn<N, F, I>(successors: F) -> FnGraph<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, f64)>,
{
    FnGraph { successors, node: PhantomData }
}

/// The graph that [`from_fn`] returns.
#[derive(Clone)]
pub struct FnGraph<N, F> {
    successors: F,
    node: PhantomData<fn(&N) -> N>,
}

impl<N, F> fmt::Debug for FnGraph<N, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnGraph").finish_non_exhaustive()
    }
}

impl<N, F, I> Graph for FnGraph<N, F>
where
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, f64)>,
{
    type Node = N;

    fn successors(&self, node: &N, mut visit: impl FnMut(N, f64)) {
        for (next, cost) in (self.successors)(node) {
            visit(next, cost);
        }
    }
}
