//! Typed ids.

use serde::{Deserialize, Serialize};

macro_rules! index_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The id with this index. Whatever takes it checks that the file has such a one.
            pub const fn from_index(index: u32) -> Self {
                Self(index)
            }

            /// Its place in the file's list, from 0.
            pub const fn index(self) -> u32 {
                self.0
            }
        }
    };
}

index_id! {
    /// A size of agent in a file.
    AgentId
}
index_id! {
    /// An area of a file.
    AreaId
}
index_id! {
    /// A cell of one agent's navmesh.
    CellId
}
index_id! {
    /// A door of a file.
    DoorId
}
index_id! {
    /// A floor of a file.
    FloorId
}
index_id! {
    /// A link of a file.
    LinkId
}
index_id! {
    /// A node of one agent's path network.
    NodeId
}

/// An obstacle of an overlay. It goes stale when the obstacle is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct ObstacleId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl ObstacleId {
    /// The id as a number, which is never 0.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.slot as u64
    }

    /// The inverse of [`ObstacleId::to_bits`].
    pub const fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl From<ObstacleId> for u64 {
    fn from(id: ObstacleId) -> Self {
        id.to_bits()
    }
}

impl From<u64> for ObstacleId {
    fn from(bits: u64) -> Self {
        Self::from_bits(bits)
    }
}
