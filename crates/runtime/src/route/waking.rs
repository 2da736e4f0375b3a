//! Bringing a blocker's corners into a search.
//!
//! Doors and obstacles start *asleep*: they cut edges, but their corners are not in the graph. One
//! that cuts an edge is *woken* once a path along that edge would be the cheapest left to try. So a
//! search pays for the blockers near its path, and not for the rest.

use core::ops::Range;

use navbake_geometry::exact::distance;
use navbake_geometry::{Bounds, Corner, IVec2};
use navbake_model::{NONE, Spot};

use super::nodes::Node;
use super::search::{AddedEdge, Searcher, off_the_roadmap, turn_key};
use super::tree::{GOAL, START};

/// A corner of a woken blocker.
#[derive(Clone, Copy, Debug)]
pub(super) struct WokenTip {
    pub record: u32,
    pub spot: Spot,
    pub corner: Corner,
    pub sight: Bounds,
}

#[derive(Clone, Debug)]
pub(super) struct Woken {
    pub blocker: u32,
    bounds: Bounds,
    tips: Range<usize>,
}

impl WokenTip {
    /// Whether a point could be in view, along a line that is tangent here.
    pub fn may_see(&self, at: IVec2) -> bool {
        self.sight.contains(at) && self.corner.is_tangent(at - self.spot.at)
    }
}

impl Searcher<'_> {
    /// Goes from a blocker's corner to those of the woken blockers that it may see.
    pub fn leave_tip(&mut self, record: u32) {
        let Ok(own) = self.search.tips.binary_search_by_key(&record, |tip| tip.record) else {
            return;
        };
        let own = self.search.tips[own];
        for woken in 0..self.search.woken.len() {
            let Woken { bounds, tips, .. } = self.search.woken[woken].clone();
            for tip in tips.filter(|_| bounds.overlaps(own.sight)) {
                self.go_between(own, self.search.tips[tip]);
            }
        }
    }

    fn go_between(&mut self, from: WokenTip, to: WokenTip) {
        let way = to.spot.at - from.spot.at;
        let may_see = from.sight.contains(to.spot.at) && to.sight.contains(from.spot.at);
        if may_see
            && from.record != to.record
            && from.corner.is_tangent(way)
            && to.corner.is_tangent(way)
        {
            let turns = [turn_key(from.corner, way), turn_key(to.corner, -way)];
            self.take(from.record, AddedEdge { to: to.record, next: NONE, turns, cost: None });
        }
    }

    /// Adds a blocker's corners to the graph, and tries the edges to them from what is closed.
    #[inline(never)]
    pub fn wake(&mut self, number: u32) {
        let Some(blockers) =
            self.roadmap.space.blockers.filter(|_| self.memory.awake.insert(number))
        else {
            return;
        };
        let (blocker, first) = (blockers.get(number), self.search.tips.len());
        let mut detours = core::mem::take(&mut self.memory.detours);
        let detour = detours.of(self.roadmap, number, blocker);
        for tip in &detour.tips {
            let own =
                WokenTip { record: NONE, spot: tip.spot, corner: tip.corner, sight: tip.sight };
            self.add_tip(own, &detour.joined[tip.joined.clone()]);
        }
        self.memory.detours = detours;
        let (bounds, tips) = (blocker.shape.bounds, first..self.search.tips.len());
        for earlier in 0..first {
            let from = self.search.tips[earlier];
            if from.sight.overlaps(bounds)
                && self.search.tree.records[from.record as usize].is_closed
            {
                tips.clone().for_each(|tip| self.go_between(from, self.search.tips[tip]));
            }
        }
        self.search.woken.push(Woken { blocker: number, bounds, tips });
    }

    fn add_tip(&mut self, mut tip: WokenTip, joined: &[Node]) {
        let (at, has_areas) = (tip.spot.at, self.roadmap.space.has_areas());
        // Whatever the way from a node costs at least, the way from here costs that less the walk.
        let mut estimate = self.search.heuristic.as_the_crow_flies(at);
        for &node in joined {
            let record = self.record_of(node);
            let walk = distance(at, node.at) * self.search.heuristic.greatest_price;
            estimate = estimate.max(self.search.tree.records[record as usize].estimate - walk);
        }
        tip.record = self.search.tree.add(off_the_roadmap(tip.spot), estimate);
        self.search.tips.push(tip);
        for &node in joined {
            let (record, way) = (self.record_of(node), node.at - at);
            let [here, there] = [turn_key(tip.corner, way), turn_key(node.corner, -way)];
            let cost = (!has_areas).then(|| distance(at, node.at));
            self.add_edge(tip.record, record, [here, there], cost);
            self.add_edge(record, tip.record, [there, here], cost);
        }
        let start = self.search.tree.records[START as usize].arrival.at;
        if tip.may_see(start) {
            self.add_edge(START, tip.record, [0, turn_key(tip.corner, start - at)], None);
        }
        if self.search.goal().is_some_and(|goal| tip.may_see(goal.at)) {
            self.add_edge(tip.record, GOAL, [0; 2], None);
        }
    }
}
