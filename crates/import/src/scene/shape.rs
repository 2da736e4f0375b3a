//! Points, lines and polygons.

use glam::{DAffine2, DVec2};
use navbake_level::{Point, Polygon};

#[derive(Clone)]
pub(crate) enum Shape {
    Point(Point),
    Line(Vec<Point>),
    Polygon(Polygon),
}

impl Shape {
    /// A polygon or, with too few points for that, a line or a point.
    pub fn ring(points: Vec<Point>) -> Option<Self> {
        if points.len() < 3 { Self::line(points) } else { Some(Self::Polygon(points.into())) }
    }

    pub fn line(points: Vec<Point>) -> Option<Self> {
        match points[..] {
            [] => None,
            [point] => Some(Self::Point(point)),
            _ => Some(Self::Line(points)),
        }
    }

    pub fn rectangle(from: DVec2, size: DVec2) -> Self {
        let (from, to) = (from.into(), (from + size).into());
        match (size.x == 0.0, size.y == 0.0) {
            (true, true) => Self::Point(from),
            (false, false) => Self::Polygon(Polygon::rectangle(from, to)),
            _ => Self::Line(vec![from, to]),
        }
    }

    /// The point, the line or the outline.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Point(point) => std::slice::from_ref(point),
            Self::Line(points) => points,
            Self::Polygon(polygon) => &polygon.outer,
        }
    }

    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        let apply = |point: &mut Point| *point = map(*point);
        match &mut self {
            Self::Point(point) => apply(point),
            Self::Line(points) => points.iter_mut().for_each(apply),
            Self::Polygon(Polygon { outer, holes }) => {
                outer.iter_mut().chain(holes.iter_mut().flatten()).for_each(apply);
            }
        }
        self
    }

    pub fn transformed(self, transform: DAffine2) -> Self {
        self.mapped(|point| transform.transform_point2(point.into()).into())
    }

    /// What the shape encloses, if it is a polygon or a line that ends where it starts.
    pub fn into_region(self) -> Option<Polygon> {
        match self {
            Self::Polygon(polygon) => Some(polygon),
            Self::Line(points) if points.len() > 3 && points.first() == points.last() => {
                Some(points.into())
            }
            _ => None,
        }
    }
}

/// The least and the greatest corner of the points' bounding box.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> Option<[DVec2; 2]> {
    let boxes = points.into_iter().map(|point| [DVec2::from(point); 2]);
    boxes.reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

/// A turn from x towards y that is the same on every platform, and exact for right angles.
pub(crate) fn rotation(degrees: f64) -> DAffine2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let x = DVec2::new(cos, sin);
    let x = if degrees % 90.0 == 0.0 { x.round() } else { x };
    DAffine2::from_cols(x, x.perp(), DVec2::ZERO)
}
