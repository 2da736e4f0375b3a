//! Shapes in the plan.

/// `[x, y]` in the plan.
pub type Point = [f64; 2];

/// The inside of `outer` minus the insides of `holes`.
///
/// Each ring is filled alone by the non-zero rule, so it may wind either way and cross itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon {
    /// The outline. Its last point joins its first.
    pub outer: Vec<Point>,
    /// Rings cut out of it.
    pub holes: Vec<Vec<Point>>,
}

impl Polygon {
    /// The upright rectangle with these opposite corners.
    pub fn rectangle([x0, y0]: Point, [x1, y1]: Point) -> Self {
        vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]].into()
    }

    /// The outline, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &[Point]> {
        std::iter::once(&self.outer).chain(&self.holes).map(Vec::as_slice)
    }
}

impl From<Vec<Point>> for Polygon {
    fn from(outer: Vec<Point>) -> Self {
        Self { outer, holes: Vec::new() }
    }
}
