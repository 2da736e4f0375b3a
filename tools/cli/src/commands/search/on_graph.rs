//! Searching a graph file.

use anyhow::{Context, Result, anyhow, bail, ensure};
use navbake::import::{GraphNode, load_graph};
use navbake_notation::unknown_name;
use navbake_search::{AdjacencyList, Heuristic};

use super::engine::Engine;
use super::flags::{Algorithm, Estimate, Search};
use super::report::Report;
use crate::all_pairs;
use crate::failure::BadUsage;
use crate::output::{self, Output};

pub fn run(flags: &Search, output: &mut Output) -> Result<()> {
    let file = load_graph(&flags.file)?;
    ensure!(
        flags.queries.is_none() && flags.neighbours.is_none() && flags.svg.is_none(),
        BadUsage("--queries, --neighbours and --svg are for a grid, which is a .map file".into())
    );
    let nodes = &file.nodes;
    let mut graph = AdjacencyList::new();
    nodes.iter().for_each(|_| _ = graph.add_node());
    all_pairs::arrows(&file).try_for_each(|(from, to, cost)| graph.add_edge(from, to, cost))?;

    let names = || nodes.iter().map(|node| node.name.as_str());
    let [from, to] = flags.ends().map(|name| {
        let unknown = || anyhow!("{}: {}", flags.file_name(), unknown_name("node", name, names()));
        names().position(|known| known == name).map(|index| index as u32).ok_or_else(unknown)
    });
    let ends = [from?, to?];
    let heuristic = heuristic(flags, nodes)?;
    let estimate = |a: u32, b: u32| {
        let [a, b] = [a, b].map(|node| &nodes[node as usize]);
        match heuristic {
            Some(heuristic) => {
                heuristic.distance(a.at.unwrap_or_default(), b.at.unwrap_or_default())
            }
            None => a.estimate.unwrap_or(0.0),
        }
    };
    let engine = Engine::new(flags, &graph, 0..nodes.len() as u32, None);
    let outcome = engine.and_then(|mut engine| engine.find(&graph, ends, estimate));
    let outcome = outcome.with_context(|| flags.file_name())?;
    output.result(&Report::new(outcome.map(|node| &nodes[node as usize].name), flags.trace))
}

/// The heuristic, or `None` for the file's own estimates.
fn heuristic(flags: &Search, nodes: &[GraphNode]) -> Result<Option<Heuristic>> {
    let (file, choice) = (flags.file_name(), flags.heuristic.unwrap_or(Estimate::Zero));
    match choice {
        Estimate::Zero => {}
        Estimate::FromFile if flags.algorithm == Algorithm::DStarLite => {
            let reason = "d-star-lite searches back from the goal, so estimates of the way to it do not apply";
            output::tell("note", format_args!("{reason}; it uses zero"));
            return Ok(Some(Heuristic::Zero));
        }
        Estimate::FromFile => {
            let mut missing = nodes.iter().filter(|node| node.estimate.is_none());
            if let Some(GraphNode { name, .. }) = missing.next() {
                let others = match missing.count() {
                    0 => String::new(),
                    count => format!(" (and {count} more)"),
                };
                output::tell(
                    "warning",
                    format_args!("{file}: node {name:?}{others} has no `estimate`, so it is 0"),
                );
            }
        }
        _ => {
            if let Some(GraphNode { name, .. }) = nodes.iter().find(|node| node.at.is_none()) {
                bail!(
                    "{file}: node {name:?} has no `at`; give it one, or use --heuristic zero or estimate"
                );
            }
        }
    }
    Ok(choice.heuristic())
}
