//! Building and digging.

use std::ffi::c_char;

use navbake_runtime::Nav;
use navbake_world::Edit;

use crate::arguments::{require, text};
use crate::bake::{Shape, drop_heights, positive};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{
    NAVBAKE_SHAPE_AREA, NAVBAKE_SHAPE_DOOR, NAVBAKE_SHAPE_GROUND, NAVBAKE_SHAPE_LINK,
    NAVBAKE_SHAPE_ONE_WAY_LINK, NAVBAKE_SHAPE_SOLID, NAVBAKE_SHAPE_WALL, NavbakeMesh, NavbakePoint,
    NavbakeShape, NavbakeWorld,
};

/// Makes an edit now, or at the end of the batch.
fn edit(
    world: Option<&mut NavbakeWorld>,
    make: impl FnOnce(&Nav) -> Result<Edit, Failure>,
) -> NavbakeStatus {
    guard(|| {
        require!(world);
        let edit = make(world.inner.nav())?;
        match &mut world.batch {
            Some(batch) => batch.push(edit),
            None => world.change(|world| world.edit(edit))?,
        }
        Ok(())
    })
}

fn edit_of(shape: &Shape, nav: &Nav) -> Result<Edit, Failure> {
    let id = shape.name()?;
    let edit = match shape.kind {
        NAVBAKE_SHAPE_GROUND => Edit::ground(id, shape.polygon()),
        NAVBAKE_SHAPE_SOLID => Edit::solid(id, shape.polygon()),
        NAVBAKE_SHAPE_WALL => Edit::wall(id, shape.line()),
        NAVBAKE_SHAPE_AREA => Edit::area(id, shape.cost, shape.polygon()),
        NAVBAKE_SHAPE_DOOR => Edit::door(id, shape.polygon()),
        NAVBAKE_SHAPE_LINK | NAVBAKE_SHAPE_ONE_WAY_LINK => {
            let mut link = shape.link()?;
            if !nav.has_heights() {
                drop_heights(&mut link);
            }
            return Ok(Edit::link(link));
        }
        _ => {
            let fault = "must be ground, a solid, a wall, an area, a door or a link in an edit";
            return Err(Failure::bad_argument("kind", fault));
        }
    };
    Ok(edit.on_floor(shape.floor))
}

/// Adds a shape, whose name is the edit's id. Where a solid and ground overlap, or two areas, the
/// later edit wins. Any edit drops the index: paths stay exact, but are searches until a reindex.
///
/// # Safety
/// The shape's pointers are as its fields describe them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_add_shape(
    world: Option<&mut NavbakeWorld>,
    shape: Option<&NavbakeShape>,
) -> NavbakeStatus {
    edit(world, |nav| {
        require!(shape);
        // SAFETY: the caller's promise.
        edit_of(&unsafe { shape.read(nav.frame()) }?, nav)
    })
}

/// Adds a mesh to a world of scenery. Its name is the edit's id.
///
/// # Safety
/// The mesh's pointers are as its fields describe them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_add_mesh(
    world: Option<&mut NavbakeWorld>,
    mesh: Option<&NavbakeMesh>,
) -> NavbakeStatus {
    edit(world, |nav| {
        require!(mesh);
        // SAFETY: the caller's promise.
        let (id, object) = unsafe { (text("name", mesh.name)?, mesh.read(nav.frame())?) };
        Ok(Edit::object(id, object))
    })
}

/// Opens or fills one cell of a grid whose cell 0, 0 has its least corner at the plan's 0, 0. The
/// edit's id is as in "cell 3,-2", and removing it gives the level's own cell back.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_set_cell(
    world: Option<&mut NavbakeWorld>,
    column: i32,
    row: i32,
    cell_size: f64,
    is_open: bool,
) -> NavbakeStatus {
    edit(world, |_| {
        Ok(Edit::cell([column, row].map(i64::from), positive("cell_size", cell_size)?, is_open))
    })
}

/// Moves what an edit added, which then counts as the latest edit.
///
/// # Safety
/// `id` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_move(
    world: Option<&mut NavbakeWorld>,
    id: *const c_char,
    offset: NavbakePoint,
) -> NavbakeStatus {
    edit(world, |nav| {
        if nav.frame().is_projected() {
            return Err(Failure::bad_argument(
                "world",
                "is a map: remove the shape and add it again",
            ));
        }
        // SAFETY: the caller's promise.
        Ok(Edit::move_by(unsafe { text("id", id) }?, nav.frame().to_plan(offset.finite("offset")?)))
    })
}

/// Takes an edit back. The world is then as if that had never been made.
///
/// # Safety
/// `id` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_world_remove(
    world: Option<&mut NavbakeWorld>,
    id: *const c_char,
) -> NavbakeStatus {
    // SAFETY: the caller's promise.
    edit(world, |_| Ok(Edit::remove(unsafe { text("id", id) }?)))
}

/// Holds edits back until `navbake_world_end_batch`, which bakes each tile that they touch only once.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_begin_batch(world: Option<&mut NavbakeWorld>) -> NavbakeStatus {
    guard(|| {
        require!(world);
        if world.batch.is_some() {
            return Err(Failure::bad_argument("world", "has begun a batch already"));
        }
        world.batch = Some(Vec::new());
        Ok(())
    })
}

/// Makes the batch's edits in their order, or drops them if `keep` is false. If one fails, none is
/// made. The batch has ended in any case.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_world_end_batch(
    world: Option<&mut NavbakeWorld>,
    keep: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(world);
        let batch = world.batch.take();
        let batch = batch.ok_or_else(|| Failure::bad_argument("world", "has not begun a batch"))?;
        if keep { world.change(|world| world.edit_all(batch)) } else { Ok(()) }
    })
}
