//! What a file must hold, and how it must be cut up, for its level to be edited later.

use navbake_geometry::Lattice;
use navbake_level::{Body, Level, Place};
use navbake_model::{NetworkKind, TableKind};
use serde::{Deserialize, Serialize};

use crate::lattice::ground_bounds;
use crate::tile_size::width_holding;
use crate::{Error, Options};

/// A tile with about this many of the level's points is rebuilt in a fraction of a millisecond.
const POINTS_IN_A_TILE: f64 = 48.0;
/// The lattice reaches this many times the level's size, which leaves room to dig beyond it.
const ROOM: f64 = 8.0;

/// The options, with the tile size and the resolution that suit editing where they have none.
pub fn for_editing(level: &Level, options: &Options) -> Options {
    let [min, max] = ground_bounds(level);
    let (size, mut options) = ((max - min).max_element(), options.clone());
    let Some(finest) = Lattice::fit(min.into(), max.into()) else { return options };
    let radius = options.agents().iter().map(|(_, body)| body.radius).fold(0.0, f64::max);
    let by_detail = width_holding(level, POINTS_IN_A_TILE);
    // An empty level will fill up with things of about its agents' size.
    let by_agents = if radius > 0.0 { 64.0 * radius } else { size / 16.0 };
    let tile = by_detail.min(by_agents).min(size / 4.0).max(4.0 * radius).max(size / 256.0);
    let tile = *options.tile_size.get_or_insert(tile);
    let furthest = (min - navbake_geometry::DVec2::from(finest.origin())).abs().max_element();
    let reach = (furthest + ROOM * size).max(4.0 * Lattice::power_of_two_above(tile));
    options.resolution.get_or_insert(reach / f64::from(Lattice::REACH));
    options
}

/// The options that later bakes of a world's tiles and index must share with the first.
#[derive(Deserialize, Serialize)]
struct Recipe {
    agents: Vec<(String, Body)>,
    tile_size: Option<f64>,
    resolution: Option<f64>,
    simplify: f64,
    network: NetworkKind,
    table: Option<String>,
    max_size: Option<u64>,
    flood_from: Option<([f64; 2], Option<f64>)>,
    spacing: Option<f64>,
    slow_costs: [Option<f64>; 2],
}

/// The first lines of a file's source: the options, and the level if there is one, in JSON.
pub fn write_source(level: Option<&Level>, options: &Options) -> String {
    let recipe = Recipe {
        agents: options.agents(),
        tile_size: options.tile_size,
        resolution: options.resolution,
        simplify: options.simplify,
        network: options.network,
        table: options.limits.table.map(|table| table.name().to_owned()),
        max_size: options.limits.max_size,
        flood_from: options.flood_from.map(|seed| (seed.at, seed.height)),
        spacing: options.spacing,
        slow_costs: [options.steep_cost, options.crouch_cost],
    };
    let recipe = serde_json::to_string(&recipe).unwrap_or_default();
    format!("{recipe}\n{}\n", level.map(Level::to_json).unwrap_or_default())
}

/// The inverse of [`write_source`], which takes those lines.
pub fn read_source<'a>(
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<(Option<Level>, Options), Error> {
    let unreadable = |cause: &dyn std::fmt::Display| Error::BadOption {
        problem: format!("the file's source cannot be read: {cause}; bake the level again"),
    };
    let recipe: Recipe =
        serde_json::from_str(lines.next().unwrap_or_default()).map_err(|it| unreadable(&it))?;
    let level = lines.next().filter(|line| !line.is_empty()).map(Level::from_json);
    let mut options = Options::new().with_simplify(recipe.simplify).with_network(recipe.network);
    options = recipe
        .agents
        .into_iter()
        .fold(options, |all, (name, body)| all.with_agent_body(name, body));
    (options.tile_size, options.resolution, options.spacing) =
        (recipe.tile_size, recipe.resolution, recipe.spacing);
    options.limits.table =
        TableKind::ALL.iter().copied().find(|it| Some(it.name()) == recipe.table.as_deref());
    [options.steep_cost, options.crouch_cost] = recipe.slow_costs;
    options.limits.max_size = recipe.max_size;
    options.flood_from = recipe
        .flood_from
        .map(|([x, y], height)| height.map_or(Place::from([x, y]), |it| [x, y, it].into()));
    options.check()?;
    Ok((level.transpose().map_err(|it| unreadable(&it))?, options))
}
