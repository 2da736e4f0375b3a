//! Cell costs being painted. Lengths here are in cells.

use crate::{Grid, Neighbours};
use navbake_geometry::{DVec2, Region, clear_shot, tolerance};
use std::ops::Range;

type Line = [DVec2; 2];

pub(super) struct Canvas {
    width: usize,
    height: usize,
    /// The lattice steps of a region in one cell's side.
    steps: f64,
    costs: Vec<f64>,
}

impl Canvas {
    /// All blocked.
    pub fn new(width: usize, height: usize, steps: f64) -> Self {
        Self { width, height, steps, costs: vec![Grid::BLOCKED; width * height] }
    }

    pub fn cost(&self, [x, y]: [u32; 2]) -> f64 {
        self.costs[y as usize * self.width + x as usize]
    }

    /// Paints each cell whose centre is in the region.
    pub fn fill(&mut self, region: &Region, mut paint: impl FnMut(&mut f64)) {
        let mut crossings = Vec::new();
        for edge in region.edges() {
            let [a, b] = edge.map(|end| end.as_dvec2() / self.steps);
            for y in centres_in(a.y.min(b.y), a.y.max(b.y), self.height) {
                crossings.push((y, a.x + (b.x - a.x) * (y as f64 + 0.5 - a.y) / (b.y - a.y)));
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(y, enters), (_, leaves)] in crossings.as_chunks().0 {
            let row = &mut self.costs[y * self.width..][..self.width];
            row[centres_in(enters, leaves, self.width)].iter_mut().for_each(&mut paint);
        }
    }

    /// Blocks cells until no centre and no move is within `radius` of a line, or touches one.
    pub fn keep_clear(&mut self, lines: &[Line], radius: f64, neighbours: Neighbours) {
        let rounding = tolerance::MARGIN / self.steps;
        let clearance = (radius - rounding).max(rounding);
        for &line in lines {
            self.for_open_cells_near(line, clearance, |canvas, at| {
                if distance(at, line) < clearance {
                    canvas.block(at);
                }
            });
        }
        // Each move is tried from one end. Straight ones go first: a diagonal needs them too.
        let mut passes = vec![[[1, 0], [0, 1]]];
        passes.extend((neighbours == Neighbours::Eight).then_some([[1, 1], [-1, 1]]));
        for steps in passes {
            for &line in lines {
                self.for_open_cells_near(line, clearance + 1.5, |canvas, at| {
                    steps.iter().for_each(|&step| canvas.cut_move(at, step, line, clearance));
                });
            }
        }
    }

    /// If the move is legal but too near the line, blocks its nearer end.
    fn cut_move(&mut self, from: [usize; 2], [dx, dy]: [isize; 2], line: Line, clearance: f64) {
        let to = [from[0].wrapping_add_signed(dx), from[1].wrapping_add_signed(dy)];
        let legal =
            [from, to, [from[0], to[1]], [to[0], from[1]]].iter().all(|&at| self.is_open(at));
        if legal && !clear_shot(centre(from), centre(to), clearance, [line.map(<[f64; 2]>::from)]) {
            self.block(if distance(from, line) <= distance(to, line) { from } else { to });
        }
    }

    fn for_open_cells_near(
        &mut self,
        [a, b]: Line,
        reach: f64,
        mut visit: impl FnMut(&mut Self, [usize; 2]),
    ) {
        for y in centres_in(a.y.min(b.y) - reach, a.y.max(b.y) + reach, self.height) {
            let x_at =
                |level: f64| a.x + (b.x - a.x) * ((level - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
            let middle = y as f64 + 0.5;
            let (p, q) =
                if a.y == b.y { (a.x, b.x) } else { (x_at(middle - reach), x_at(middle + reach)) };
            for x in centres_in(p.min(q) - reach, p.max(q) + reach, self.width) {
                if self.is_open([x, y]) {
                    visit(self, [x, y]);
                }
            }
        }
    }

    fn is_open(&self, [x, y]: [usize; 2]) -> bool {
        x < self.width && y < self.height && self.costs[y * self.width + x] < Grid::BLOCKED
    }

    fn block(&mut self, [x, y]: [usize; 2]) {
        self.costs[y * self.width + x] = Grid::BLOCKED;
    }
}

/// Those of `count` cells in a line whose centres are from `low` up to, but not at, `high`.
fn centres_in(low: f64, high: f64, count: usize) -> Range<usize> {
    let first_from = |value: f64| ((value - 0.5).ceil() as usize).min(count);
    first_from(low)..first_from(high)
}

fn centre([x, y]: [usize; 2]) -> DVec2 {
    DVec2::new(x as f64, y as f64) + 0.5
}

fn distance(at: [usize; 2], [a, b]: Line) -> f64 {
    let share = (centre(at) - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
    centre(at).distance(a.lerp(b, share.clamp(0.0, 1.0)))
}
