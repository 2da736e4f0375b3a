//! The interface that the searches share.

use crate::{Graph, Outcome, SearchError};

/// Where a slice of a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status<N> {
    /// This goal was reached.
    Found(N),
    /// Nothing is left to expand.
    Exhausted,
    /// The budget ran out. Run again to go on.
    Paused,
}

/// Public only in name: it is not exported.
pub trait Sealed {}

/// A search's state. It borrows nothing, so keep it from frame to frame and from query to query,
/// and it reuses its memory.
///
/// The heuristic estimates the cost from a node to the nearest goal. Infinity says that no goal
/// can be reached from there, and leaves the node out. Breadth-first, depth-first and iterative
/// deepening never call it.
///
/// Only this crate can implement it, so that it can gain methods.
pub trait Search<N>: Sealed {
    /// Forgets the last search and begins one at `from`.
    fn start(&mut self, from: N);

    /// Closes at most `budget` nodes. Give every slice of one search the same graph and heuristic.
    ///
    /// # Errors
    /// On a negative or NaN cost, or a NaN estimate. The search must then be started again.
    fn run(
        &mut self,
        graph: &impl Graph<Node = N>,
        heuristic: impl FnMut(&N) -> f64,
        is_goal: impl FnMut(&N) -> bool,
        budget: u64,
    ) -> Result<Status<N>, SearchError>;

    /// The path to the goal that the last slice found, if any, and the work so far.
    fn outcome(&self) -> Outcome<N>;

    /// Whether to record [`Outcome::trace`]. It is off at first.
    fn set_tracing(&mut self, tracing: bool);

    /// A whole search in one call. On an infinite graph with no goal in reach it does not return:
    /// use [`run`](Self::run) with a budget there.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    fn find(
        &mut self,
        graph: &impl Graph<Node = N>,
        from: N,
        heuristic: impl FnMut(&N) -> f64,
        is_goal: impl FnMut(&N) -> bool,
    ) -> Result<Outcome<N>, SearchError> {
        self.start(from);
        self.run(graph, heuristic, is_goal, u64::MAX)?;
        Ok(self.outcome())
    }
}
