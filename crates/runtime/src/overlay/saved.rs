//! An overlay in a saved game.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Slot;
use crate::{Nav, Obstacle, Overlay, OverlayError};

/// Saves that a release wrote must go on loading, also from formats that have no field names. To
/// change their shape, raise this and deserialise by hand from the version on.
const VERSION: u32 = 1;

/// What an [`Overlay`] has changed, for serde. It goes by names and by the level file's own
/// coordinates, so it can be restored over a later bake of the same level, by this release or a
/// later one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedOverlay {
    version: u32,
    closed_doors: Vec<String>,
    disabled_links: Vec<String>,
    /// A forbidden area has no cost, since JSON has no infinity.
    area_costs: Vec<(String, Option<f32>)>,
    obstacles: Vec<SavedSlot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedSlot {
    generation: u32,
    obstacle: Option<SavedObstacle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedObstacle {
    /// Not positions, which are relative to an origin that can move when the level's bounds do.
    points: Vec<[f64; 3]>,
    radius: f32,
    height: Option<f32>,
}

impl SavedSlot {
    fn of(slot: &Slot, nav: &Nav) -> Self {
        let obstacle = slot.obstacle.as_ref().map(|&Obstacle { ref points, radius, height }| {
            let points = points.iter().map(|&point| nav.to_level(point)).collect();
            SavedObstacle { points, radius, height }
        });
        Self { generation: slot.generation, obstacle }
    }

    fn restore(&self, nav: &Nav) -> Slot {
        let obstacle =
            self.obstacle.as_ref().map(|&SavedObstacle { ref points, radius, height }| {
                let points = points.iter().filter_map(|point| nav.to_local(point));
                Obstacle { points: points.map(|position| position.point).collect(), radius, height }
            });
        Slot { generation: self.generation, obstacle }
    }
}

impl Overlay {
    /// The overlay as plain data.
    pub fn save(&self, nav: &Nav) -> Result<SavedOverlay, OverlayError> {
        if !self.belongs_to(nav) {
            return Err(OverlayError::WrongFile);
        }
        let costs = nav.areas().filter_map(|area| {
            let cost = self.area_cost(area.id).filter(|&cost| cost != area.cost)?;
            Some((area.name.into(), cost.is_finite().then_some(cost)))
        });
        Ok(SavedOverlay {
            version: VERSION,
            closed_doors: nav
                .doors()
                .filter(|door| !self.is_door_open(door.id))
                .map(|door| door.name.into())
                .collect(),
            disabled_links: nav
                .links()
                .filter(|link| !self.is_link_enabled(link.id))
                .map(|link| link.name.into())
                .collect(),
            area_costs: costs.collect(),
            obstacles: self.slots.iter().map(|slot| SavedSlot::of(slot, nav)).collect(),
        })
    }

    /// The overlay that was saved. Its obstacles have the ids that they had.
    pub fn restore(nav: &Nav, saved: &SavedOverlay) -> Result<Self, OverlayError> {
        if saved.version > VERSION {
            return Err(OverlayError::Newer);
        }
        let unknown = |what, name: &String| OverlayError::UnknownName { what, name: name.clone() };
        let mut overlay = Self::new(nav);
        for name in &saved.closed_doors {
            overlay.set_door_open(nav.door(name).ok_or_else(|| unknown("door", name))?, false)?;
        }
        for name in &saved.disabled_links {
            overlay
                .set_link_enabled(nav.link(name).ok_or_else(|| unknown("link", name))?, false)?;
        }
        for (name, cost) in &saved.area_costs {
            overlay.set_area_cost(
                nav.area(name).ok_or_else(|| unknown("area", name))?,
                cost.unwrap_or(f32::INFINITY),
            )?;
        }
        for (index, slot) in saved.obstacles.iter().enumerate() {
            overlay.place(nav, index, slot.restore(nav))?;
        }
        Ok(overlay)
    }
}
