//! Results as NumPy arrays.

use navbake_notation::Coordinates;
use navbake_runtime::{Nav, Position};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

pub type Array<'py> = Bound<'py, PyArrayDyn<f64>>;

/// An empty list with room for an array's items. Rust's own way would end the process if there
/// were too many.
pub fn room_for<T>(shape: &[usize]) -> PyResult<Vec<T>> {
    let count = shape.iter().fold(1_usize, |count, &side| count.saturating_mul(side));
    let mut items = Vec::new();
    let refuse = |_| PyMemoryError::new_err(format!("no room for an array of the shape {shape:?}"));
    items.try_reserve_exact(count).map_err(refuse)?;
    Ok(items)
}

pub fn array<'py>(py: Python<'py>, values: Vec<f64>, shape: &[usize]) -> PyResult<Array<'py>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

/// How many coordinates a level's points have.
pub fn width(nav: &Nav) -> usize {
    if nav.has_heights() { 3 } else { 2 }
}

/// A position's coordinates in the level file, unrounded.
pub fn coordinates(nav: &Nav, position: Position) -> impl Iterator<Item = f64> + use<> {
    nav.to_level(position).into_iter().take(width(nav))
}

/// One point, with the digits that the tool prints.
pub fn point<'py>(py: Python<'py>, nav: &Nav, position: Position) -> PyResult<Array<'py>> {
    array(py, Coordinates::of(nav, position).as_slice().into(), &[width(nav)])
}

/// A row for each point.
pub fn points<'py>(py: Python<'py>, nav: &Nav, positions: &[Position]) -> PyResult<Array<'py>> {
    let shape = [positions.len(), width(nav)];
    let mut values = room_for(&shape)?;
    values.extend(positions.iter().flat_map(|&position| coordinates(nav, position)));
    array(py, values, &shape)
}
