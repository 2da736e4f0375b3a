//! The stages of a bake as lines and triangles, to draw.

use navbake_runtime::{CellInfo, Position};
use wasm_bindgen::prelude::*;

use crate::points;
use crate::query::RawQuery;

/// Edge `i` leads from node `edges[2 * i]` to node `edges[2 * i + 1]`.
#[wasm_bindgen(getter_with_clone)]
pub struct RawNetwork {
    #[wasm_bindgen(readonly)]
    pub nodes: Vec<f64>,
    #[wasm_bindgen(readonly)]
    pub edges: Vec<u32>,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct RawSurface {
    #[wasm_bindgen(readonly)]
    pub points: Vec<f64>,
    /// For each triangle, its area's index or -1.
    #[wasm_bindgen(readonly)]
    pub areas: Vec<i32>,
}

#[wasm_bindgen]
impl RawQuery {
    /// The counts of cells, nodes and edges, and the walkable area.
    pub fn statistics(&mut self) -> Vec<f64> {
        self.ask(|query| {
            let agent = query.agent();
            let counts = [agent.cells().len(), agent.nodes().len(), agent.edge_count()];
            counts.map(|count| count as f64).into_iter().chain([agent.walkable_area()]).collect()
        })
    }

    pub fn outline(&mut self) -> Vec<f64> {
        self.ask(|query| {
            let nav = query.nav();
            let ends = nav.outline().flat_map(|edge| {
                let height = nav.floor_info(edge.floor).map(|floor| floor.height);
                edge.ends.map(|end| Position::new(end).with_height(height))
            });
            points::write(nav, ends)
        })
    }

    pub fn surface(&mut self) -> RawSurface {
        self.ask(|query| {
            let mut surface = RawSurface::default();
            for cell in query.agent().cells() {
                cell.for_each_triangle(|triangle| {
                    points::append(query.nav(), &mut surface.points, triangle);
                    surface.areas.push(cell.area().map_or(-1, |area| area.index() as i32));
                });
            }
            surface
        })
    }

    /// The cells' edges that are walls, or else those between two cells, once each.
    pub fn cell_edges(&mut self, are_walls: bool) -> Vec<f64> {
        self.ask(|query| {
            let ends = query.agent().cells().flat_map(|cell| edges(cell, are_walls));
            points::write(query.nav(), ends.flatten())
        })
    }

    pub fn network(&mut self) -> RawNetwork {
        self.ask(|query| {
            let agent = query.agent();
            let places = agent.nodes().filter_map(|node| agent.node_position(node));
            let edges = agent.nodes().flat_map(|node| {
                // Only links lead one way.
                let walks = agent.edges(node).filter(|edge| edge.link.is_none());
                walks
                    .map(move |edge| [node.index(), edge.to.index()])
                    .filter(|[from, to]| from < to)
            });
            RawNetwork {
                nodes: points::write(query.nav(), places),
                edges: edges.flatten().collect(),
            }
        })
    }
}

fn edges(cell: CellInfo, are_walls: bool) -> impl Iterator<Item = [Position; 2]> {
    let ends = cell.vertices().zip(cell.vertices().cycle().skip(1));
    ends.zip(cell.neighbours()).filter_map(move |(ends, beyond)| {
        let is_wanted = beyond.map_or(are_walls, |it| !are_walls && it.index() < cell.id().index());
        is_wanted.then_some(ends.into())
    })
}
