//! Questions about one point, and random points.

use std::mem::MaybeUninit;

use navbake_runtime::{AreaId, NoPath, Position, Query};

use crate::arguments::require;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NAVBAKE_NO_ID, NavbakePoint, NavbakeQuery};

fn find_point(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
    find: impl FnOnce(&mut Query, Position) -> Result<Position, Failure>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, point);
        let from = from.to_local("from", query.inner.nav())?;
        let found = query.inner.ask(|query| find(query, from))?;
        point.write(NavbakePoint::of(found, query.inner.nav()));
        Ok(())
    })
}

fn nothing_walkable() -> Failure {
    Failure::not_found("nothing is walkable")
}

pub(crate) fn random_bits(seed: u64) -> impl FnMut() -> u32 {
    let mut random = fastrand::Rng::with_seed(seed);
    move || random.u32(..)
}

/// Where a path from here would start, with the ground's height, or
/// `NAVBAKE_STATUS_START_OFF_MESH`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_locate(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    find_point(query, from, point, |query, from| {
        Ok(query.locate(from).ok_or(NoPath::StartOffMesh)?)
    })
}

/// The walkable point that is nearest in a straight line, however far and whatever is between.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_nearest(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    find_point(query, from, point, |query, from| query.nearest(from).ok_or_else(nothing_walkable))
}

/// Where the nearest node of the path network is that the agent can walk straight to.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_nearest_node(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    find_point(query, from, point, |query, from| {
        let position = query.nearest_node(from).and_then(|node| query.agent().node_position(node));
        position.ok_or_else(|| Failure::not_found("no node is in view"))
    })
}

/// The height of the ground under or over a point, also where the agent is too wide to stand. The
/// point's own height picks the floor. With no ground there, it is `NAVBAKE_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_height_at(
    query: Option<&mut NavbakeQuery>,
    point: NavbakePoint,
    height: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, height);
        let position = point.to_local("point", query.inner.nav())?;
        let found = query.inner.ask(|query| query.height_at(position));
        let none = || Failure::not_found("no ground is there, or the level has no heights");
        height.write(found.ok_or_else(none)?.into());
        Ok(())
    })
}

/// The area that a point is in, or `NAVBAKE_NO_ID` on ordinary ground and off the mesh.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_area_at(
    query: Option<&mut NavbakeQuery>,
    point: NavbakePoint,
    area: Option<&mut MaybeUninit<u32>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, area);
        let position = point.to_local("point", query.inner.nav())?;
        area.write(
            query.inner.ask(|query| query.area_at(position)).map_or(NAVBAKE_NO_ID, AreaId::index),
        );
        Ok(())
    })
}

/// A walkable point, with the same chance for every part of the level. The same seed gives the same
/// point, so take a new one from the game's generator each time.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_random_point(
    query: Option<&mut NavbakeQuery>,
    seed: u64,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, point);
        let found = query.inner.ask(|query| query.random_point(random_bits(seed)));
        point.write(NavbakePoint::of(found.ok_or_else(nothing_walkable)?, query.inner.nav()));
        Ok(())
    })
}

/// As `navbake_query_random_point`, among the points that can be reached from `from`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_random_reachable_point(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    seed: u64,
    point: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    find_point(query, from, point, |query, from| {
        Ok(query.random_reachable_point(from, random_bits(seed))?)
    })
}
