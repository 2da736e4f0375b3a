//! A query's settings and working memory.

use std::mem::MaybeUninit;
use std::sync::Arc;

use navbake_runtime::{AgentId, Nav, NoPath, Position, Query, Scratch};

use crate::arguments::{amount, create, require};
use crate::catalog::pick;
use crate::overlay::SharedOverlay;
use crate::status::{Failure, NavbakeStatus, guard};
use crate::{NavbakeNav, NavbakeOverlay};

/// In place of a budget: every search runs to its end.
pub const NAVBAKE_NO_BUDGET: u32 = 0xFFFF_FFFF;

/// Asks a file for paths and other things. Keep one for each thread: it allocates nothing once it
/// is warm.
#[derive(Debug)]
pub struct NavbakeQuery {
    pub(crate) asker: Asker,
    /// Room for the lists of points that some questions take or give.
    pub(crate) ends: [Vec<Position>; 2],
    pub(crate) costs: Vec<Option<f32>>,
}

/// What a [`Query`] borrows, owned.
#[derive(Debug)]
pub(crate) struct Asker {
    pub nav: Arc<Nav<'static>>,
    scratch: Scratch,
    agent: AgentId,
    overlay: Option<SharedOverlay>,
    snap: Option<f32>,
    budget: Option<u32>,
}

impl Asker {
    #[inline]
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&mut Query) -> T) -> T {
        let overlay = self.overlay.as_ref().map(SharedOverlay::read);
        let mut query = self.nav.query_in(&mut self.scratch).with_agent(self.agent);
        if let Some(overlay) = &overlay {
            query = query.with_overlay(overlay);
        }
        if let Some(snap) = self.snap {
            query = query.with_snap(snap);
        }
        if let Some(budget) = self.budget {
            query = query.with_budget(budget);
        }
        question(&mut query)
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
        let asker = Asker {
            nav: Arc::clone(&nav.0),
            scratch: Scratch::new(),
            agent: AgentId::from_index(0),
            overlay: None,
            snap: None,
            budget: None,
        };
        Ok(NavbakeQuery { asker, ends: Default::default(), costs: Vec::new() })
    })
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_free(query: Option<Box<NavbakeQuery>>) {
    drop(query);
}

/// Asks for another size of agent from now on.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_agent(
    query: Option<&mut NavbakeQuery>,
    agent: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        query.asker.agent = pick("agent", query.asker.nav.agents(), agent)?.id();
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
        if overlay.is_some_and(|overlay| !overlay.shared.read().belongs_to(&query.asker.nav)) {
            return Err(Failure::from(NoPath::WrongFile));
        }
        query.asker.overlay = overlay.map(|overlay| overlay.shared.clone());
        Ok(())
    })
}

/// Lets an end that is off the mesh move this far to a walkable point, though never through a
/// wall. Until this is called, the distance is the agent's radius.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_query_set_snap(
    query: Option<&mut NavbakeQuery>,
    distance: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(query);
        query.asker.snap = Some(amount("distance", distance)?);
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
        query.asker.budget = (expansions != NAVBAKE_NO_BUDGET).then_some(expansions);
        Ok(())
    })
}
