//! Why a bake failed.

use std::fmt;

use crate::TableKind;

/// Why a bake failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The progress callback asked to stop.
    #[error("the bake was cancelled")]
    Cancelled,
    /// An option's value makes no sense.
    #[error("{problem}")]
    #[non_exhaustive]
    BadOption {
        /// Which, and why.
        problem: String,
    },
    /// The level is too large or too small for a game's `f32` coordinates.
    #[error("the level is {size:e} across, which 32-bit coordinates cannot hold; rescale it")]
    #[non_exhaustive]
    BadScale {
        /// The longer side of its bounding box.
        size: f64,
    },
    /// There is no free space, even for a point.
    #[error(
        "nothing is walkable: solids cover all of the ground, or it has no area; check what is solid and what is walkable"
    )]
    NothingWalkable,
    /// An agent fits nowhere.
    #[error(
        "nothing is walkable for agent {agent:?}: its radius {radius} fits nowhere; use a smaller one, in the level's own unit"
    )]
    #[non_exhaustive]
    NoRoom {
        /// Its name.
        agent: String,
        /// Its radius.
        radius: f64,
    },
    /// No agent can stand at both ends of a link.
    #[error(
        "link {link:?}: its end at {at:?} is off the mesh; move it onto walkable ground, at least the agent's radius from any wall"
    )]
    #[non_exhaustive]
    LinkOffMesh {
        /// Its name.
        link: String,
        /// The end, as the level file has it.
        at: Vec<f64>,
    },
    /// The network has nowhere to start from.
    #[error(
        "no {what} is on walkable ground for agent {agent:?}; place one there, or choose another network"
    )]
    #[non_exhaustive]
    NoNodes {
        /// The agent's name.
        agent: String,
        /// "waypoint" or "flood seed".
        what: &'static str,
    },
    /// The file would pass its size limit.
    #[error("with table `{}` the file would be about {}, over the limit of {}; {}", table.name(), Size(*bytes), Size(*limit), ways_out(*table))]
    #[non_exhaustive]
    TooLarge {
        /// The kind of table that was tried.
        table: TableKind,
        /// The predicted size.
        bytes: u64,
        /// The limit.
        limit: u64,
    },
    /// Some count is past its limit.
    #[error("{problem}")]
    #[non_exhaustive]
    PastLimit {
        /// Which, and what to do.
        problem: String,
    },
    /// The baker could not do its job, through no fault of the level.
    #[error("{problem}; this is a fault in navbake, so please report it with the level")]
    #[non_exhaustive]
    Internal {
        /// What went wrong.
        problem: String,
    },
}

impl Error {
    pub(crate) fn internal(problem: impl ToString) -> Self {
        Self::Internal { problem: problem.to_string() }
    }
}

#[doc(hidden)]
impl From<navbake_network::Error> for Error {
    fn from(error: navbake_network::Error) -> Self {
        match error {
            navbake_network::Error::Cancelled => Self::Cancelled,
            _ => Self::PastLimit { problem: format!("{error}; use a wider --spacing") },
        }
    }
}

#[doc(hidden)]
impl From<navbake_tables::Error> for Error {
    fn from(error: navbake_tables::Error) -> Self {
        match error {
            navbake_tables::Error::Cancelled => Self::Cancelled,
            navbake_tables::Error::TooLarge { .. } => {
                Self::PastLimit { problem: format!("{error}; use --table auto or --simplify") }
            }
            _ => Self::internal(error),
        }
    }
}

fn ways_out(table: TableKind) -> &'static str {
    match table {
        TableKind::Dense => {
            "use --table auto, compact or none, --simplify the level, or raise --max-size"
        }
        TableKind::Compact => "use --table auto or none, --simplify the level, or raise --max-size",
        _ => "--simplify the level, use --network portals, or raise --max-size",
    }
}

/// A number of bytes, for people.
pub(crate) struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
        match units.into_iter().find(|&(unit, _)| self.0 as f64 >= unit) {
            Some((unit, name)) => write!(f, "{:.1} {name}", self.0 as f64 / unit),
            None => write!(f, "{} bytes", self.0),
        }
    }
}
