//! A crowd whose agents have plain numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use navbake_crowd::{Agent, AgentHandle, Crowd, CrowdError, EventKind, Rayon, Settings};
use navbake_picture::{Sheet, Swatch, palette};
use navbake_runtime::Position;
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::level::Snapshot;

#[derive(Default)]
pub struct Members {
    pub crowd: Crowd,
    /// A number is never used again, so a stale one is an error.
    pub handles: BTreeMap<i64, AgentHandle>,
    next_id: i64,
}

impl Members {
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        self.handles.values().filter_map(|&handle| self.crowd.agent(handle))
    }

    pub fn find(&self, ids: &[i64]) -> PyResult<Vec<AgentHandle>> {
        let unknown = |id| invalid(format!("the crowd has no agent {id}"));
        ids.iter().map(|id| self.handles.get(id).copied().ok_or_else(|| unknown(id))).collect()
    }

    pub fn add(
        &mut self,
        level: &Snapshot,
        starts: &[Position],
        goals: Option<&[Position]>,
        settings: &[Settings],
    ) -> Result<Range<i64>, CrowdError> {
        // A trial, so that a refusal halfway leaves nobody in the real crowd.
        enter(&mut Crowd::new(), level, starts, goals, settings)?;
        let handles = enter(&mut self.crowd, level, starts, goals, settings)?;
        let ids = self.next_id..self.next_id + handles.len() as i64;
        self.handles.extend(ids.clone().zip(handles));
        self.next_id = ids.end;
        Ok(ids)
    }

    pub fn draw(&self, sheet: &mut Sheet) {
        let (path, body) = (palette::PATH, palette::RANGE);
        let ahead = self
            .agents()
            .map(|it| [it.position()].into_iter().chain(it.corners()).map(|at| at.point));
        sheet.lines(ahead, &format!(r#"stroke="{path}" stroke-width="1" stroke-opacity="0.5""#));
        for agent in self.agents() {
            let [x, y] = agent.position().point;
            let [centre, rim] =
                [x, x + agent.settings().radius].map(|x| sheet.view.pixel([x, y])[0]);
            sheet.dot([x, y], (rim - centre).abs().max(1.5), &format!(r#"fill="{body}""#));
        }
        sheet.explain(Swatch::Fill, body, format!("crowd of {}", self.handles.len()));
        sheet.explain(Swatch::Thin, path, "the way ahead");
    }

    pub fn tick(
        &mut self,
        pool: &rayon::ThreadPool,
        level: &Snapshot,
        seconds: f32,
    ) -> Result<(), CrowdError> {
        /// Fewer agents take less time than waking another thread does.
        const MANY: usize = 256;
        let (crowd, nav, overlay) = (&mut self.crowd, level.nav(), Some(&*level.state.overlay));
        if crowd.len() < MANY {
            crowd.tick(nav, overlay, seconds)?;
        } else {
            pool.install(|| crowd.tick_on(&Rayon, nav, overlay, seconds))?;
        }
        while let Some(event) = crowd.next_event() {
            if let EventKind::ReachedLink(_) = event.kind {
                crowd.finish_link(event.agent)?;
            }
        }
        Ok(())
    }
}

/// Puts points on the ground where they are near enough to it, as the tool does.
pub fn grounded(level: &Snapshot, points: &[Position]) -> Vec<Position> {
    level.ask(|query| points.iter().map(|&at| query.locate(at).unwrap_or(at)).collect())
}

fn enter(
    crowd: &mut Crowd,
    level: &Snapshot,
    starts: &[Position],
    goals: Option<&[Position]>,
    settings: &[Settings],
) -> Result<Vec<AgentHandle>, CrowdError> {
    // One that starts in a wall walks out, so only its height is the ground's.
    let starts = starts
        .iter()
        .zip(grounded(level, starts))
        .map(|(at, ground)| at.with_height(ground.height));
    let added = starts.zip(settings).map(|(at, &settings)| crowd.add(level.nav(), at, settings));
    let handles = added.collect::<Result<Vec<_>, _>>()?;
    for (&agent, goal) in handles.iter().zip(grounded(level, goals.unwrap_or_default())) {
        crowd.set_goal(agent, goal)?;
    }
    Ok(handles)
}

/// Tries points on a crowd of their own, so that a refusal halfway gives nobody an order.
pub fn check_places(points: &[Position]) -> Result<(), CrowdError> {
    let mut trial = Crowd::new();
    let body = trial.add_body([0.0; 2], Settings::new(1.0, 0.0))?;
    points.iter().try_for_each(|&at| trial.set_position(body, at))
}
