//! Many trips in one call.

use std::mem::MaybeUninit;

use navbake_runtime::{NoPath, Position};

use crate::arguments::{Buffer, array, require};
use crate::goals::or_no_cost;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NAVBAKE_NO_COST, NavbakePoint, NavbakeQuery};

/// What a batch found for one start and goal.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeTrip {
    /// The index of its first point among the batch's points.
    pub first: usize,
    /// How many points it has, or 0 with no path.
    pub count: usize,
    /// Its length, or `NAVBAKE_NO_COST`.
    pub length: f64,
    /// Its cost, or `NAVBAKE_NO_COST`.
    pub cost: f64,
    /// `NAVBAKE_STATUS_OK`, or why it has no path.
    pub status: NavbakeStatus,
}

/// Puts the starts and the goals in the query's two lists.
///
/// # Safety
/// Each pointer is null or has `count` items.
unsafe fn take_ends(
    query: &mut NavbakeQuery,
    [starts, goals]: [*const NavbakePoint; 2],
    count: usize,
) -> Result<(), Failure> {
    for ((name, points), ends) in
        [("starts", starts), ("goals", goals)].into_iter().zip(&mut query.ends)
    {
        // SAFETY: the caller's promise.
        let points = unsafe { array(name, points, count) }?;
        NavbakePoint::all_to_local(points, name, query.inner.nav(), ends)?;
    }
    Ok(())
}

fn pairs([starts, goals]: &[Vec<Position>; 2]) -> impl Iterator<Item = (Position, Position)> {
    starts.iter().copied().zip(goals.iter().copied())
}

/// The path from each start to the goal with the same index. The points of all the paths follow one
/// another in `points`. `trips` is filled even if `points` is too small.
///
/// # Safety
/// `starts`, `goals` and `trips` each have `trip_count` items, and `points` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_paths(
    query: Option<&mut NavbakeQuery>,
    starts: *const NavbakePoint,
    goals: *const NavbakePoint,
    trip_count: usize,
    trips: *mut NavbakeTrip,
    points: *mut NavbakePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, count);
        // SAFETY: the caller's promise.
        let (mut trips, points) = unsafe {
            take_ends(query, [starts, goals], trip_count)?;
            (Buffer::new("trips", trips, trip_count)?, Buffer::new("points", points, capacity)?)
        };
        let NavbakeQuery { inner, ends, points: found, .. } = query;
        found.clear();
        inner.ask(|query| {
            let nav = query.nav();
            query.paths(pairs(ends), |index, path| {
                let first = found.len();
                if let Ok(path) = path {
                    found.extend(path.positions().map(|position| NavbakePoint::of(position, nav)));
                }
                let trip = NavbakeTrip {
                    first,
                    count: found.len() - first,
                    length: path.map_or(NAVBAKE_NO_COST, |path| path.length().into()),
                    cost: path.map_or(NAVBAKE_NO_COST, |path| path.cost().into()),
                    status: path.map_or_else(NavbakeStatus::from, |_| NavbakeStatus::Ok),
                };
                trips.set(index, trip);
            });
        });
        points.fill(found.iter().copied(), count)
    })
}

/// The cost from each start to the goal with the same index, or `NAVBAKE_NO_COST`. It fails if the
/// query's budget runs out.
///
/// # Safety
/// `starts`, `goals` and `costs` each have `trip_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_trip_costs(
    query: Option<&mut NavbakeQuery>,
    starts: *const NavbakePoint,
    goals: *const NavbakePoint,
    trip_count: usize,
    costs: *mut f64,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        // SAFETY: the caller's promise.
        let costs = unsafe {
            take_ends(query, [starts, goals], trip_count)?;
            Buffer::new("costs", costs, trip_count)?
        };
        let NavbakeQuery { inner, ends, costs: found, .. } = query;
        found.clear();
        inner.ask(|query| {
            pairs(ends).try_for_each(|(from, to)| {
                match query.cost(from, to) {
                    Err(error @ (NoPath::Pending | NoPath::WrongFile)) => return Err(error),
                    cost => found.push(cost.ok()),
                }
                Ok(())
            })
        })?;
        costs.write(found.iter().map(or_no_cost));
        Ok(())
    })
}
