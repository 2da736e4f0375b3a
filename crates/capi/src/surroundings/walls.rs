//! The borders of where an agent can be.

use std::mem::MaybeUninit;

use navbake_runtime::{Nav, Position, Wall};

use crate::arguments::{Buffer, limit, require};
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakePoint, NavbakeQuery};

/// A straight piece of the border of where the agent's centre can be. It lies the agent's radius
/// from the solid behind it. Its points have the height of the point that was asked about.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeWall {
    /// One end.
    pub from: NavbakePoint,
    /// The other end.
    pub to: NavbakePoint,
    /// The direction, of length 1, in which it faces.
    pub normal: NavbakePoint,
    /// Its point that is nearest to the one that was asked about.
    pub nearest: NavbakePoint,
    /// How far away that is.
    pub distance: f64,
}

impl NavbakeWall {
    fn of(wall: &Wall, asked: Position, nav: &Nav) -> Self {
        let [from, to, nearest] = [wall.ends[0], wall.ends[1], wall.nearest]
            .map(|point| NavbakePoint::of(asked.moved_to(point), nav));
        let normal = NavbakePoint::of_direction(wall.normal, nav);
        Self { from, to, normal, nearest, distance: wall.distance.into() }
    }
}

/// The nearest wall within a distance, which may be `INFINITY`, or `NAVBAKE_STATUS_NOT_FOUND`.
/// Closed doors, obstacles and forbidden areas count.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_nearest_wall(
    query: Option<&mut NavbakeQuery>,
    point: NavbakePoint,
    distance: f64,
    wall: Option<&mut MaybeUninit<NavbakeWall>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, wall);
        let (at, distance) =
            (point.to_local("point", query.inner.nav())?, limit("distance", distance)?);
        let found = query.inner.ask(|query| query.nearest_wall(at, distance))?;
        let found = found.ok_or_else(|| Failure::not_found("no wall is so near"))?;
        wall.write(NavbakeWall::of(&found, at, query.inner.nav()));
        Ok(())
    })
}

/// All the walls within a distance, which may be `INFINITY`.
///
/// # Safety
/// `walls` has room for `capacity` walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_walls_within(
    query: Option<&mut NavbakeQuery>,
    point: NavbakePoint,
    distance: f64,
    walls: *mut NavbakeWall,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count);
        let NavbakeQuery { inner, walls: found, .. } = query;
        // SAFETY: the caller's promise.
        let walls = unsafe { Buffer::new("walls", walls, capacity) }?;
        let (at, distance) = (point.to_local("point", inner.nav())?, limit("distance", distance)?);
        inner.ask(|query| query.walls_within(at, distance, found))?;
        walls.fill(found.iter().map(|wall| NavbakeWall::of(wall, at, inner.nav())), count)
    })
}
