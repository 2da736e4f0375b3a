//! A search on a grid, with its open and closed sets.

use clap::ValueEnum;
use navbake_grid::Grid;
use navbake_notation::numbers::significant;
use navbake_picture::palette::{CELL, CLOSED_SET, GROUND, OPEN_SET, PATH, SOLID};
use navbake_picture::{Sheet, Spot, Swatch, routes};
use navbake_search::Outcome;

use super::flags::Search;

/// A larger grid is drawn from an even sample of its cells.
const MOST_ROWS: u32 = 1024;
/// A smaller grid has lines between its cells.
const MOST_RULED_ROWS: u32 = 100;

pub fn draw(flags: &Search, grid: &Grid, ends: [[i64; 2]; 2], outcome: &Outcome<u32>) -> Sheet {
    let (width, height) = (grid.width(), grid.height());
    let mut sheet = Sheet::for_grid(width, height);
    sheet.explain(Swatch::Fill, SOLID, "blocked");
    let nodes = 0..grid.node_count() as u32;
    paint(&mut sheet, grid, nodes.filter(|&node| grid.is_open(node)), GROUND, "not reached");
    paint(
        &mut sheet,
        grid,
        outcome.trace.closed.iter().map(|step| step.node),
        CLOSED_SET,
        "closed set",
    );
    paint(&mut sheet, grid, outcome.trace.open.iter().copied(), OPEN_SET, "open set");
    if width.max(height) <= MOST_RULED_ROWS {
        let columns = (0..=width).map(|x| [[x, 0], [x, height]]);
        let lines = columns.chain((0..=height).map(|y| [[0, y], [width, y]]));
        let style = format!(r#"stroke="{CELL}" stroke-opacity="0.35" stroke-width="0.6""#);
        sheet.lines(lines.map(|ends| ends.map(spot)), &style);
    }
    if let Some(path) = &outcome.path {
        let line =
            path.nodes.iter().map(|&node| spot(grid.position(node)).map(|value| value + 0.5));
        routes::stroke(&mut sheet, [line], PATH);
        sheet.explain(Swatch::Bold, PATH, format!("path of cost {}", significant(path.cost, 5)));
    }
    routes::ends(&mut sheet, ends.map(|end| end.map(|value| value as f32 + 0.5)), PATH);
    let algorithm = flags.algorithm.to_possible_value().unwrap_or_default();
    let name = flags.file.file_name().unwrap_or_default().display();
    sheet.set_title(format!(
        "{name}  ·  {}  ·  {} expanded",
        algorithm.get_name(),
        outcome.expanded
    ));
    sheet
}

/// Fills cells, as a box for each run of them in a row.
fn paint(
    sheet: &mut Sheet,
    grid: &Grid,
    nodes: impl Iterator<Item = u32>,
    colour: &str,
    text: &str,
) {
    let step = grid.width().max(grid.height()).div_ceil(MOST_ROWS);
    let columns = grid.width().div_ceil(step);
    let mut marks = vec![false; columns as usize * grid.height().div_ceil(step) as usize];
    for [x, y] in nodes.map(|node| grid.position(node)) {
        marks[(y / step * columns + x / step) as usize] |= x % step == 0 && y % step == 0;
    }
    let mut boxes = Vec::new();
    for (y, row) in (0..).zip(marks.chunks(columns as usize)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let end = x + run.len() as u32;
            let corners = [[x, y], [end, y], [end, y + 1], [x, y + 1]];
            boxes.extend(
                run[0].then(|| corners.map(|corner| spot(corner.map(|value| value * step)))),
            );
            x = end;
        }
    }
    for part in boxes.chunks(50_000) {
        sheet.rings(part, &format!(r#"fill="{colour}""#));
    }
    sheet.explain(Swatch::Fill, colour, text);
}

fn spot(corner: [u32; 2]) -> Spot {
    corner.map(|value| value as f32)
}
