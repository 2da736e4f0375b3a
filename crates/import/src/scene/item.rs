//! One thing that a selector can pick.

use std::{collections::BTreeSet, path::Path};

use glam::{DAffine2, DVec2};
use navbake_level::{MAX_COORDINATE, Point};
use serde_json::Value;

use super::Shape;
use crate::{Error, Selector};

pub(crate) struct Item {
    /// Where it is in the file, for messages.
    pub place: String,
    /// Every selector that matches it. Its own properties come before inherited ones.
    pub tags: Vec<Selector>,
    pub geometry: Geometry,
    pub name: Option<String>,
    /// How other objects refer to it.
    pub id: Option<String>,
    /// For collision shapes, the index of their tile's item.
    pub owner: Option<usize>,
}

pub(crate) enum Geometry {
    /// One object.
    Shapes(Vec<Shape>),
    /// Whole cells.
    Cells(Grid, Vec<[i32; 2]>),
    /// The same shapes, moved to the corner of each cell.
    Stamps(Vec<Shape>, Grid, Vec<[i32; 2]>),
    /// One object of a 3D model, as `[x, y, height]`.
    Faces(Vec<[[f64; 3]; 3]>),
    /// A node of a 3D model that has no faces.
    Empty([f64; 3]),
}

/// How a layer's cells lie in the plan.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub to_plan: DAffine2,
    /// The column and row at which cells are cut off.
    pub end: DVec2,
}

impl Grid {
    pub fn new(to_plan: DAffine2) -> Self {
        Self { to_plan, end: DVec2::INFINITY }
    }

    pub fn point(&self, at: Point) -> Point {
        self.to_plan.transform_point2(DVec2::from(at).min(self.end)).into()
    }

    /// Equal for grids whose cells coincide.
    pub fn key(&self) -> ([u64; 6], [u64; 2]) {
        (self.to_plan.to_cols_array().map(f64::to_bits), self.end.to_array().map(f64::to_bits))
    }
}

impl Item {
    pub fn new(place: String, tags: Vec<Selector>, geometry: Geometry) -> Self {
        Self { place, tags, geometry, name: None, id: None, owner: None }
    }

    /// Gives it a name, unless that is empty, and the selector for that name.
    pub fn named(mut self, name: Option<&str>) -> Self {
        self.name = name.filter(|name| !name.is_empty()).map(String::from);
        self.tags.extend(self.name.clone().map(Selector::Name));
        self
    }

    /// The first of these properties that has a value, in any letter case.
    pub fn property(&self, keys: &[&str]) -> Option<&str> {
        self.tags.iter().find_map(|tag| match tag {
            Selector::Property(key, Some(value)) if !value.is_empty() => {
                keys.iter().any(|wanted| key.eq_ignore_ascii_case(wanted)).then_some(value.as_str())
            }
            _ => None,
        })
    }

    /// Refuses coordinates that no level can hold, while their object is still known, and counts
    /// the points of the outlines.
    pub fn check(&self, path: &Path) -> Result<usize, Error> {
        let (Geometry::Shapes(shapes) | Geometry::Stamps(shapes, ..)) = &self.geometry else {
            return Ok(0);
        };
        let points = shapes.iter().flat_map(Shape::points);
        if points.clone().flatten().all(|value| value.abs() <= MAX_COORDINATE) {
            return Ok(points.count());
        }
        let message = format!("{}: a coordinate is not within ±{MAX_COORDINATE:e}", self.place);
        Err(Error::invalid(path, message))
    }

    /// How many tiles, objects, collision shapes or triangles it stands for.
    pub fn count(&self) -> usize {
        match &self.geometry {
            Geometry::Shapes(_) | Geometry::Empty(_) => 1,
            Geometry::Cells(_, cells) => cells.len(),
            Geometry::Stamps(shapes, _, cells) => shapes.len() * cells.len(),
            Geometry::Faces(faces) => faces.len(),
        }
    }
}

/// Adds the selectors for a JSON property. A list matches each of its values, and the members of
/// an object are `key.member`.
pub(crate) fn property_tags(key: &str, value: &Value, tags: &mut Vec<Selector>) {
    match value {
        Value::Null => {}
        Value::Array(values) => values.iter().for_each(|value| property_tags(key, value, tags)),
        Value::Object(members) => {
            for (member, value) in members {
                property_tags(&format!("{key}.{member}"), value, tags);
            }
        }
        Value::String(text) => tags.push(Selector::Property(key.into(), Some(text.clone()))),
        other => tags.push(Selector::Property(key.into(), Some(other.to_string()))),
    }
}

/// Adds the selectors of a layer or a group, less the properties that `tags` sets for itself.
pub(crate) fn inherit_tags(tags: &mut Vec<Selector>, outer: &[Selector]) {
    fn key(tag: &Selector) -> Option<&str> {
        if let Selector::Property(key, _) = tag { Some(key) } else { None }
    }
    let own: BTreeSet<_> = tags.iter().filter_map(key).collect();
    let kept = outer.iter().filter(|tag| key(tag).is_none_or(|key| !own.contains(key)));
    let kept: Vec<_> = kept.cloned().collect();
    tags.extend(kept);
}
