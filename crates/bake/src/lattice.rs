//! Choosing a world's lattice and its tiles.

use navbake_geometry::{DVec2, Lattice};
use navbake_level::{Ground, Level, Point, Role};
use navbake_model::Tiling;

use crate::{Error, Options};

/// A tile is at most a quarter of the lattice's reach, so that any origin is a corner of one.
const WIDEST_SHIFT: u32 = 22;

/// The box round a level's ground.
pub fn ground_bounds(level: &Level) -> [DVec2; 2] {
    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    let mut include = |point: Point| (min, max) = (min.min(point.into()), max.max(point.into()));
    let objects = level.scenery().into_iter().flat_map(|scenery| &scenery.objects);
    for object in objects.filter(|object| matches!(object.role, Role::Ordinary | Role::Area { .. }))
    {
        object.triangles.as_flattened().iter().for_each(|&[x, y, _]| include([x, y]));
    }
    for floor in level.floors() {
        match &floor.ground {
            Ground::Flat { polygons, .. } => {
                polygons.iter().flat_map(|polygon| &polygon.outer).for_each(|&point| include(point))
            }
            Ground::Surface(triangles) => {
                triangles.as_flattened().iter().for_each(|&[x, y, _]| include([x, y]))
            }
        }
    }
    [min, max]
}

/// The box round all of a level's shapes.
pub fn shape_bounds(level: &Level) -> [DVec2; 2] {
    let points = level.floors().iter().flat_map(|floor| {
        let polygons =
            floor.obstacles.iter().chain(floor.areas.iter().flat_map(|area| &area.polygons));
        let rings = polygons.chain(&floor.see_through).map(|polygon| &polygon.outer);
        rings.chain(&floor.walls).chain(&floor.fences).flatten()
    });
    points.fold(ground_bounds(level), |[min, max], &point| {
        [min.min(point.into()), max.max(point.into())]
    })
}

/// The lattice that the options ask for, or else the finest that holds the level.
pub(crate) fn choose(level: &Level, options: &Options) -> Result<(Lattice, Option<Tiling>), Error> {
    let [min, max] = ground_bounds(level);
    let size = (max - min).max_element();
    let error = if size > 0.0 { Error::BadScale { size } } else { Error::NothingWalkable };
    let finest = Lattice::fit(min.into(), max.into()).ok_or(error)?;
    let tile = options.tile_size.map(Lattice::power_of_two_above);
    let step = match options.resolution {
        Some(resolution) => Lattice::power_of_two_above(resolution),
        None => finest.step().max(tile.unwrap_or(0.0) / f64::from(1 << WIDEST_SHIFT)),
    };
    let refuse = |problem| Err(Error::BadOption { problem });
    let reach = step * f64::from(Lattice::REACH);
    let holds = |origin: &DVec2| {
        (min - *origin).abs().max((max - *origin).abs()).max_element().max(size) <= reach
    };
    let unit = tile.unwrap_or(step);
    let origins =
        [DVec2::from(finest.origin()), min.midpoint(max)].map(|it| (it / unit).round() * unit);
    let lattice = origins.into_iter().find(holds).map(|origin| Lattice::new(origin.into(), step));
    let Some(lattice) = lattice.filter(|lattice| lattice.is_valid()) else {
        if step > finest.step() {
            let what = if options.resolution.is_some() { "resolution" } else { "tile size" };
            return refuse(format!("the {what} is too large for a level that is {size} across"));
        }
        return refuse(format!(
            "a resolution of {step} cannot hold a level that is {size} across; use {} or more",
            finest.step()
        ));
    };
    let Some(tile) = tile else { return Ok((lattice, None)) };
    let [least, most] =
        [*Tiling::SHIFTS.start(), WIDEST_SHIFT].map(|shift| step * f64::from(1 << shift));
    let origin = lattice.origin().map(|it| it / tile);
    if !(least..=most).contains(&tile)
        || origin.iter().any(|key| key.abs() > Tiling::MAX_KEY as f64)
    {
        return refuse(format!(
            "at a resolution of {step}, the tile size must be from {least} to {most}, not {tile}"
        ));
    }
    Ok((
        lattice,
        Some(Tiling {
            shift: ((tile / step) as u32).ilog2(),
            origin: origin.map(|key| key as i64),
            streamed: None,
        }),
    ))
}
