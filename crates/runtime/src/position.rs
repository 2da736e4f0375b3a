//! A point of the plan, with a height if it has one.

use serde::{Deserialize, Serialize};

/// A point seen from above, relative to the file's origin, and perhaps a height.
///
/// Anything that converts to `[f32; 2]` converts to a position, such as a `Vec2` of any version of
/// glam. On a level with floors the height picks the nearest floor; without one it is the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// The x and y of the plan.
    pub point: [f32; 2],
    /// Positions that queries return have one exactly if the level has heights.
    pub height: Option<f32>,
}

impl Position {
    /// A position with no height.
    #[inline]
    pub fn new(point: impl Into<[f32; 2]>) -> Self {
        Self { point: point.into(), height: None }
    }

    /// The same point at a height.
    #[inline]
    #[must_use]
    pub fn with_height(self, height: impl Into<Option<f32>>) -> Self {
        Self { height: height.into(), ..self }
    }
}

impl<T: Into<[f32; 2]>> From<T> for Position {
    #[inline]
    fn from(point: T) -> Self {
        Self::new(point)
    }
}
