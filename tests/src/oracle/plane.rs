//! Schoolbook geometry of segments and rings.

use crate::Point;

pub type Segment = [Point; 2];

/// The edges of a closed ring.
pub fn edges(ring: &[Point]) -> impl Iterator<Item = Segment> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The point of a segment nearest to `point`.
pub fn closest([a, b]: Segment, point: Point) -> Point {
    if a == b {
        return a;
    }
    a + (b - a) * ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)
}

/// The fraction of the first segment at which the second meets it, unless they are parallel.
pub fn crossing([a, b]: Segment, [c, d]: Segment) -> Option<f64> {
    let across = (b - a).perp_dot(d - c);
    // For segments on one line, both quotients below would be rounding noise.
    if across * across <= 1e-24 * a.distance_squared(b) * c.distance_squared(d) {
        return None;
    }
    let (first, second) = ((c - a).perp_dot(d - c) / across, (c - a).perp_dot(b - a) / across);
    ((0.0..=1.0).contains(&first) && (0.0..=1.0).contains(&second)).then_some(first)
}

/// The least distance between two segments.
pub fn gap(first: Segment, second: Segment) -> f64 {
    if crossing(first, second).is_some() {
        return 0.0;
    }
    let reach = |segment, [a, b]: Segment| {
        closest(segment, a).distance_squared(a).min(closest(segment, b).distance_squared(b))
    };
    reach(first, second).min(reach(second, first)).sqrt()
}

/// How far `point` lies to the left of a segment's line.
pub fn left_of([a, b]: Segment, point: Point) -> f64 {
    (b - a).normalize_or_zero().perp_dot(point - a)
}

/// Whether a ring winds round `point`.
pub fn encloses(ring: &[Point], point: Point) -> bool {
    let winding = |[a, b]: Segment| {
        let side = (b - a).perp_dot(point - a);
        match (a.y <= point.y, b.y <= point.y) {
            (true, false) if side > 0.0 => 1,
            (false, true) if side < 0.0 => -1,
            _ => 0,
        }
    };
    edges(ring).map(winding).sum::<i32>() != 0
}
