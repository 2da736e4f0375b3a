//! One kind of agent's way of asking a level.

use std::cell::RefCell;
use std::rc::Rc;

use navbake_runtime::{AgentId, Filter, Nav, NavId, NoPath, Query, Scratch};
use wasm_bindgen::prelude::*;

use crate::names;
use crate::nav::{Current, RawNav};

#[wasm_bindgen]
pub struct RawQuery {
    pub(crate) level: Rc<RefCell<Current>>,
    agent: AgentId,
    snap: Option<f32>,
    rules: Vec<(String, Rule)>,
    /// The rules by the ids of one snapshot, since an edit may renumber them.
    filter: Option<(NavId, Filter)>,
    scratch: Scratch,
    /// The last path, which JavaScript reads in place.
    pub(crate) found: Vec<f64>,
}

#[derive(Clone, Copy)]
enum Rule {
    AreaCost(f32),
    DoorUsable(bool),
    LinkUsable(bool),
}

impl Rule {
    fn add_to(self, filter: &mut Filter, nav: &Nav, name: &str) -> Result<(), JsError> {
        match self {
            Self::AreaCost(cost) => filter.set_area_cost(names::area(nav, name)?, cost)?,
            Self::DoorUsable(usable) => filter.set_door_usable(names::door(nav, name)?, usable),
            Self::LinkUsable(usable) => filter.set_link_usable(names::link(nav, name)?, usable),
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl RawNav {
    pub fn query(&self, agent: Option<String>, snap: Option<f32>) -> Result<RawQuery, JsError> {
        let agent = agent.map(|name| names::agent(&self.0.borrow().nav, &name)).transpose()?;
        Ok(RawQuery {
            level: Rc::clone(&self.0),
            agent: agent.unwrap_or(AgentId::from_index(0)),
            snap,
            rules: Vec::new(),
            filter: None,
            scratch: Scratch::new(),
            found: Vec::new(),
        })
    }
}

#[wasm_bindgen]
impl RawQuery {
    pub fn set_area_cost(&mut self, name: String, cost: f32) -> Result<(), JsError> {
        self.add_rule(name, Rule::AreaCost(cost))
    }

    pub fn set_door_usable(&mut self, name: String, usable: bool) -> Result<(), JsError> {
        self.add_rule(name, Rule::DoorUsable(usable))
    }

    pub fn set_link_usable(&mut self, name: String, usable: bool) -> Result<(), JsError> {
        self.add_rule(name, Rule::LinkUsable(usable))
    }
}

impl RawQuery {
    fn add_rule(&mut self, name: String, rule: Rule) -> Result<(), JsError> {
        rule.add_to(&mut Filter::new(), &self.level.borrow().nav, &name)?;
        self.rules.push((name, rule));
        self.filter = None;
        Ok(())
    }

    /// Lends a query of the level as it is now to a question.
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&mut Query) -> T) -> T {
        let level = Rc::clone(&self.level);
        let level = level.borrow();
        question(&mut self.query(&level))
    }

    fn query<'a>(&'a mut self, Current { nav, overlay, .. }: &'a Current) -> Query<'a> {
        if !self.rules.is_empty() && self.filter.as_ref().is_none_or(|it| it.0 != nav.id()) {
            let mut filter = Filter::new();
            // What an edit has removed needs no rule.
            self.rules.iter().for_each(|(name, rule)| _ = rule.add_to(&mut filter, nav, name));
            self.filter = Some((nav.id(), filter));
        }
        let mut query = nav.query_in(&mut self.scratch).with_agent(self.agent);
        if let Some(overlay) = overlay {
            query = query.with_overlay(overlay);
        }
        query.set_filter(self.filter.as_ref().map(|(_, filter)| filter));
        match self.snap {
            Some(distance) => query.with_snap(distance),
            None => query,
        }
    }
}

/// Having no way, or being off the mesh, is an answer. Only the caller's mistakes are errors.
pub fn answer<T>(result: Result<T, NoPath>) -> Result<Option<T>, JsError> {
    match result {
        Err(mistake @ (NoPath::BadLimit | NoPath::WrongFile)) => Err(mistake.into()),
        other => Ok(other.ok()),
    }
}
