//! The directions in which a shortest path can touch a corner.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use crate::exact::{cross, dot, within};
use crate::tolerance;

/// The two walls that meet at a reflex vertex of free space.
///
/// A line is tangent there if it lies in either of two opposite cones, each between one wall and
/// the other's extension. A taut path comes in through one cone and leaves through the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    first: IVec2,
    last: IVec2,
}

impl Corner {
    /// A point where a path may turn any way.
    pub const FREE: Self = Self { first: IVec2::ZERO, last: IVec2::ZERO };

    /// Free space opens counter-clockwise from the direction `first` to `last`, by more than 180
    /// degrees.
    pub fn new(first: IVec2, last: IVec2) -> Self {
        Self { first, last }
    }

    /// Whether this is [`Corner::FREE`].
    #[inline]
    pub fn is_free(self) -> bool {
        self.first == IVec2::ZERO
    }

    /// The directions of the two walls.
    pub fn walls(self) -> [IVec2; 2] {
        [self.first, self.last]
    }

    /// The two cones of tangent directions, each as its right and left ray.
    pub fn cones(self) -> [[IVec2; 2]; 2] {
        [[self.first, -self.last], [-self.first, self.last]]
    }

    /// Whether a line in this direction touches the corner without entering the solid.
    #[inline]
    pub fn is_tangent(self, direction: IVec2) -> bool {
        cross(self.first, direction).signum() * cross(self.last, direction).signum() >= 0
    }

    /// Whether an angle, given by its right and left ray, holds a tangent direction.
    pub fn touches(self, [right, left]: [IVec2; 2]) -> bool {
        self.is_tangent(right) || self.cones().iter().any(|cone| within(right, left, cone[0]))
    }

    /// A tangent direction, away from the corner, as a number for [`may_turn`]. Its sign tells the
    /// cone, and its size (1,000 to 17,000) grows with the line's angle from the first wall. At a
    /// free point it is 0.
    #[inline]
    pub fn turn_key(self, direction: IVec2) -> i16 {
        if self.is_free() {
            return 0;
        }
        let (across, along) = (cross(self.first, direction), dot(self.first, direction));
        let sign = if across > 0 || (across == 0 && along > 0) { 1 } else { -1 };
        // This rises with the angle as an arc tangent would, and is the same on every machine.
        let angle =
            1.0 - (along * sign) as f64 / (along.abs() as f64 + across.abs() as f64).max(1.0);
        (1000 + (8000.0 * angle) as i16) * sign as i16
    }
}

/// Whether a path that uses two edges in succession is taut at the node between them, given the
/// edges' [`Corner::turn_key`]s at that node.
#[inline]
pub fn may_turn(first: i16, second: i16) -> bool {
    (first == 0 && second == 0)
        || (first.signum() * second.signum() < 0
            && i32::from(first) + i32::from(second) <= tolerance::TURN)
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;

    #[test]
    fn keys_allow_exactly_the_turns_that_wrap_the_solid() {
        let corner = Corner::new(ivec2(3, 1), ivec2(1, -2));
        let solid = ivec2(4, -1);
        let all = (-4..=4).flat_map(|x| (-4..=4).map(move |y| ivec2(x, y)));
        let tangents = all.filter(|&d| d != IVec2::ZERO && corner.is_tangent(d));
        for back in tangents.clone() {
            for on in tangents.clone() {
                let (from, to) = (cross(back, solid).signum(), cross(solid, on).signum());
                let wraps = from == to && cross(back, on).signum() * from >= 0;
                assert_eq!(may_turn(corner.turn_key(back), corner.turn_key(on)), wraps);
            }
        }
    }
}
