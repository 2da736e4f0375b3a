//! Shortest lengths over and under a bridge, from two flat visibility graphs glued together.

use fastrand::Rng;
use glam::DVec3;

use super::Oracle;
use super::dijkstra::{Edges, settle};
use crate::Point;
use crate::scenes::Bridge;

/// Shortest lengths in plan on a [`Bridge`]. A position is x, y and height.
#[derive(Clone, Debug)]
pub struct BridgeOracle {
    sheets: [Oracle; 2],
    /// The first sheet's nodes, then the second's.
    edges: Edges,
}

impl BridgeOracle {
    /// Builds both graphs, for a radius of up to 1.
    pub fn new(bridge: &Bridge, radius: f64) -> Self {
        let sheets = bridge.sheets().map(|sheet| Oracle::new(&sheet, radius));
        let [under, over] = &sheets;
        let shift = under.nodes.len();
        let mut edges = under.edges.clone();
        edges.extend(
            over.edges.iter().map(|out| out.iter().map(|&(to, cost)| (to + shift, cost)).collect()),
        );
        for (a, &node) in under.nodes.iter().enumerate() {
            for b in (0..over.nodes.len()).filter(|&b| over.nodes[b].distance(node) < 1e-9) {
                if Bridge::height(0, node) == Bridge::height(1, node) {
                    edges[a].push((b + shift, 0.0));
                    edges[b + shift].push((a, 0.0));
                }
            }
        }
        Self { sheets, edges }
    }

    /// A free position on any floor.
    pub fn random_position(&self, rng: &mut Rng) -> DVec3 {
        let sheet = rng.usize(0..2);
        let point = self.sheets[sheet].space().random_point(rng).expect("the yards have room");
        point.extend(Bridge::height(sheet, point))
    }

    /// Whether the agent can walk straight between two free positions.
    pub fn sees(&self, from: DVec3, to: DVec3) -> bool {
        (0..2).any(|sheet| {
            let ends = self.on_sheet(sheet, from).zip(self.on_sheet(sheet, to));
            ends.is_some_and(|(from, to)| self.sheets[sheet].space().sees(from, to))
        })
    }

    /// The shortest length between two free positions, if there is a way.
    pub fn length(&self, from: DVec3, to: DVec3) -> Option<f64> {
        if self.sees(from, to) {
            return Some(from.truncate().distance(to.truncate()));
        }
        let costs = settle(&self.edges, self.legs(from));
        let sums = self.legs(to).into_iter().zip(costs).map(|(leg, cost)| leg + cost);
        sums.filter(|sum| sum.is_finite()).reduce(f64::min)
    }

    fn on_sheet(&self, sheet: usize, position: DVec3) -> Option<Point> {
        let point = position.truncate();
        let level = (Bridge::height(sheet, point) - position.z).abs() < 1e-3;
        (level && self.sheets[sheet].space().contains(point)).then_some(point)
    }

    fn legs(&self, position: DVec3) -> Vec<f64> {
        let legs = |sheet: usize| match self.on_sheet(sheet, position) {
            Some(point) => self.sheets[sheet].legs(point),
            None => vec![f64::INFINITY; self.sheets[sheet].nodes.len()],
        };
        (0..2).flat_map(legs).collect()
    }
}
