//! Collecting resources, and the order of a tour.

use std::mem::MaybeUninit;

use navbake_agent::{Gatherer, Order, State, plan_tour};

use crate::arguments::{Buffer, amount, array, create, require};
use crate::movement::code_of;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakeNavigator, NavbakePoint, NavbakeQuery};

/// Through the list as it was given.
pub const NAVBAKE_ORDER_GIVEN: u32 = 0;
/// Always on to the nearest on foot.
pub const NAVBAKE_ORDER_NEAREST: u32 = 1;
/// The cheapest way that visits most: exact for up to 12 places, and near it for up to 2,000.
pub const NAVBAKE_ORDER_BEST: u32 = 2;

/// Collects resources. One vanishes as soon as the agent's disc covers it, also in passing.
#[derive(Debug)]
pub struct NavbakeGatherer {
    nav: NavbakeNav,
    /// What the resources' positions are relative to.
    origin: [f64; 2],
    inner: Gatherer,
}

fn order_of(order: u32) -> Result<Order, Failure> {
    match order {
        NAVBAKE_ORDER_GIVEN => Ok(Order::Given),
        NAVBAKE_ORDER_NEAREST => Ok(Order::Nearest),
        NAVBAKE_ORDER_BEST => Ok(Order::Best),
        _ => Err(Failure::bad_argument("order", "is none of NAVBAKE_ORDER_")),
    }
}

/// Makes a gatherer that moves as a navigator does, in one of `NAVBAKE_ORDER_`. It copies the
/// navigator and the resources.
///
/// # Safety
/// `resources` has `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_gatherer_new(
    navigator: Option<&NavbakeNavigator>,
    resources: *const NavbakePoint,
    count: usize,
    order: u32,
    gatherer: Option<&mut MaybeUninit<Option<Box<NavbakeGatherer>>>>,
) -> NavbakeStatus {
    create("gatherer", gatherer, || {
        require!(navigator);
        let (nav, mut positions) = (navigator.nav.clone(), Vec::new());
        // SAFETY: the caller's promise.
        let resources = unsafe { array("resources", resources, count) }?;
        NavbakePoint::all_to_local(resources, "resources", &nav.inner, &mut positions)?;
        let inner = Gatherer::new(navigator.inner.clone(), positions, order_of(order)?);
        Ok(NavbakeGatherer { origin: nav.inner.origin(), nav, inner })
    })
}

/// Frees a gatherer.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_free(gatherer: Option<Box<NavbakeGatherer>>) {
    drop(gatherer);
}

/// As `navbake_navigator_tick`. After the world's origin has moved it fails: make a new gatherer.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_tick(
    gatherer: Option<&mut NavbakeGatherer>,
    query: Option<&mut NavbakeQuery>,
    position: NavbakePoint,
    seconds: f64,
    next: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer, query, next);
        query.update("gatherer", &mut gatherer.nav)?;
        let nav = &gatherer.nav.inner;
        if nav.origin() != gatherer.origin {
            let message = "the world's origin has moved; make a new gatherer";
            return Err(Failure::new(NavbakeStatus::WrongFile, message));
        }
        let (position, seconds) =
            (position.to_local("position", nav)?, amount("seconds", seconds)?);
        let tick = query.inner.ask(|query| gatherer.inner.tick(query, position, seconds));
        next.write(NavbakePoint::of(tick.position, nav));
        Ok(())
    })
}

/// What it is doing: one of `NAVBAKE_STATE_`. It has arrived when no resource is left.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_state(
    gatherer: Option<&NavbakeGatherer>,
    state: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer, state);
        state.write(code_of(gatherer.inner.state()));
        Ok(())
    })
}

/// Changes its speed.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_set_speed(
    gatherer: Option<&mut NavbakeGatherer>,
    speed: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer);
        gatherer.inner.set_speed(amount("speed", speed)?);
        Ok(())
    })
}

/// As `navbake_navigator_link`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_link(
    gatherer: Option<&NavbakeGatherer>,
    link: Option<&mut MaybeUninit<u32>>,
    from: Option<&mut MaybeUninit<NavbakePoint>>,
    to: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer, link, from, to);
        let State::OnLink(crossing) = gatherer.inner.state() else {
            return Err(Failure::not_found("the agent is not at a link"));
        };
        link.write(crossing.link.index());
        from.write(NavbakePoint::of(crossing.from, &gatherer.nav.inner));
        to.write(NavbakePoint::of(crossing.to, &gatherer.nav.inner));
        Ok(())
    })
}

/// As `navbake_navigator_finish_link`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_gatherer_finish_link(
    gatherer: Option<&mut NavbakeGatherer>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer);
        gatherer.inner.finish_link();
        Ok(())
    })
}

/// The indices of the resources that it has collected, in that order.
///
/// # Safety
/// `indices` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_gatherer_collected(
    gatherer: Option<&NavbakeGatherer>,
    indices: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer, count);
        // SAFETY: the caller's promise.
        let indices = unsafe { Buffer::new("indices", indices, capacity) }?;
        indices.fill(narrow(gatherer.inner.collected()), count)
    })
}

/// The indices of the resources that it has given up on.
///
/// # Safety
/// `indices` has room for `capacity` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_gatherer_unreachable(
    gatherer: Option<&NavbakeGatherer>,
    indices: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(gatherer, count);
        // SAFETY: the caller's promise.
        let indices = unsafe { Buffer::new("indices", indices, capacity) }?;
        indices.fill(narrow(gatherer.inner.unreachable()), count)
    })
}

fn narrow(indices: &[usize]) -> impl ExactSizeIterator<Item = u32> {
    indices.iter().map(|&index| index as u32)
}

/// Orders some places by one of `NAVBAKE_ORDER_`, for an agent that starts at `from`. It gives the
/// indices of the `count` that can be visited, and the cost of the walk to the last.
///
/// # Safety
/// `places` and `indices` each have `place_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_tour(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    places: *const NavbakePoint,
    place_count: usize,
    order: u32,
    indices: *mut u32,
    count: Option<&mut MaybeUninit<usize>>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count, cost);
        let NavbakeQuery { inner, ends: [stops, _], .. } = query;
        // SAFETY: the caller's promise.
        let (places, indices) = unsafe {
            (array("places", places, place_count)?, Buffer::new("indices", indices, place_count)?)
        };
        NavbakePoint::all_to_local(places, "places", inner.nav(), stops)?;
        let (from, order) = (from.to_local("from", inner.nav())?, order_of(order)?);
        let tour = inner.ask(|query| plan_tour(query, from, stops.iter().copied(), order))?;
        cost.write(tour.cost.into());
        indices.fill(narrow(&tour.order), count)
    })
}
