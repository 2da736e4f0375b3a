//! What a level has by name.

use navbake_notation::numbers::widen;
use navbake_runtime::{AgentInfo, Frame};
use wasm_bindgen::prelude::*;

use crate::nav::RawNav;
use crate::{names, points};

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(String::from).collect()
}

#[wasm_bindgen]
impl RawNav {
    pub fn dimensions(&self) -> usize {
        points::dimensions(&self.0.borrow().nav)
    }

    pub fn is_y_down(&self) -> bool {
        self.0.borrow().nav.frame().is_y_down()
    }

    pub fn agent_names(&self) -> Vec<String> {
        owned(self.0.borrow().nav.agents().map(AgentInfo::name))
    }

    pub fn agent_radii(&self) -> Vec<f64> {
        self.0.borrow().nav.agents().map(|agent| widen(agent.radius())).collect()
    }

    pub fn area_names(&self) -> Vec<String> {
        owned(self.0.borrow().nav.areas().map(|area| area.name))
    }

    pub fn door_names(&self) -> Vec<String> {
        owned(self.0.borrow().nav.doors().map(|door| door.name))
    }

    pub fn link_names(&self) -> Vec<String> {
        owned(self.0.borrow().nav.links().map(|link| link.name))
    }

    /// For each link: its cost, 1 if it is one way, and its two ends.
    pub fn links(&self) -> Vec<f64> {
        let (nav, mut numbers) = (&self.0.borrow().nav, Vec::new());
        for link in nav.links() {
            numbers.extend([widen(link.cost), link.one_way.into()]);
            points::append(nav, &mut numbers, [link.from, link.to]);
        }
        numbers
    }

    pub fn link_name(&self, index: u32) -> Option<String> {
        let nav = &self.0.borrow().nav;
        Some(nav.link_info(navbake_runtime::LinkId::from_index(index))?.name.into())
    }

    pub fn marker_names(&self) -> Vec<String> {
        owned(self.0.borrow().nav.markers().map(|marker| marker.name))
    }

    pub fn marker(&self, name: &str) -> Result<Vec<f64>, JsError> {
        let nav = &self.0.borrow().nav;
        Ok(points::write(nav, [names::marker(nav, name)?]))
    }

    /// Three numbers for each point, both in and out.
    pub fn to_plan(&self, points: &[f64]) -> Vec<f64> {
        self.mapped(points, Frame::to_plan)
    }

    pub fn plan_to_level(&self, points: &[f64]) -> Vec<f64> {
        self.mapped(points, Frame::to_level)
    }

    fn mapped(&self, points: &[f64], map: fn(Frame, [f64; 3]) -> [f64; 3]) -> Vec<f64> {
        let frame = self.0.borrow().nav.frame();
        let whole = |point: &[f64; 3]| point.map(|value| if value.is_nan() { 0.0 } else { value });
        points.as_chunks().0.iter().flat_map(|point| map(frame, whole(point))).collect()
    }
}
