//! When work that many goals can share pays: a flood of the whole level, or a start's table label.
//!
//! That depends on how hard the goals are, which only searching shows. So the goals are taken one by
//! one, and the flood is made only once those searches promise that it will pay several times over.

use navbake_geometry::exact::distance;
use navbake_geometry::{Bounds, IVec2};
use navbake_model::Spot;

use crate::space::Space;

// Work is counted in edges that a search looks at.
/// What a flood takes for each node, beside its edges,
const PER_NODE: usize = 8;
/// or for each side of a mesh with no index,
const PER_SIDE: usize = 16;
/// and for each door or obstacle.
const PER_BLOCKER: usize = 500;
/// What a goal still takes after the flood.
const PER_GOAL: f64 = 100.0;

/// Holding a start's label pays from about this many goals that need the table.
const HIDDEN_GOALS: usize = 12;

/// The work that the goals of one start have taken so far.
#[derive(Debug)]
pub(super) struct BreakEven {
    from: IVec2,
    /// What a flood would take, once that matters.
    flood: Option<f64>,
    saved: f64,
    /// How many of the goals that are done were out of sight.
    hidden: usize,
    /// The straight distances to the goals that are done, and to all.
    distances: [f64; 2],
}

impl BreakEven {
    pub fn new(from: Spot, goals: &[Option<Spot>]) -> Self {
        let all = goals.iter().flatten().map(|goal| distance(from.at, goal.at)).sum();
        Self { from: from.at, flood: None, saved: 0.0, hidden: 0, distances: [0.0, all] }
    }

    /// Counts a goal that has this cost, and tells whether to hold the start's label for the rest.
    #[inline]
    pub fn is_hold_due(&mut self, goal: Spot, cost: Option<f64>, [done, all]: [usize; 2]) -> bool {
        self.hidden += usize::from(cost != Some(distance(self.from, goal.at)));
        self.hidden >= 2 && self.hidden.saturating_mul(all - done) >= HIDDEN_GOALS * done
    }

    /// Counts the work of one goal, and tells whether to flood for the rest.
    #[inline]
    pub fn is_flood_due(&mut self, space: &Space, goal: Spot, work: u64) -> bool {
        self.saved += work as f64 - PER_GOAL;
        self.distances[0] += distance(self.from, goal.at);
        let [done, all] = self.distances;
        self.saved > 0.0 && {
            let flood = *self.flood.get_or_insert_with(|| work_of_flood(space) as f64);
            self.saved > flood / 2.0 && self.saved * (all - done) > 2.0 * flood * done
        }
    }
}

pub(crate) fn work_of_flood(space: &Space) -> usize {
    let everywhere = Bounds::of([IVec2::MIN, IVec2::MAX]);
    let blockers = space.blockers.map_or(0, |blockers| blockers.near(everywhere).count());
    let roadmap = match space.complete_index() {
        Some(index) => index.network.edge_count() / 2 + PER_NODE * index.network.nodes.len(),
        None => PER_SIDE * space.mesh().sides.len(),
    };
    roadmap + PER_BLOCKER * blockers
}
