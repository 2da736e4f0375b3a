//! Random walkable points.

use fastrand::Rng;
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::{RawQuery, answer};

#[wasm_bindgen]
impl RawQuery {
    /// `from` is empty, or a point from which the result can be reached. `seed` is from 0 to 1.
    pub fn random_point(&mut self, from: &[f64], seed: f64) -> Result<Option<Vec<f64>>, JsError> {
        let mut random = Rng::with_seed(seed.to_bits());
        let bits = || random.u32(..);
        self.ask(|query| {
            let found = match points::read_all(query.nav(), from)?[..] {
                [from] => answer(query.random_reachable_point(from, bits))?,
                _ => query.random_point(bits),
            };
            Ok(found.map(|at| points::write(query.nav(), [at])))
        })
    }
}
