//! Questions about many goals at once, which share their work.

use std::mem::MaybeUninit;

use crate::arguments::{Buffer, array, require};
use crate::status::{NavbakeStatus, guard};
use crate::{NavbakePoint, NavbakeQuery};

/// In a list of costs: an end is off the mesh, or there is no way.
pub const NAVBAKE_NO_COST: f64 = -1.0;

pub(crate) fn or_no_cost(cost: &Option<f32>) -> f64 {
    cost.map_or(NAVBAKE_NO_COST, f64::from)
}

/// The cost from one start to each goal, or `NAVBAKE_NO_COST`.
///
/// # Safety
/// `goals` and `costs` each have `goal_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_costs(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    goals: *const NavbakePoint,
    goal_count: usize,
    costs: *mut f64,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        let NavbakeQuery { inner, ends, costs: found, .. } = query;
        let from = from.to_local("from", inner.nav())?;
        // SAFETY: the caller's promise.
        let goals = unsafe { array("goals", goals, goal_count) }?;
        NavbakePoint::all_to_local(goals, "goals", inner.nav(), &mut ends[1])?;
        // SAFETY: the caller's promise.
        let costs = unsafe { Buffer::new("costs", costs, goal_count) }?;
        inner.ask(|query| query.costs(from, ends[1].iter().copied(), found))?;
        costs.write(found.iter().map(or_no_cost));
        Ok(())
    })
}

/// The index of the goal that is nearest on foot, and its cost.
///
/// # Safety
/// `goals` has `goal_count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_nearest_goal(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    goals: *const NavbakePoint,
    goal_count: usize,
    index: Option<&mut MaybeUninit<usize>>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, index, cost);
        let NavbakeQuery { inner, ends, .. } = query;
        let from = from.to_local("from", inner.nav())?;
        // SAFETY: the caller's promise.
        let goals = unsafe { array("goals", goals, goal_count) }?;
        NavbakePoint::all_to_local(goals, "goals", inner.nav(), &mut ends[1])?;
        let nearest = inner.ask(|query| query.nearest_goal(from, ends[1].iter().copied()))?;
        index.write(nearest.0);
        cost.write(nearest.1.into());
        Ok(())
    })
}

/// The cost from each start to each goal, or `NAVBAKE_NO_COST`, a row for each start.
///
/// # Safety
/// `starts` has `start_count` items, `goals` has `goal_count`, and `costs` their product.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_query_cost_matrix(
    query: Option<&mut NavbakeQuery>,
    starts: *const NavbakePoint,
    start_count: usize,
    goals: *const NavbakePoint,
    goal_count: usize,
    costs: *mut f64,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        let NavbakeQuery { inner, ends, costs: found, .. } = query;
        let size = start_count.saturating_mul(goal_count);
        // SAFETY: the caller's promise.
        let costs = unsafe { Buffer::new("costs", costs, size) }?;
        // SAFETY: the caller's promise.
        let starts = unsafe { array("starts", starts, start_count) }?;
        NavbakePoint::all_to_local(starts, "starts", inner.nav(), &mut ends[0])?;
        // SAFETY: the caller's promise.
        let goals = unsafe { array("goals", goals, goal_count) }?;
        NavbakePoint::all_to_local(goals, "goals", inner.nav(), &mut ends[1])?;
        let [starts, goals] = ends.each_ref().map(|ends| ends.iter().copied());
        inner.ask(|query| query.cost_matrix(starts, goals, found))?;
        costs.write(found.iter().map(or_no_cost));
        Ok(())
    })
}
