//! What a bake noticed but could go on from.

use navbake_index::Size;

/// Something that the level's designer should look at.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// One size of agent cannot stand at both ends of a link.
    #[error("link {link:?} is out of reach for agent {agent:?}")]
    #[non_exhaustive]
    LinkOutOfReach {
        /// The link's name.
        link: String,
        /// The agent's name.
        agent: String,
    },
    /// Closing a door will change nothing.
    #[error("door {door:?} covers no walkable ground")]
    #[non_exhaustive]
    IdleDoor {
        /// Its name.
        door: String,
    },
    /// A waypoint was left out.
    #[error("the waypoint at {at:?} is off the mesh for agent {agent:?}, and is left out")]
    #[non_exhaustive]
    WaypointOffMesh {
        /// Where it is, as the level file has it.
        at: Vec<f64>,
        /// The agent's name.
        agent: String,
    },
    /// Some walkable ground is out of sight of the network, or sees only a stray piece of it.
    /// Paths there leave the network, and take the shortest way.
    #[error(
        "the network misses ground in {cells} of the cells for agent {agent:?}, such as near {near:.2?}; paths there leave the network, and `navbake draw` shows them"
    )]
    #[non_exhaustive]
    NetworkMisses {
        /// How many cells.
        cells: usize,
        /// The middle of the largest, as the level file has it.
        near: Vec<f64>,
        /// The agent's name.
        agent: String,
    },
    /// Even with no table, the file is larger than the baker aims for.
    #[error("the file is {} even with no table; --simplify would shrink it", Size(*bytes))]
    #[non_exhaustive]
    LargeFile {
        /// Its size.
        bytes: u64,
    },
}
