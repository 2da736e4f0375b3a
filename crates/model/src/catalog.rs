//! The small, named things of a level.

use alloc::string::String;
use alloc::vec::Vec;

use navbake_geometry::{Frame, Lattice};

use crate::{Measures, NetworkKind, Tiling};

/// Names and other small facts. Ids are indices into these lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog {
    /// The points that the level is snapped to.
    pub lattice: Lattice,
    /// The level file's coordinate system.
    pub frame: Frame,
    /// Whether points have a height.
    pub has_heights: bool,
    /// How the world is cut into tiles, unless it is one.
    pub tiling: Option<Tiling>,
    /// The kind of every agent's network.
    pub network: NetworkKind,
    /// At least one.
    pub agents: Vec<AgentEntry>,
    /// At least one.
    pub floors: Vec<FloorEntry>,
    /// Cells number these from 1; 0 is ordinary ground.
    pub areas: Vec<AreaEntry>,
    /// The doors.
    pub doors: Vec<DoorEntry>,
    /// The links.
    pub links: Vec<LinkEntry>,
    /// The markers.
    pub markers: Vec<MarkerEntry>,
    /// Whether it was baked as format version 1, whose networks promise less.
    pub is_from_version_1: bool,
}

impl Catalog {
    /// The cost of a step in each area, as cells number them.
    pub fn prices(&self) -> Vec<f64> {
        [1.0].into_iter().chain(self.areas.iter().map(|area| area.cost)).collect()
    }

    /// What an agent's mesh must know to make sense of heights.
    pub fn measures(&self, agent: &AgentEntry) -> Measures {
        Measures {
            step: self.lattice.step(),
            is_layered: self.floors.len() > 1 || agent.height.is_some(),
            climb: agent.climb,
            headroom: agent.height,
        }
    }
}

/// The least and the greatest corner of a box in the plan, not relative to the origin.
pub type Extent = [[f64; 2]; 2];

/// A size of agent.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentEntry {
    /// Its name.
    pub name: String,
    /// In the plan's unit.
    pub radius: f64,
    /// The highest step that it takes.
    pub climb: f64,
    /// The headroom that it needs, if the level is made of scenery.
    pub height: Option<f64>,
}

/// A part of the level that does not overlap itself from above.
#[derive(Clone, Debug, PartialEq)]
pub struct FloorEntry {
    /// Its name.
    pub name: String,
    /// Its height, or its lowest height if it slopes.
    pub height: f32,
    /// Whether it has more than one height.
    pub slopes: bool,
}

/// Ground with a cost of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaEntry {
    /// Its name.
    pub name: String,
    /// The cost of a unit of length.
    pub cost: f64,
    /// Where it is, by which a saved overlay knows it again.
    pub extent: Extent,
}

/// A shape that is walkable until the game closes it.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorEntry {
    /// Its name.
    pub name: String,
    /// Where it is, by which a saved overlay knows it again.
    pub extent: Extent,
    /// The floor that it stands on, unless it has a span.
    pub floor: u32,
    /// On scenery, its bottom and its top.
    pub span: Option<[f32; 2]>,
}

/// A way between two points that is not a walk.
#[derive(Clone, Debug, PartialEq)]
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
    /// The only agent that can take it, if it is a generated jump or drop.
    pub agent: Option<u32>,
}

impl LinkEntry {
    /// Whether an agent may take it.
    pub fn is_for(&self, agent: u32) -> bool {
        self.agent.is_none_or(|only| only == agent)
    }
}

/// A named point.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkerEntry {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub site: Site,
}

/// A point of the plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// In the plan's unit, not relative to the origin.
    pub at: [f64; 2],
    /// Its height, if it was given one.
    pub height: Option<f64>,
}
