//! Questions about the way between points.

use std::mem::MaybeUninit;

use navbake_runtime::{NoPath, Path, Position, Query};

use crate::arguments::{Buffer, array, require};
use crate::path::fill_points;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakePath, NavbakePoint, NavbakeQuery};

#[inline]
pub(crate) fn between<T>(
    query: &mut NavbakeQuery,
    [from, to]: [NavbakePoint; 2],
    question: impl FnOnce(&mut Query, Position, Position) -> Result<T, NoPath>,
) -> Result<T, Failure> {
    let nav = query.inner.nav();
    let (from, to) = (from.to_local("from", nav)?, to.to_local("to", nav)?);
    Ok(query.inner.ask(|query| question(query, from, to))?)
}

#[inline]
pub(crate) fn fill_path(
    query: &mut NavbakeQuery,
    ends: [NavbakePoint; 2],
    path: &mut NavbakePath,
    find: impl for<'q> FnOnce(&'q mut Query, Position, Position) -> Result<Path<'q>, NoPath>,
) -> Result<(), Failure> {
    between(query, ends, |query, from, to| {
        find(query, from, to).map(|found| path.inner.copy_from(found))
    })?;
    path.set_nav(query.inner.nav());
    Ok(())
}

#[inline]
fn find_path(
    query: Option<&mut NavbakeQuery>,
    ends: [NavbakePoint; 2],
    path: Option<&mut NavbakePath>,
    find: impl for<'q> FnOnce(&'q mut Query, Position, Position) -> Result<Path<'q>, NoPath>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, path);
        fill_path(query, ends, path, find)
    })
}

/// Fills `path` with the shortest path, or the cheapest if the level has areas or links.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_path(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    find_path(query, [from, to], path, |query, from, to| query.path(from, to))
}

/// The points and the length of the shortest path, in one call and with no handle. It does not tell
/// which steps are links.
///
/// # Safety
/// `points` has room for `capacity` points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_path_points(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    length: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count, length);
        // SAFETY: the caller's promise.
        let points = unsafe { Buffer::new("points", points, capacity) }?;
        between(query, [from, to], |query, from, to| {
            let (nav, path) = (query.nav(), query.path(from, to)?);
            Ok(fill_points(path, nav, points, count)
                .map(|()| _ = length.write(path.length().into())))
        })?
    })
}

/// Adds points to a path that this query found, so that each straight walk of it lies on the
/// ground. Its length and its cost stay as they are.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_drape(
    query: Option<&mut NavbakeQuery>,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, path);
        if path.nav.as_ref().is_some_and(|nav| nav.id() != query.inner.nav().id()) {
            let message = "the path is from another file or snapshot than the query's";
            return Err(Failure::new(NavbakeStatus::WrongFile, message));
        }
        Ok(query.inner.ask(|query| query.drape(&mut path.inner))?)
    })
}

/// As `navbake_query_path`, but if the goal is off the mesh or cannot be reached, a path to the
/// reachable point that is nearest to it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_partial_path(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    find_path(query, [from, to], path, |query, from, to| query.partial_path(from, to))
}

/// The classic, unsmoothed path: to the nearest node, along the network, and out to the goal.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_network_path(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    find_path(query, [from, to], path, |query, from, to| query.network_path(from, to))
}

/// The cost of the path, without its points. On ordinary ground that is its length.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_cost(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, cost);
        cost.write(between(query, [from, to], |query, from, to| query.cost(from, to))?.into());
        Ok(())
    })
}

/// The point to head for first: the path's first corner, or the goal if it is in view.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_next_waypoint(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    waypoint: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, waypoint);
        let next = between(query, [from, to], |query, from, to| query.next_waypoint(from, to))?;
        waypoint.write(NavbakePoint::of(next, query.inner.nav()));
        Ok(())
    })
}

/// Whether there is a way. It fails if an end is off the mesh.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_is_reachable(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    is_reachable: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, is_reachable);
        is_reachable
            .write(between(query, [from, to], |query, from, to| query.is_reachable(from, to))?);
        Ok(())
    })
}

/// Whether the agent can walk straight from one point to the other. It may graze corners.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_clear_shot(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, is_clear);
        is_clear
            .write(between(query, [from, to], |query, from, to| Ok(query.clear_shot(from, to)))?);
        Ok(())
    })
}

/// The cost of walking straight, or `NAVBAKE_STATUS_NOT_FOUND` if there is no clear shot.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_straight_cost(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, cost);
        let found =
            between(query, [from, to], |query, from, to| Ok(query.straight_cost(from, to)))?;
        cost.write(found.ok_or_else(|| Failure::not_found("there is no clear shot"))?.into());
        Ok(())
    })
}

/// Walks straight towards `to`, which need not be walkable. Only if something is in the way does it
/// write the last walkable point, the direction that the thing faces, and how far the walk got.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_raycast(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    is_hit: Option<&mut MaybeUninit<bool>>,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
    normal: Option<&mut MaybeUninit<NavbakePoint>>,
    distance: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, is_hit, point, normal, distance);
        let hit = between(query, [from, to], |query, from, to| query.raycast(from, to))?;
        is_hit.write(hit.is_some());
        if let Some(hit) = hit {
            point.write(NavbakePoint::of(hit.position, query.inner.nav()));
            normal.write(NavbakePoint::of_direction(hit.normal, query.inner.nav()));
            distance.write(hit.distance.into());
        }
        Ok(())
    })
}

/// Moves towards `to`, sliding along whatever is in the way, and tells where that ends. A game that
/// moves its agents itself can keep them on the mesh with it.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_slide(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    end: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, end);
        let found = between(query, [from, to], |query, from, to| query.slide(from, to))?;
        end.write(NavbakePoint::of(found, query.inner.nav()));
        Ok(())
    })
}

/// The shortest walk through the same cells as a given one. It heeds the mesh alone, and so may cut
/// through dearer ground, closed doors and obstacles.
///
/// # Safety
/// `walk` has `walk_count` points, and `taut` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_pull_taut(
    query: Option<&mut NavbakeQuery>,
    walk: *const NavbakePoint,
    walk_count: usize,
    taut: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count);
        let NavbakeQuery { inner, ends: [given, found], .. } = query;
        // SAFETY: the caller's promise.
        let (walk, taut) =
            unsafe { (array("walk", walk, walk_count)?, Buffer::new("taut", taut, capacity)?) };
        NavbakePoint::all_to_local(walk, "walk", inner.nav(), given)?;
        inner.ask(|query| query.pull_taut(given.iter().copied(), found))?;
        taut.fill(found.iter().map(|&point| NavbakePoint::of(point, inner.nav())), count)
    })
}
