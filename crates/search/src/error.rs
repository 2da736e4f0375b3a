//! Why a search refuses its input.

/// Input that no search can use. Finding no path is not an error: see [`Outcome`](crate::Outcome).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// An edge or a start has a negative or NaN cost.
    #[error("a cost is {0}; costs must be zero or more")]
    Cost(f64),
    /// The heuristic returned NaN.
    #[error("the heuristic returned NaN; return a number, or infinity to leave the node out")]
    Estimate,
    /// A weight is negative, infinite or NaN.
    #[error("a weight is {0}; weights must be finite and zero or more")]
    Weight(f64),
    /// An edge names a node that the graph does not have.
    #[error("there is no node {0}; add it before its edges")]
    NoSuchNode(u32),
    /// The search met a node index, or a number of states, of [`MAX_NODES`](crate::MAX_NODES).
    #[error(
        "the search reached its limit of {} nodes; number the nodes from zero, or use IDA*",
        crate::MAX_NODES
    )]
    TooManyNodes,
}

#[inline]
pub(crate) fn check_cost(cost: f64) -> Result<f64, SearchError> {
    if cost >= 0.0 { Ok(cost) } else { Err(SearchError::Cost(cost)) }
}

/// No path costs less than zero, so raising a negative estimate keeps it admissible.
#[inline]
pub(crate) fn check_estimate(estimate: f64) -> Result<f64, SearchError> {
    if estimate > 0.0 {
        Ok(estimate)
    } else if estimate.is_nan() {
        Err(SearchError::Estimate)
    } else {
        Ok(0.0)
    }
}

pub(crate) fn check_weight(weight: f64) -> Result<f64, SearchError> {
    if weight >= 0.0 && weight.is_finite() { Ok(weight) } else { Err(SearchError::Weight(weight)) }
}
