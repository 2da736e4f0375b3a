//! Corner networks of boxes on a lattice, by brute force.

use fastrand::Rng;
use navbake_tables::{Edge, Graph};

use crate::scenes::Scene;

pub struct Boxes {
    /// Each corner's position, and the diagonal that points into its box.
    corners: Vec<([i32; 2], [i32; 2])>,
    /// All pairs of corners that see each other.
    pub sight: Scene,
    /// Those that are tangent at both ends.
    pub tangents: Scene,
    /// The same with turn keys.
    pub taut: Graph,
}

impl Boxes {
    /// An odd seed gives a graph that is not symmetric, by listing one edge twice.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (mut boxes, mut corners) = (Vec::new(), Vec::new());
        for cell in (0..49).filter(|cell| cell % 5 != 3) {
            let low = [cell % 7, cell / 7].map(|at| at * 6 + rng.i32(0..2));
            let high = low.map(|at| at + rng.i32(1..5));
            boxes.push((low, high));
            for (x, inward_x) in [(low[0], 1), (high[0], -1)] {
                corners.extend([([x, low[1]], [inward_x, 1]), ([x, high[1]], [inward_x, -1])]);
            }
        }
        let (mut sight, mut tangents, mut taut) = (Vec::new(), Vec::new(), Vec::new());
        for (a, from) in (0..).zip(&corners) {
            for (b, to) in (0..).zip(&corners) {
                if a == b || boxes.iter().any(|&(low, high)| crosses(from.0, to.0, low, high)) {
                    continue;
                }
                let cost = f64::from(to.0[0] - from.0[0]).hypot(f64::from(to.0[1] - from.0[1]));
                sight.push((a, b, cost));
                if let (Some(at_from), Some(at_to)) = (key(*from, to.0), key(*to, from.0)) {
                    tangents.push((a, b, cost));
                    taut.push(Edge::new(a, b, cost).with_turns(at_from, at_to));
                }
            }
        }
        taut.extend((seed % 2 == 1).then_some(taut[0]));
        Self {
            sight: Scene::new(corners.len(), &sight),
            tangents: Scene::new(corners.len(), &tangents),
            taut: Graph::new(corners.len(), taut).unwrap(),
            corners,
        }
    }

    pub fn key(&self, at: u32, towards: u32) -> i16 {
        key(self.corners[at as usize], self.corners[towards as usize].0).unwrap()
    }
}

/// The turn key of the line from a corner to `point`, if that line is tangent there.
fn key((corner, inward): ([i32; 2], [i32; 2]), point: [i32; 2]) -> Option<i16> {
    // In these coordinates the box fills the first quadrant.
    let [x, y] = [0, 1].map(|axis| (point[axis] - corner[axis]) * inward[axis]);
    let size = (1000 + 8000 * y.abs() / (x.abs() + y.abs())) as i16;
    (x * y <= 0).then_some(if x > y { size } else { -size })
}

/// Whether a segment enters the inside of a box.
fn crosses(a: [i32; 2], b: [i32; 2], low: [i32; 2], high: [i32; 2]) -> bool {
    let overlaps = (0..2).all(|i| a[i].max(b[i]) > low[i] && a[i].min(b[i]) < high[i]);
    let sides = [low, high, [low[0], high[1]], [high[0], low[1]]]
        .map(|[x, y]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
    overlaps && sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side < 0)
}
