//! Loading and unloading tiles.

use std::mem::MaybeUninit;

use navbake_world::World;

use crate::arguments::{Buffer, create, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeLevel, NavbakeNav, NavbakeOptions, NavbakePoint, NavbakeWorld};

/// A square of the plan, whose least corner is its column and its row times the tile size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeTile {
    /// Its number along the plan's first axis.
    pub column: i64,
    /// Its number along the second.
    pub row: i64,
}

impl NavbakeTile {
    fn of([column, row]: [i64; 2]) -> Self {
        Self { column, row }
    }

    fn key(self) -> [i64; 2] {
        [self.column, self.row]
    }
}

fn in_plan(point: NavbakePoint, world: &NavbakeWorld) -> Result<[f64; 2], Failure> {
    let [x, y, _] = world.inner.nav().frame().to_plan(point.finite("point")?);
    Ok([x, y])
}

/// Makes a flat world with no edge and no tile loaded, in `NAVBAKE_FRAME_PLAN`. The options must give
/// the tile size.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_endless(
    options: Option<&NavbakeOptions>,
    world: Option<&mut MaybeUninit<Option<Box<NavbakeWorld>>>>,
) -> NavbakeStatus {
    create("world", world, || {
        let (options, threads) = NavbakeOptions::read(options);
        NavbakeWorld::new(threads, || World::endless(&options))
    })
}

/// Makes a world of a level, with no tile loaded and nothing baked yet.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_unloaded(
    level: Option<&NavbakeLevel>,
    options: Option<&NavbakeOptions>,
    world: Option<&mut MaybeUninit<Option<Box<NavbakeWorld>>>>,
) -> NavbakeStatus {
    create("world", world, || {
        require!(level);
        let (level, (options, threads)) = (level.build()?, NavbakeOptions::read(options));
        NavbakeWorld::new(threads, || World::unloaded(&level, &options))
    })
}

/// The tile that holds a point.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_tile_at(
    world: Option<&NavbakeWorld>,
    point: NavbakePoint,
    tile: Option<&mut MaybeUninit<NavbakeTile>>,
) -> NavbakeStatus {
    guard(|| {
        require!(world, tile);
        tile.write(NavbakeTile::of(world.inner.tile_at(in_plan(point, world)?)));
        Ok(())
    })
}

/// The tiles that are loaded, in order.
///
/// # Safety
/// `tiles` has room for `capacity` tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_tiles(
    world: Option<&NavbakeWorld>,
    tiles: *mut NavbakeTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(world, count);
        // SAFETY: the caller's promise.
        let tiles = unsafe { Buffer::new("tiles", tiles, capacity) }?;
        tiles.check_room(world.inner.tiles().count(), count)?;
        tiles.write(world.inner.tiles().map(NavbakeTile::of));
        Ok(())
    })
}

/// Bakes a tile with the shapes of `level`, which may reach up to a tile beyond its square, in place
/// of any that it had. With a null level it bakes the tile from the world's own, unless it is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_load_tile(
    world: Option<&mut NavbakeWorld>,
    tile: NavbakeTile,
    level: Option<&NavbakeLevel>,
) -> NavbakeStatus {
    guard(|| {
        require!(world);
        match level.map(NavbakeLevel::build).transpose()? {
            Some(level) => world.change(|world| world.load_tile_with(tile.key(), level)),
            None => world.change(|world| world.load_tile(tile.key())),
        }
    })
}

/// Loads all the tiles of a file that was baked from the same level with the same options, such as a
/// shard.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_load_tiles(
    world: Option<&mut NavbakeWorld>,
    part: Option<&NavbakeNav>,
) -> NavbakeStatus {
    guard(|| {
        require!(world, part);
        world.change(|world| world.load_tiles(&part.inner))
    })
}

/// Takes a tile out of memory. Edits there apply again when it is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_unload_tile(
    world: Option<&mut NavbakeWorld>,
    tile: NavbakeTile,
) -> NavbakeStatus {
    guard(|| {
        require!(world);
        world.change(|world| world.unload_tile(tile.key()))
    })
}

/// Moves the origin near to a point, since tiles must lie within 256 tiles of it. Call this as the
/// player travels. The points that you give and get stay the level's own.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_move_origin(
    world: Option<&mut NavbakeWorld>,
    point: NavbakePoint,
) -> NavbakeStatus {
    guard(|| {
        require!(world);
        let near = in_plan(point, world)?;
        world.change(|world| world.move_origin(near)).map(drop)
    })
}
