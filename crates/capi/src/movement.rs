//! Ticking a navigator, and what it is doing.

use std::mem::MaybeUninit;

use navbake_agent::{Navigator, State, Tick};
use navbake_runtime::{Position, Query};

use crate::arguments::{Buffer, amount, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNavigator, NavbakePoint, NavbakeQuery};

/// It has nowhere to go.
pub const NAVBAKE_STATE_IDLE: u32 = 0;
/// It has a destination but no path yet.
pub const NAVBAKE_STATE_PLANNING: u32 = 1;
/// It is on its way.
pub const NAVBAKE_STATE_MOVING: u32 = 2;
/// It waits at a link. Move it across, and call `navbake_navigator_finish_link`.
pub const NAVBAKE_STATE_ON_LINK: u32 = 3;
/// It is at its destination.
pub const NAVBAKE_STATE_ARRIVED: u32 = 4;
/// It cannot get there. It tries again when it is moved or the level changes.
pub const NAVBAKE_STATE_NO_PATH: u32 = 5;
/// In a crowd: it waits for its turn at a narrow passage or a link.
pub const NAVBAKE_STATE_WAITING: u32 = 6;
/// In a crowd: it has got no nearer to its goal for some seconds. It keeps trying.
pub const NAVBAKE_STATE_BLOCKED: u32 = 7;

pub(crate) fn code_of(state: State) -> u32 {
    match state {
        State::Planning => NAVBAKE_STATE_PLANNING,
        State::Moving => NAVBAKE_STATE_MOVING,
        State::OnLink(_) => NAVBAKE_STATE_ON_LINK,
        State::Arrived => NAVBAKE_STATE_ARRIVED,
        State::NoPath(_) => NAVBAKE_STATE_NO_PATH,
        _ => NAVBAKE_STATE_IDLE,
    }
}

#[inline]
pub(crate) fn advance(
    navigator: &mut NavbakeNavigator,
    query: &mut NavbakeQuery,
    position: NavbakePoint,
    seconds: f64,
    step: impl FnOnce(&mut Navigator, &mut Query, Position, f32) -> Tick,
) -> Result<Tick, Failure> {
    let has_origin_moved = query.update("navigator", &mut navigator.nav)?;
    let own = &navigator.nav.inner;
    if let Some(destination) = navigator.destination.filter(|_| has_origin_moved) {
        navigator.inner.set_destination(destination.to_local("destination", own)?);
    }
    let (position, seconds) = (position.to_local("position", own)?, amount("seconds", seconds)?);
    let tick = query.inner.ask(|query| step(&mut navigator.inner, query, position, seconds));
    Ok(*navigator.last_tick.insert(tick))
}

/// Moves the agent on from `position`, round as many turns as the time allows. Put it at `next`.
/// The query says what size it is and what has changed; one query serves any number of navigators.
/// Having no path is a state, not a failure.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_tick(
    navigator: Option<&mut NavbakeNavigator>,
    query: Option<&mut NavbakeQuery>,
    position: NavbakePoint,
    seconds: f64,
    next: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, query, next);
        let tick = advance(navigator, query, position, seconds, |inner, query, at, seconds| {
            inner.tick(query, at, seconds)
        })?;
        next.write(NavbakePoint::of(tick.position, &navigator.nav.inner));
        Ok(())
    })
}

/// As `navbake_navigator_tick`, for a body that physics or an animation moves: give it this
/// velocity, which is level and cuts no corner.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_steer(
    navigator: Option<&mut NavbakeNavigator>,
    query: Option<&mut NavbakeQuery>,
    position: NavbakePoint,
    seconds: f64,
    velocity: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, query, velocity);
        let tick = advance(navigator, query, position, seconds, |inner, query, at, seconds| {
            inner.steer(query, at, seconds)
        })?;
        velocity.write(NavbakePoint::of_direction(tick.velocity, &navigator.nav.inner));
        Ok(())
    })
}

/// How far it walked in its last tick, and whether it got a new path or lost its path.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_last_tick(
    navigator: Option<&NavbakeNavigator>,
    distance: Option<&mut MaybeUninit<f64>>,
    path_changed: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, distance, path_changed);
        distance.write(navigator.last_tick.map_or(0.0, |tick| tick.distance.into()));
        path_changed.write(navigator.last_tick.is_some_and(|tick| tick.path_changed));
        Ok(())
    })
}

/// What it is doing: one of `NAVBAKE_STATE_`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_state(
    navigator: Option<&NavbakeNavigator>,
    state: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, state);
        state.write(code_of(navigator.inner.state()));
        Ok(())
    })
}

/// In `NAVBAKE_STATE_NO_PATH` this fails with the reason, and in any other state it succeeds.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_path_status(
    navigator: Option<&NavbakeNavigator>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator);
        match navigator.inner.state() {
            State::NoPath(reason) => Err(reason.into()),
            _ => Ok(()),
        }
    })
}

/// The link that it waits at, where it enters it and where it should come out, or
/// `NAVBAKE_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_link(
    navigator: Option<&NavbakeNavigator>,
    link: Option<&mut MaybeUninit<u32>>,
    from: Option<&mut MaybeUninit<NavbakePoint>>,
    to: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, link, from, to);
        let State::OnLink(crossing) = navigator.inner.state() else {
            return Err(Failure::not_found("the agent is not at a link"));
        };
        link.write(crossing.link.index());
        from.write(NavbakePoint::of(crossing.from, &navigator.nav.inner));
        to.write(NavbakePoint::of(crossing.to, &navigator.nav.inner));
        Ok(())
    })
}

/// The points of its path that are still ahead.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_navigator_waypoints(
    navigator: Option<&NavbakeNavigator>,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, count);
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        points.fill(
            navigator.inner.waypoints().map(|point| NavbakePoint::of(point, &navigator.nav.inner)),
            count,
        )
    })
}
