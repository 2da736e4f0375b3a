//! Costs to many goals at once.

use wasm_bindgen::prelude::*;

use crate::paths::or_infinity;
use crate::points;
use crate::query::{RawQuery, answer};

#[wasm_bindgen]
impl RawQuery {
    pub fn cost_matrix(&mut self, starts: &[f64], goals: &[f64]) -> Result<Vec<f64>, JsError> {
        self.ask(|query| {
            let (nav, mut matrix) = (query.nav(), Vec::new());
            let (starts, goals) = (points::read_all(nav, starts)?, points::read_all(nav, goals)?);
            query.cost_matrix(starts, goals, &mut matrix)?;
            Ok(matrix.into_iter().map(or_infinity).collect())
        })
    }

    /// The goal's index and its cost.
    pub fn nearest_goal(
        &mut self,
        from: &[f64],
        goals: &[f64],
    ) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [from] = points::read(query.nav(), from)?;
            let found = answer(query.nearest_goal(from, points::read_all(query.nav(), goals)?))?;
            Ok(found.map(|(index, cost)| vec![index as f64, cost.into()]))
        })
    }
}
