//! A crowd, the level that it walks in, and its ticks.

use std::mem::MaybeUninit;

use navbake_crowd::{Crowd, CrowdError, Rayon};
use navbake_runtime::{Nav, SharedOverlay};

use crate::arguments::{amount, create, require};
use crate::overlay::check_follows;
use crate::pool::Pool;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakeOverlay};

/// Agents that walk to their goals and keep clear of each other. An agent's id is never 0, and is
/// `NAVBAKE_STATUS_NOT_FOUND` once the agent has been removed.
#[derive(Debug)]
pub struct NavbakeCrowd {
    pub(super) inner: Crowd,
    pub(super) nav: Nav<'static>,
    pub(super) overlay: Option<SharedOverlay>,
    pool: Option<Pool>,
}

impl NavbakeCrowd {
    pub(super) fn new(inner: Crowd, nav: &NavbakeNav, overlay: Option<&NavbakeOverlay>) -> Self {
        let overlay = overlay.map(|overlay| overlay.shared.clone());
        Self { inner, nav: nav.inner.clone(), overlay, pool: None }
    }

    fn tick(&mut self, seconds: f32) -> Result<(), Failure> {
        let overlay = self.overlay.as_ref().map(SharedOverlay::read);
        let (crowd, nav, overlay) = (&mut self.inner, &self.nav, overlay.as_deref());
        Ok(match &self.pool {
            Some(pool) => pool.run(|| crowd.tick_on(&Rayon, nav, overlay, seconds)),
            None => crowd.tick(nav, overlay, seconds),
        }?)
    }
}

impl From<CrowdError> for Failure {
    fn from(error: CrowdError) -> Self {
        let status = match error {
            CrowdError::UnknownAgent => NavbakeStatus::NotFound,
            CrowdError::WrongOverlay => NavbakeStatus::WrongFile,
            CrowdError::Newer | CrowdError::Damaged => NavbakeStatus::BadFile,
            _ => NavbakeStatus::BadArgument,
        };
        Self::new(status, error)
    }
}

/// Makes a crowd with nobody in it. It sees later changes to the overlay, which may be null.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_new(
    nav: Option<&NavbakeNav>,
    overlay: Option<&NavbakeOverlay>,
    crowd: Option<&mut MaybeUninit<Option<Box<NavbakeCrowd>>>>,
) -> NavbakeStatus {
    create("crowd", crowd, || {
        require!(nav);
        let mut crowd = NavbakeCrowd::new(Crowd::new(), nav, overlay);
        // It has to have seen the level to notice that the origin moves before its first tick.
        crowd.tick(0.0)?;
        Ok(crowd)
    })
}

/// Frees a crowd, and ends its threads.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_free(crowd: Option<Box<NavbakeCrowd>>) {
    drop(crowd);
}

/// Gives it a later snapshot of its world. Its overlay must follow first. If the origin has moved,
/// events that have not been taken are dropped.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_nav(
    crowd: Option<&mut NavbakeCrowd>,
    nav: Option<&NavbakeNav>,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd, nav);
        check_follows(crowd.overlay.as_ref().map(SharedOverlay::read).as_deref(), &nav.inner)?;
        let has_origin_moved = crowd.nav.origin() != nav.inner.origin();
        crowd.nav = nav.inner.clone();
        // A tick moves the agents' positions to the new origin.
        if has_origin_moved { crowd.tick(0.0) } else { Ok(()) }
    })
}

/// Spreads its ticks over threads of its own, with the same results. 0 means one for each processor,
/// and 1, the default, the caller's thread alone.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_threads(
    crowd: Option<&mut NavbakeCrowd>,
    threads: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd);
        crowd.pool = (threads != 1).then(|| Pool::new(threads as usize)).transpose()?;
        Ok(())
    })
}

/// Lets at most so many agents look for a path in one tick, and at least one. The default is an
/// eighth of the crowd, and no fewer than 256.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_set_plans_per_tick(
    crowd: Option<&mut NavbakeCrowd>,
    plans: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd);
        crowd.inner.set_plans_per_tick(plans);
        Ok(())
    })
}

/// Moves everyone on by some seconds.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_tick(
    crowd: Option<&mut NavbakeCrowd>,
    seconds: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(crowd);
        crowd.tick(amount("seconds", seconds)?)
    })
}
