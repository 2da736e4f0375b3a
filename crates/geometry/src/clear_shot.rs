//! Whether a disc can slide along a line among obstacles that have not been expanded.

use core::cmp::Ordering;

use glam::DVec2;

use crate::exact::ring_edges;
use crate::predicates::{between, orientation, winding};

/// Whether a disc of the given radius can go straight from `from` to `to` without entering any of
/// the obstacles. Touching one is allowed.
///
/// An obstacle is a ring of either winding, filled by the non-zero rule; a ring of two points is a
/// wall. Each is judged alone, so at radius 0 a line may pass exactly between two that touch.
/// Coordinates that are not finite give `false`.
pub fn clear_shot<R: AsRef<[[f64; 2]]>>(
    from: impl Into<[f64; 2]>,
    to: impl Into<[f64; 2]>,
    radius: f64,
    obstacles: impl IntoIterator<Item = R>,
) -> bool {
    let shot = [from.into(), to.into()];
    let is_finite = |points: &[[f64; 2]]| points.as_flattened().iter().all(|it| it.is_finite());
    let blocks = |ring: &[[f64; 2]]| {
        !is_finite(ring)
            || ring_edges(ring).any(|edge| cross_properly(shot, edge) || gap(shot, edge) < radius)
            || runs_inside(shot, ring)
    };
    is_finite(&shot) && !radius.is_nan() && !obstacles.into_iter().any(|ring| blocks(ring.as_ref()))
}

fn cross_properly([a, b]: [[f64; 2]; 2], [c, d]: [[f64; 2]; 2]) -> bool {
    let parts =
        |from, to, p, q| orientation(from, to, p) as i8 * (orientation(from, to, q) as i8) < 0;
    parts(a, b, c, d) && parts(c, d, a, b)
}

/// The distance between two segments that do not cross.
fn gap(first: [[f64; 2]; 2], second: [[f64; 2]; 2]) -> f64 {
    let reach = |point: [f64; 2], segment: [[f64; 2]; 2]| {
        let (point, [a, b]) = (DVec2::from(point), segment.map(DVec2::from));
        let share = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
        point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
    };
    (0..2)
        .map(|end| reach(first[end], second).min(reach(second[end], first)))
        .fold(f64::MAX, f64::min)
}

/// A segment that crosses no edge can enter a ring only at a vertex, so each of its pieces between
/// vertices is wholly inside, outside or along an edge.
fn runs_inside([from, to]: [[f64; 2]; 2], ring: &[[f64; 2]]) -> bool {
    let (low, high) = if from < to { (from, to) } else { (to, from) };
    let on_line = |point: [f64; 2]| orientation(low, high, point) == Ordering::Equal;
    let mut start = low;
    loop {
        let stops = ring.iter().copied().filter(|&point| start < point && on_line(point));
        let end = stops.fold(high, |end, point| if point < end { point } else { end });
        let along_an_edge = ring_edges(ring).any(|[a, b]| {
            low != high && on_line(a) && on_line(b) && between(a, b, start) && between(a, b, end)
        });
        let middle = DVec2::from(start).midpoint(end.into()).into();
        if !along_an_edge && winding(ring, middle).is_some_and(|turns| turns != 0) {
            return true;
        }
        if end == high {
            return false;
        }
        start = end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: [[f64; 2]; 4] = [[2.0, 2.0], [4.0, 2.0], [4.0, 4.0], [2.0, 4.0]];

    #[test]
    fn a_point_may_graze_but_not_enter() {
        assert!(clear_shot([0.0, 2.0], [6.0, 2.0], 0.0, [BOX]));
        assert!(clear_shot([0.0, 4.0], [4.0, 0.0], 0.0, [BOX]));
        assert!(!clear_shot([0.0, 0.0], [9.0, 9.0], 0.0, [BOX]));
        assert!(!clear_shot([3.0, 3.0], [3.0, 3.0], 0.0, [BOX]));
        assert!(!clear_shot([3.0, 2.0], [3.0, 4.0], 0.0, [BOX]));
        assert!(!clear_shot([0.0, 0.0], [2.0, 0.0], 0.0, [[[1.0, -1.0], [1.0, 1.0]]]));
    }

    #[test]
    fn a_disc_is_stopped_where_sampling_finds_it_too_near() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut point = || DVec2::new(random.f64(), random.f64()) * 6.0;
            let (from, to) = (point(), point());
            let samples = (0..=1000).map(|i| from.lerp(to, f64::from(i) / 1000.0));
            let gaps = samples.map(|p| p.distance(p.clamp(DVec2::splat(2.0), DVec2::splat(4.0))));
            let least = gaps.fold(f64::MAX, f64::min);
            assert!(!clear_shot(from, to, least + 0.01, [BOX]));
            assert!(least < 0.01 || clear_shot(from, to, least - 0.01, [BOX]));
        }
    }
}
