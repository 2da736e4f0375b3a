//! Why a level is refused.

use crate::{MAX_COORDINATE, MAX_COST};

/// What is wrong with a level, and where. A `place` reads like `floors[1].obstacles[3]`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum Error {
    /// The text is not JSON, or a key or a value is not one that level JSON has.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Json { line: usize, column: usize, message: String },
    /// Keys or shapes that do not fit together.
    #[error("{place}: {message}")]
    #[non_exhaustive]
    Shape { place: String, message: String },
    /// A number is not finite, or is beyond [`MAX_COORDINATE`].
    #[error("{place}: the coordinate {value:e} is not a number within ±{MAX_COORDINATE:e}")]
    #[non_exhaustive]
    Coordinate { place: String, value: f64 },
    /// A ring or a wall is too short.
    #[error("{place}: needs at least {least} points, but has {found}")]
    #[non_exhaustive]
    TooFewPoints { place: String, found: usize, least: usize },
    /// A cost is not positive, or is beyond [`MAX_COST`].
    #[error("{place}: the cost is {cost}, but must be above 0 and at most {MAX_COST:e}")]
    #[non_exhaustive]
    Cost { place: String, cost: f64 },
    /// Two things of one kind have one name.
    #[error("two {kind} are named {name:?}; give each its own name")]
    #[non_exhaustive]
    DuplicateName { kind: &'static str, name: String },
    /// There is no ground.
    #[error("nothing is walkable: the level has no ground")]
    NoGround,
    /// The level passes a documented limit.
    #[error("the level has {found} {what}, and the limit is {limit}; bake it in parts")]
    #[non_exhaustive]
    TooLarge { what: &'static str, found: usize, limit: usize },
}

impl Error {
    pub(crate) fn shape(place: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Shape { place: place.into(), message: message.into() }
    }
}
