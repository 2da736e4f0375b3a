//! Putting a level together.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navbake::level::{Floor, Frame, Ground, Level, Object};

use super::draft::Draft;
use crate::arguments::{Buffer, amount, array, create, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{
    NAVBAKE_FRAME_MODEL, NAVBAKE_FRAME_PLAN, NAVBAKE_FRAME_Y_DOWN, NavbakeMesh, NavbakePoint,
    NavbakeShape,
};

/// A level to bake: floors of flat shapes, or scenery of meshes. It is checked as a whole when it is
/// used, and a message then names a shape by its kind and number, as in `obstacles[3]`.
#[derive(Debug)]
pub struct NavbakeLevel(Draft);

impl NavbakeLevel {
    pub(crate) fn build(&self) -> Result<Level, Failure> {
        Ok(self.0.build()?)
    }
}

/// A cell's width, or a distance between samples.
pub(crate) fn positive(name: &str, value: f64) -> Result<f64, Failure> {
    let value = Some(value).filter(|value| value.is_finite() && *value > 0.0);
    value.ok_or_else(|| Failure::bad_argument(name, "must be finite, and above 0"))
}

/// Makes an empty level, whose points are in one of `NAVBAKE_FRAME_`, though not the geographic.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_level_new(
    frame: u32,
    level: Option<&mut MaybeUninit<Option<Box<NavbakeLevel>>>>,
) -> NavbakeStatus {
    create("level", level, || {
        Ok(NavbakeLevel(Draft::new(match frame {
            NAVBAKE_FRAME_PLAN => Frame::Plan,
            NAVBAKE_FRAME_Y_DOWN => Frame::YDown,
            NAVBAKE_FRAME_MODEL => Frame::Model,
            _ => return Err(Failure::bad_argument("frame", "must be the plan, y down or a model")),
        })))
    })
}

/// Reads level JSON, which needs no zero at its end. More can be added to the level afterwards.
///
/// # Safety
/// `json` holds `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_from_json(
    json: *const c_char,
    size: usize,
    level: Option<&mut MaybeUninit<Option<Box<NavbakeLevel>>>>,
) -> NavbakeStatus {
    create("level", level, || {
        // SAFETY: the caller's promise.
        let bytes = unsafe { array("json", json.cast(), size) }?;
        let json =
            str::from_utf8(bytes).map_err(|_| Failure::bad_argument("json", "is not UTF-8"))?;
        Ok(NavbakeLevel(Draft::of(&Level::from_json(json.trim_end_matches('\0'))?)))
    })
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_level_free(level: Option<Box<NavbakeLevel>>) {
    drop(level);
}

/// The level as JSON, which the `navbake` command can bake and draw. `size` counts the zero at its
/// end.
///
/// # Safety
/// `json` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_to_json(
    level: Option<&NavbakeLevel>,
    json: *mut c_char,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(level, size);
        // SAFETY: the caller's promise.
        unsafe { Buffer::new("json", json, capacity) }?.fill_text(&level.build()?.to_json(), size)
    })
}

/// Adds a shape. Polygons that are added one after another under one name make one area or door.
///
/// # Safety
/// The shape's pointers are as its fields describe them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_add_shape(
    level: Option<&mut NavbakeLevel>,
    shape: Option<&NavbakeShape>,
) -> NavbakeStatus {
    guard(|| {
        require!(level, shape);
        // SAFETY: the caller's promise.
        let shape = unsafe { shape.read(level.0.frame) }?;
        level.0.add(&shape)
    })
}

/// Adds the cells of a grid that are not 0, row by row, as ground of the first floor. `corner` is
/// the least corner of the first cell.
///
/// # Safety
/// `cells` has `columns` times `rows` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_add_grid(
    level: Option<&mut NavbakeLevel>,
    cells: *const u8,
    columns: usize,
    rows: usize,
    corner: NavbakePoint,
    cell_size: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(level);
        // SAFETY: the caller's promise.
        let cells = unsafe { array("cells", cells, columns.saturating_mul(rows)) }?;
        if cells.is_empty() {
            return Err(Failure::bad_argument("columns", "and `rows` must be above 0"));
        }
        let ([left, top, height], size) =
            (level.0.frame.to_plan(corner.finite("corner")?), positive("cell_size", cell_size)?);
        let is_open = |x, y| cells[y * columns + x] != 0;
        let place = |[x, y]: [f64; 2]| [left + x * size, top + y * size];
        let mut ground = Floor::from_grid([columns, rows], is_open, place)?.ground;
        if let Ground::Flat { height: own, .. } = &mut ground {
            *own = height;
        }
        level.0.add_ground(0, ground)
    })
}

/// Adds a mesh, which makes the level scenery.
///
/// # Safety
/// The mesh's pointers are as its fields describe them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_add_mesh(
    level: Option<&mut NavbakeLevel>,
    mesh: Option<&NavbakeMesh>,
) -> NavbakeStatus {
    guard(|| {
        require!(level, mesh);
        // SAFETY: the caller's promise.
        let object = unsafe { mesh.read(level.0.frame) }?;
        level.0.scenery()?.objects.push(object);
        Ok(())
    })
}

/// Adds terrain from heights, row by row, which makes the level scenery. Rows run along x, from
/// `corner`. `scale` has the distances between samples on the plan's two axes, and the factor for
/// heights on the third. A height that is NaN makes a hole.
///
/// # Safety
/// `heights` has `columns` times `rows` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_level_add_terrain(
    level: Option<&mut NavbakeLevel>,
    heights: *const f32,
    columns: usize,
    rows: usize,
    corner: NavbakePoint,
    scale: NavbakePoint,
) -> NavbakeStatus {
    guard(|| {
        require!(level);
        // SAFETY: the caller's promise.
        let heights = unsafe { array("heights", heights, columns.saturating_mul(rows)) }?;
        let frame = level.0.frame;
        if columns < 2 || rows < 2 {
            return Err(Failure::bad_argument("columns", "and `rows` must be 2 or more"));
        }
        if frame.is_projected() {
            return Err(Failure::bad_argument("level", "is a map, which takes no terrain"));
        }
        let [corner, scale] =
            [corner.finite("corner")?, scale.finite("scale")?].map(|it| frame.to_plan(it));
        positive("scale", scale[0].min(scale[1]))?;
        let heights: Vec<_> = heights.iter().map(|&height| height.into()).collect();
        let place =
            |point: [f64; 3]| [0, 1, 2].map(|axis| corner[axis] + point[axis] * scale[axis]);
        let terrain = Object::heightfield([0.0; 2], 1.0, columns, &heights).transformed(place);
        level.0.scenery()?.objects.push(terrain);
        Ok(())
    })
}

/// Sets the widest crack in scenery that is bridged, which is 0.01 at first, and whether its
/// ordinary meshes are ground that was picked by hand, such as a navmesh, and so block nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_level_set_scenery(
    level: Option<&mut NavbakeLevel>,
    weld: f64,
    is_picked: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(level);
        amount("weld", weld)?;
        let scenery = level.0.scenery()?;
        (scenery.weld, scenery.is_picked) = (weld, is_picked);
        Ok(())
    })
}
