//! Where to go: into cover, away from threats, or within reach of a target.

use std::mem::MaybeUninit;

use super::sight::sight_of;
use crate::arguments::{array, limit, require};
use crate::routes::fill_path;
use crate::status::{NavbakeStatus, guard};
use crate::{NavbakePath, NavbakePoint, NavbakeQuery, NavbakeSight};

/// The cheapest point within a cost that no watcher sees, and its cost, or
/// `NAVBAKE_STATUS_UNREACHABLE`. `within` may be `INFINITY`.
///
/// # Safety
/// `watchers` has `watcher_count` items, and so has `sights` unless it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_cover(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    watchers: *const NavbakePoint,
    sights: *const NavbakeSight,
    watcher_count: usize,
    within: f64,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, point, cost);
        let NavbakeQuery { inner, watchers: eyes, .. } = query;
        let (nav, sight_count) = (inner.nav(), if sights.is_null() { 0 } else { watcher_count });
        // SAFETY: the caller's promise.
        let (watchers, sights) = unsafe {
            (array("watchers", watchers, watcher_count)?, array("sights", sights, sight_count)?)
        };
        eyes.clear();
        for (index, watcher) in watchers.iter().enumerate() {
            eyes.push((watcher.to_local("watchers", nav)?, sight_of(sights.get(index), nav)?));
        }
        let (from, within) = (from.to_local("from", nav)?, limit("within", within)?);
        let found = inner.ask(|query| query.cover(from, eyes.iter().copied(), within))?;
        point.write(NavbakePoint::of(found.0, inner.nav()));
        cost.write(found.1.into());
        Ok(())
    })
}

/// The point within a cost that is furthest from the nearest threat, in a straight line. `within`
/// may be `INFINITY`.
///
/// # Safety
/// `threats` has `threat_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_flee(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    threats: *const NavbakePoint,
    threat_count: usize,
    within: f64,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, point);
        let NavbakeQuery { inner, ends: [positions, _], .. } = query;
        // SAFETY: the caller's promise.
        let threats = unsafe { array("threats", threats, threat_count) }?;
        NavbakePoint::all_to_local(threats, "threats", inner.nav(), positions)?;
        let (from, within) = (from.to_local("from", inner.nav())?, limit("within", within)?);
        let found = inner.ask(|query| query.flee(from, positions.iter().copied(), within))?;
        point.write(NavbakePoint::of(found, inner.nav()));
        Ok(())
    })
}

/// The cheapest path that ends within a straight distance of a goal, which may be off the mesh.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_path_to_within(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    distance: f64,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, path);
        let distance = limit("distance", distance)?;
        fill_path(query, [from, to], path, |query, from, to| {
            query.path_to_within(from, to, distance)
        })
    })
}

/// The cheapest path to a point that sees a goal. The agent can turn, so the cone is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_path_to_sight(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    to: NavbakePoint,
    sight: Option<&NavbakeSight>,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, path);
        let sight = sight_of(sight, query.inner.nav())?;
        fill_path(query, [from, to], path, |query, from, to| query.path_to_sight(from, to, sight))
    })
}
