//! Adding the corners of a door or an obstacle to a search among areas, once it is in the way.

use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::Bounds;
use navbake_geometry::exact::distance;
use navbake_model::NONE;

use super::borders;
use super::labels::Cost;
use super::search::AreaSearcher;
use crate::route::detours::{Detour, Tip};
use crate::route::tree::{GOAL, START};
use crate::route::waking::WokenTip;

/// The blockers that a search has woken.
#[derive(Clone, Debug, Default)]
pub(super) struct Woken {
    /// Each one's number, a box round its tips, and its part of `tips`.
    blockers: Vec<(u32, Bounds, Range<usize>)>,
    tips: Vec<WokenTip>,
}

impl Woken {
    pub fn clear(&mut self) {
        self.blockers.clear();
        self.tips.clear();
    }

    pub fn blockers(&self) -> impl Iterator<Item = u32> {
        self.blockers.iter().map(|blocker| blocker.0)
    }
}

impl AreaSearcher<'_> {
    #[inline(never)]
    pub(super) fn wake(&mut self, number: u32) {
        let space = self.roadmap.space;
        let Some(blockers) = space.blockers.filter(|_| self.memory.awake.insert(number)) else {
            return;
        };
        let first = self.search.woken.tips.len();
        let mut detours = core::mem::take(&mut self.memory.detours);
        let detour = detours.of(self.roadmap, number, blockers.get(number));
        // One that another blocker covers is kept, since the way to it wakes that blocker.
        for tip in &detour.tips {
            self.add_tip(detour, tip);
        }
        self.memory.detours = detours;
        let tips = first..self.search.woken.tips.len();
        let bounds = Bounds::of(self.search.woken.tips[first..].iter().map(|tip| tip.spot.at));
        for earlier in 0..first {
            let own = self.search.woken.tips[earlier];
            if own.sight.overlaps(bounds) && self.search.labels[own.record as usize].visit != NONE {
                self.go_to_tips(own, tips.clone());
            }
        }
        self.search.woken.blockers.push((number, bounds, tips));
    }

    fn add_tip(&mut self, detour: &Detour, tip: &Tip) {
        let (space, at) = (self.roadmap.space, tip.spot.at);
        let own = self.search.add_point(tip.spot, 0.0);
        let mut cheapest = space.price_of(tip.spot.cell);
        borders::for_each_near(space, tip.spot, &mut |border| {
            cheapest = cheapest.min(space.price_of(border.cells[1]));
        });
        let edges = || {
            let joined = detour.joined[tip.joined.clone()].iter();
            joined.zip(&detour.grounds[tip.joined.clone()]).map(move |(&node, ground)| {
                let (length, price) =
                    (distance(at, node.at), space.prices[usize::from(ground.area)]);
                match ground.is_past_a_border {
                    true => (node, Cost::AtLeast(length * price.min(cheapest))),
                    false => (node, Cost::Known(length.max(f64::MIN_POSITIVE) * price)),
                }
            })
        };
        // Whatever the way from a node costs at least, the way from here costs that less the walk.
        for (node, cost) in edges() {
            let label = self.label_of(node);
            if let Cost::Known(cost) = cost {
                let bound = self.search.labels[label as usize].estimate - cost;
                let estimate = &mut self.search.labels[own as usize].estimate;
                *estimate = estimate.max(bound);
            }
        }
        for (node, cost) in edges() {
            let label = self.label_of(node);
            self.add_edge([own, label], cost);
            self.add_edge([label, own], cost);
        }
        let woken = WokenTip { record: own, spot: tip.spot, corner: tip.corner, sight: tip.sight };
        for (end, ends) in [(START, [START, own]), (GOAL, [own, GOAL])] {
            let end = self.search.labels[end as usize].arrival.at;
            if woken.may_see(end) {
                self.add_edge(ends, Cost::AtLeast(distance(at, end) * space.least_price()));
            }
        }
        self.search.woken.tips.push(woken);
    }

    /// Goes from a blocker's corner to those of the woken blockers that it may see.
    pub(super) fn leave_tip(&mut self, label: u32) {
        let Ok(own) = self.search.woken.tips.binary_search_by_key(&label, |tip| tip.record) else {
            return;
        };
        let own = self.search.woken.tips[own];
        for woken in 0..self.search.woken.blockers.len() {
            let (_, bounds, tips) = self.search.woken.blockers[woken].clone();
            if bounds.overlaps(own.sight) {
                self.go_to_tips(own, tips);
            }
        }
    }

    fn go_to_tips(&mut self, own: WokenTip, tips: Range<usize>) {
        for tip in tips {
            let to = self.search.woken.tips[tip];
            if own.record != to.record && own.may_see(to.spot.at) && to.may_see(own.spot.at) {
                let least = distance(own.spot.at, to.spot.at) * self.roadmap.space.least_price();
                self.take(own.record, to.record, Cost::AtLeast(least));
            }
        }
    }
}
