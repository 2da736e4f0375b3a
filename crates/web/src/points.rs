//! Points as they cross the boundary, in the level file's own coordinates.
//!
//! They come in as three numbers each, of which the third is NaN if it was left out. They go out as
//! two numbers each, or three if the level has heights.

use navbake_runtime::{Nav, Position};
use wasm_bindgen::JsError;

pub fn read_all(nav: &Nav, numbers: &[f64]) -> Result<Vec<Position>, JsError> {
    numbers.chunks_exact(3).map(|point| read_one(nav, point)).collect()
}

/// The first few points, with no allocation.
pub fn read<const N: usize>(nav: &Nav, numbers: &[f64]) -> Result<[Position; N], JsError> {
    let mut positions = [Position::default(); N];
    for (position, point) in positions.iter_mut().zip(numbers.chunks_exact(3)) {
        *position = read_one(nav, point)?;
    }
    Ok(positions)
}

fn read_one(nav: &Nav, point: &[f64]) -> Result<Position, JsError> {
    let given = if point[2].is_nan() { &point[..2] } else { point };
    nav.to_local(given)
        .ok_or_else(|| JsError::new("the level is a 3D model, so a point must be [x, y, z]"))
}

pub fn dimensions(nav: &Nav) -> usize {
    if nav.has_heights() { 3 } else { 2 }
}

pub fn append(nav: &Nav, numbers: &mut Vec<f64>, positions: impl IntoIterator<Item = Position>) {
    let has_heights = nav.has_heights();
    for position in positions {
        // Copying a slice would be a call out of WebAssembly, for each point.
        let [a, b, c] = nav.to_level(position);
        numbers.push(a);
        numbers.push(b);
        if has_heights {
            numbers.push(c);
        }
    }
}

pub fn write(nav: &Nav, positions: impl IntoIterator<Item = Position>) -> Vec<f64> {
    let mut numbers = Vec::new();
    append(nav, &mut numbers, positions);
    numbers
}
