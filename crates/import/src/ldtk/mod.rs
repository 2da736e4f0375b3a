//! LDtk projects: one level in its own coordinates, or a world's levels in the world's.

mod layers;
mod schema;

use std::path::Path;

use glam::DVec2;
use navbake_level::{Frame, Polygon};

use crate::reader::{Reader, beside, parse_json};
use crate::scene::{Defaults, Scene};
use crate::{Error, MAX_TILES, Options};
use schema::{Level, Project, World};

/// A level and the position of its top left corner.
type Placed<'a> = (&'a Level, DVec2);

pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    options: &Options,
    reader: &mut Reader,
) -> Result<Scene, Error> {
    let Project { defs, world_layout, levels, mut worlds } = parse_json(path, bytes)?;
    if worlds.is_empty() {
        worlds.push(World { identifier: "World".into(), world_layout, levels });
    }
    let mut scene = Scene::new(Frame::YDown, Vec::new(), Vec::new(), Defaults::Conventions);
    for world in &worlds {
        scene.parts.push(world.identifier.clone());
        scene.parts.extend(world.levels.iter().map(|level| level.identifier.clone()));
    }
    let chosen = match (&options.part, &worlds[..]) {
        (Some(part), _) => find(path, &worlds, part, &scene.parts, reader)?,
        (None, [World { levels, .. }]) if levels.len() == 1 => vec![(&levels[0], DVec2::ZERO)],
        (None, [world]) => join(path, world, reader),
        (None, _) => {
            scene.needs_part = true;
            worlds.iter().flat_map(|world| &world.levels).map(|l| (l, DVec2::ZERO)).collect()
        }
    };
    let mut tiles = 0_usize;
    for (entry, origin) in chosen {
        let external: Level;
        let (file, level) = match (&entry.layer_instances, &entry.external_rel_path) {
            (None, Some(reference)) => {
                let file = beside(path, reference);
                external = parse_json(&file, &reader.referenced(path, &file)?)?;
                (file, &external)
            }
            _ => (path.to_owned(), entry),
        };
        let size = DVec2::new(level.px_wid, level.px_hei);
        scene.ground.push(Polygon::rectangle(origin.into(), (origin + size).into()));
        for layer in level.layer_instances.iter().flatten() {
            tiles = tiles.saturating_add(layer.int_grid_csv.len());
            Error::limit(path, "tiles", tiles, MAX_TILES)?;
            let place = format!("level {:?}, layer {:?}", level.identifier, layer.identifier);
            let items = layers::items(layer, &defs, origin, size, &place);
            scene
                .items
                .extend(items.map_err(|why| Error::invalid(&file, format!("{place}: {why}")))?);
        }
    }
    Ok(scene)
}

/// A level by its identifier, `World/Level` or its iid, or else a world.
fn find<'a>(
    path: &Path,
    worlds: &'a [World],
    part: &str,
    parts: &[String],
    reader: &mut Reader,
) -> Result<Vec<Placed<'a>>, Error> {
    let (mut levels, mut full_names) = (Vec::new(), Vec::new());
    for (world, level) in worlds.iter().flat_map(|w| w.levels.iter().map(move |level| (w, level))) {
        let full = format!("{}/{}", world.identifier, level.identifier);
        if [&level.identifier, &full, &level.iid].iter().any(|name| name.eq_ignore_ascii_case(part))
        {
            levels.push((level, DVec2::ZERO));
            full_names.push(full);
        }
    }
    let world = worlds.iter().find(|world| world.identifier.eq_ignore_ascii_case(part));
    let message = match (levels.len(), world) {
        (1, _) => return Ok(levels),
        (_, Some(world)) => return Ok(join(path, world, reader)),
        (0, None) => format!("there is no part {part:?}; --part takes {}", parts.join(", ")),
        _ => format!("several levels are named {part:?}; --part takes {}", full_names.join(", ")),
    };
    Err(Error::invalid(path, message))
}

fn join<'a>(path: &Path, world: &'a World, reader: &mut Reader) -> Vec<Placed<'a>> {
    let depths = world.levels.iter().map(|level| level.world_depth);
    let depth = depths.min_by_key(|depth| depth.unsigned_abs()).unwrap_or(0);
    let (levels, others): (Vec<_>, Vec<_>) =
        world.levels.iter().partition(|l| l.world_depth == depth);
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|level| level.identifier.as_str()).collect();
        let names = names.join(", ");
        reader.warn(
            path,
            format!("left out the levels at other depths; bake each with --part: {names}"),
        );
    }
    let count = levels.len();
    reader
        .notes
        .push(format!("joined {count} levels in world coordinates; --part picks one level"));
    // Linear layouts, and files from before there were worlds, store no positions.
    let mut end = DVec2::ZERO;
    let place = |level: &'a Level| {
        let step = match (world.world_layout.as_deref(), level.world_x.zip(level.world_y)) {
            (Some("LinearVertical"), _) => DVec2::Y * level.px_hei,
            (Some("LinearHorizontal"), _) | (_, None) => DVec2::X * level.px_wid,
            (_, Some(position)) => return (level, position.into()),
        };
        end += step;
        (level, end - step)
    };
    levels.into_iter().map(place).collect()
}
