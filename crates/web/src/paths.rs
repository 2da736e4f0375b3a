//! Paths and their costs.

use navbake_runtime::{Nav, NoPath, OwnedPath, Path};
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::{RawQuery, answer};

/// Many paths. Path `i` has the points from `offsets[i]` up to `offsets[i + 1]`.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct RawPaths {
    #[wasm_bindgen(readonly)]
    pub offsets: Vec<u32>,
    #[wasm_bindgen(readonly)]
    pub points: Vec<f64>,
    #[wasm_bindgen(readonly)]
    pub lengths: Vec<f64>,
    #[wasm_bindgen(readonly)]
    pub costs: Vec<f64>,
}

#[wasm_bindgen]
impl RawQuery {
    /// The module's memory, for [`Self::path`].
    pub fn memory(&self) -> JsValue {
        wasm_bindgen::memory()
    }

    /// The address of some numbers, which last until the next path. First is the status, as
    /// `js/query.ts` numbers it. If there is a path, there follow its length, its cost, the counts of
    /// its links and of its points, the links' indices and the points.
    #[allow(
        clippy::too_many_arguments,
        reason = "arrays, in and out, would cost more than the query"
    )]
    pub fn path(
        &mut self,
        x0: f64,
        y0: f64,
        z0: f64,
        x1: f64,
        y1: f64,
        z1: f64,
        partial: bool,
        drape: bool,
    ) -> Result<*const f64, JsError> {
        let mut numbers = std::mem::take(&mut self.found);
        numbers.clear();
        self.ask(|query| {
            let nav = query.nav();
            let [from, to] = points::read(nav, &[x0, y0, z0, x1, y1, z1])?;
            match if partial { query.partial_path(from, to) } else { query.path(from, to) } {
                Ok(path) if drape => {
                    let mut path = OwnedPath::from(path);
                    query.drape(&mut path)?;
                    append_path(nav, &mut numbers, path.as_path());
                }
                Ok(path) => append_path(nav, &mut numbers, path),
                Err(NoPath::Unreachable) => numbers.push(2.0),
                Err(NoPath::StartOffMesh) => numbers.push(3.0),
                Err(NoPath::GoalOffMesh) => numbers.push(4.0),
                Err(NoPath::NotLoaded) => numbers.push(5.0),
                Err(other) => return Err(JsError::from(other)),
            }
            Ok(())
        })?;
        self.found = numbers;
        Ok(self.found.as_ptr())
    }

    pub fn paths(&mut self, starts: &[f64], goals: &[f64]) -> Result<RawPaths, JsError> {
        self.ask(|query| {
            let nav = query.nav();
            let trips =
                points::read_all(nav, starts)?.into_iter().zip(points::read_all(nav, goals)?);
            let mut all = RawPaths { offsets: vec![0], ..RawPaths::default() };
            for (from, to) in trips {
                let path = query.path(from, to);
                points::append(nav, &mut all.points, path.iter().flat_map(|path| path.positions()));
                all.offsets.push((all.points.len() / points::dimensions(nav)) as u32);
                all.lengths.push(or_infinity(path.ok().map(Path::length)));
                all.costs.push(or_infinity(path.ok().map(Path::cost)));
            }
            Ok(all)
        })
    }

    pub fn cost(&mut self, ends: &[f64]) -> Result<f64, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            answer(query.cost(from, to)).map(or_infinity)
        })
    }

    pub fn costs(&mut self, starts: &[f64], goals: &[f64]) -> Result<Vec<f64>, JsError> {
        self.ask(|query| {
            let nav = query.nav();
            let trips =
                points::read_all(nav, starts)?.into_iter().zip(points::read_all(nav, goals)?);
            trips.map(|(from, to)| answer(query.cost(from, to)).map(or_infinity)).collect()
        })
    }

    pub fn is_reachable(&mut self, ends: &[f64]) -> Result<bool, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            Ok(answer(query.is_reachable(from, to))? == Some(true))
        })
    }

    pub fn next_waypoint(&mut self, ends: &[f64]) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            Ok(answer(query.next_waypoint(from, to))?.map(|at| points::write(query.nav(), [at])))
        })
    }
}

fn append_path(nav: &Nav, numbers: &mut Vec<f64>, path: Path) {
    let [links, points] = [path.links().len() as f64, path.points().len() as f64];
    numbers.extend([
        path.is_partial().into(),
        path.length().into(),
        path.cost().into(),
        links,
        points,
    ]);
    numbers.extend(path.links().map(|link| f64::from(link.index())));
    points::append(nav, numbers, path.positions());
}

pub fn or_infinity(cost: Option<f32>) -> f64 {
    cost.map_or(f64::INFINITY, f64::from)
}
