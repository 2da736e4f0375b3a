//! Range, sight and the nearest wall.

use navbake_runtime::{MovementRange, Position, Sight, View};
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::{RawQuery, answer};

#[wasm_bindgen]
impl RawQuery {
    /// The area, and then for each ring the number of its points and those points.
    pub fn range(&mut self, from: &[f64], cost: f32) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let ([from], mut range) = (points::read(query.nav(), from)?, MovementRange::new());
            let Some(()) = answer(query.range(from, cost, &mut range))? else { return Ok(None) };
            let mut numbers = vec![range.area()];
            for ring in range.rings() {
                let position = |(index, &point): (usize, &[f32; 2])| {
                    Position::new(point).with_height(ring.heights.get(index).copied())
                };
                numbers.push(ring.points.len() as f64);
                points::append(
                    query.nav(),
                    &mut numbers,
                    ring.points.iter().enumerate().map(position),
                );
            }
            Ok(Some(numbers))
        })
    }

    pub fn line_of_sight(&mut self, ends: &[f64], sight: &[f32]) -> Result<bool, JsError> {
        self.ask(|query| {
            let [from, to] = points::read(query.nav(), ends)?;
            Ok(answer(query.line_of_sight(from, to, read_sight(sight)))? == Some(true))
        })
    }

    /// The area, and then the polygon.
    pub fn view(&mut self, from: &[f64], sight: &[f32]) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let ([from], mut view) = (points::read(query.nav(), from)?, View::new());
            let seen = answer(query.view(from, read_sight(sight), &mut view))?;
            Ok(seen.and_then(|()| query.locate(from)).map(|eye| {
                let mut numbers = vec![view.area()];
                let polygon = view.points().iter().map(|&point| eye.moved_to(point));
                points::append(query.nav(), &mut numbers, polygon);
                numbers
            }))
        })
    }

    /// The distance, the normal and the nearest point.
    pub fn nearest_wall(&mut self, from: &[f64], within: f32) -> Result<Option<Vec<f64>>, JsError> {
        self.ask(|query| {
            let [from] = points::read(query.nav(), from)?;
            let wall = answer(query.nearest_wall(from, within))?.flatten();
            Ok(wall.zip(query.locate(from)).map(|(wall, ground)| {
                let mut numbers =
                    [wall.distance, wall.normal[0], wall.normal[1]].map(f64::from).to_vec();
                points::append(query.nav(), &mut numbers, [ground.moved_to(wall.nearest)]);
                numbers
            }))
        })
    }
}

/// The range; a cone's direction and width; the eye's and the target's heights. NaN leaves one out.
fn read_sight(numbers: &[f32]) -> Sight {
    let &[range, x, y, angle, eye, target] = numbers else { return Sight::new() };
    let sight = Sight::new().with_range(range);
    let sight = if angle.is_nan() { sight } else { sight.with_cone([x, y], angle) };
    if eye.is_nan() { sight } else { sight.with_heights(eye, target) }
}
