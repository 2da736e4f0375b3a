//! Traces the free cells of a grid as polygons.

use std::{collections::HashMap, path::Path};

use navbake_level::{Floor, Ground, MAX_POINTS, Point, Polygon};

use crate::{Error, Occupancy};

type Corner = [i64; 2];

/// A floor with one polygon for each group of free cells that share sides. `place` maps a corner
/// of the grid to the plan.
pub(crate) fn floor(
    path: &Path,
    grid: &Occupancy,
    place: impl Fn(Point) -> Point,
) -> Result<Floor, Error> {
    let mut polygons: Vec<Polygon> = Vec::new();
    // The polygon of each upright side that has been traced, by the side's upper end.
    let mut owners = HashMap::new();
    let mut points = 0;
    for y in 0..grid.height as i64 {
        let (mut was_free, mut owner) = (false, 0);
        for x in 0..=grid.width as i64 {
            let is_free = grid.is_open(x, y);
            if is_free == std::mem::replace(&mut was_free, is_free) {
                continue;
            }
            if !owners.contains_key(&[x, y]) {
                // The scan first meets an outline from outside, and a hole from its polygon.
                let (start, heading) =
                    if is_free { ([x, y + 1], [0, -1]) } else { ([x, y], [0, 1]) };
                owner = if is_free { polygons.len() } else { owner };
                let ring = trace(grid, start, heading, |side| {
                    owners.insert(side, owner);
                });
                points += ring.len();
                Error::limit(path, "corners", points, MAX_POINTS)?;
                let ring = ring.iter().map(|&[x, y]| place([x as f64, y as f64])).collect();
                if is_free {
                    polygons.push(Polygon { outer: ring, holes: Vec::new() });
                } else {
                    polygons[owner].holes.push(ring);
                }
            }
            owner = owners.remove(&[x, y]).unwrap_or(owner);
        }
    }
    Ok(Floor::new("", Ground::Flat { polygons, height: 0.0 }))
}

/// Walks round with the free cells on the right (y is down), and returns the turns.
fn trace(
    grid: &Occupancy,
    start: Corner,
    first: Corner,
    mut visit: impl FnMut(Corner),
) -> Vec<Corner> {
    let ([mut x, mut y], mut heading) = (start, first);
    let mut ring = Vec::new();
    loop {
        let [dx, dy] = heading;
        if dx == 0 {
            visit([x, y.min(y + dy)]);
        }
        (x, y) = (x + dx, y + dy);
        let free_towards = |u: i64, v: i64| grid.is_open(x + u.min(0), y + v.min(0));
        // Turning right first keeps apart the cells that touch only at a corner.
        if !free_towards(dx - dy, dy + dx) {
            heading = [-dy, dx];
        } else if free_towards(dx + dy, dy - dx) {
            heading = [dy, -dx];
        }
        if heading != [dx, dy] {
            ring.push([x, y]);
        }
        if [x, y] == start && heading == first {
            return ring;
        }
    }
}
