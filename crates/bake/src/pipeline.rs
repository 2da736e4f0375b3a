//! The whole bake: level, surfaces, tiles, layers, indexes.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use navbake_format::Contents;
use navbake_index::Size;
use navbake_level::{Level, Scenery};
use navbake_model::{Catalog, Layer, LinkEntry, Mesh};
use rayon::prelude::*;

use crate::catalog::{catalog, check_limits, scenery_floors};
use crate::doors::idle_doors;
use crate::editable::{for_editing, write_source};
use crate::index::{Indexed, add_indexes};
use crate::lattice::ground_bounds;
use crate::parts::keys_of_shard;
use crate::progress::{Monitor, in_order};
use crate::source::Source;
use crate::tile_size::for_size;
use crate::tiles::{TileSet, Tiler};
use crate::{Baked, Error, Options, Progress, Stage, Warning, jumps, layer, scenery, seeds};

/// Bakes a level.
pub fn bake(level: &Level, options: &Options) -> Result<Baked, Error> {
    bake_with_progress(level, options, |_| ControlFlow::Continue(()))
}

/// Bakes a level, telling `progress` how far it has got. The callback is called from the baking
/// threads, one at a time, and cancels the bake by returning `Break`.
pub fn bake_with_progress(
    level: &Level,
    options: &Options,
    mut progress: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Result<Baked, Error> {
    options.check()?;
    let Some(threads) = options.threads else { return run(level, options, &mut progress) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let refused =
        |error| Error::BadOption { problem: format!("cannot start {threads} threads: {error}") };
    pool.map_err(refused)?.install(|| run(level, options, &mut progress))
}

fn run(
    level: &Level,
    options: &Options,
    progress: &mut (dyn FnMut(Progress) -> ControlFlow<()> + Send),
) -> Result<Baked, Error> {
    let progress = Mutex::new(progress);
    let report = |news| progress.lock().unwrap_or_else(PoisonError::into_inner)(news);
    let monitor = Monitor::new(&report, options.agents().len(), options.clock);

    let is_cut_up = options.is_editable || (options.shard.is_some() && options.tile_size.is_none());
    let mut options =
        if is_cut_up { for_editing(level, options) } else { for_size(level, options) };
    let source = options
        .is_editable
        .then(|| Arc::new(write_source(Some(level), &options).into_bytes().into()));
    options.without_index |= options.shard.is_some();
    let options = &options;

    if options.is_editable || options.shard.is_some() {
        seeds::check_no_seeds(level)?;
    }
    let mut catalog = catalog(level, options)?;
    if options.shard.is_some() {
        let keys = Tiler { catalog: &catalog, simplify: 0.0 }.keys_in(ground_bounds(level))?;
        catalog.tiling.iter_mut().for_each(|tiling| tiling.streamed = Some(keys));
    }
    let shapes = Source::with_scenery(level, options, &catalog);
    let tiler = Tiler { catalog: &catalog, simplify: options.simplify };
    let (tiles, generated): (Vec<_>, Vec<_>) =
        tiles(level, &shapes, tiler, options, &monitor)?.into_iter().unzip();
    if level.scenery().is_some() {
        catalog.floors = scenery_floors(tiles.iter().flatten().map(|tile| &**tile));
        jumps::add(&mut catalog, generated.concat());
        check_limits(&catalog)?;
    }
    let meshes = meshes(level, &shapes, &catalog, &tiles)?;
    drop((shapes, tiles));
    // Seeds may have dropped the ground that a jump starts from.
    let lattice = catalog.lattice;
    catalog.links.retain(|link| {
        link.agent
            .is_none_or(|agent| layer::place(&meshes[agent as usize], lattice, link.from).is_some())
    });
    let (layers, mut warnings) = layers(level, &catalog, meshes)?;
    let indexes = vec![None; layers.len()];
    let mut contents = Contents { catalog: Arc::new(catalog), layers, indexes, source };
    let Indexed { reasons, warnings: more } =
        add_indexes(&mut contents, level.floors(), options, &monitor)?;
    warnings.extend(more);
    warnings.extend(idle_doors(&contents).into_iter().filter(|_| options.shard.is_none()));
    contents.check_layers().map_err(Error::broken)?;
    Ok(Baked { contents, reasons, warnings, times: monitor.finish()? })
}

/// Each square's tiles, and the jumps that start in it.
fn tiles(
    level: &Level,
    source: &Source,
    tiler: Tiler,
    options: &Options,
    monitor: &Monitor,
) -> Result<Vec<(TileSet, Vec<LinkEntry>)>, Error> {
    let with_jumps = |key, source: &Source, tiles: TileSet| {
        jumps::jumps(tiler, key, source, &tiles).map(|jumps| (tiles, jumps))
    };
    if tiler.catalog.tiling.is_none() {
        let whole = tiler.scope([0; 2]);
        let surfaces = monitor.run(0, Stage::Expand, |_| source.surfaces(whole, tiler.catalog))?;
        let mesh =
            |(agent, surface)| monitor.run(agent, Stage::Navmesh, |_| tiler.mesh([0; 2], surface));
        let tiles = in_order(surfaces.into_par_iter().enumerate().map(mesh))?;
        return Ok(vec![with_jumps([0; 2], source, tiles)?]);
    }
    let (keys, shard) = (tiler.keys_in(ground_bounds(level))?, options.shard);
    let Some(keys) = shard.map_or(Some(keys), |shard| keys_of_shard(keys, shard)) else {
        return Ok(Vec::new());
    };
    // A shard keeps its empty tiles, to tell them from those that it lacks.
    let keep: fn(&Source) -> bool = if shard.is_some() { |_| true } else { |it| it.has_ground() };
    let sources = monitor.run(0, Stage::Expand, |_| Ok(tiler.split(source, keys, keep)))?;
    let (bytes, limit) = (AtomicU64::new(0), options.limits.most_bytes());
    let bake = |(key, source): (_, Source)| {
        check_size(bytes.load(Ordering::Relaxed), limit)?;
        let tiles = tiler.bake(key, &source)?;
        bytes.fetch_add(tiles.iter().map(|tile| tile.least_bytes()).sum(), Ordering::Relaxed);
        with_jumps(key, &source, tiles)
    };
    let tiles = monitor.run(0, Stage::Navmesh, |progress| {
        in_order(sources.into_par_iter().map(|source| match progress(0.0) {
            ControlFlow::Continue(()) => bake(source),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }))
    })?;
    check_size(bytes.into_inner(), limit).map(|()| tiles)
}

/// Refuses tiles that no file could hold, before the rest of them use up the memory.
fn check_size(bytes: u64, limit: u64) -> Result<(), Error> {
    if bytes <= limit {
        return Ok(());
    }
    let problem = format!(
        "the navmesh alone would make a file of over {}; use --simplify, clean up any noise, or raise --max-size",
        Size(limit)
    );
    Err(Error::PastLimit { problem })
}

/// Whether the file has all of the level, and is no shard of it.
fn is_whole(catalog: &Catalog) -> bool {
    catalog.tiling.is_none_or(|tiling| tiling.streamed.is_none())
}

/// Joins each agent's tiles, and drops what no seed leads to.
fn meshes(
    level: &Level,
    source: &Source,
    catalog: &Catalog,
    tiles: &[TileSet],
) -> Result<Vec<Mesh<'static>>, Error> {
    let objects = level.scenery().zip(source.scenery.as_ref());
    let is_whole = is_whole(catalog);
    if is_whole && objects.is_none() && tiles.iter().flatten().all(|tile| tile.outline.is_empty()) {
        return Err(Error::NothingWalkable);
    }
    in_order(catalog.agents.par_iter().enumerate().map(|(agent, entry)| {
        let own = tiles.iter().filter(|set| !is_whole || !set.iter().all(|tile| tile.is_void()));
        let own = own.map(|set| Arc::clone(&set[agent])).collect();
        let mesh = Mesh::new(catalog.measures(entry), catalog.tiling, own);
        match (objects, mesh.cells.is_empty()) {
            _ if !is_whole => Ok(mesh),
            (None, true) => Err(Error::NoRoom { agent: entry.name.clone(), radius: entry.radius }),
            (Some((own, objects)), true) => Err(scenery::no_ground(
                own,
                catalog.frame,
                &entry.name,
                objects.measures.get(agent),
            )),
            (Some((own, _)), false) if !own.seeds.is_empty() => {
                seeds::reached(&mesh, catalog, agent, &own.seeds)
            }
            (_, false) => Ok(mesh),
        }
    }))
}

/// Puts the doors and the links on each agent's mesh.
fn layers(
    level: &Level,
    catalog: &Catalog,
    meshes: Vec<Mesh<'static>>,
) -> Result<(Vec<Arc<Layer<'static>>>, Vec<Warning>), Error> {
    let flat =
        level.floors().iter().flat_map(|floor| &floor.doors).map(|door| door.polygons.clone());
    let upright = level.scenery().into_iter().flat_map(Scenery::doors).map(scenery::door_polygons);
    let doors: Vec<_> = flat.chain(upright).collect();
    let placed =
        meshes.into_par_iter().zip(&catalog.agents).enumerate().map(|(agent, (mesh, entry))| {
            let ends = layer::link_ends(&mesh, catalog, agent);
            let doors = (0..).zip(&doors).flat_map(|(index, polygons)| {
                layer::door_edges(catalog.lattice, index, polygons, entry.radius)
            });
            let (links, doors) = (layer::links(&mesh, catalog, &ends), doors.collect());
            (Arc::new(Layer { mesh, links, doors }), ends)
        });
    let (layers, ends): (_, Vec<_>) = placed.unzip();
    Ok((layers, if is_whole(catalog) { layer::check_links(catalog, &ends)? } else { Vec::new() }))
}
