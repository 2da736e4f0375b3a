//! Why there is no picture.

/// Options that do not fit the level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The level has no floor of that name. The text lists those that it has.
    #[error("{0}")]
    UnknownFloor(String),
    /// The floors that were picked are empty.
    #[error("that floor has no free space to draw")]
    EmptyFloor,
    /// The view has no area.
    #[error("the view needs two opposite corners of a box")]
    EmptyView,
}
