//! What `bake` and `info` both say of a file.

use std::fmt::{self, Display};
use std::path::Path;

use navbake::Baked;
use navbake_notation::numbers;
use navbake_runtime::{AgentInfo, Nav};
use serde::Serialize;

#[derive(Serialize)]
pub struct Summary {
    file: String,
    format_version: u32,
    bytes: u64,
    agents: Vec<Agent>,
}

#[derive(Serialize)]
struct Agent {
    name: String,
    radius: f64,
    walkable_area: f64,
    cells: usize,
    nodes: usize,
    edges: usize,
    table: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    table_reason: Option<String>,
}

impl Summary {
    pub fn of_bake(path: &Path, baked: &Baked) -> Self {
        let agents = baked.agents().map(|agent| Agent {
            name: agent.name.into(),
            radius: agent.radius,
            walkable_area: agent.walkable_area,
            cells: agent.cells,
            nodes: agent.nodes,
            edges: agent.edges,
            table: agent.table.name(),
            table_reason: Some(agent.table_reason.into()),
        });
        let file = path.display().to_string();
        Self {
            file,
            format_version: baked.format_version(),
            bytes: baked.size(),
            agents: agents.collect(),
        }
    }

    pub fn of_nav(path: &Path, nav: &Nav) -> Self {
        let agents = nav.agents().map(|agent: AgentInfo| Agent {
            name: agent.name().into(),
            radius: numbers::widen(agent.radius()),
            walkable_area: agent.walkable_area(),
            cells: agent.cells().len(),
            nodes: agent.nodes().len(),
            edges: agent.edge_count(),
            table: agent.table().name(),
            table_reason: None,
        });
        let file = path.display().to_string();
        Self {
            file,
            format_version: nav.format_version(),
            bytes: nav.size(),
            agents: agents.collect(),
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}, format {}", self.file, numbers::size(self.bytes), self.format_version)?;
        for Agent { name, radius, walkable_area, cells, nodes, edges, table, table_reason } in
            &self.agents
        {
            let area = numbers::significant(*walkable_area, 6);
            write!(f, "\n  agent    {name}, radius {radius}, walkable area {area}")?;
            write!(f, "\n           {cells} cells, {nodes} nodes, {edges} edges")?;
            write!(f, "\n           table {table}")?;
            if let Some(reason) = table_reason {
                write!(f, ": {reason}")?;
            }
        }
        Ok(())
    }
}
