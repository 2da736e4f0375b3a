//! How two triangles meet when seen from above.

use glam::DVec3;

type Corners = [DVec3; 3];

fn sides([a, b, c]: Corners) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The least distance that would part them in plan. It is negative if a gap already does.
pub(super) fn overlap(first: Corners, second: Corners) -> f64 {
    let axes = sides(first).into_iter().chain(sides(second));
    let axes = axes.filter_map(|[a, b]| (b - a).truncate().perp().try_normalize());
    let depths = axes.map(|axis| {
        let [one, other] = [first, second].map(|corners| {
            DVec3::from(corners.map(|corner| (corner - first[0]).truncate().dot(axis)))
        });
        (one.max_element() - other.min_element()).min(other.max_element() - one.min_element())
    });
    depths.fold(f64::INFINITY, f64::min)
}

/// Whether they cannot be on one floor: they overlap, or they touch in plan at different heights,
/// where a floor's union would make a cliff walkable.
pub(super) fn conflict(first: Corners, second: Corners, tolerance: f64) -> bool {
    let overlap = overlap(first, second);
    let cliff = |corners: Corners, other: Corners| {
        corners.iter().filter(|corner| !other.contains(corner)).any(|corner| {
            sides(other).iter().any(|&[a, b]| {
                let along = (b - a).truncate();
                let share = (*corner - a).truncate().dot(along) / along.length_squared();
                let gap = a.lerp(b, share.clamp(0.0, 1.0)) - *corner;
                gap.truncate().length() <= tolerance && gap.z.abs() > 2.0 * tolerance
            })
        })
    };
    overlap > tolerance || (overlap >= -tolerance && (cliff(first, second) || cliff(second, first)))
}
