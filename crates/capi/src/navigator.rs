//! Making a navigator and telling it what to do.

use std::mem::{MaybeUninit, replace};

use navbake_agent::{Navigator, Smoothing, Tick};

use crate::arguments::{amount, create, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakePoint};

/// Takes one agent to a destination. It plans again when the destination moves, when the agent is
/// pushed off its path, and when its query's overlay or snapshot changes.
#[derive(Debug)]
pub struct NavbakeNavigator {
    pub(crate) nav: NavbakeNav,
    pub(crate) inner: Navigator,
    pub(crate) last_tick: Option<Tick>,
    /// As it was given, which holds wherever the origin moves to.
    pub(crate) destination: Option<NavbakePoint>,
}

impl NavbakeNavigator {
    fn change(&mut self, with: impl FnOnce(Navigator) -> Navigator) {
        self.inner = with(replace(&mut self.inner, Navigator::new(0.0)));
    }
}

/// Keeps to the path network.
pub const NAVBAKE_SMOOTHING_NONE: u32 = 0;
/// When it plans, drops the nodes that a clear shot can skip.
pub const NAVBAKE_SMOOTHING_SHORTCUT: u32 = 1;
/// The default: also heads, each tick, for the furthest point that has come into view.
pub const NAVBAKE_SMOOTHING_TICK: u32 = 2;

/// Makes an idle navigator, with its speed in the level's units a second.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_new(
    nav: Option<&NavbakeNav>,
    speed: f64,
    navigator: Option<&mut MaybeUninit<Option<Box<NavbakeNavigator>>>>,
) -> NavbakeStatus {
    create("navigator", navigator, || {
        require!(nav);
        let inner = Navigator::new(amount("speed", speed)?);
        Ok(NavbakeNavigator { nav: nav.clone(), inner, last_tick: None, destination: None })
    })
}

/// Frees a navigator.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_free(navigator: Option<Box<NavbakeNavigator>>) {
    drop(navigator);
}

/// Changes its speed.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_set_speed(
    navigator: Option<&mut NavbakeNavigator>,
    speed: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        navigator.inner.set_speed(amount("speed", speed)?);
        Ok(())
    })
}

/// Changes how it smooths the paths that it plans: one of `NAVBAKE_SMOOTHING_`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_set_smoothing(
    navigator: Option<&mut NavbakeNavigator>,
    smoothing: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        let smoothing = match smoothing {
            NAVBAKE_SMOOTHING_NONE => Smoothing::None,
            NAVBAKE_SMOOTHING_SHORTCUT => Smoothing::Shortcut,
            NAVBAKE_SMOOTHING_TICK => Smoothing::Tick,
            _ => return Err(Failure::bad_argument("smoothing", "is none of NAVBAKE_SMOOTHING_")),
        };
        navigator.change(|inner| inner.with_smoothing(smoothing));
        Ok(())
    })
}

/// Sets how near to its path, a link or its destination is near enough when the game moves the
/// agent. Until this is called, it is half the agent's radius.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_set_tolerance(
    navigator: Option<&mut NavbakeNavigator>,
    distance: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        let distance = amount("distance", distance)?;
        navigator.change(|inner| inner.with_tolerance(distance));
        Ok(())
    })
}

/// From now on it goes as near as it can to a destination that is cut off, off the mesh or not
/// loaded. It waits there in `NAVBAKE_STATE_NO_PATH`, and goes on when the way opens.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_take_partial_paths(
    navigator: Option<&mut NavbakeNavigator>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        navigator.change(Navigator::with_partial_paths);
        Ok(())
    })
}

/// Sends it somewhere. It plans in its next tick. The same destination again costs nothing, so call
/// this each tick to chase a target.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_set_destination(
    navigator: Option<&mut NavbakeNavigator>,
    destination: NavbakePoint,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        navigator.inner.set_destination(destination.to_local("destination", &navigator.nav.inner)?);
        navigator.destination = Some(destination);
        Ok(())
    })
}

/// Forgets its destination and its path.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_stop(
    navigator: Option<&mut NavbakeNavigator>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        navigator.inner.stop();
        navigator.destination = None;
        Ok(())
    })
}

/// Tells it that the game has moved the agent across its link. At other times it does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_finish_link(
    navigator: Option<&mut NavbakeNavigator>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        navigator.inner.finish_link();
        Ok(())
    })
}
