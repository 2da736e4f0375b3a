//! A position in the level file's own coordinates.

use navbake_runtime::{Frame, Nav, Position};
use serde::{Serialize, Serializer};

use crate::numbers;

/// A point as the level file would have it, with no more digits than it needs.
#[derive(Clone, Copy, Debug)]
pub struct Coordinates {
    values: [f64; 3],
    count: usize,
}

impl Coordinates {
    /// The coordinates of a position.
    pub fn of(nav: &Nav, position: Position) -> Self {
        let mut values = nav.to_level(position);
        let is_shifted = nav.origin() != [0.0; 2] || nav.frame().is_projected();
        for (axis, value) in values.iter_mut().enumerate() {
            *value = if is_shifted && axis != height_axis(nav) {
                numbers::round(*value, decimals(nav) + 1)
            } else {
                numbers::widen(*value as f32)
            };
        }
        Self { values, count: if nav.has_heights() { 3 } else { 2 } }
    }

    /// The same for an end of a path, which was `asked` for as the numbers `given`. If it did not
    /// move, it keeps those very numbers.
    pub fn of_end(nav: &Nav, position: Position, asked: Position, given: [f64; 3]) -> Self {
        // An end on a solid's own edge moves by the baker's margin of a few steps.
        let still = 8.0 * nav.resolution();
        let stayed = (0..2).all(|axis| (position.point[axis] - asked.point[axis]).abs() <= still);
        let on_the_ground = position.height == asked.height;
        let mut coordinates = Self::of(nav, position);
        for axis in (0..3).filter(|&axis| stayed && (on_the_ground || axis != height_axis(nav))) {
            coordinates.values[axis] = given[axis];
        }
        coordinates
    }

    /// Two numbers, or three if the level has heights.
    pub fn as_slice(&self) -> &[f64] {
        &self.values[..self.count]
    }

    /// The point for people, without the digits that only the baker's margin fills.
    pub fn brief(&self, nav: &Nav) -> String {
        let decimals = decimals(nav) - 2;
        numbers::point(self.as_slice().iter().map(|&value| numbers::round(value, decimals)))
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

/// The decimal places of a coordinate that tell the file's finest steps apart.
fn decimals(nav: &Nav) -> i32 {
    let per_degree = if nav.frame().is_in_degrees() { 5 } else { 0 };
    (-nav.resolution().log10()).ceil() as i32 + per_degree
}

fn height_axis(nav: &Nav) -> usize {
    if nav.frame() == Frame::Model { 1 } else { 2 }
}
