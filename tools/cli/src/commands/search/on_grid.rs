//! Searching a Moving AI grid.

use std::fmt::{self, Display};

use anyhow::{Context, Result, bail};
use navbake::import::GridMap;
use navbake_grid::{Grid, Neighbours};
use navbake_search::Outcome;
use serde::Serialize;

use super::engine::Engine;
use super::flags::{Moves, Search};
use super::picture;
use super::report::Report;
use crate::failure::BadUsage;
use crate::nav_file::load_queries;
use crate::output::Output;
use crate::output_file::Claims;
use crate::picture::Picture;
use crate::{scenario, values};

#[derive(Serialize)]
struct Cell([u32; 2]);

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

pub fn run(flags: &Search, output: &mut Output) -> Result<()> {
    let map = GridMap::load(&flags.file)?;
    let (trips, cells) = (trips(flags, &map)?, &map.cells);
    let neighbours =
        if flags.neighbours == Some(Moves::Four) { Neighbours::Four } else { Neighbours::Eight };
    let grid = Grid::from_open(cells.width, cells.height, neighbours, &cells.open);
    let grid = grid.with_context(|| flags.file_name())?;
    let heuristic =
        flags.heuristic.map_or(Some(grid.default_heuristic()), |choice| choice.heuristic());
    let heuristic = heuristic
        .ok_or_else(|| BadUsage("--heuristic estimate is for a graph; a grid has none".into()))?;
    let open = (0..grid.node_count() as u32).filter(|&node| grid.is_open(node));
    let mut engine =
        Engine::new(flags, &grid, open, Some(&grid)).with_context(|| flags.file_name())?;

    for [from, to] in trips {
        let ends = open_node(&grid, from).zip(open_node(&grid, to)).map(<[u32; 2]>::from);
        let outcome =
            ends.map(|ends| engine.find(&grid, ends, |a, b| grid.estimate(heuristic, a, b)));
        let place = || {
            format!("{}: from {},{} to {},{}", flags.file_name(), from[0], from[1], to[0], to[1])
        };
        let outcome = outcome.transpose().with_context(place)?;
        if let Some(target) = &flags.svg {
            let inputs = flags.queries.iter().chain([&flags.file]);
            let target = Claims::reading(inputs).claim(target, Picture)?;
            let nothing = Outcome::new(None, 0);
            let outcome = outcome.as_ref().unwrap_or(&nothing);
            target.save(&picture::draw(flags, &grid, [from, to], outcome))?;
        }
        output.result(&match outcome {
            Some(outcome) => {
                Report::new(outcome.map(|node| Cell(grid.position(node))), flags.trace)
            }
            None => Report::off_mesh(flags.trace),
        })?;
    }
    Ok(())
}

fn trips(flags: &Search, map: &GridMap) -> Result<Vec<[[i64; 2]; 2]>> {
    let Some(path) = &flags.queries else {
        let [from, to] = flags
            .ends()
            .map(|text| values::point(text).and_then(|point| cell(&point.0)).map_err(BadUsage));
        let ends = [from?, to?];
        if let Some(why) = ends.iter().find_map(|end| map.objection_at(end.map(|it| it as f64))) {
            bail!("{}: {why}", flags.file_name());
        }
        return Ok(vec![ends]);
    };
    let read = |query: navbake::import::Query| {
        let end = |point| {
            cell(point)
                .map_err(|why| anyhow::anyhow!("{}: line {}: {why}", path.display(), query.line))
        };
        Ok([end(&query.from)?, end(&query.to)?])
    };
    let queries = load_queries(path)?;
    scenario::check(path, &queries, &flags.file, map)?;
    queries.into_iter().map(read).collect()
}

fn cell(point: &[f64]) -> Result<[i64; 2], String> {
    match *point {
        [x, y] if x.fract() == 0.0 && y.fract() == 0.0 => Ok([x as i64, y as i64]),
        _ => Err(format!("{point:?} is not a cell: give two whole numbers, as in 3,2")),
    }
}

fn open_node(grid: &Grid, [x, y]: [i64; 2]) -> Option<u32> {
    let node = grid.node([u32::try_from(x).ok()?, u32::try_from(y).ok()?]).ok()?;
    grid.is_open(node).then_some(node)
}
