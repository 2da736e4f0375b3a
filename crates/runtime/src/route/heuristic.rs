//! Lower bounds on the cost from a point to a search's goal.

use alloc::vec::Vec;

use navbake_geometry::IVec2;
use navbake_geometry::exact::distance;
use navbake_index::LandmarkBound;
use navbake_model::Spot;

use crate::space::Space;

/// Every bound looks at each shortcut. With more than this, only their best rate is used.
const MOST_SHORTCUTS: usize = 64;

/// One way of taking a link that beats walking, such as a teleport.
#[derive(Clone, Copy, Debug)]
struct Shortcut {
    ends: [IVec2; 2],
    cost: f64,
    /// The least that the way to the goal can cost from its start, by way of it.
    rest: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heuristic {
    /// `None` in a search for everything.
    pub goal: Option<Spot>,
    pub landmarks: Option<LandmarkBound>,
    /// The most that a step can cost, as the landmarks count it.
    pub greatest_price: f64,
    /// The least cost of a step as the crow flies, by anything but the shortcuts.
    least_price: f64,
    shortcuts: Vec<Shortcut>,
}

impl Heuristic {
    pub fn aim(&mut self, space: &Space, goal: Option<Spot>) {
        (self.goal, self.landmarks) = (goal, None);
        (self.least_price, self.greatest_price) = (space.least_price(), f64::INFINITY);
        self.shortcuts.clear();
        let Some(goal) = goal.filter(|_| space.has_links()) else { return };
        let (nav, price) = (space.agent.nav, self.least_price);
        for (ends, link) in space.layer.links.ends().iter().zip(&nav.catalog().links) {
            let (Some([from, to]), cost) = (ends, link.cost * nav.steps_per_unit) else { continue };
            let ways = [[from.at, to.at], [to.at, from.at]].into_iter().take(if link.one_way {
                1
            } else {
                2
            });
            self.shortcuts.extend(ways.filter(|&[a, b]| cost < distance(a, b) * price).map(
                |ends| Shortcut { ends, cost, rest: cost + distance(ends[1], goal.at) * price },
            ));
            if self.shortcuts.len() > MOST_SHORTCUTS {
                self.shortcuts.clear();
                self.least_price = space.least_rate();
                return;
            }
        }
        self.chain_shortcuts();
        self.shortcuts.retain(|it| it.rest < distance(it.ends[0], goal.at) * price);
    }

    /// Dijkstra's search from the goal, on a level that has the shortcuts and nothing in the way.
    fn chain_shortcuts(&mut self) {
        for done in 0..self.shortcuts.len() {
            let open = &mut self.shortcuts[done..];
            let best = (0..open.len()).min_by(|&a, &b| open[a].rest.total_cmp(&open[b].rest));
            open.swap(0, best.unwrap_or(0));
            let next = open[0];
            for own in &mut open[1..] {
                let walk = distance(own.ends[1], next.ends[0]) * self.least_price;
                own.rest = own.rest.min(own.cost + walk + next.rest);
            }
        }
    }

    /// The bound for a path that must go at least `length_to` a place to get there.
    #[inline(always)]
    pub fn by_lengths(&self, length_to: impl Fn(IVec2) -> f64) -> f64 {
        let Some(goal) = self.goal else { return 0.0 };
        let by_shortcuts =
            self.shortcuts.iter().map(|it| length_to(it.ends[0]) * self.least_price + it.rest);
        by_shortcuts.fold(length_to(goal.at) * self.least_price, f64::min)
    }

    #[inline]
    pub fn as_the_crow_flies(&self, at: IVec2) -> f64 {
        self.by_lengths(|place| distance(at, place))
    }
}
