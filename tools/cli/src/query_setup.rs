//! The agent that paths are for, and the doors and obstacles that the command line changes.

use anyhow::{Context, Result};
use clap::Args;
use navbake_notation::unknown_name;
use navbake_runtime::{AgentInfo, Obstacle, Overlay, Query};

use crate::nav_file::NavFile;
use crate::values::{self, Ring};

#[derive(Args, Default)]
pub struct QueryFlags {
    /// The size of agent to ask for [default: the file's first]
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// How far an end may move to walkable ground [default: 1.41 times the agent's radius]
    #[arg(long, value_name = "DISTANCE", value_parser = values::length, allow_negative_numbers = true)]
    snap: Option<f64>,
    /// Close a door; can be repeated
    #[arg(long, value_name = "DOOR")]
    close: Vec<String>,
    /// Add a convex obstacle, "X,Y X,Y X,Y ..."; can be repeated
    #[arg(long, value_name = "POINTS", value_parser = values::ring, allow_hyphen_values = true)]
    block: Vec<Ring>,
}

pub struct QuerySetup<'a> {
    pub file: &'a NavFile,
    pub agent: AgentInfo<'a>,
    /// None if nothing has changed.
    pub overlay: Option<Overlay>,
    snap: Option<f64>,
}

impl QueryFlags {
    pub fn in_file<'a>(&self, file: &'a NavFile) -> Result<QuerySetup<'a>> {
        let agent = file.agent(self.agent.as_deref())?;
        let has_changes = !(self.close.is_empty() && self.block.is_empty());
        let overlay = has_changes.then(|| self.overlay(file)).transpose()?;
        Ok(QuerySetup { file, agent, overlay, snap: self.snap })
    }

    fn overlay(&self, file: &NavFile) -> Result<Overlay> {
        let nav = &file.nav;
        let mut overlay = Overlay::new(nav);
        for name in &self.close {
            let unknown =
                || file.error(unknown_name("door", name, nav.doors().map(|door| door.name)));
            overlay.set_door_open(nav.door(name).ok_or_else(unknown)?, false)?;
        }
        for (number, Ring(points)) in (1..).zip(&self.block) {
            let positions = points.iter().map(|point| Ok(file.end_at(&point.0)?.position));
            let positions: Vec<_> = positions.collect::<Result<_>>()?;
            let heights: Vec<_> = positions.iter().filter_map(|position| position.height).collect();
            let height =
                (!heights.is_empty()).then(|| heights.iter().sum::<f32>() / heights.len() as f32);
            let obstacle = Obstacle::polygon(positions.iter().map(|position| position.point));
            let added = overlay.add_obstacle(nav, obstacle.with_height(height));
            added.with_context(|| format!("--block number {number}"))?;
        }
        Ok(overlay)
    }
}

impl QuerySetup<'_> {
    pub fn query(&self) -> Query<'_> {
        let mut query = self.file.nav.query().with_agent(self.agent.id());
        if let Some(overlay) = &self.overlay {
            query = query.with_overlay(overlay);
        }
        match self.snap {
            Some(distance) => query.with_snap(distance as f32),
            None => query,
        }
    }
}
