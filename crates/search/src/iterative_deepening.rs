//! Iterative deepening.

use crate::descent::{Bound, Descent, search_by_descent};

/// Depth-limited search with a limit that rises by one each round: finds the path of fewest edges.
///
/// It remembers each state's least depth, so a round takes linear time on a graph with cycles.
///
/// ```
/// use navbake_search::{IterativeDeepening, Search, from_fn};
///
/// let strides = from_fn(|&n: &i32| [(n + 1, 1.0), (n + 3, 1.0)]);
/// let outcome = IterativeDeepening::new().find(&strides, 0, |_| 0.0, |&n| n == 6)?;
/// assert_eq!(outcome.path.unwrap().nodes, [0, 3, 6]);
/// # Ok::<(), navbake_search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct IterativeDeepening<N>(Descent<N>);

impl<N> IterativeDeepening<N> {
    /// A search with nothing started.
    pub fn new() -> Self {
        Self(Descent::new(Bound::RisingDepth))
    }
}

search_by_descent!(IterativeDeepening);
