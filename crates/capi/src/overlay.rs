//! Doors, links and costs that change.

use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use navbake_runtime::{AreaId, DoorId, LinkId, Nav, Overlay, OverlayError, SharedOverlay};

use crate::NavbakeNav;
use crate::arguments::{amount, create, require};
use crate::catalog::pick;
use crate::status::{Failure, NavbakeStatus, guard};

/// Closed doors, added obstacles, switched-off links and new costs, over a file that never changes.
#[derive(Debug)]
pub struct NavbakeOverlay {
    /// The snapshot that it last followed. Lock this before `shared`.
    nav: RwLock<Nav<'static>>,
    pub(crate) shared: SharedOverlay,
}

impl NavbakeOverlay {
    pub(crate) fn new(nav: &Nav<'static>, overlay: Overlay) -> Self {
        Self { nav: RwLock::new(nav.clone()), shared: SharedOverlay::new(overlay) }
    }

    pub(crate) fn nav(&self) -> RwLockReadGuard<'_, Nav<'static>> {
        self.nav.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Refuses a snapshot that an overlay does not fit.
pub(crate) fn check_follows(overlay: Option<&Overlay>, nav: &Nav) -> Result<(), Failure> {
    if overlay.is_none_or(|overlay| overlay.belongs_to(nav)) {
        return Ok(());
    }
    let message = "the overlay is for another file or snapshot; make it follow this one first";
    Err(Failure::new(NavbakeStatus::WrongFile, message))
}

/// Makes an overlay of the level as it was baked: doors open, links on, and no obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_new(
    nav: Option<&NavbakeNav>,
    overlay: Option<&mut MaybeUninit<Option<Box<NavbakeOverlay>>>>,
) -> NavbakeStatus {
    create("overlay", overlay, || {
        require!(nav);
        Ok(NavbakeOverlay::new(&nav.inner, Overlay::new(&nav.inner)))
    })
}

/// Makes a cheap copy that changes apart from its original, such as for a faction that has keys.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_clone(
    overlay: Option<&NavbakeOverlay>,
    copy: Option<&mut MaybeUninit<Option<Box<NavbakeOverlay>>>>,
) -> NavbakeStatus {
    create("copy", copy, || {
        require!(overlay);
        Ok(NavbakeOverlay::new(&overlay.nav(), overlay.shared.read().clone()))
    })
}

/// Frees the handle. A query that was given the overlay goes on seeing it as it was left.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_free(overlay: Option<Box<NavbakeOverlay>>) {
    drop(overlay);
}

/// Makes it fit a later snapshot of its world. Call this after each edit, and then give the same
/// snapshot to the queries and crowds that use it. Doors, links and areas keep their state by name,
/// and obstacles their ids and places.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_follow(
    overlay: Option<&NavbakeOverlay>,
    nav: Option<&NavbakeNav>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, nav);
        let mut held = overlay.nav.write().unwrap_or_else(PoisonError::into_inner);
        overlay.shared.write().follow(&nav.inner);
        *held = nav.inner.clone();
        Ok(())
    })
}

/// A number that changes whenever the overlay does.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_revision(
    overlay: Option<&NavbakeOverlay>,
    revision: Option<&mut MaybeUninit<u64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, revision);
        revision.write(overlay.shared.read().revision());
        Ok(())
    })
}

/// Opens or closes a door.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_set_door_open(
    overlay: Option<&NavbakeOverlay>,
    door: u32,
    open: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        Ok(overlay.shared.write().set_door_open(DoorId::from_index(door), open)?)
    })
}

/// Whether a door is open.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_is_door_open(
    overlay: Option<&NavbakeOverlay>,
    door: u32,
    open: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, open);
        let door = pick("door", overlay.nav().doors(), door)?.id;
        open.write(overlay.shared.read().is_door_open(door));
        Ok(())
    })
}

/// Switches a link on or off.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_set_link_enabled(
    overlay: Option<&NavbakeOverlay>,
    link: u32,
    enabled: bool,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        Ok(overlay.shared.write().set_link_enabled(LinkId::from_index(link), enabled)?)
    })
}

/// Whether a link is on.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_is_link_enabled(
    overlay: Option<&NavbakeOverlay>,
    link: u32,
    enabled: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, enabled);
        let link = pick("link", overlay.nav().links(), link)?.id;
        enabled.write(overlay.shared.read().is_link_enabled(link));
        Ok(())
    })
}

/// Gives an area a new cost for each unit of length, from 1e-12 to 1e12.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_set_area_cost(
    overlay: Option<&NavbakeOverlay>,
    area: u32,
    cost: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        let cost = amount("cost", cost)?;
        Ok(overlay.shared.write().set_area_cost(AreaId::from_index(area), cost)?)
    })
}

/// Makes an area unwalkable, until it is given a cost again.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_forbid_area(
    overlay: Option<&NavbakeOverlay>,
    area: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay);
        Ok(overlay.shared.write().set_area_cost(AreaId::from_index(area), f32::INFINITY)?)
    })
}

/// An area's present cost, which is infinite if it is forbidden.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_overlay_area_cost(
    overlay: Option<&NavbakeOverlay>,
    area: u32,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(overlay, cost);
        let found = overlay.shared.read().area_cost(AreaId::from_index(area));
        cost.write(found.ok_or(OverlayError::UnknownId)?.into());
        Ok(())
    })
}
