//! Why a level was not baked.

use navbake::import;

/// A failure. Its text is the tool's whole message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are at fault, whatever the level holds.
    #[error("{0}")]
    Usage(String),
    /// A file was refused.
    #[error(transparent)]
    Import(#[from] import::Error),
    /// The level cannot be baked, or the listener cancelled the bake.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Bake {
        /// The level's name.
        name: String,
        /// The baker's own error.
        cause: navbake::Error,
    },
    /// The markers of `reachable` do not all reach each other.
    #[error("{name}: {problem}")]
    #[non_exhaustive]
    Unreachable {
        /// The level's name.
        name: String,
        /// Which marker, for which agent.
        problem: String,
    },
}
