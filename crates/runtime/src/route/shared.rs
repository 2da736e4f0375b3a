//! Routes from anywhere to one goal, from one search backwards.

use alloc::vec::Vec;

use navbake_index::Detail;
use navbake_model::{NONE, Spot};

use super::areas;
use super::roadmap::Roadmap;
use super::router::{Found, Router, question};
use super::search::{Question, Search};
use super::stops::{self, Stop};
use crate::NoPath;
use crate::space::Space;

/// A level with more wide views than this is so open that a flood would take seconds, while a
/// search for one start runs nearly straight.
const MOST_WIDE_VIEWS: u64 = 256;
/// So many expansions are made between looks at that.
const SLICE: u64 = 64;

/// A search from a goal to everywhere, against the links' direction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Backwards {
    subject: Option<Question>,
    search: Search,
    /// How many wide views it has expanded.
    wide_views: u64,
    /// Its own, so that it need not fill the workspace's for each route.
    places: Vec<u32>,
}

impl Router {
    /// Finds a route by a search that other starts share. The budget limits what is left of that.
    pub fn find_shared(
        &mut self,
        space: &Space,
        [from, to]: [Spot; 2],
        shared: &mut Backwards,
        budget: u64,
    ) -> Result<Found, NoPath> {
        if !space.layer.reaches(from.cell, to.cell) {
            return Err(space.why_unreachable([from, to]));
        }
        let subject = Some(question(space, [to; 2]));
        let mut is_new = core::mem::replace(&mut shared.subject, subject) != subject;
        shared.wide_views *= u64::from(!is_new);
        let mut left = budget;
        // Among areas each start needs its own crossings.
        while !areas::refracts(space) && shared.wide_views <= MOST_WIDE_VIEWS {
            let (slice, before) = (left.min(SLICE), self.memory.views.wide_uses);
            let found = self.search_backwards(space, [from, to], shared, is_new, slice);
            shared.wide_views += self.memory.views.wide_uses - before;
            (is_new, left) = (false, left - slice);
            if found != Err(NoPath::Pending) || left == 0 {
                return found;
            }
        }
        // A start has nowhere to keep a paused search.
        self.find(space, [from, to], Detail::AllNodes, budget.saturating_mul(u64::MAX))
    }

    /// Whether a search of so many expansions from the goal shows that blockers have walled it in.
    /// A search from the start would have to try all the rest of the level.
    pub(super) fn is_walled_in(&mut self, space: &Space, ends: [Spot; 2], budget: u64) -> bool {
        let mut probe = self.probe.take().unwrap_or_default();
        let found = self.search_backwards(space, ends, &mut probe, true, budget);
        self.probe = Some(probe);
        found.is_err_and(|why| why != NoPath::Pending)
    }

    fn search_backwards(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        own: &mut Backwards,
        is_new: bool,
        budget: u64,
    ) -> Result<Found, NoPath> {
        let mut swap = |router: &mut Self| {
            core::mem::swap(&mut router.search, &mut own.search);
            core::mem::swap(&mut router.memory.places, &mut own.places);
        };
        swap(self);
        let found = self.read_backwards(space, ends, is_new, budget);
        swap(self);
        found
    }

    fn read_backwards(
        &mut self,
        space: &Space,
        [from, to]: [Spot; 2],
        is_new: bool,
        budget: u64,
    ) -> Result<Found, NoPath> {
        let index = space.complete_index();
        let mut searcher = self.searcher(space, index);
        if is_new {
            searcher.begin(to, None);
            searcher.search.is_backwards = true;
            searcher.list_legs(to);
            searcher.join_start(true);
        } else {
            searcher.recall_blockers();
        }
        if searcher.run(budget) == Err(NoPath::Pending) && !searcher.search.tree.is_exhausted() {
            return Err(NoPath::Pending);
        }
        let (cost, last) =
            searcher.way_after_flood(from).ok_or_else(|| space.why_unreachable([from, to]))?;

        // Each record has the link that leads to it from the goal's side, so it belongs to the next.
        let (roadmap, mut link) = (Roadmap { space, index }, NONE);
        let between =
            self.search.tree.way_back(last).filter(|record| record.parent != NONE).map(|record| {
                Stop {
                    spot: roadmap.spot(record.arrival),
                    link: core::mem::replace(&mut link, record.link),
                }
            });
        stops::list(&mut self.stops[0], [from, to], between);
        Ok(Found { cost, has_stops: true })
    }
}
