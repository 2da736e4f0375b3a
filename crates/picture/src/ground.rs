//! Solids, the clearance band and the cells, floor by floor.

use std::collections::BTreeMap;

use navbake_notation::floor_names;
use navbake_notation::numbers::{significant, widen};
use navbake_runtime::{AreaId, CellInfo, Nav};

use crate::legend::Swatch;
use crate::options::Layer;
use crate::palette::{self, CELL, CHEAP_AREAS, CLEARANCE, DEAR_AREAS, MISSED, SOLID};
use crate::scope::Scope;
use crate::sheet::Sheet;
use crate::subject::Subject;
use crate::view::Spot;

/// More cell edges than this are a grey haze.
const MOST_CELL_EDGES: usize = 100_000;
const MOST_IN_LEGEND: usize = 8;
/// After so many the colours repeat.
const MOST_FLOORS_IN_LEGEND: usize = 10;

type Edge = [Spot; 2];

/// Why a cell has a colour of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tint {
    Area(u32),
    Missed,
}

#[derive(Default)]
struct Floor {
    /// The border of the free space, and the part of it that is no seam.
    outline: Vec<Edge>,
    walls: Vec<Edge>,
    /// The borders of all cells together, and of those with each tint.
    walkable: Vec<Edge>,
    tinted: BTreeMap<Tint, Vec<Edge>>,
    between_cells: Vec<Edge>,
    /// Its lowest height, as `info` gives it.
    height: f32,
    slopes: bool,
}

pub(crate) fn draw(sheet: &mut Sheet, subject: &Subject, scope: &Scope) {
    let nav = subject.nav;
    let mut floors = gather(sheet, subject, scope);
    floors.sort_by(|a, b| a.1.height.total_cmp(&b.1.height));
    let widths = LineWidths::new(sheet, &floors, scope);

    sheet.explain(Swatch::Fill, SOLID, "solid");
    if subject.agent.radius() > 0.0 {
        sheet.explain(Swatch::Fill, CLEARANCE, "clearance");
    }
    for (rank, (name, floor)) in floors.iter().enumerate() {
        let colour = palette::floor(rank);
        if floors.len() == 1 {
            sheet.explain(Swatch::Fill, colour, "walkable");
        } else if rank < MOST_FLOORS_IN_LEGEND {
            let rests = if floor.slopes { "from height" } else { "height" };
            let height = significant(widen(floor.height), 6);
            sheet.explain(Swatch::Fill, colour, format!("floor {name} ({rests} {height})"));
        }
        // A raised floor lets what is below it show faintly, but the dark page must not.
        if rank > 0 {
            sheet.rings(&chains(&floor.outline), &format!(r#"fill="{colour}""#));
        }
    }
    for (rank, (_, floor)) in floors.iter().enumerate() {
        sheet.element(if rank > 0 { r#"<g opacity="0.85">"# } else { "<g>" });
        widths.floor(sheet, nav, floor, palette::floor(rank));
        sheet.element("</g>");
    }
}

/// The floors that are drawn, with their names.
fn gather(sheet: &Sheet, subject: &Subject, scope: &Scope) -> Vec<(String, Floor)> {
    let (nav, agent) = (subject.nav, subject.agent);
    let names = floor_names(nav);
    let mut floors: Vec<_> = names
        .into_iter()
        .zip(nav.floors().map(|it| Floor {
            height: it.height,
            slopes: it.slopes,
            ..Floor::default()
        }))
        .collect();
    for edge in nav.outline() {
        let floor = &mut floors[edge.floor.index() as usize].1;
        floor.outline.push(edge.ends);
        floor.walls.extend((!edge.is_seam && sheet.view.meets(edge.ends)).then_some(edge.ends));
    }
    let tint = |cell: CellInfo| match cell.is_missed() {
        true => Some(Tint::Missed),
        false => {
            cell.area().filter(|_| scope.shows(Layer::Areas)).map(|area| Tint::Area(area.index()))
        }
    };
    let kind_of = |cell: CellInfo| (cell.floor(), tint(cell));
    for cell in agent.cells() {
        let (kind, floor) = (kind_of(cell), &mut floors[cell.floor().index() as usize].1);
        let ends = cell.vertices().zip(cell.vertices().cycle().skip(1));
        for ((from, to), beyond) in ends.zip(cell.neighbours()) {
            let (edge, beyond) =
                ([from.point, to.point], beyond.and_then(|id| agent.cell_info(id)));
            if beyond.is_none_or(|beyond| kind_of(beyond).0 != kind.0) {
                floor.walkable.push(edge);
            }
            if let Some(tint) =
                kind.1.filter(|_| beyond.is_none_or(|beyond| kind_of(beyond) != kind))
            {
                floor.tinted.entry(tint).or_default().push(edge);
            }
            if beyond.is_some_and(|beyond| beyond.id() < cell.id()) && sheet.view.meets(edge) {
                floor.between_cells.push(edge);
            }
        }
    }
    floors
        .into_iter()
        .zip(&scope.floors)
        .filter(|(_, is_drawn)| **is_drawn)
        .map(|(floor, _)| floor)
        .collect()
}

/// How heavy the lines are: the more there are, the lighter.
struct LineWidths {
    cell_width: Option<f64>,
    wall_width: f64,
}

impl LineWidths {
    fn new(sheet: &mut Sheet, floors: &[(String, Floor)], scope: &Scope) -> Self {
        let cell_edges: usize = floors.iter().map(|(_, floor)| floor.between_cells.len()).sum();
        let walls: usize = floors.iter().map(|(_, floor)| floor.walls.len()).sum();
        let width = sheet.view.size[0];
        let room = |lines: usize| width / (lines.max(1) as f64).sqrt();
        let is_too_dense = cell_edges > MOST_CELL_EDGES;
        sheet.lacks_cells = is_too_dense && scope.shows(Layer::Cells);
        let has_cells = scope.shows(Layer::Cells) && !is_too_dense;
        Self {
            cell_width: has_cells.then(|| (room(cell_edges) / 40.0).clamp(0.25, 0.7)),
            wall_width: if walls > MOST_CELL_EDGES {
                0.0
            } else {
                (room(walls) / 30.0).clamp(0.2, 1.6)
            },
        }
    }

    fn floor(&self, sheet: &mut Sheet, nav: &Nav, floor: &Floor, colour: &str) {
        let fill = |colour: &str| format!(r#"fill="{colour}""#);
        sheet.rings(&chains(&floor.outline), &fill(CLEARANCE));
        sheet.rings(&chains(&floor.walkable), &fill(colour));
        for (&tint, edges) in &floor.tinted {
            let colour = match tint {
                Tint::Area(area) => area_colour(sheet, nav, AreaId::from_index(area)),
                Tint::Missed => {
                    sheet.explain(Swatch::Fill, MISSED, "missed by the network");
                    MISSED
                }
            };
            sheet.rings(&chains(edges), &fill(colour));
        }
        if let Some(width) = self.cell_width.filter(|_| !floor.between_cells.is_empty()) {
            let style =
                format!(r#"stroke="{CELL}" stroke-opacity="0.45" stroke-width="{width:.2}""#);
            sheet.lines(floor.between_cells.iter().copied(), &style);
            sheet.explain(Swatch::Thin, CELL, "cells");
        }
        // Without this a wall of no thickness would not show.
        if self.wall_width > 0.0 {
            let style = format!(r#"stroke="{SOLID}" stroke-width="{:.2}""#, self.wall_width);
            sheet.lines(chains(&floor.walls), &style);
        }
    }
}

fn area_colour(sheet: &mut Sheet, nav: &Nav, id: AreaId) -> &'static str {
    let index = id.index() as usize;
    let Some(area) = nav.area_info(id) else { return CLEARANCE };
    let is_dear = area.cost > 1.0;
    let colours: &[&str] = if is_dear { &DEAR_AREAS } else { &CHEAP_AREAS };
    if nav.areas().len() > MOST_IN_LEGEND {
        sheet.explain(Swatch::Fill, colours[0], if is_dear { "dear areas" } else { "cheap areas" });
        return colours[0];
    }
    let rank = nav.areas().take(index).filter(|other| (other.cost > 1.0) == is_dear).count();
    let colour = colours[rank % colours.len()];
    sheet.explain(Swatch::Fill, colour, format!("{} (cost {})", area.name, widen(area.cost)));
    colour
}

/// Joins edges end to end. Those of a region's border give its rings.
pub(crate) fn chains(edges: &[Edge]) -> Vec<Vec<Spot>> {
    let key = |spot: Spot| spot.map(|value| (value + 0.0).to_bits());
    let mut unused: BTreeMap<_, _> =
        edges.iter().enumerate().map(|(index, edge)| ((key(edge[0]), index), edge[1])).collect();
    let mut chains = Vec::new();
    while let Some(((_, first), mut end)) = unused.pop_first() {
        let mut chain = vec![edges[first][0], end];
        while let Some((&found, &next)) =
            unused.range((key(end), 0)..=(key(end), usize::MAX)).next()
        {
            unused.remove(&found);
            chain.push(next);
            end = next;
        }
        chains.push(chain);
    }
    chains
}
