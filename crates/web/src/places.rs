//! Single points, and straight walks from them.

use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::{RawQuery, answer};

#[wasm_bindgen]
impl RawQuery {
    pub fn locate(
        &mut self,
        point: &[f64],
        is_any_distance: bool,
    ) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [at] = points::read(query.nav(), point)?;
            let found = if is_any_distance { query.nearest(at) } else { query.locate(at) };
            Ok(found.map(|at| points::write(query.nav(), [at])))
        })
    }

    pub fn height_at(&mut self, point: &[f64]) -> Result<Option<f32>, JsError> {
        self.ask(|query| {
            let [at] = points::read(query.nav(), point)?;
            Ok(query.height_at(at))
        })
    }

    pub fn area_at(&mut self, point: &[f64]) -> Result<Option<String>, JsError> {
        self.ask(|query| {
            let [at] = points::read(query.nav(), point)?;
            let area = query.area_at(at).and_then(|area| query.nav().area_info(area));
            Ok(area.map(|area| area.name.into()))
        })
    }

    /// The hit's distance, normal and point. A start that is off the mesh is hit at once.
    pub fn raycast(&mut self, ends: &[f64]) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            let (distance, [x, y], at) = match answer(query.raycast(from, to))? {
                Some(Some(hit)) => (hit.distance, hit.normal, hit.position),
                Some(None) => return Ok(None),
                None => (0.0, [0.0; 2], from),
            };
            let mut numbers = [distance, x, y].map(f64::from).to_vec();
            points::append(query.nav(), &mut numbers, [at]);
            Ok(Some(numbers))
        })
    }

    pub fn slide(&mut self, ends: &[f64]) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            Ok(answer(query.slide(from, to))?.map(|at| points::write(query.nav(), [at])))
        })
    }
}
