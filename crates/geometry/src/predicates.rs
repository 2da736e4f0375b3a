//! Predicates on any `f64` coordinates, whose answers are never changed by rounding.

use core::cmp::Ordering;

use crate::exact::ring_edges;

/// Which side of the line from `from` to `to` a point is on: `Greater` for the left (with y up),
/// `Less` for the right, and `Equal` for exactly on it or for coordinates that are not numbers.
pub fn orientation(from: [f64; 2], to: [f64; 2], point: [f64; 2]) -> Ordering {
    let coord = |[x, y]: [f64; 2]| robust::Coord { x, y };
    let area = robust::orient2d(coord(from), coord(to), coord(point));
    area.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

/// Whether a ring of either winding is convex and has an area. Repeated points, and points along
/// an edge, are allowed; a star that goes round twice is not convex.
pub fn is_convex(ring: &[[f64; 2]]) -> bool {
    let edges = ring_edges(ring).filter(|[a, b]| a != b);
    let (mut left, mut right, mut reversals) = (false, false, 0);
    for ([a, b], [_, c]) in edges.clone().zip(edges.cycle().skip(1)) {
        let reverses = (a < b) != (b < c);
        match orientation(a, b, c) {
            Ordering::Greater => left = true,
            Ordering::Less => right = true,
            Ordering::Equal if reverses => return false,
            Ordering::Equal => {}
        }
        reversals += usize::from(reverses);
    }
    left != right && reversals == 2
}

/// Whether a point is inside a ring, by the non-zero rule, or on its edge.
pub fn contains(ring: &[[f64; 2]], point: [f64; 2]) -> bool {
    winding(ring, point) != Some(0)
}

/// How often a ring winds round a point, or `None` if the point is on it.
pub(crate) fn winding(ring: &[[f64; 2]], point: [f64; 2]) -> Option<i32> {
    let mut winding = 0;
    for [a, b] in ring_edges(ring) {
        match (orientation(a, b, point), a[1] <= point[1], b[1] <= point[1]) {
            (Ordering::Equal, ..) if between(a, b, point) => return None,
            (Ordering::Greater, true, false) => winding += 1,
            (Ordering::Less, false, true) => winding -= 1,
            _ => {}
        }
    }
    Some(winding)
}

/// Whether a point on the line through `a` and `b` is on the segment.
pub(crate) fn between(a: [f64; 2], b: [f64; 2], point: [f64; 2]) -> bool {
    (a <= point && point <= b) || (b <= point && point <= a)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: [[f64; 2]; 4] = [[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [0.0, 2.0]];

    #[test]
    fn orientation_sees_the_last_bit() {
        for ulps in 0..64 {
            let point = [0.5, 0.5 + f64::from(ulps) * f64::EPSILON / 2.0];
            assert_eq!(orientation([12.0, 12.0], [24.0, 24.0], point), ulps.cmp(&0));
        }
    }

    #[test]
    fn convexity_ignores_winding_and_idle_points() {
        assert!(is_convex(&SQUARE));
        assert!(is_convex(&[[0.0, 2.0], [2.0, 0.0], [1.0, 0.0], [0.0, 0.0], [0.0, 0.0]]));
    }

    #[test]
    fn dents_stars_and_lines_are_not_convex() {
        assert!(!is_convex(&[[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]));
        assert!(!is_convex(&[[0.0, 3.0], [2.0, -3.0], [-3.0, 1.0], [3.0, 1.0], [-2.0, -3.0]]));
        assert!(!is_convex(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]]));
        assert!(!is_convex(&[]));
    }

    #[test]
    fn a_ring_contains_its_inside_and_its_edge() {
        assert!(contains(&SQUARE, [1.0, 1.0]) && contains(&SQUARE, [2.0, 1.0]));
        assert!(!contains(&SQUARE, [3.0, 2.0]) && !contains(&SQUARE, [-1.0, 0.0]));
        let bow_tie = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]];
        assert!(contains(&bow_tie, [0.5, 2.0]) && contains(&bow_tie, [3.5, 2.0]));
        assert!(!contains(&bow_tie, [2.0, 0.5]));
    }
}
