//! Overlays in saved games. The bytes are JSON, the same that a Rust game gets from serde.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use navbake_runtime::Overlay;

use crate::arguments::{Buffer, array, create, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakeOverlay};

pub(crate) fn unwritable(error: serde_json::Error) -> Failure {
    Failure::new(NavbakeStatus::Internal, format_args!("a fault in navbake: {error}"))
}

pub(crate) fn unreadable(what: &str, error: serde_json::Error) -> Failure {
    Failure::new(NavbakeStatus::BadFile, format_args!("not a saved {what}: {error}"))
}

/// What an overlay has changed, as bytes for a saved game. They go by names and by the level's own
/// coordinates, so they also fit a later bake of the level, and a later release.
///
/// # Safety
/// `bytes` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_overlay_save(
    overlay: Option<&NavbakeOverlay>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, size);
        // SAFETY: the caller's promise.
        let bytes = unsafe { Buffer::<u8>::new("bytes", bytes.cast(), capacity) }?;
        let nav = overlay.nav();
        let saved = overlay.shared.read().save(&nav)?;
        bytes.fill(serde_json::to_vec(&saved).map_err(unwritable)?.into_iter(), size)
    })
}

/// Makes the overlay that was saved. Its obstacles have the ids that they had. If the level no
/// longer has something that it changed, that is `NAVBAKE_STATUS_NOT_FOUND`.
///
/// # Safety
/// `bytes` holds `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_overlay_restore(
    nav: Option<&NavbakeNav>,
    bytes: *const c_void,
    size: usize,
    overlay: Option<&mut MaybeUninit<Option<Box<NavbakeOverlay>>>>,
) -> NavbakeStatus {
    create("overlay", overlay, || {
        require!(nav);
        // SAFETY: the caller's promise.
        let bytes = unsafe { array("bytes", bytes.cast(), size) }?;
        let saved = serde_json::from_slice(bytes).map_err(|error| unreadable("overlay", error))?;
        Ok(NavbakeOverlay::new(&nav.inner, Overlay::restore(&nav.inner, &saved)?))
    })
}
