//! Dropping the vertices of a ring that lie near a straight line.

use alloc::vec::Vec;

use glam::{DVec2, IVec2};

/// How far the dropped vertices may lie on each side of the edge that replaces them.
#[derive(Clone, Copy)]
pub(crate) struct Leeway {
    pub left: f64,
    pub right: f64,
}

/// Replaces runs of edges by the longest edges that stay within the leeway.
pub(crate) fn simplify(
    ring: &[IVec2],
    leeway: Leeway,
    pinned: impl Fn(IVec2) -> bool,
) -> Vec<IVec2> {
    // An extreme vertex is a true corner, so nothing is lost by keeping it.
    let start = (0..ring.len()).min_by_key(|&index| ring[index].to_array()).unwrap_or(0);
    let closed: Vec<_> = ring.iter().cycle().skip(start).take(ring.len() + 1).copied().collect();
    let mut kept = Vec::new();
    let mut rest = &closed[..];
    while rest.len() > 1 {
        kept.push(rest[0]);
        rest = &rest[longest_edge(rest, leeway, &pinned)..];
    }
    if kept.len() < 3 { ring.to_vec() } else { kept }
}

/// The index of the last point that one edge from the first can reach. Each point that is passed
/// narrows the directions that the edge may take.
fn longest_edge(points: &[IVec2], leeway: Leeway, pinned: impl Fn(IVec2) -> bool) -> usize {
    /// Bounds the work that is thrown away after the last point that fitted.
    const LOOK_AHEAD: usize = 256;
    let (mut rightmost, mut leftmost) = (None::<DVec2>, None::<DVec2>);
    let mut ahead = None::<DVec2>;
    let (mut best, mut furthest) = (1, 0.0_f64);
    let in_order = |right: Option<DVec2>, left: Option<DVec2>| {
        right.zip(left).is_none_or(|(right, left)| right.perp_dot(left) >= 0.0)
    };
    for (index, &point) in points.iter().enumerate().skip(1) {
        let toward = (point - points[0]).as_dvec2();
        let length = toward.length();
        // Directions that are more than half a turn apart cannot be put in order.
        if ahead.is_some_and(|ahead| ahead.dot(toward) < 0.0) {
            break;
        }
        if length >= furthest
            && in_order(rightmost, Some(toward))
            && in_order(Some(toward), leftmost)
        {
            best = index;
        }
        furthest = furthest.max(length);
        let turned = |by: f64| {
            let sine = by / length;
            (sine.abs() < 1.0)
                .then(|| DVec2::new(libm::sqrt(1.0 - sine * sine), sine).rotate(toward))
        };
        let (right, left) = (turned(-leeway.left), turned(leeway.right));
        ahead = ahead.or(right.or(left).map(|_| toward));
        if right.is_some() && in_order(rightmost, right) {
            rightmost = right;
        }
        if left.is_some() && in_order(left, leftmost) {
            leftmost = left;
        }
        let turned_back = length + leeway.left + leeway.right < furthest;
        let no_room = leftmost.is_some() && !in_order(rightmost, leftmost);
        if pinned(point) || turned_back || no_room || index > best + LOOK_AHEAD {
            break;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_that_follows_a_small_step_backwards_is_kept() {
        let spike = [[0, 0], [0, -2], [-11, 40_000], [-12, -900_000]].map(IVec2::from);
        assert_eq!(longest_edge(&spike, Leeway { left: 1.5, right: 1.5 }, |_| false), 1);
    }
}
