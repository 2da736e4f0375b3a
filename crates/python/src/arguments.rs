//! Points and shapes, from whatever Python has them in.

use navbake_notation::unknown_name;
use navbake_runtime::{Frame, Nav, Obstacle, Position, Sight};
use numpy::{PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arrays::room_for;
use crate::errors::invalid;

/// A point as queries take it, and as the user gave it.
#[derive(Clone, Copy)]
pub struct End {
    pub position: Position,
    pub given: Option<[f64; 3]>,
}

/// Calls a function of `_convert.py`, whose errors name the argument.
pub fn convert<'py>(
    function: &str,
    value: &Bound<'py, PyAny>,
    what: &str,
) -> PyResult<Bound<'py, PyAny>> {
    value.py().import("navbake._convert")?.call_method1(function, (value, what))
}

/// An array of any shape, in C order.
pub fn numbers<'py>(
    value: &Bound<'py, PyAny>,
    what: &str,
) -> PyResult<PyReadonlyArrayDyn<'py, f64>> {
    Ok(convert("numbers", value, what)?.cast_into::<PyArrayDyn<f64>>()?.try_readonly()?)
}

/// One point, or a marker's name.
pub fn end(nav: &Nav, value: &Bound<PyAny>, what: &str) -> PyResult<End> {
    if let Ok(name) = value.cast::<PyString>() {
        let (name, known) = (name.to_cow()?, nav.markers().map(|marker| marker.name));
        let position =
            nav.marker(&name).ok_or_else(|| invalid(unknown_name("marker", &name, known)))?;
        return Ok(End { position, given: None });
    }
    // NumPy takes longer over a tuple than a query does over its path.
    let is_plain = value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>();
    let point = match is_plain.then(|| value.extract::<Vec<f64>>()) {
        Some(Ok(point)) => point,
        _ => match numbers(value, what)? {
            array if array.ndim() == 1 => array.to_vec()?,
            array => return Err(wrong_shape(what, "one point", array.shape())),
        },
    };
    let position = position(nav, &point).map_err(|problem| invalid(format!("{what} {problem}")))?;
    let given = [0, 1, 2].map(|axis| point.get(axis).copied().unwrap_or(0.0));
    Ok(End { position, given: Some(given) })
}

/// Any number of points. They are copied, so other threads may change the array meanwhile.
pub fn positions(nav: &Nav, value: &Bound<PyAny>, what: &str) -> PyResult<Vec<Position>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![end(nav, value, what)?.position]);
    }
    let array = numbers(value, what)?;
    let width = match *array.shape() {
        [0] | [0, _] => return Ok(Vec::new()),
        [width @ (2 | 3)] | [_, width @ (2 | 3)] => width,
        _ => return Err(wrong_shape(what, "points, in an array of N by 2 or 3", array.shape())),
    };
    let mut positions = room_for(&[array.len() / width])?;
    for (index, point) in array.as_slice()?.chunks_exact(width).enumerate() {
        let refuse = |problem| invalid(format!("{what}[{index}] {problem}"));
        positions.push(position(nav, point).map_err(refuse)?);
    }
    Ok(positions)
}

#[inline]
fn position(nav: &Nav, point: &[f64]) -> Result<Position, &'static str> {
    if !point.iter().all(|number| number.is_finite()) {
        return Err("has a coordinate that is not finite");
    }
    nav.to_local(point).ok_or_else(|| match nav.frame() {
        Frame::Model => "must have three coordinates, since the level is a 3D model",
        _ => "must have two or three coordinates",
    })
}

fn wrong_shape(what: &str, wanted: &str, shape: &[usize]) -> PyErr {
    match shape {
        [] => PyTypeError::new_err(format!("{what} must be {wanted}, not a number")),
        _ => invalid(format!("{what} must be {wanted}, but has the shape {shape:?}")),
    }
}

/// Repeats a single value for each of `count` others.
pub fn broadcast<T: Clone>(mut values: Vec<T>, count: usize, what: &str) -> PyResult<Vec<T>> {
    match values.len() {
        1 => values.resize(count, values[0].clone()),
        length if length == count => {}
        length => return Err(invalid(format!("{what} has {length} items; give 1 or {count}"))),
    }
    Ok(values)
}

/// A convex polygon, or with a radius a circle round one point.
pub fn obstacle(nav: &Nav, shape: &Bound<PyAny>, radius: Option<f32>) -> PyResult<Obstacle> {
    if let Some(radius) = radius {
        return Ok(Obstacle::circle(end(nav, shape, "a circle's centre")?.position, radius));
    }
    let points = positions(nav, shape, "shape")?;
    let total = points.iter().map(|point| point.height).sum::<Option<f32>>();
    let height = total.map(|total| total / points.len() as f32);
    Ok(Obstacle::polygon(points.iter().map(|point| point.point)).with_height(height))
}

pub fn sight(
    within: Option<f32>,
    facing: Option<&Bound<PyAny>>,
    angle: Option<f32>,
) -> PyResult<Sight> {
    let sight = Sight::new().with_range(within.unwrap_or(f32::INFINITY));
    match (facing, angle) {
        (None, None) => Ok(sight),
        (Some(facing), Some(angle)) => match *numbers(facing, "facing")?.as_slice()? {
            [x, y] => Ok(sight.with_cone([x as f32, y as f32], angle)),
            _ => Err(invalid("facing must be two numbers: a direction seen from above")),
        },
        _ => Err(PyTypeError::new_err("give both facing and angle, or neither")),
    }
}
