//! What belongs to the whole level rather than to one floor.

use crate::Point;

/// A point, with the height that picks its floor where floors overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Where in the plan.
    pub at: Point,
    /// How high, if that was given.
    pub height: Option<f64>,
}

impl From<Point> for Place {
    fn from(at: Point) -> Self {
        Self { at, height: None }
    }
}

impl From<[f64; 3]> for Place {
    fn from([x, y, height]: [f64; 3]) -> Self {
        Self { at: [x, y], height: Some(height) }
    }
}

/// A jump, ladder or teleport.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Unique among the level's links.
    pub name: String,
    /// Where it starts.
    pub from: Place,
    /// Where it ends.
    pub to: Place,
    /// Its whole cost. `None` stands for its length in plan.
    pub cost: Option<f64>,
    /// Whether it leads only from `from` to `to`.
    pub one_way: bool,
}

impl Link {
    /// A two-way link that costs its length.
    pub fn new(name: impl Into<String>, from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self { name: name.into(), from: from.into(), to: to.into(), cost: None, one_way: false }
    }

    /// Sets the whole cost.
    #[must_use]
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Sets whether the link leads one way only.
    #[must_use]
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }
}

/// A named place, such as a spawn point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Unique among the level's markers.
    pub name: String,
    /// Where it is.
    pub place: Place,
}

impl Marker {
    /// A marker at `[x, y]` or `[x, y, height]`.
    pub fn new(name: impl Into<String>, place: impl Into<Place>) -> Self {
        Self { name: name.into(), place: place.into() }
    }
}
