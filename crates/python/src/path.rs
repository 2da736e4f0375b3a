//! The class `Path`.

use navbake_notation::Coordinates;
use navbake_notation::numbers::significant;
use navbake_picture::{palette, routes};
use navbake_runtime::OwnedPath;
use pyo3::prelude::*;

use crate::arguments::End;
use crate::arrays::{Array, array, width};
use crate::level::Snapshot;
use crate::picture::{self, WIDTH};

/// A way from a start to a goal. It stays as it is when the level changes.
#[pyclass(frozen, module = "navbake")]
pub struct Path {
    pub level: Snapshot,
    pub path: OwnedPath,
    pub ends: [End; 2],
}

#[pymethods]
impl Path {
    /// The start, each turn and the end, a row for each.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let (nav, positions) = (self.level.nav(), self.path.as_path().positions());
        let (count, mut values) = (positions.len(), Vec::new());
        for (index, position) in positions.enumerate() {
            let end = [0, count - 1].into_iter().zip(self.ends).find(|it| it.0 == index);
            let point = match end {
                Some((_, End { position: asked, given: Some(given) })) => {
                    Coordinates::of_end(nav, position, asked, given)
                }
                _ => Coordinates::of(nav, position),
            };
            values.extend(point.as_slice());
        }
        array(py, values, &[count, width(nav)])
    }

    /// Its length, seen from above.
    #[getter]
    fn length(&self) -> f32 {
        self.path.as_path().length()
    }

    /// Its length in each area times that area's cost, plus the costs of its links.
    #[getter]
    fn cost(&self) -> f32 {
        self.path.as_path().cost()
    }

    /// The names of the links that it takes, in order.
    #[getter]
    fn links(&self) -> Vec<&str> {
        let links = self.path.as_path().links().filter_map(|id| self.level.nav().link_info(id));
        links.map(|link| link.name).collect()
    }

    /// Whether it stops short of the goal.
    #[getter]
    fn is_partial(&self) -> bool {
        self.path.as_path().is_partial()
    }

    /// A picture of it in its level.
    #[pyo3(signature = (*, width = WIDTH))]
    fn svg(&self, py: Python, width: u32) -> PyResult<String> {
        let draw = |sheet: &mut _| {
            routes::bold(sheet, self.path.as_path(), palette::PATH, &self.caption())
        };
        picture::svg(py, &self.level, width, draw)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(picture::for_notebook(&self.svg(py, WIDTH)?))
    }

    fn __repr__(&self) -> String {
        format!("<navbake.Path: {}, {} points>", self.caption(), self.path.as_path().points().len())
    }
}

impl Path {
    fn caption(&self) -> String {
        let kind = if self.is_partial() { "partial path" } else { "path" };
        format!("{kind} of length {}", significant(self.length().into(), 4))
    }
}
