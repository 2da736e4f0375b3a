//! What a picture shows.

use crate::view::Spot;

/// A part of a picture, over the solids and the clearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// The borders between the navmesh's cells.
    Cells,
    /// The path network.
    Network,
    /// Ground with a cost of its own.
    Areas,
    /// Doors.
    Doors,
    /// Jumps, ladders and teleports.
    Links,
    /// Named points.
    Markers,
    /// The names of doors, links and markers.
    Labels,
    /// The title and the key.
    Legend,
}

impl Layer {
    /// Every layer.
    pub const ALL: &[Self] = &[
        Self::Cells,
        Self::Network,
        Self::Areas,
        Self::Doors,
        Self::Links,
        Self::Markers,
        Self::Labels,
        Self::Legend,
    ];

    /// The layer's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Network => "network",
            Self::Areas => "areas",
            Self::Doors => "doors",
            Self::Links => "links",
            Self::Markers => "markers",
            Self::Labels => "labels",
            Self::Legend => "legend",
        }
    }
}

/// The choices of a picture. The default shows everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The only layers to draw, unless it is empty.
    pub show: Vec<Layer>,
    /// The layers to leave out.
    pub hide: Vec<Layer>,
    /// The names of the only floors to draw, unless it is empty.
    pub floors: Vec<String>,
    /// Points round the only part to draw, unless it is empty.
    pub view: Vec<Spot>,
    /// The width in pixels, from 200 to 20,000. The default is 1000.
    pub width: Option<u32>,
}

impl Options {
    /// Everything but one layer.
    pub fn without(layer: Layer) -> Self {
        Self { hide: vec![layer], ..Self::default() }
    }
}
