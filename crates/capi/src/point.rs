//! Points in the level file's own coordinates.

use navbake_runtime::{Frame, Nav, Position};

use crate::status::Failure;

/// A point in the level file's own coordinates, as its editor shows them.
///
/// In a 2D level `z` can be any finite number, and comes back as 0. On a level with floors the
/// height picks the nearest floor: it is `y` if the frame is `NAVBAKE_FRAME_MODEL`, and otherwise
/// `z`. On a geographic level, a velocity or a normal is in metres east and north, not in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct NavbakePoint {
    /// The first coordinate.
    pub x: f64,
    /// The second coordinate.
    pub y: f64,
    /// The third coordinate.
    pub z: f64,
}

impl NavbakePoint {
    #[inline]
    pub(crate) fn finite(self, name: &str) -> Result<[f64; 3], Failure> {
        let Self { x, y, z } = self;
        let is_finite = x.is_finite() && y.is_finite() && z.is_finite();
        is_finite.then_some([x, y, z]).ok_or_else(|| Failure::bad_argument(name, "is not finite"))
    }

    #[inline]
    pub(crate) fn to_local(self, name: &str, nav: &Nav) -> Result<Position, Failure> {
        let position = nav.to_local(&self.finite(name)?);
        let position = position.ok_or_else(|| Failure::bad_argument(name, "is not finite"))?;
        Ok(position.with_height(position.height.filter(|_| nav.has_heights())))
    }

    pub(crate) fn all_to_local(
        points: &[Self],
        name: &str,
        nav: &Nav,
        positions: &mut Vec<Position>,
    ) -> Result<(), Failure> {
        positions.clear();
        for point in points {
            positions.push(point.to_local(name, nav)?);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn of(position: Position, nav: &Nav) -> Self {
        let [x, y, z] = nav.to_level(position);
        Self { x, y, z }
    }

    /// The same as [`Self::of`] for a frame that is the plan itself, at a cost that a path of many
    /// points does not notice.
    #[inline]
    pub(crate) fn of_plan([x, y]: [f32; 2], origin: [f64; 2]) -> Self {
        Self { x: f64::from(x) + origin[0], y: f64::from(y) + origin[1], z: 0.0 }
    }

    /// The inverse of [`Self::of_direction`].
    #[cfg(any(feature = "crowd", feature = "surroundings"))]
    pub(crate) fn to_direction(self, name: &str, nav: &Nav) -> Result<[f32; 2], Failure> {
        let [x, y, z] = self.finite(name)?;
        Ok([x as f32, if nav.frame() == Frame::Model { z } else { y } as f32])
    }

    /// A level direction. A geographic one is east and north, not degrees.
    pub(crate) fn of_direction(direction: [f32; 2], nav: &Nav) -> Self {
        let [x, y] = direction.map(f64::from);
        if nav.frame() == Frame::Model { Self { x, y: 0.0, z: y } } else { Self { x, y, z: 0.0 } }
    }
}
