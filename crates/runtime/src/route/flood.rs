//! One search for the costs to everywhere: Dijkstra's, over the same roadmap.

use navbake_model::Spot;

use super::search::Searcher;
use super::tree::START;

impl Searcher<'_> {
    /// Finds the cost to every node that a path from a spot could go round.
    pub fn flood(&mut self, from: Spot) {
        self.begin(from, None);
        self.list_legs(from);
        self.join_start(true);
        self.finish();
    }

    fn finish(&mut self) {
        // With no goal it can only run out of nodes.
        let _ = self.run(u64::MAX);
    }

    /// The cost to any spot, after a flood.
    pub fn cost_after_flood(&mut self, to: Spot) -> Option<f64> {
        self.way_after_flood(to).map(|(cost, _)| cost)
    }

    /// The same, and the last record on the way.
    pub fn way_after_flood(&mut self, to: Spot) -> Option<(f64, u32)> {
        self.list_legs(to);
        loop {
            match self.cheapest_last_leg(to) {
                Ok(way) => return Some(way).filter(|way| way.0.is_finite()),
                // A blocker that cuts no edge may still be in the way of a last leg.
                Err(blocker) => {
                    self.wake(blocker);
                    self.finish();
                }
            }
        }
    }

    /// The cost and the last record of the best way to a spot whose legs are listed, or
    /// a blocker to wake first.
    fn cheapest_last_leg(&self, to: Spot) -> Result<(f64, u32), u32> {
        let (space, tree) = (self.roadmap.space, &self.search.tree);
        let legs =
            self.memory.legs.iter().filter_map(|&(node, leg)| {
                Some((tree.find(&self.memory.places, node.id)?, Some(leg)))
            });
        let tips =
            self.search.tips.iter().filter(|tip| tip.may_see(to.at)).map(|tip| (tip.record, None));
        let (mut best, mut asleep) = (f64::INFINITY, None::<(f64, u32)>);
        let mut last = START;
        for (record, leg) in legs.chain([(START, None)]).chain(tips) {
            let own = tree.records[record as usize];
            let from = || self.roadmap.spot(own.arrival);
            let cost = own.cost
                + leg.unwrap_or_else(|| {
                    if own.cost < best { space.open_walk([from(), to]) } else { 0.0 }
                });
            if cost >= best {
                continue;
            }
            match space
                .blockers
                .and_then(|it| it.cutter(space.mesh(), [own.arrival.at, to.at], &from))
            {
                None => (best, last) = (cost, record),
                Some(blocker) if self.memory.awake.contains(blocker) => {}
                Some(blocker) => {
                    asleep = asleep.filter(|it| it.0 <= cost).or(Some((cost, blocker)))
                }
            }
        }
        asleep.filter(|it| it.0 < best).map_or(Ok((best, last)), |(_, blocker)| Err(blocker))
    }
}
