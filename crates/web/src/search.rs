//! The classic searches, with a trace of their steps.

use std::collections::BTreeMap;

use navbake::level::Level;
use navbake_grid::{Raster, RasterOptions};
use navbake_runtime::{NodeId, Position, Query};
use navbake_search::{
    AStar, AdjacencyList, BreadthFirst, DepthFirst, Graph, Heuristic, Outcome, Ranking, Search,
};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::RawQuery;

/// Searches a grid laid over a flat level. The trace is JSON.
#[wasm_bindgen]
pub fn search_grid(
    level: &str,
    ends: &[f64],
    algorithm: &str,
    cell_size: f64,
    radius: f64,
) -> Result<Option<String>, JsError> {
    let level = Level::from_json(level)?;
    let raster = Raster::new(&level, RasterOptions::new(cell_size).with_radius(radius))?;
    let (grid, frame) = (raster.grid(), level.frame());
    let node = |point: &[f64]| {
        let [x, y, _] = frame.to_plan([point[0], point[1], 0.0]);
        let own = raster.node_at([x, y])?;
        // A point beside a wall may be walkable although its cell's centre is not.
        [own].into_iter().chain(grid.around(own)).find(|&node| grid.is_open(node))
    };
    let (Some(from), Some(to)) = (node(&ends[..3]), node(&ends[3..])) else { return Ok(None) };
    let estimate = grid.estimate_to(grid.default_heuristic(), to);
    let outcome = search(algorithm, grid, [from, to], estimate)?;
    Ok(Some(trace(grid, &outcome, cell_size, |node| {
        let [x, y] = raster.centre(node);
        frame.to_level([x, y, 0.0])[..2].to_vec()
    })))
}

#[wasm_bindgen]
impl RawQuery {
    /// Searches the baked network, between the nodes nearest to two points. The trace is JSON.
    pub fn search_network(
        &mut self,
        ends: &[f64],
        algorithm: &str,
    ) -> Result<Option<String>, JsError> {
        self.ask(|query| {
            let (nav, agent) = (query.nav(), query.agent());
            let nodes =
                points::read(nav, ends)?.map(|end| query.nearest_node(end).map(NodeId::index));
            let [Some(from), Some(to)] = nodes else { return Ok(None) };
            let places: Vec<_> =
                agent.nodes().filter_map(|node| agent.node_position(node)).collect();
            let (graph, rate) = (open_edges(query, &places)?, f64::from(query.least_cost_rate()));
            let at = |node: u32| places[node as usize].point.map(f64::from);
            let estimate = |&node: &u32| rate * Heuristic::Euclidean.distance(at(node), at(to));
            let outcome = search(algorithm, &graph, [from, to], estimate)?;
            Ok(Some(trace(&graph, &outcome, 1.0, |node| {
                points::write(nav, [places[node as usize]])
            })))
        })
    }
}

/// The network, without the edges that doors and obstacles have cut.
fn open_edges(query: &mut Query, places: &[Position]) -> Result<AdjacencyList, JsError> {
    let (agent, mut graph) = (query.agent(), AdjacencyList::new());
    places.iter().for_each(|_| _ = graph.add_node());
    for node in agent.nodes() {
        for edge in agent.edges(node) {
            let [from, to] = [node, edge.to].map(NodeId::index);
            let is_open = match edge.link {
                Some(link) => query.link_cost(link).is_some(),
                None if query.overlay().is_none() => true,
                None => query.clear_shot(places[from as usize], places[to as usize]),
            };
            if is_open {
                graph.add_edge(from, to, edge.cost.into())?;
            }
        }
    }
    Ok(graph)
}

fn search(
    algorithm: &str,
    graph: &impl Graph<Node = u32>,
    [from, to]: [u32; 2],
    estimate: impl Fn(&u32) -> f64,
) -> Result<Outcome<u32>, JsError> {
    let job = Job { graph, from, to, estimate };
    match algorithm {
        "bfs" => job.run(BreadthFirst::new()),
        "dfs" => job.run(DepthFirst::new()),
        "greedy" => job.run(AStar::new().with_ranking(Ranking::Greedy)),
        "dijkstra" => job.run(AStar::new().with_ranking(Ranking::Dijkstra)),
        "astar" => job.run(AStar::new()),
        _ => Err(JsError::new("`algorithm` must be bfs, dfs, greedy, dijkstra or astar")),
    }
}

struct Job<'a, G, E> {
    graph: &'a G,
    from: u32,
    to: u32,
    estimate: E,
}

impl<G: Graph<Node = u32>, E: Fn(&u32) -> f64> Job<'_, G, E> {
    fn run(self, mut search: impl Search<u32>) -> Result<Outcome<u32>, JsError> {
        search.set_tracing(true);
        Ok(search.find(self.graph, self.from, self.estimate, |&node| node == self.to)?)
    }
}

/// Numbers the nodes in the order in which the search met them. `unit` is the length of a cost of 1.
fn trace(
    graph: &impl Graph<Node = u32>,
    outcome: &Outcome<u32>,
    unit: f64,
    place: impl Fn(u32) -> Vec<f64>,
) -> String {
    let (mut numbers, mut nodes) = (BTreeMap::new(), Vec::new());
    let mut meet = |node| {
        let number = *numbers.entry(node).or_insert_with(|| {
            nodes.push(place(node));
            nodes.len() - 1
        });
        (number, nodes.len())
    };
    let goal = outcome.path.as_ref().and_then(|path| path.nodes.last());
    let steps = outcome.trace.closed.iter().map(|step| {
        let (node, mut met) = meet(step.node);
        if Some(&step.node) != goal {
            graph.successors(&step.node, |next, _| met = meet(next).1);
        }
        json!({"node": node, "cost": step.g * unit, "met": met})
    });
    let steps: Vec<_> = steps.collect();
    let path: Vec<_> =
        outcome.path.iter().flat_map(|path| &path.nodes).map(|&it| place(it)).collect();
    json!({"nodes": nodes, "steps": steps, "path": path}).to_string()
}
