//! A query's settings and working memory.

use std::mem::{MaybeUninit, replace};

use navbake_runtime::{NavId, OwnedQuery, Position};

use crate::arguments::{amount, create, require};
use crate::catalog::pick;
use crate::overlay::check_follows;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakeOverlay, NavbakePoint};

/// In place of a budget: every search runs to its end.
pub const NAVBAKE_NO_BUDGET: u32 = 0xFFFF_FFFF;

/// Asks a file for paths and other things. Keep one for each thread: it allocates nothing once it
/// is warm.
#[derive(Debug)]
pub struct NavbakeQuery {
    pub(crate) inner: OwnedQuery,
    pub(crate) lineage: NavId,
    /// Room for the lists of points that some questions take or give.
    pub(crate) ends: [Vec<Position>; 2],
    pub(crate) costs: Vec<Option<f32>>,
    pub(crate) points: Vec<NavbakePoint>,
    #[cfg(feature = "surroundings")]
    pub(crate) walls: Vec<navbake_runtime::Wall>,
    #[cfg(feature = "surroundings")]
    pub(crate) view: navbake_runtime::View,
    #[cfg(feature = "surroundings")]
    pub(crate) watchers: Vec<(Position, navbake_runtime::Sight)>,
}

impl NavbakeQuery {
    /// Brings the snapshot that an agent holds up to this one, and tells whether the origin moved.
    #[inline]
    pub(crate) fn update(&self, who: &str, held: &mut NavbakeNav) -> Result<bool, Failure> {
        let nav = self.inner.nav();
        if held.inner.id() == nav.id() {
            return Ok(false);
        }
        if held.lineage != self.lineage {
            let message = format_args!("the {who} and the query belong to different files");
            return Err(Failure::new(NavbakeStatus::WrongFile, message));
        }
        Ok(replace(&mut held.inner, nav.clone()).origin() != nav.origin())
    }
}

/// Makes a query for the file's first agent and the level as it was baked.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_new(
    nav: Option<&NavbakeNav>,
    query: Option<&mut MaybeUninit<Option<Box<NavbakeQuery>>>>,
) -> NavbakeStatus {
    create("query", query, || {
        require!(nav);
        Ok(NavbakeQuery {
            inner: OwnedQuery::new(nav.inner.clone()),
            lineage: nav.lineage,
            ends: Default::default(),
            costs: Vec::new(),
            points: Vec::new(),
            #[cfg(feature = "surroundings")]
            walls: Vec::new(),
            #[cfg(feature = "surroundings")]
            view: navbake_runtime::View::new(),
            #[cfg(feature = "surroundings")]
            watchers: Vec::new(),
        })
    })
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_free(query: Option<Box<NavbakeQuery>>) {
    drop(query);
}

/// Asks another snapshot of a world from now on, with the same settings and memory. Its overlay
/// must follow first.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_nav(
    query: Option<&mut NavbakeQuery>,
    nav: Option<&NavbakeNav>,
) -> NavbakeStatus {
    guard(|| {
        require!(query, nav);
        query.inner.ask(|query| check_follows(query.overlay(), &nav.inner))?;
        query.inner.set_nav(nav.inner.clone());
        query.lineage = nav.lineage;
        Ok(())
    })
}

/// Asks for another size of agent from now on.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_agent(
    query: Option<&mut NavbakeQuery>,
    agent: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        let agent = pick("agent", query.inner.nav().agents(), agent)?.id();
        query.inner.set_agent(agent);
        Ok(())
    })
}

/// Asks about the level as an overlay has it, later changes included. A null overlay means the
/// level as it was baked.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_overlay(
    query: Option<&mut NavbakeQuery>,
    overlay: Option<&NavbakeOverlay>,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        Ok(query.inner.set_overlay(overlay.map(|overlay| overlay.shared.clone()))?)
    })
}

/// Lets an end that is off the mesh move this far to a walkable point, though never through a
/// wall or a closed door. Until this is called, the distance is 1.414 times the agent's radius.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_snap(
    query: Option<&mut NavbakeQuery>,
    distance: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        query.inner.set_snap(Some(amount("distance", distance)?));
        Ok(())
    })
}

/// Lets a call that has to search expand this many nodes, and then return
/// `NAVBAKE_STATUS_PENDING`. It expands at least one. The default is `NAVBAKE_NO_BUDGET`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_budget(
    query: Option<&mut NavbakeQuery>,
    expansions: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        query.inner.set_budget((expansions != NAVBAKE_NO_BUDGET).then_some(expansions));
        Ok(())
    })
}
