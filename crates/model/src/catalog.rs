//! The small, named things of a level.

use alloc::string::String;
use alloc::vec::Vec;

use navbake_geometry::{Frame, Lattice};
use serde::{Deserialize, Serialize};

use crate::NetworkKind;

/// Names and other small facts. Ids are indices into these lists.
///
/// The order and types of the fields, here and in the entries, are part of the file format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Catalog {
    /// The points that the level is snapped to.
    pub lattice: Lattice,
    /// The level file's coordinate system.
    pub frame: Frame,
    /// Whether points have a height.
    pub has_heights: bool,
    /// The kind of every agent's network.
    pub network: NetworkKind,
    /// At least one.
    pub agents: Vec<AgentEntry>,
    /// At least one.
    pub floors: Vec<FloorEntry>,
    /// Cells number these from 1; 0 is ordinary ground.
    pub areas: Vec<AreaEntry>,
    /// The doors' names.
    pub doors: Vec<String>,
    /// The links.
    pub links: Vec<LinkEntry>,
    /// The markers.
    pub markers: Vec<MarkerEntry>,
}

/// A size of agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AgentEntry {
    /// Its name.
    pub name: String,
    /// In the plan's unit.
    pub radius: f64,
}

/// A part of the level that does not overlap itself from above.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FloorEntry {
    /// Its name.
    pub name: String,
    /// Its height, or its lowest height if it slopes.
    pub height: f32,
    /// Whether heights must be read from the ground's triangles.
    pub slopes: bool,
}

/// Ground with a cost of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AreaEntry {
    /// Its name.
    pub name: String,
    /// The cost of a unit of length.
    pub cost: f64,
}

/// A way between two points that is not a walk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkEntry {
    /// Its name.
    pub name: String,
    /// Where it starts.
    pub from: Site,
    /// Where it ends.
    pub to: Site,
    /// In the plan's unit.
    pub cost: f64,
    /// Whether it cannot be taken backwards.
    pub one_way: bool,
}

/// A named point.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkerEntry {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub site: Site,
}

/// A point of the plan.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Site {
    /// In the plan's unit, not relative to the origin.
    pub at: [f64; 2],
    /// Its height, if it was given one.
    pub height: Option<f64>,
}
