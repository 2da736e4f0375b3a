//! Doors, links, costs and obstacles.

use navbake_notation::numbers::widen;
use navbake_runtime::{Nav, Obstacle, ObstacleId, Overlay, OverlayError};
use wasm_bindgen::prelude::*;

use crate::nav::{Current, RawNav};
use crate::{names, points};

#[wasm_bindgen]
impl RawNav {
    pub fn set_door_open(&self, name: &str, is_open: bool) -> Result<(), JsError> {
        let door = names::door(&self.0.borrow().nav, name)?;
        self.change(|_, overlay| overlay.set_door_open(door, is_open))
    }

    pub fn is_door_open(&self, name: &str) -> Result<bool, JsError> {
        let Current { nav, overlay, .. } = &*self.0.borrow();
        let door = names::door(nav, name)?;
        Ok(overlay.as_ref().is_none_or(|overlay| overlay.is_door_open(door)))
    }

    pub fn set_link_enabled(&self, name: &str, is_enabled: bool) -> Result<(), JsError> {
        let link = names::link(&self.0.borrow().nav, name)?;
        self.change(|_, overlay| overlay.set_link_enabled(link, is_enabled))
    }

    pub fn set_area_cost(&self, name: &str, cost: f32) -> Result<(), JsError> {
        let area = names::area(&self.0.borrow().nav, name)?;
        self.change(|_, overlay| overlay.set_area_cost(area, cost))
    }

    pub fn area_costs(&self) -> Vec<f64> {
        let Current { nav, overlay, .. } = &*self.0.borrow();
        let changed = |area| overlay.as_ref()?.area_cost(area);
        nav.areas().map(|area| widen(changed(area.id).unwrap_or(area.cost))).collect()
    }

    /// Moves the obstacle `id`, or else adds one. With a radius it is a circle. `span` is empty, or
    /// its bottom and its top.
    pub fn put_obstacle(
        &self,
        id: Option<u64>,
        points: &[f64],
        radius: Option<f32>,
        span: &[f32],
    ) -> Result<u64, JsError> {
        let obstacle = obstacle(&self.0.borrow().nav, points, radius, span)?;
        let put = self.change(|nav, overlay| match id.map(ObstacleId::from_bits) {
            Some(id) => overlay.move_obstacle(nav, id, obstacle).map(|()| id),
            None => overlay.add_obstacle(nav, obstacle),
        });
        Ok(put?.to_bits())
    }

    pub fn remove_obstacle(&self, id: u64) -> Result<(), JsError> {
        self.change(|_, overlay| overlay.remove_obstacle(ObstacleId::from_bits(id)))
    }
}

impl RawNav {
    fn change<T>(
        &self,
        change: impl FnOnce(&Nav, &mut Overlay) -> Result<T, OverlayError>,
    ) -> Result<T, JsError> {
        let Current { nav, overlay, .. } = &mut *self.0.borrow_mut();
        Ok(change(nav, overlay.get_or_insert_with(|| Overlay::new(nav)))?)
    }
}

fn obstacle(
    nav: &Nav,
    points: &[f64],
    radius: Option<f32>,
    span: &[f32],
) -> Result<Obstacle, JsError> {
    let positions = points::read_all(nav, points)?;
    let obstacle = match (radius, &positions[..]) {
        (Some(radius), &[centre]) => Obstacle::circle(centre, radius),
        _ => {
            let heights: Vec<_> = positions.iter().filter_map(|it| it.height).collect();
            let mean = || heights.iter().sum::<f32>() / heights.len() as f32;
            Obstacle::polygon(positions.iter().map(|position| position.point))
                .with_height((!heights.is_empty()).then(mean))
        }
    };
    Ok(if let &[bottom, top] = span { obstacle.with_span(bottom, top) } else { obstacle })
}
