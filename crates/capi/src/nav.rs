//! Loading a file.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use navbake_runtime::{Frame, Nav, NavId};

use crate::arguments::{array, create, require};
use crate::status::{NavbakeStatus, guard};

/// A loaded `.nav` file, or a snapshot of a world. It never changes.
#[derive(Clone, Debug)]
pub struct NavbakeNav {
    pub(crate) inner: Nav<'static>,
    /// The same for all the snapshots of a world, and for the file that it started from.
    pub(crate) lineage: NavId,
}

impl NavbakeNav {
    pub(crate) fn new(inner: Nav<'static>) -> Self {
        Self { lineage: inner.id(), inner }
    }
}

/// `x` and `y` are the plan, with `y` up the page, and `z` is the height.
pub const NAVBAKE_FRAME_PLAN: u32 = 0;
/// `x` and `y` are the plan, with `y` down the page, as in tile editors, images and SVG.
pub const NAVBAKE_FRAME_Y_DOWN: u32 = 1;
/// A 3D model: `x` and `z` are the plan, and `y` is the height.
pub const NAVBAKE_FRAME_MODEL: u32 = 2;
/// `x` is longitude and `y` is latitude, in degrees. Lengths are in metres.
pub const NAVBAKE_FRAME_GEOGRAPHIC: u32 = 3;

/// Checks a file and copies it, so that you may free the bytes at once.
///
/// # Safety
/// `bytes` holds `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_nav_load(
    bytes: *const c_void,
    size: usize,
    nav: Option<&mut MaybeUninit<Option<Box<NavbakeNav>>>>,
) -> NavbakeStatus {
    create("nav", nav, || {
        // SAFETY: the caller's promise.
        let bytes = unsafe { array("bytes", bytes.cast(), size) }?;
        Ok(NavbakeNav::new(Nav::copy_from_bytes(bytes)?))
    })
}

/// Checks a file and uses it where it is, such as in a memory map. Nothing is copied if it starts
/// on a multiple of 8.
///
/// # Safety
/// `bytes` holds `size` bytes, which stay as they are until this handle, and every handle that was
/// made from it or filled through it, has been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_nav_load_in_place(
    bytes: *const c_void,
    size: usize,
    nav: Option<&mut MaybeUninit<Option<Box<NavbakeNav>>>>,
) -> NavbakeStatus {
    create("nav", nav, || {
        // SAFETY: the caller's promise, by which the bytes outlive every clone of the `Nav`.
        let bytes = unsafe { array("bytes", bytes.cast(), size) }?;
        Ok(NavbakeNav::new(Nav::from_bytes(bytes)?))
    })
}

/// Frees the handle. The file itself goes with the last handle that needs it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_free(nav: Option<Box<NavbakeNav>>) {
    drop(nav);
}

/// A checksum of the whole file, which tells one bake from another.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_checksum(
    nav: Option<&NavbakeNav>,
    checksum: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, checksum);
        checksum.write(nav.inner.checksum());
        Ok(())
    })
}

/// What the level's coordinates mean: one of `NAVBAKE_FRAME_`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_frame(
    nav: Option<&NavbakeNav>,
    frame: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, frame);
        frame.write(match nav.inner.frame() {
            Frame::YDown => NAVBAKE_FRAME_Y_DOWN,
            Frame::Model => NAVBAKE_FRAME_MODEL,
            frame if frame.is_in_degrees() => NAVBAKE_FRAME_GEOGRAPHIC,
            _ => NAVBAKE_FRAME_PLAN,
        });
        Ok(())
    })
}

/// Whether the level's points have heights.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_has_heights(
    nav: Option<&NavbakeNav>,
    has_heights: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, has_heights);
        has_heights.write(nav.inner.has_heights());
        Ok(())
    })
}

/// The width of its tiles, or 0 if it is all one.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_nav_tile_size(
    nav: Option<&NavbakeNav>,
    width: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(nav, width);
        width.write(nav.inner.tile_size().unwrap_or(0.0));
        Ok(())
    })
}
