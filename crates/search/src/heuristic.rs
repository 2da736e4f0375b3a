//! Estimates of the distance between two points.

use core::f64::consts::SQRT_2;

/// A usual estimate. Searches take any closure; call [`distance`](Self::distance) inside it.
///
/// "Safe" means that it never overestimates, given that a unit of distance costs at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Safe everywhere. It makes A* Dijkstra's search.
    Zero,
    /// The straight line. Safe for movement in any direction.
    Euclidean,
    /// Safe only for movement along the axes.
    Manhattan,
    /// Safe only for movement along the axes and the diagonals.
    Octile,
}

impl Heuristic {
    /// The estimate from `a` to `b`.
    ///
    /// ```
    /// # use navbake_search::Heuristic;
    /// assert_eq!(Heuristic::Euclidean.distance([0.0, 0.0], [3.0, -4.0]), 5.0);
    /// assert_eq!(Heuristic::Manhattan.distance([0.0, 0.0], [3.0, -4.0]), 7.0);
    /// ```
    #[inline]
    pub fn distance(self, a: impl Into<[f64; 2]>, b: impl Into<[f64; 2]>) -> f64 {
        let (a, b) = (a.into(), b.into());
        let (dx, dy) = ((a[0] - b[0]).abs(), (a[1] - b[1]).abs());
        match self {
            Self::Zero => 0.0,
            Self::Euclidean => libm::hypot(dx, dy),
            Self::Manhattan => dx + dy,
            Self::Octile => (dx - dy).abs() + SQRT_2 * dx.min(dy),
        }
    }
}
