//! The class `Region`.

use navbake_notation::numbers::significant;
use navbake_picture::{Sheet, Swatch, palette};
use navbake_runtime::{MovementRange, NoPath, Position, Ring, Sight, View};
use pyo3::prelude::*;

use crate::arrays::{Array, points};
use crate::level::Snapshot;
use crate::picture::{self, WIDTH};

/// The ground that can be reached from a point, or seen from it.
#[pyclass(frozen, module = "navbake")]
pub struct Region {
    level: Snapshot,
    from: Position,
    rings: Vec<Vec<Position>>,
    /// Its area. Floors that lie over one another each count.
    #[pyo3(get)]
    area: f64,
    caption: String,
    colour: &'static str,
}

impl Region {
    pub fn range(level: Snapshot, from: Position, within: f32) -> Result<Self, NoPath> {
        let mut range = MovementRange::new();
        level.ask(|query| query.range(from, within, &mut range))?;
        let ring = |ring: Ring| {
            let place = |(index, &point)| {
                Position::new(point).with_height(ring.heights.get(index).copied())
            };
            ring.points.iter().enumerate().map(|it: (usize, &[f32; 2])| place(it)).collect()
        };
        let (rings, area) = (range.rings().map(ring).collect(), range.area());
        let caption = format!("within {within}: area {}", significant(area, 4));
        Ok(Self { level, from, rings, area, caption, colour: palette::RANGE })
    }

    pub fn view(level: Snapshot, from: Position, sight: Sight) -> Result<Self, NoPath> {
        let mut view = View::new();
        level.ask(|query| query.view(from, sight, &mut view))?;
        let from = level.ask(|query| query.locate(from)).unwrap_or(from);
        let rings = vec![view.points().iter().map(|&point| from.moved_to(point)).collect()];
        let caption = format!("in view: area {}", significant(view.area(), 4));
        Ok(Self { level, from, rings, area: view.area(), caption, colour: palette::VIEW })
    }

    fn draw(&self, sheet: &mut Sheet) {
        let flat = |ring: &Vec<Position>| ring.iter().map(|it| it.point).collect::<Vec<_>>();
        let (rings, colour): (Vec<_>, _) = (self.rings.iter().map(flat).collect(), self.colour);
        sheet.rings(
            &rings,
            &format!(r#"fill="{colour}" fill-opacity="0.3" stroke="{colour}" stroke-width="2""#),
        );
        sheet.dot(self.from.point, 5.0, &format!(r#"fill="{}""#, palette::PATH));
        sheet.explain(Swatch::Bold, colour, &self.caption);
    }
}

#[pymethods]
impl Region {
    /// Its rings, each with a row for each point. With y up, outer rings run counter-clockwise and
    /// holes clockwise.
    #[getter]
    fn outline<'py>(&self, py: Python<'py>) -> PyResult<Vec<Array<'py>>> {
        self.rings.iter().map(|ring| points(py, self.level.nav(), ring)).collect()
    }

    /// A picture of it in its level.
    #[pyo3(signature = (*, width = WIDTH))]
    fn svg(&self, py: Python, width: u32) -> PyResult<String> {
        picture::svg(py, &self.level, width, |sheet| self.draw(sheet))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(picture::for_notebook(&self.svg(py, WIDTH)?))
    }

    fn __repr__(&self) -> String {
        format!("<navbake.Region {}>", self.caption)
    }
}
