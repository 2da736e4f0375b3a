//! Agents that keep clear of each other. JavaScript knows each by its handle's bits.

use std::cell::RefCell;
use std::rc::Rc;

use navbake_crowd::{Agent, AgentHandle, Crowd, CrowdError, EventKind, Settings, State};
use navbake_runtime::Position;
use wasm_bindgen::prelude::*;

use crate::nav::{Current, RawNav};
use crate::points;

#[wasm_bindgen]
pub struct RawCrowd {
    level: Rc<RefCell<Current>>,
    crowd: Crowd,
}

#[wasm_bindgen]
impl RawNav {
    pub fn crowd(&self) -> RawCrowd {
        RawCrowd { level: Rc::clone(&self.0), crowd: Crowd::new() }
    }
}

#[wasm_bindgen]
impl RawCrowd {
    pub fn add(&mut self, at: &[f64], settings: &[f64], is_body: bool) -> Result<u64, JsError> {
        let (at, nav) = (self.position(at)?, &self.level.borrow().nav);
        let radius = nav.agents().next().map_or(0.0, |agent| agent.radius());
        let settings = read_settings(settings, radius);
        let added = match is_body {
            true => self.crowd.add_body(at, settings),
            false => self.crowd.add(nav, at, settings),
        };
        Ok(added?.to_bits())
    }

    pub fn set_speed(&mut self, agent: u64, speed: f32) -> Result<(), JsError> {
        let settings = self.agent(agent)?.settings().with_speed(speed);
        Ok(self.crowd.set_settings(&self.level.borrow().nav, handle(agent), settings)?)
    }

    pub fn remove(&mut self, agent: u64) -> Result<(), JsError> {
        Ok(self.crowd.remove(handle(agent))?)
    }

    pub fn set_goal(&mut self, agent: u64, goal: &[f64]) -> Result<(), JsError> {
        Ok(self.crowd.set_goal(handle(agent), self.position(goal)?)?)
    }

    pub fn follow(&mut self, agent: u64, leader: u64) -> Result<(), JsError> {
        Ok(self.crowd.follow(handle(agent), handle(leader))?)
    }

    pub fn stop(&mut self, agent: u64) -> Result<(), JsError> {
        Ok(self.crowd.stop(handle(agent))?)
    }

    pub fn set_position(&mut self, agent: u64, at: &[f64]) -> Result<(), JsError> {
        Ok(self.crowd.set_position(handle(agent), self.position(at)?)?)
    }

    pub fn teleport(&mut self, agent: u64, at: &[f64]) -> Result<(), JsError> {
        Ok(self.crowd.teleport(handle(agent), self.position(at)?)?)
    }

    pub fn finish_link(&mut self, agent: u64) -> Result<(), JsError> {
        Ok(self.crowd.finish_link(handle(agent))?)
    }

    /// For each event: its agent's index, and its kind as `js/crowd.ts` numbers it.
    pub fn tick(&mut self, seconds: f32) -> Result<Vec<u32>, JsError> {
        let Current { nav, overlay, .. } = &*self.level.borrow();
        self.crowd.tick(nav, overlay.as_ref(), seconds)?;
        let events = std::iter::from_fn(|| self.crowd.next_event()).filter_map(|event| {
            let kind = match event.kind {
                EventKind::Arrived => 0,
                EventKind::Blocked => 1,
                EventKind::ReachedLink(_) => 2,
                EventKind::NoPath(_) => 3,
                EventKind::GoalRemoved => 4,
                _ => return None,
            };
            Some([event.agent.index() as u32, kind])
        });
        Ok(events.flatten().collect())
    }

    pub fn index(&self, agent: u64) -> usize {
        handle(agent).index()
    }

    pub fn state(&self, agent: u64) -> Result<String, JsError> {
        Ok(String::from(match self.agent(agent)?.state() {
            State::Planning => "planning",
            State::Moving => "moving",
            State::Waiting => "waiting",
            State::Blocked => "blocked",
            State::OnLink(_) => "on_link",
            State::Arrived => "arrived",
            State::NoPath(_) => "no_path",
            _ => "idle",
        }))
    }

    /// Its velocity, its facing and its position.
    pub fn motion(&self, agent: u64) -> Result<Vec<f64>, JsError> {
        let agent = self.agent(agent)?;
        let mut numbers: Vec<_> =
            agent.velocity().into_iter().chain(agent.facing()).map(f64::from).collect();
        points::append(&self.level.borrow().nav, &mut numbers, [agent.position()]);
        Ok(numbers)
    }

    /// The index and the two ends of the link that it is on.
    pub fn crossing(&self, agent: u64) -> Result<Option<Vec<f64>>, JsError> {
        let State::OnLink(crossing) = self.agent(agent)?.state() else { return Ok(None) };
        let mut numbers = vec![crossing.link.index().into()];
        points::append(&self.level.borrow().nav, &mut numbers, [crossing.from, crossing.to]);
        Ok(Some(numbers))
    }

    pub fn positions(&self) -> Vec<f64> {
        let nav = &self.level.borrow().nav;
        self.by_index(points::dimensions(nav), |agent| nav.to_level(agent.position()))
    }

    pub fn velocities(&self) -> Vec<f64> {
        self.by_index(2, |agent| agent.velocity().map(f64::from))
    }

    pub fn facings(&self) -> Vec<f64> {
        self.by_index(2, |agent| agent.facing().map(f64::from))
    }
}

impl RawCrowd {
    fn position(&self, point: &[f64]) -> Result<Position, JsError> {
        points::read(&self.level.borrow().nav, point).map(|[position]| position)
    }

    fn agent(&self, bits: u64) -> Result<Agent<'_>, CrowdError> {
        self.crowd.agent(handle(bits)).ok_or(CrowdError::UnknownAgent)
    }

    /// So many numbers for each index. Those of an agent that has been removed are NaN.
    fn by_index<const N: usize>(&self, each: usize, read: impl Fn(Agent) -> [f64; N]) -> Vec<f64> {
        let mut numbers = Vec::with_capacity(self.crowd.len() * each);
        for agent in self.crowd.agents() {
            numbers.resize(agent.handle().index() * each, f64::NAN);
            numbers.extend_from_slice(&read(agent)[..each]);
        }
        numbers
    }
}

fn handle(bits: u64) -> AgentHandle {
    AgentHandle::from_bits(bits)
}

/// In the order of `SETTINGS` in `js/crowd.ts`. NaN leaves a default.
fn read_settings(numbers: &[f64], baked_radius: f32) -> Settings {
    /// A person's, in metres a second.
    const SPEED: f32 = 1.4;
    let given = |index: usize| numbers.get(index).copied().filter(|value| !value.is_nan());
    let measure = |index, default| given(index).map_or(default, |value| value as f32);
    let bits = |index, default| given(index).map_or(default, |value| value as u32);
    let usual = Settings::new(measure(0, baked_radius), measure(1, SPEED));
    usual
        .with_acceleration(measure(2, usual.acceleration))
        .with_turn_rate(measure(3, usual.turn_rate))
        .with_height(measure(4, usual.height))
        .with_priority(given(5).map_or(usual.priority, |value| value as u8))
        .with_groups(bits(6, usual.groups), bits(7, usual.avoids))
}
