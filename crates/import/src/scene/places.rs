//! Links and markers from the items that were picked as such.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::DVec3;
use navbake_level::{Link, Marker, Place};

use super::{Geometry, Item, Shape, assemble::Pick, bounds, conventions::truth, names};
use crate::Error;

const MAX_TILE_MARKERS: usize = 1_000_000;
const ONE_WAY_KEYS: &[&str] = &["one_way", "oneway", "one-way", "one way"];

pub(super) fn markers(path: &Path, items: &[Item], picks: &[Pick]) -> Result<Vec<Marker>, Error> {
    let mut picked = Vec::new();
    for pick in picks {
        for item in pick.items(items) {
            if let Geometry::Cells(grid, cells) | Geometry::Stamps(_, grid, cells) = &item.geometry
            {
                Error::limit(path, "markers", picked.len() + cells.len(), MAX_TILE_MARKERS)?;
                let middles = cells.iter().map(|cell| grid.point(cell.map(|v| f64::from(v) + 0.5)));
                picked.extend(middles.map(|at| (None, pick.selector, Place::from(at))));
            } else {
                picked.extend(middle(item).map(|place| (Some(item), pick.selector, place)));
            }
        }
    }
    let named = names::assign(path, "markers", picked)?;
    Ok(named.into_iter().map(|(name, place)| Marker::new(name, place)).collect())
}

pub(super) fn links(path: &Path, items: &[Item], picks: &[Pick]) -> Result<Vec<Link>, Error> {
    let targets = Targets::new(items);
    let chosen = || picks.iter().flat_map(|pick| pick.items(items).map(move |item| (pick, item)));
    let wanted: HashSet<_> = chosen().filter_map(|(_, item)| target(item)).collect();
    let mut picked = Vec::new();
    for (pick, item) in chosen() {
        let fault = |message| Error::invalid(path, format!("{}: {message}", item.place));
        let is_target = [&item.id, &item.name].into_iter().flatten().any(|k| wanted.contains(&**k));
        match link(item, &targets).map_err(fault)? {
            Some(link) => picked.push((Some(item), pick.selector, link)),
            None if is_target => {}
            None => {
                let message = "a link must be an open line, or an object with a `to` property";
                return Err(fault(message.into()));
            }
        }
    }
    let rename = |(name, mut link): (String, Link)| {
        link.name = name;
        link
    };
    Ok(names::assign(path, "links", picked)?.into_iter().map(rename).collect())
}

fn link(item: &Item, targets: &Targets) -> Result<Option<Link>, String> {
    let mut link = match (&item.geometry, target(item), middle(item)) {
        (Geometry::Shapes(shapes), ..) if let [Shape::Line(line)] = &shapes[..] => {
            Link::new("", line[0], line[line.len() - 1])
        }
        (_, Some(target), Some(from)) => Link::new("", from, targets.find(target)?),
        _ => return Ok(None),
    };
    link.cost = cost(item)?;
    if let Some(value) = item.property(ONE_WAY_KEYS) {
        link.one_way = truth(value).ok_or(format!("`one_way` is {value:?}, not true or false"))?;
    }
    Ok(Some(link))
}

/// What the item leads to. Tiled writes 0 for a reference to no object.
fn target(item: &Item) -> Option<&str> {
    item.property(&["to", "target", "destination"]).filter(|target| *target != "0")
}

/// The item's `cost` property.
pub(super) fn cost(item: &Item) -> Result<Option<f64>, String> {
    let parse = |text: &str| match text.trim().parse::<f64>() {
        Ok(cost) if cost > 0.0 && cost.is_finite() => Ok(cost),
        _ => Err(format!("its `cost` is {text:?}, but must be a number above 0")),
    };
    item.property(&["cost"]).map(parse).transpose()
}

/// The middle of an object's bounding box or, in a model, of that box's base.
fn middle(item: &Item) -> Option<Place> {
    match &item.geometry {
        Geometry::Shapes(shapes) => {
            let [low, high] = bounds(shapes.iter().flat_map(Shape::points).copied())?;
            Some(low.midpoint(high).to_array().into())
        }
        Geometry::Faces(faces) => {
            let points = faces.as_flattened().iter().map(|&point| DVec3::from(point));
            let (low, high) = (points.clone().reduce(DVec3::min)?, points.reduce(DVec3::max)?);
            Some(low.midpoint(high).with_z(low.z).to_array().into())
        }
        Geometry::Empty(point) => Some((*point).into()),
        Geometry::Cells(..) | Geometry::Stamps(..) => None,
    }
}

/// Objects by id and by name. `None` marks a name that several share.
struct Targets<'a>(HashMap<&'a str, Option<&'a Item>>);

impl<'a> Targets<'a> {
    fn new(items: &'a [Item]) -> Self {
        let mut targets = HashMap::new();
        for (name, item) in items.iter().filter_map(|item| Some((item.name.as_deref()?, item))) {
            targets.entry(name).and_modify(|known| *known = None).or_insert(Some(item));
        }
        targets.extend(items.iter().filter_map(|item| Some((item.id.as_deref()?, Some(item)))));
        Self(targets)
    }

    fn find(&self, target: &str) -> Result<Place, String> {
        let place = match self.0.get(target) {
            Some(None) => return Err(format!("it leads to {target:?}, a name that several share")),
            Some(Some(item)) => middle(item),
            None => target.split_once(',').and_then(|(x, y)| {
                Some([x.trim().parse::<f64>().ok()?, y.trim().parse().ok()?].into())
            }),
        };
        place.ok_or(format!("it leads to {target:?}, but this level has no such object"))
    }
}
