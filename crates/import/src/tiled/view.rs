//! A map's coordinate systems.
//!
//! *Ground* pixels are what objects are stored in. *Screen* pixels are those of the picture, in
//! which sprites stand, objects turn and layers are offset. They differ only on isometric maps.

use std::path::Path;

use glam::{DAffine2, DVec2};

use super::schema::Map;
use crate::Error;

pub(super) struct View {
    pub is_isometric: bool,
    /// The size of a cell on the screen.
    pub tile: DVec2,
    pub cell_to_plan: DAffine2,
    pub ground_to_screen: DAffine2,
    pub screen_to_plan: DAffine2,
}

impl View {
    pub fn new(path: &Path, map: &Map, screen_space: bool) -> Result<Self, Error> {
        let tile = DVec2::new(map.tilewidth, map.tileheight);
        if tile.min_element() <= 0.0 {
            return Err(Error::invalid(
                path,
                "the map needs a `tilewidth` and a `tileheight` above 0",
            ));
        }
        let (is_isometric, cell, ground_to_screen) = match map.orientation.as_deref() {
            None | Some("orthogonal") => (false, tile, DAffine2::IDENTITY),
            Some("isometric") => (true, DVec2::splat(tile.y), isometric(tile, map.height.into())),
            Some(other) => {
                let message = format!(
                    "{other} maps are not supported, only orthogonal and isometric ones; export \
                     the solid layers as an image, dark on light, and bake that"
                );
                return Err(Error::unsupported(path, message));
            }
        };
        let cell_to_ground = DAffine2::from_scale(cell);
        let (cell_to_plan, screen_to_plan) = if screen_space {
            (ground_to_screen * cell_to_ground, DAffine2::IDENTITY)
        } else {
            (cell_to_ground, ground_to_screen.inverse())
        };
        Ok(Self { is_isometric, tile, cell_to_plan, ground_to_screen, screen_to_plan })
    }
}

/// From the ground to the screen. A cell on the ground is a square with the tile's height.
pub(super) fn isometric(tile: DVec2, rows: f64) -> DAffine2 {
    let across = tile.x / tile.y / 2.0;
    let top = DVec2::new(rows * tile.x / 2.0, 0.0);
    DAffine2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5), top)
}
