//! The level's names and small facts, as the file keeps them.

use navbake_geometry::{DVec2, Lattice};
use navbake_level::{Floor, Ground, Level, Place};
use navbake_model::{AgentEntry, AreaEntry, Catalog, FloorEntry, LinkEntry, MarkerEntry, Site};

use crate::{Error, Options};

/// Cells keep their area in 16 bits.
const MAX_AREAS: usize = 65_000;
/// Which regions reach which takes two bits for each pair of links' ends.
const MAX_LINKS: usize = 20_000;
/// The loader bounds the memory that names may take.
const MAX_NAME_BYTES: usize = 16 << 20;

pub(crate) fn catalog(
    level: &Level,
    options: &Options,
    lattice: Lattice,
) -> Result<Catalog, Error> {
    let site = |place: &Place| Site { at: place.at, height: place.height };
    let areas = level.floors().iter().flat_map(|floor| &floor.areas);
    let doors = level.floors().iter().flat_map(|floor| &floor.doors);
    let links = level.links().iter().map(|link| LinkEntry {
        name: link.name.clone(),
        from: site(&link.from),
        to: site(&link.to),
        cost: link.cost.unwrap_or_else(|| DVec2::from(link.from.at).distance(link.to.at.into())),
        one_way: link.one_way,
    });
    let markers = level
        .markers()
        .iter()
        .map(|marker| MarkerEntry { name: marker.name.clone(), site: site(&marker.place) });
    let catalog = Catalog {
        lattice,
        frame: level.frame(),
        has_heights: level.has_heights(),
        network: options.network,
        agents: options
            .agents()
            .into_iter()
            .map(|(name, radius)| AgentEntry { name, radius })
            .collect(),
        floors: level.floors().iter().map(floor).collect(),
        areas: areas.map(|area| AreaEntry { name: area.name.clone(), cost: area.cost }).collect(),
        doors: doors.map(|door| door.name.clone()).collect(),
        links: links.collect(),
        markers: markers.collect(),
    };
    check_limits(&catalog)?;
    Ok(catalog)
}

fn floor(floor: &Floor) -> FloorEntry {
    let heights = match &floor.ground {
        Ground::Flat { height, .. } => vec![*height],
        Ground::Surface(triangles) => {
            triangles.as_flattened().iter().map(|point| point[2]).collect()
        }
    };
    let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
    FloorEntry {
        name: floor.name.clone(),
        height: lowest as f32,
        slopes: heights.iter().any(|&height| height != lowest),
    }
}

fn check_limits(catalog: &Catalog) -> Result<(), Error> {
    let names = (catalog.agents.iter().map(|agent| &agent.name))
        .chain(catalog.floors.iter().map(|floor| &floor.name))
        .chain(catalog.areas.iter().map(|area| &area.name))
        .chain(&catalog.doors)
        .chain(catalog.links.iter().map(|link| &link.name))
        .chain(catalog.markers.iter().map(|marker| &marker.name));
    let counts = [
        ("areas", catalog.areas.len(), MAX_AREAS),
        ("links", catalog.links.len(), MAX_LINKS),
        ("bytes of named things", names.map(|name| name.len() + 64).sum(), MAX_NAME_BYTES),
    ];
    match counts.into_iter().find(|(_, count, limit)| count > limit) {
        Some((what, count, limit)) => Err(Error::PastLimit {
            problem: format!("the level has {count} {what}, and the limit is {limit}; split it"),
        }),
        None => Ok(()),
    }
}

/// A place as the level file has it, for a message.
pub(crate) fn as_in_file(catalog: &Catalog, [x, y]: [f64; 2], height: Option<f64>) -> Vec<f64> {
    let point = catalog.frame.to_level([x, y, height.unwrap_or(0.0)]);
    point[..if catalog.has_heights { 3 } else { 2 }].to_vec()
}
