//! What a straight walk across areas costs.

use super::plane::{Segment, crossing, edges, encloses};
use crate::Point;
use crate::scenes::Area;

/// The area that prices `point`: the last one that covers it.
pub fn area_at(areas: &[Area], point: Point) -> Option<&Area> {
    areas.iter().rev().find(|area| encloses(&area.polygon, point))
}

/// Length in each area times its cost. A stretch within `slack` of a border pays the cheaper side,
/// and an area with no width is a side of its own.
pub fn walking_cost(areas: &[Area], from: Point, to: Point, slack: f64) -> f64 {
    let length = from.distance(to);
    if areas.is_empty() || length == 0.0 {
        return length;
    }
    let mut cuts: Vec<_> =
        borders(areas).filter_map(|border| crossing([from, to], border)).collect();
    // A walk along a border may leave it at a vertex, without crossing anything.
    let vertices = areas.iter().flat_map(|area| &area.polygon);
    let is_in_line = |vertex: &Point| (to - from).perp_dot(*vertex - from).abs() <= slack * length;
    let passed = vertices.filter(|vertex| is_in_line(vertex));
    cuts.extend(
        passed.map(|&vertex| ((vertex - from).dot(to - from) / length.powi(2)).clamp(0.0, 1.0)),
    );
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f64::total_cmp);

    let aside = (to - from).perp() * (slack / length);
    let price = |point| area_at(areas, point).map_or(1.0, |area| area.cost);
    let along_a_hairline = |point: Point| {
        let holds = |area: &&Area| {
            encloses(&area.polygon, point)
                || area.polygon.iter().all(is_in_line)
                    && edges(&area.polygon).any(|[a, b]| (a - point).dot(b - point) < 0.0)
        };
        let top = areas.iter().rev().find(holds).filter(|area| area.polygon.iter().all(is_in_line));
        top.map_or(f64::INFINITY, |area| area.cost)
    };
    let stretch = |pair: &[f64]| {
        let middle = from.lerp(to, (pair[0] + pair[1]) / 2.0);
        let sides = price(middle + aside).min(price(middle - aside));
        (pair[1] - pair[0]) * length * sides.min(along_a_hairline(middle))
    };
    cuts.windows(2).filter(|pair| pair[0] < pair[1]).map(stretch).sum()
}

/// Points at most `spacing` apart along every border, and where a border meets another or one of
/// `outline`.
pub(super) fn border_points(areas: &[Area], outline: &[Segment], spacing: f64) -> Vec<Point> {
    let mut points = Vec::new();
    for (index, [a, b]) in borders(areas).enumerate() {
        let steps = (a.distance(b) / spacing).ceil() as u32;
        let even = (0..steps).map(|step| f64::from(step) / f64::from(steps));
        let others = borders(areas).take(index).chain(outline.iter().copied());
        let meetings = others.filter_map(|other| crossing([a, b], other));
        points.extend(even.chain(meetings).map(|along| a.lerp(b, along)));
    }
    points
}

pub(super) fn borders(areas: &[Area]) -> impl Iterator<Item = Segment> {
    areas.iter().flat_map(|area| edges(&area.polygon))
}
