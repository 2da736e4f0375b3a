//! The level's names and small facts, as the file keeps them.

use navbake_geometry::DVec2;
use navbake_level::{Floor, Ground, Level, Link, Place, Polygon, Scenery};
use navbake_model::{
    AgentEntry, AreaEntry, Catalog, DoorEntry, Extent, FloorEntry, LinkEntry, MarkerEntry, Site,
    Tile,
};

use crate::{Error, Options, lattice, scenery};

/// Cells keep their area in 16 bits.
const MAX_AREAS: usize = 65_000;
/// Which regions reach which takes two bits for each pair of links' ends.
const MAX_LINKS: usize = 20_000;
/// The loader bounds the memory that names may take.
const MAX_NAME_BYTES: usize = 16 << 20;

/// The highest step between floors, unless an agent has its own: what an exporter's rounding leaves.
const CLIMB_BETWEEN_FLOORS: f64 = 0.01;

fn site(place: &Place) -> Site {
    Site { at: place.at, height: place.height }
}

/// A link as the catalog keeps it.
pub fn link_entry(link: &Link) -> LinkEntry {
    LinkEntry {
        name: link.name.clone(),
        from: site(&link.from),
        to: site(&link.to),
        cost: link.cost.unwrap_or_else(|| DVec2::from(link.from.at).distance(link.to.at.into())),
        one_way: link.one_way,
        agent: None,
    }
}

/// The box round some polygons.
pub fn extent(polygons: &[Polygon]) -> Extent {
    let points =
        polygons.iter().flat_map(|polygon| &polygon.outer).map(|&point| DVec2::from(point));
    let empty = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    points.fold(empty, |[min, max], point| [min.min(point), max.max(point)]).map(Into::into)
}

pub(crate) fn catalog(level: &Level, options: &Options) -> Result<Catalog, Error> {
    level.scenery().map_or(Ok(()), |own| scenery::check_units(own, options))?;
    let (lattice, tiling) =
        lattice::choose(level, options).map_err(|error| match (error, level.scenery()) {
            (Error::NothingWalkable, Some(own)) => {
                scenery::no_ground(own, level.frame(), &options.agents()[0].0, None)
            }
            (error, _) => error,
        })?;
    let agents = options.agents().into_iter().map(|(name, body)| AgentEntry {
        name,
        radius: body.radius,
        climb: if level.has_heights() { body.climb.unwrap_or(CLIMB_BETWEEN_FLOORS) } else { 0.0 },
        height: None,
    });
    let areas = level.floors().iter().flat_map(|floor| &floor.areas).map(|area| AreaEntry {
        name: area.name.clone(),
        cost: area.cost,
        extent: extent(&area.polygons),
    });
    let doors = (0..).zip(level.floors()).flat_map(|(floor, own)| {
        own.doors.iter().map(move |door| DoorEntry {
            name: door.name.clone(),
            extent: extent(&door.polygons),
            floor,
            span: None,
        })
    });
    let markers = level
        .markers()
        .iter()
        .map(|marker| MarkerEntry { name: marker.name.clone(), site: site(&marker.place) });
    let mut catalog = Catalog {
        lattice,
        frame: level.frame(),
        has_heights: level.has_heights(),
        tiling,
        network: options.network,
        agents: agents.collect(),
        floors: level.floors().iter().map(floor).collect(),
        areas: areas.collect(),
        doors: doors.collect(),
        links: level.links().iter().map(link_entry).collect(),
        markers: markers.collect(),
        is_from_version_1: false,
    };
    if let Some(own) = level.scenery() {
        add_scenery(&mut catalog, own, options)?;
    }
    check_limits(&catalog)?;
    Ok(catalog)
}

fn add_scenery(catalog: &mut Catalog, own: &Scenery, options: &Options) -> Result<(), Error> {
    for (agent, measures) in catalog.agents.iter_mut().zip(scenery::measures(own, options)) {
        (agent.climb, agent.height) = (measures.climb, Some(measures.height));
    }
    catalog.areas = scenery::areas(own, options)?;
    catalog.doors = own.doors().map(|door| scenery::door_entry(door, own.weld)).collect();
    // How many there are is known only once the tiles are built.
    catalog.floors = scenery_floors([]);
    Ok(())
}

/// The floors that some tiles of scenery have.
pub fn scenery_floors<'a>(tiles: impl IntoIterator<Item = &'a Tile<'a>>) -> Vec<FloorEntry> {
    let mut floors = vec![None::<FloorEntry>];
    for sheet in tiles.into_iter().flat_map(|tile| tile.sheets.iter()) {
        floors.resize(floors.len().max(sheet.floor as usize + 1), None);
        let new = FloorEntry { name: String::new(), height: sheet.height, slopes: false };
        let floor = floors[sheet.floor as usize].get_or_insert(new);
        floor.slopes |= sheet.slopes != 0 || sheet.height != floor.height;
        floor.height = floor.height.min(sheet.height);
    }
    let empty = FloorEntry { name: String::new(), height: 0.0, slopes: false };
    floors.into_iter().map(|floor| floor.unwrap_or_else(|| empty.clone())).collect()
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

/// Refuses a catalog that a file could not hold.
pub fn check_limits(catalog: &Catalog) -> Result<(), Error> {
    let names = (catalog.agents.iter().map(|agent| &agent.name))
        .chain(catalog.floors.iter().map(|floor| &floor.name))
        .chain(catalog.areas.iter().map(|area| &area.name))
        .chain(catalog.doors.iter().map(|door| &door.name))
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
