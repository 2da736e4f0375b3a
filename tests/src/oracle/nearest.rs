//! The free point nearest to a blocked one.

use super::FreeSpace;
use super::plane::{Segment, closest, crossing};
use crate::Point;

impl FreeSpace {
    /// The distance from `point` to the nearest free point that `wanted` accepts, which must take
    /// or leave whole regions.
    pub fn distance_to(&self, point: Point, wanted: impl Fn(Point) -> bool) -> Option<f64> {
        // The answer is the point itself, its foot on a piece of outline, or where two pieces meet.
        let point = point - self.origin;
        let outline = self.outline();
        let mut candidates = vec![point];
        for (index, &piece) in outline.iter().enumerate() {
            candidates.push(closest(piece, point));
            let meetings = outline[..index].iter().filter_map(|&other| crossing(piece, other));
            candidates.extend(meetings.map(|along| piece[0].lerp(piece[1], along)));
        }
        candidates.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        let mut free = candidates.into_iter().filter(|&candidate| self.contains_local(candidate));
        free.find(|&candidate| wanted(candidate + self.origin)).map(|found| found.distance(point))
    }

    /// Segments that include the whole border of the free space, and much else.
    pub(super) fn outline(&self) -> Vec<Segment> {
        let offsets = self.edges.iter().flat_map(|&[a, b]| {
            let out = (b - a).normalize().perp() * self.reach;
            [[a + out, b + out], [a - out, b - out]]
        });
        let rims =
            self.joins.iter().flat_map(|join| join.rim.windows(2).map(|side| [side[0], side[1]]));
        offsets.chain(rims).collect()
    }
}
