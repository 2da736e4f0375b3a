//! An end's own points on the borders near it, where the nodes are too far apart to serve.
//!
//! They are its foot on a border, and where it meets a cheaper side at the critical angle: the way
//! that a path steps out to run along that side.

use navbake_geometry::exact::{distance, sqrt};
use navbake_geometry::{DVec2, IVec2, tolerance};
use navbake_model::{Beam, Spot};

use super::borders::{self, NearBorder};
use super::labels::Cost;
use super::search::AreaSearcher;
use crate::route::nodes::Node;
use crate::route::stops::spot_near;
use crate::route::tree::{GOAL, START};
use crate::space::Space;

/// A trip is short for a border if it costs less than so many of its spacings.
const SHORT: f64 = 12.0;
/// The most nodes of one cell that an entry is joined to.
const MOST_NODES: usize = 32;

impl AreaSearcher<'_> {
    /// Adds the entries that matter to a trip that costs at least so much. The start's legs are listed.
    pub(super) fn add_entries(&mut self, ends: [Spot; 2], least: f64) {
        let (space, first) = (self.roadmap.space, self.search.labels.len() as u32);
        for (label, end) in [START, GOAL].into_iter().zip(ends) {
            borders::for_each_near(space, end, &mut |border| {
                let is_short = least < SHORT * border.length * space.price_of(border.cells[0]);
                if border.gap < 2.0 * border.length
                    && (is_short || border.detour > 2.0 * tolerance::SMALL_GAIN * least)
                {
                    self.enter(border, (label, end), first);
                }
            });
        }
    }

    fn enter(&mut self, border: NearBorder, (label, end): (u32, Spot), first: u32) {
        let space = self.roadmap.space;
        let points = entry_points(space, border, end.at);
        for spot in points.filter_map(|point| spot_near(space, border.cells, point)) {
            let own = self.search.add_point(spot, 0.0);
            self.join([START, own]);
            self.join([own, GOAL]);
            for other in first..own {
                let at = self.search.labels[other as usize].arrival.at;
                if self.search.entries.contains(&other)
                    && distance(at, spot.at) < 4.0 * border.length
                {
                    self.join([own, other]);
                    self.join([other, own]);
                }
            }
            self.search.entries.push(own);
            border
                .cells
                .into_iter()
                .for_each(|cell| self.join_to_cell(own, (spot.at, cell), border));
        }
        for leg in (0..self.memory.legs.len()).filter(|_| label == START) {
            let (node, cost) = self.memory.legs[leg];
            // The cheapest way to a node may run along the border, and so hide the way across it.
            if border.ends.contains(&node.at) {
                let label = self.label_of(node);
                let twin = self.search.add_twin(label);
                self.add_edge([START, twin], Cost::Known(cost));
            }
        }
    }

    fn join(&mut self, ends: [u32; 2]) {
        let [from, to] = ends.map(|label| self.search.labels[label as usize].arrival.at);
        self.add_edge(ends, Cost::AtLeast(distance(from, to) * self.roadmap.space.least_price()));
    }

    fn join_to_cell(&mut self, own: u32, (at, cell): (IVec2, u32), border: NearBorder) {
        let (roadmap, mut count) = (self.roadmap, 0);
        let whole = Beam { cell, right: IVec2::ZERO, left: IVec2::ZERO };
        roadmap.nodes_in_beam(at, whole, &mut |node: Node| {
            let (is_an_end, length) = (border.ends.contains(&node.at), distance(at, node.at));
            if (is_an_end && cell != border.cells[0]) || (!is_an_end && count >= MOST_NODES) {
                return;
            }
            count += 1;
            let label = self.label_of(node);
            let price =
                if is_an_end { roadmap.space.least_price() } else { roadmap.space.price_of(cell) };
            self.add_edge([own, label], Cost::AtLeast(length * price));
            self.add_edge([label, own], Cost::AtLeast(length * price));
            let bound = self.search.labels[label as usize].estimate - length * border.dearer;
            let estimate = &mut self.search.labels[own as usize].estimate;
            *estimate = estimate.max(bound);
        });
    }
}

fn entry_points(space: &Space, border: NearBorder, end: IVec2) -> impl Iterator<Item = DVec2> {
    let [a, b] = border.ends.map(|end| end.as_dvec2());
    let (way, to_end) = ((b - a) / border.length, end.as_dvec2() - a);
    let ratio = space.price_of(border.cells[1]) / space.price_of(border.cells[0]);
    // The tangent of the critical angle, whose sine is that ratio. It is not a number if none is.
    let aside = way.perp_dot(to_end).abs() * ratio / f64::from(sqrt((1.0 - ratio * ratio) as f32));
    let shifts = [0.0, -aside, aside].map(|aside| way.dot(to_end) + aside).into_iter();
    shifts
        .filter(move |&shift| 0.0 < shift && shift < border.length)
        .map(move |shift| a + way * shift)
}
