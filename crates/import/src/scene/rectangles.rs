//! Turns tiles into few shapes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use glam::DAffine2;
use navbake_level::{MAX_POINTS, Point, Polygon};

use super::{Geometry, Grid, Item, Shape};
use crate::Error;

/// The least corner, then the greatest.
type Rectangle = [Point; 2];

/// The shapes of flat items, with adjoining cells and upright collision boxes merged.
pub(super) fn shapes(path: &Path, items: &[&Item]) -> Result<Vec<Shape>, Error> {
    let (mut shapes, mut boxes, mut points) = (Vec::new(), Vec::new(), 0_usize);
    for item in items {
        match &item.geometry {
            Geometry::Shapes(own) => shapes.extend_from_slice(own),
            Geometry::Stamps(stamps, grid, cells) => {
                let each: usize = stamps.iter().map(|stamp| stamp.points().len()).sum();
                points = points.saturating_add(each.saturating_mul(cells.len()));
                Error::limit(path, "points in tile colliders", points, MAX_POINTS)?;
                for (cell, stamp) in cells.iter().flat_map(|c| stamps.iter().map(move |s| (c, s))) {
                    let corner = grid.point(cell.map(f64::from));
                    let shape =
                        stamp.clone().transformed(DAffine2::from_translation(corner.into()));
                    match upright(&shape) {
                        Some(rectangle) => boxes.push(rectangle),
                        None => shapes.push(shape),
                    }
                }
            }
            Geometry::Cells(..) | Geometry::Faces(_) | Geometry::Empty(_) => {}
        }
    }
    shapes.extend(merge(boxes).into_iter().map(|[a, b]| Shape::Polygon(Polygon::rectangle(a, b))));
    for (grid, cells) in cells_by_grid(items) {
        let rectangles = cover(cells);
        Error::limit(path, "corners of tiles", 4 * rectangles.len(), MAX_POINTS)?;
        shapes.extend(rectangles.into_iter().map(|rectangle| placed(rectangle, &grid)));
    }
    Ok(shapes)
}

/// The shapes of each group of cells that share sides, in reading order.
pub(super) fn adjoining(items: &[&Item]) -> Vec<Vec<Shape>> {
    let mut groups = Vec::new();
    for (grid, cells) in cells_by_grid(items) {
        let mut left: BTreeSet<_> = cells.into_iter().map(|[x, y]| (y, x)).collect();
        while let Some((y, x)) = left.pop_first() {
            let (mut group, mut next) = (vec![[x, y]], 0);
            while let Some(&[x, y]) = group.get(next) {
                let around = [(0, 1), (0, -1), (1, 0), (-1, 0)];
                let around = around.map(|(v, u)| (y.saturating_add(v), x.saturating_add(u)));
                group.extend(around.iter().filter(|cell| left.remove(cell)).map(|&(y, x)| [x, y]));
                next += 1;
            }
            groups.push(cover(group).into_iter().map(|part| placed(part, &grid)).collect());
        }
    }
    groups
}

fn cells_by_grid(items: &[&Item]) -> impl Iterator<Item = (Grid, Vec<[i32; 2]>)> + use<> {
    let mut grids = BTreeMap::new();
    for item in items {
        if let Geometry::Cells(grid, cells) = &item.geometry {
            grids.entry(grid.key()).or_insert((*grid, Vec::new())).1.extend_from_slice(cells);
        }
    }
    grids.into_values()
}

fn placed([from, to]: Rectangle, grid: &Grid) -> Shape {
    Shape::Polygon(Polygon::rectangle(from, to)).mapped(|corner| grid.point(corner))
}

fn cover(mut cells: Vec<[i32; 2]>) -> Vec<Rectangle> {
    cells.sort_unstable_by_key(|&[x, y]| (y, x));
    let runs = cells
        .chunk_by(|a, b| a[1] == b[1] && a[0].abs_diff(b[0]) <= 1)
        .map(|run| [run[0].map(f64::from), run[run.len() - 1].map(|value| f64::from(value) + 1.0)]);
    merge_along(runs.collect(), 1)
}

fn merge(rectangles: Vec<Rectangle>) -> Vec<Rectangle> {
    merge_along(merge_along(rectangles, 0), 1)
}

/// Joins the rectangles that meet along an axis and have the same extent across it.
fn merge_along(mut rectangles: Vec<Rectangle>, along: usize) -> Vec<Rectangle> {
    let across = |[low, high]: &Rectangle| [low[1 - along], high[1 - along]];
    rectangles.sort_by(|a, b| {
        let ([a0, a1], [b0, b1]) = (across(a), across(b));
        a0.total_cmp(&b0).then(a1.total_cmp(&b1)).then(a[0][along].total_cmp(&b[0][along]))
    });
    rectangles.dedup_by(|next, kept| {
        let meets = across(next) == across(kept) && next[0][along] <= kept[1][along];
        if meets {
            kept[1][along] = kept[1][along].max(next[1][along]);
        }
        meets
    });
    rectangles
}

fn upright(shape: &Shape) -> Option<Rectangle> {
    let Shape::Polygon(Polygon { outer, .. }) = shape else { return None };
    let [a, b, c, d] = outer[..] else { return None };
    let others = [[a[0], c[1]], [c[0], a[1]]];
    ([b, d] == others || [d, b] == others)
        .then(|| [[a[0].min(c[0]), a[1].min(c[1])], [a[0].max(c[0]), a[1].max(c[1])]])
}
