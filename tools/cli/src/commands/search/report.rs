//! The answer to one search, as it is printed.

use std::fmt::{self, Display};

use navbake_notation::numbers::significant;
use navbake_search::Outcome;
use serde::Serialize;

#[derive(Serialize)]
pub struct Report<N> {
    status: &'static str,
    cost: Option<f64>,
    nodes: Vec<N>,
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<Step<N>>>,
}

#[derive(Serialize)]
struct Step<N> {
    node: N,
    g: f64,
    f: f64,
}

impl<N> Report<N> {
    pub fn new(outcome: Outcome<N>, has_trace: bool) -> Self {
        let status = if outcome.path.is_some() { "complete" } else { "unreachable" };
        let cost = outcome.cost();
        let steps = outcome.trace.closed.into_iter().map(|step| Step {
            node: step.node,
            g: step.g,
            f: step.f,
        });
        let nodes = outcome.path.map(|path| path.nodes).unwrap_or_default();
        Self {
            status,
            cost,
            nodes,
            expanded: outcome.expanded,
            trace: has_trace.then(|| steps.collect()),
        }
    }

    /// For an end that is blocked, or outside the grid.
    pub fn off_mesh(has_trace: bool) -> Self {
        Self { status: "off_mesh", ..Self::new(Outcome::new(None, 0), has_trace) }
    }
}

impl<N: Display> Display for Report<N> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: ", self.status)?;
        match self.cost {
            Some(cost) => {
                write!(out, "cost {}, {} expanded\n ", significant(cost, 8), self.expanded)?
            }
            None if self.status == "off_mesh" => {
                write!(out, "an end is blocked, or outside the grid")?
            }
            None => write!(out, "{} expanded", self.expanded)?,
        }
        self.nodes.iter().try_for_each(|node| write!(out, " {node}"))?;
        for Step { node, g, f } in self.trace.iter().flatten() {
            write!(out, "\n  closed {node}: g {}, f {}", significant(*g, 8), significant(*f, 8))?;
        }
        Ok(())
    }
}
