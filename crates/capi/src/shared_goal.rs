//! One search for the many agents that head for one goal.

use std::mem::MaybeUninit;

use navbake_runtime::{Nav, SharedGoal};

use crate::arguments::{create, require};
use crate::movement::advance;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNavigator, NavbakePath, NavbakePoint, NavbakeQuery};

/// A goal that many agents head for, and the one search that serves them all. The search is made
/// again when the goal, the level or the overlay has changed. Keep one for each size of agent.
#[derive(Debug)]
pub struct NavbakeSharedGoal {
    point: NavbakePoint,
    inner: SharedGoal,
}

impl NavbakeSharedGoal {
    fn within(&mut self, nav: &Nav) -> Result<&mut SharedGoal, Failure> {
        self.inner.set_position(self.point.to_local("goal", nav)?);
        Ok(&mut self.inner)
    }
}

/// Makes a goal that nobody has asked the way to yet.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_shared_goal_new(
    point: NavbakePoint,
    goal: Option<&mut MaybeUninit<Option<Box<NavbakeSharedGoal>>>>,
) -> NavbakeStatus {
    create("goal", goal, || {
        point.finite("point")?;
        Ok(NavbakeSharedGoal { point, inner: SharedGoal::new([0.0; 2]) })
    })
}

/// Frees a shared goal.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_shared_goal_free(goal: Option<Box<NavbakeSharedGoal>>) {
    drop(goal);
}

/// Moves it, and keeps its memory.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_shared_goal_move(
    goal: Option<&mut NavbakeSharedGoal>,
    point: NavbakePoint,
) -> NavbakeStatus {
    guard(|| {
        require!(goal);
        point.finite("point")?;
        goal.point = point;
        Ok(())
    })
}

/// As `navbake_query_path`, by the search that other starts share.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_path_to_shared(
    query: Option<&mut NavbakeQuery>,
    from: NavbakePoint,
    goal: Option<&mut NavbakeSharedGoal>,
    path: Option<&mut NavbakePath>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, goal, path);
        let nav = query.inner.nav();
        let (from, goal) = (from.to_local("from", nav)?, goal.within(nav)?);
        query.inner.ask(|query| {
            query.path_to_shared(from, goal).map(|found| path.inner.copy_from(found))
        })?;
        path.set_nav(query.inner.nav());
        Ok(())
    })
}

/// As `navbake_navigator_tick`, for one of many agents that share a goal, which becomes its
/// destination.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_navigator_tick_shared(
    navigator: Option<&mut NavbakeNavigator>,
    query: Option<&mut NavbakeQuery>,
    goal: Option<&mut NavbakeSharedGoal>,
    position: NavbakePoint,
    seconds: f64,
    next: Option<&mut MaybeUninit<NavbakePoint>>,
) -> NavbakeStatus {
    guard(|| {
        require!(navigator, query, goal, next);
        let shared = goal.within(query.inner.nav())?;
        let tick = advance(navigator, query, position, seconds, |inner, query, at, seconds| {
            inner.tick_shared(query, shared, at, seconds)
        })?;
        navigator.destination = Some(goal.point);
        next.write(NavbakePoint::of(tick.position, query.inner.nav()));
        Ok(())
    })
}
