//! The convex hull, by Andrew's monotone chain.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::orientation;

/// The vertices of the least convex polygon that holds some finite points, counter-clockwise. For
/// points in a line it is the line's ends.
pub fn convex_hull(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    // Adding zero makes -0 sort as 0 does.
    let mut sorted: Vec<_> = points.iter().map(|point| point.map(|value| value + 0.0)).collect();
    sorted.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    let mut hull: Vec<[f64; 2]> = Vec::new();
    for _ in 0..2 {
        let first = hull.len();
        for &point in &sorted {
            while let [.., a, b] = hull[first..]
                && orientation(a, b, point) != Ordering::Greater
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inner_repeated_and_collinear_points_are_dropped() {
        let points =
            [[2.0, 2.0], [0.0, 0.0], [1.0, 1.0], [2.0, 0.0], [1.0, 0.0], [0.0, 2.0], [0.0, 0.0]];
        assert_eq!(convex_hull(&points), [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]]);
        assert_eq!(convex_hull(&points[..3]), [[0.0, 0.0], [2.0, 2.0]]);
    }
}
