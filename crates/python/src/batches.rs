//! Many answers in one call.

use navbake_runtime::Position;
use pyo3::prelude::*;

use crate::arrays::{Array, array, coordinates, room_for, width};
use crate::errors::invalid;
use crate::level::Snapshot;
use crate::threads::in_steps;

/// So many queries share one look at the clock. Where each is a search, they still take well under
/// a second.
const STEP: usize = 256;
/// Each step of a matrix finds the goals' cells again, which so many rows make up for.
const ROWS: usize = 32;

pub fn distances<'py>(
    py: Python<'py>,
    level: &Snapshot,
    starts: &[Position],
    goals: &[Position],
) -> PyResult<Array<'py>> {
    let mut costs = room_for(&[starts.len()])?;
    in_steps(py, starts.chunks(STEP).zip(goals.chunks(STEP)), |(starts, goals)| {
        level.ask(|query| {
            let found = starts.iter().zip(goals).map(|(&from, &to)| query.cost(from, to));
            costs.extend(found.map(|cost| cost.map_or(f64::INFINITY, f64::from)));
        });
        Ok(())
    })?;
    array(py, costs, &[starts.len()])
}

pub fn matrix<'py>(
    py: Python<'py>,
    level: &Snapshot,
    starts: &[Position],
    goals: &[Position],
) -> PyResult<Array<'py>> {
    let shape = [starts.len(), goals.len()];
    let (mut costs, mut rows) = (room_for(&shape)?, Vec::new());
    in_steps(py, starts.chunks(ROWS), |starts| {
        let (starts, goals) = (starts.iter().copied(), goals.iter().copied());
        level.ask(|query| query.cost_matrix(starts, goals, &mut rows)).map_err(invalid)?;
        costs.extend(rows.iter().map(|cost| cost.map_or(f64::INFINITY, f64::from)));
        Ok(())
    })?;
    array(py, costs, &shape)
}

pub fn random_points<'py>(
    py: Python<'py>,
    level: &Snapshot,
    count: usize,
    seed: u64,
) -> PyResult<Array<'py>> {
    let shape = [count, width(level.nav())];
    let (mut values, mut random) = (room_for(&shape)?, fastrand::Rng::with_seed(seed));
    in_steps(py, 0..count, |_| {
        let point = level.ask(|query| query.random_point(|| random.u32(..)));
        values.extend(coordinates(
            level.nav(),
            point.ok_or_else(|| invalid("next to nothing is walkable"))?,
        ));
        Ok(())
    })?;
    array(py, values, &shape)
}
