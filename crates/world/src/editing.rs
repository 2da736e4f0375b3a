//! Applying edits.

use std::sync::Arc;

use navbake::stages::{self, Tiler};
use navbake_geometry::Lattice;

use crate::design::Design;
use crate::edit::{Action, Shape};
use crate::entry::{Content, Entry};
use crate::world::Change;
use crate::{Edit, Error, World};

impl World {
    /// Makes one edit. Queries are exact at once, and use no index until [the next](World::reindex).
    ///
    /// # Errors
    /// If its shape is invalid, or its id is unknown or in use. The world is then as it was.
    pub fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.edit_all([edit])
    }

    /// Makes several edits in their order, and bakes each tile that they touch only once.
    ///
    /// # Errors
    /// As for [`World::edit`]. None of them is then made.
    pub fn edit_all(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Error> {
        self.options.as_ref().ok_or(Error::NotEditable)?;
        let edits: Vec<_> = edits.into_iter().collect();
        if edits.is_empty() {
            return Ok(());
        }
        self.check_links(&edits)?;
        self.change(|design, tiler, change| {
            edits.into_iter().try_for_each(|edit| apply(edit, design, tiler, change))
        })
    }

    /// The ids of the edits that stand, from the earliest to the latest.
    pub fn edits(&self) -> impl Iterator<Item = &str> {
        self.design.entries().filter_map(|(_, entry)| match &entry.content {
            Content::Edit { id, .. } => Some(id.as_str()),
            _ => None,
        })
    }

    /// Refuses links that no agent could take, unless their ground may still be to come.
    fn check_links(&self, edits: &[Edit]) -> Result<(), Error> {
        let link = |edit: &Edit| match &edit.action {
            Action::Add(Shape::Link(link)) => Some(stages::link_entry(link)),
            _ => None,
        };
        let (contents, links) =
            (self.contents(), edits.iter().map(link).collect::<Option<Vec<_>>>());
        let is_whole = self.tiling()?.streamed.is_none();
        for link in links.into_iter().flatten().filter(|_| is_whole) {
            let stands = |layer: &Arc<navbake_model::Layer>| {
                [link.from, link.to]
                    .iter()
                    .all(|&end| stages::place(&layer.mesh, contents.catalog.lattice, end).is_some())
            };
            if !contents.layers.iter().any(stands) {
                let problem = "an end is off the mesh; move it onto walkable ground, at least the agent's radius from any wall";
                return Err(Error::edit(&link.name, problem));
            }
        }
        Ok(())
    }
}

pub(crate) fn apply(
    Edit { id, action, floor }: Edit,
    design: &mut Design,
    tiler: Tiler,
    change: &mut Change,
) -> Result<(), Error> {
    let old = match (design.find(&id), &action) {
        (Some(_), Action::Add(_)) => return Err(Error::DuplicateId { id }),
        (None, Action::Move(_) | Action::Remove) => return Err(Error::UnknownId { id }),
        (order, _) => order.and_then(|order| change.set(design, order, None)),
    };
    if let Some(old) = &old {
        note(old, false, tiler, change);
        uncover(old, design, tiler, change);
    }
    let (floor, shape) = match (action, old.as_ref().map(|old| &old.content)) {
        (Action::Add(shape) | Action::Set(shape), _) => (floor, shape),
        (Action::Move(by), Some(Content::Edit { floor, shape, .. })) => {
            (*floor, shape.clone().mapped(|point| [0, 1, 2].map(|axis| point[axis] + by[axis])))
        }
        _ => return Ok(()),
    };
    let entry = Entry::of_edit(tiler, design.scenery(), id.clone(), floor, shape)?;
    check_reach(&entry, &id, tiler)?;
    note(&entry, true, tiler, change);
    change.set(design, design.next_edit(), Some(Arc::new(entry)));
    Ok(())
}

fn brings_ground(shape: &Shape) -> bool {
    matches!(shape, Shape::Ground(_) | Shape::Object(_))
}

/// Refuses ground that a world which is all loaded could not hold.
fn check_reach(entry: &Entry, id: &str, tiler: Tiler) -> Result<(), Error> {
    let (lattice, is_whole) =
        (tiler.catalog.lattice, tiler.catalog.tiling.is_some_and(|it| it.streamed.is_none()));
    let corners = entry.bounds.filter(|_| is_whole && entry.shape().is_some_and(brings_ground));
    let reach = f64::from(Lattice::REACH);
    if corners
        .iter()
        .flatten()
        .any(|&corner| lattice.to_steps(corner.into()).abs().max_element() > reach)
    {
        let reach = reach * lattice.step();
        return Err(Error::edit(
            id,
            format!(
                "it is more than {reach} from the world's origin; bake with a coarser --resolution"
            ),
        ));
    }
    Ok(())
}

/// Notes where an edit has come or gone, and whether that can make any way better.
fn note(entry: &Entry, has_come: bool, tiler: Tiler, change: &mut Change) {
    let Some(shape) = entry.shape() else { return };
    let opens = match shape {
        Shape::Solid(_) | Shape::Wall(_) | Shape::Door(_) => !has_come,
        Shape::Ground(_) | Shape::Link(_) => has_come,
        Shape::Area(cost, _) => {
            !has_come || tiler.catalog.prices().iter().any(|price| price > cost)
        }
        Shape::Object(_) => true,
    };
    change.news.push((shape.bounds(), opens));
    change.touched.extend(entry.bounds.map(|bounds| (bounds, has_come && brings_ground(shape))));
}

/// Notes the ground under an edit that has gone. A tile that it covered whole is no longer there.
fn uncover(gone: &Entry, design: &Design, tiler: Tiler, change: &mut Change) {
    let Some([min, max]) = gone.bounds else { return };
    let has_ground = |entry: &Entry| entry.shape().is_none_or(brings_ground);
    let added =
        design.near([min, max]).filter_map(|(_, entry)| entry.bounds.filter(|_| has_ground(entry)));
    let grounds = added.chain(design.level_keys().map(|keys| tiler.square(keys)));
    let under = grounds.map(|[low, high]| [low.max(min), high.min(max)]);
    change.touched.extend(under.filter(|[low, high]| low.cmplt(*high).all()).map(|it| (it, true)));
}
