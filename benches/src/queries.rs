//! Queries for levels that come with none.

use navbake_runtime::{Nav, Position};

/// Pairs of uniformly random points with a path between them. They are the same on every run.
pub fn random_queries(nav: &Nav, count: usize) -> Vec<[Position; 2]> {
    let (mut random, mut query) = (fastrand::Rng::with_seed(1), nav.query());
    let pair = || {
        let from = query.random_point(|| random.u32(..))?;
        Some([from, query.random_reachable_point(from, || random.u32(..)).ok()?])
    };
    std::iter::from_fn(pair).take(count).collect()
}
