//! Crowds in saved games.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use navbake_crowd::Crowd;
use navbake_runtime::SharedOverlay;

use crate::arguments::{Buffer, array, create, require};
use crate::saving::{unreadable, unwritable};
use crate::status::{NavbakeStatus, guard};
use crate::{NavbakeCrowd, NavbakeNav, NavbakeOverlay};

/// Everything about a crowd, as bytes for a saved game.
///
/// # Safety
/// `bytes` has room for `capacity` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_crowd_save(
    crowd: Option<&NavbakeCrowd>,
    bytes: *mut c_void,
    capacity: usize,
    size: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, size);
        // SAFETY: the caller's promise.
        let bytes = unsafe { Buffer::<u8>::new("bytes", bytes.cast(), capacity) }?;
        let overlay = crowd.overlay.as_ref().map(SharedOverlay::read);
        let saved = crowd.inner.save(&crowd.nav, overlay.as_deref());
        bytes.fill(serde_json::to_vec(&saved).map_err(unwritable)?.into_iter(), size)
    })
}

/// Makes a crowd that goes on exactly as the saved one would have, with the same ids. Restore the
/// level and the overlay first. The overlay may be null.
///
/// # Safety
/// `bytes` holds `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_crowd_restore(
    nav: Option<&NavbakeNav>,
    overlay: Option<&NavbakeOverlay>,
    bytes: *const c_void,
    size: usize,
    crowd: Option<&mut MaybeUninit<Option<Box<NavbakeCrowd>>>>,
) -> NavbakeStatus {
    create("crowd", crowd, || {
        require!(nav);
        // SAFETY: the caller's promise.
        let bytes = unsafe { array("bytes", bytes.cast(), size) }?;
        let saved = serde_json::from_slice(bytes).map_err(|error| unreadable("crowd", error))?;
        let changes = overlay.map(|overlay| overlay.shared.read());
        Ok(NavbakeCrowd::new(Crowd::restore(&nav.inner, changes.as_deref(), &saved)?, nav, overlay))
    })
}
