//! What an editor's file holds, before selectors say what each thing means.
//!
//! A format's module lists [`Item`]s, each tagged with the selectors that match it. From there on
//! all formats are treated alike.

mod assemble;
mod conventions;
mod index;
mod item;
mod names;
mod places;
mod rectangles;
mod shape;

use navbake_level::{Frame, Polygon};

pub(crate) use item::{Geometry, Grid, Item, inherit_tags, property_tags};
pub(crate) use shape::{Shape, bounds, rotation};

use crate::{Format, Inspection};

pub(crate) struct Scene {
    pub frame: Frame,
    pub items: Vec<Item>,
    /// The ground, unless `--walkable` gives it.
    pub ground: Vec<Polygon>,
    pub defaults: Defaults,
    pub parts: Vec<String>,
    /// Whether the items come from parts that cannot be one level.
    pub needs_part: bool,
}

/// What is solid when the user does not say.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Defaults {
    Conventions,
    ConventionsOrAll,
    All,
    /// Nothing: the items are faces to walk on.
    Surface,
}

impl Scene {
    pub fn new(frame: Frame, items: Vec<Item>, ground: Vec<Polygon>, defaults: Defaults) -> Self {
        Self { frame, items, ground, defaults, parts: Vec::new(), needs_part: false }
    }

    pub fn into_inspection(self, format: Format) -> Inspection {
        let index = index::Index::new(&self.items);
        let default_solids = conventions::solids(&index, self.defaults);
        Inspection { format, selectors: index.offers(), default_solids, parts: self.parts }
    }
}
