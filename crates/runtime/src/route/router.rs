//! Choosing between the straight line, the table and a search.

use alloc::boxed::Box;
use alloc::vec::Vec;

use navbake_index::{Detail, Index, Lookup, Meeting, Reader};
use navbake_model::{NONE, Spot};

use super::areas::{self, AreaSearcher, Refiner};
use super::roadmap::Roadmap;
use super::search::{Question, Search, Searcher, Workspace};
use super::shared::Backwards;
use super::stops::{self, Stop};
use super::tree::{GOAL, START};
use super::zones::Zones;
use crate::NoPath;
use crate::space::Space;

/// Among blockers a search takes turns with the flood of [`Zones`]: so many expansions,
const SLICE: u64 = 24;
/// and then for each of them so many cells, which take about as long.
const CELLS_PER_EXPANSION: usize = 16;
/// Among blockers, a search that has looked at so many edges asks whether the goal is walled in, and
/// again whenever that has doubled.
const FIRST_PROBE: u64 = 1 << 15;
/// It spends one expansion on that for so many of them, since one in the open is very dear.
const EDGES_PER_PROBE_STEP: u64 = 512;
/// What it takes from a total budget to begin a search, which takes about as long as so many.
const EXPANSIONS_TO_BEGIN: u64 = 32;

/// A route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    /// In steps.
    pub cost: f64,
    /// Whether it is in [`Router::stops`] already, and not in [`Router::nodes`].
    pub has_stops: bool,
}

/// The straight walk between two ends.
#[derive(Clone, Copy, Debug)]
struct Direct {
    /// Infinite if there is none. Doors and obstacles are left out.
    cost: f64,
    is_best: bool,
    needs_table: bool,
}

/// What is known of a trip in a batch before its turn comes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookahead {
    direct: Direct,
    meeting: Option<Meeting>,
}

/// Memory for finding routes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Router {
    /// The network's nodes on a route that the table gave.
    pub nodes: Vec<u32>,
    /// The route, and room to change it.
    pub(super) stops: [Vec<Stop>; 2],
    pub search: Search,
    pub(super) memory: Workspace,
    zones: Zones,
    pub(super) probe: Option<Box<Backwards>>,
    refiner: Refiner,
}

pub(super) fn question(space: &Space, ends: [Spot; 2]) -> Question {
    let revision = space.overlay.map(|overlay| overlay.revision());
    Question { nav: space.agent.nav.id(), agent: space.agent.id.0, revision, ends }
}

impl Router {
    pub fn reserve(&mut self, nodes: usize, points: usize) {
        self.memory.lookup.reserve(nodes);
        self.memory.viewer.reserve();
        self.memory.legs.reserve(points);
        self.nodes.reserve(points);
        self.stops.iter_mut().for_each(|stops| stops.reserve(points.min(1024)));
    }

    pub fn effort(&self) -> u64 {
        self.memory.effort
    }

    #[inline]
    pub fn expansions(&self) -> u64 {
        self.memory.expansions
    }

    pub(super) fn searcher<'a>(
        &'a mut self,
        space: &'a Space<'a>,
        index: Option<&'a Index<'a>>,
    ) -> Searcher<'a> {
        Searcher {
            roadmap: Roadmap { space, index },
            search: &mut self.search,
            memory: &mut self.memory,
        }
    }

    fn area_searcher<'a>(&'a mut self, space: &'a Space<'a>) -> AreaSearcher<'a> {
        let roadmap = Roadmap { space, index: space.index };
        AreaSearcher { roadmap, search: &mut self.search.among_areas, memory: &mut self.memory }
    }

    /// Finds the cheapest route.
    ///
    /// An overlay only takes routes away, unless it sets a new price. So the baked answer stands if
    /// it touches nothing that has changed.
    #[inline]
    pub fn find(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        detail: Detail,
        budget: u64,
    ) -> Result<Found, NoPath> {
        let direct = self.try_straight(space, ends)?;
        let detail = if space.overlay.is_some() { Detail::AllNodes } else { detail };
        self.finish(space, ends, direct, budget, |reader, lookup, nodes| {
            reader.route(lookup, ends, detail, nodes)
        })
    }

    /// The first steps of [`Router::find`] for several trips, each step for all before the next.
    pub fn look_ahead<const N: usize>(
        &mut self,
        space: &Space,
        trips: [Result<[Spot; 2], NoPath>; N],
    ) -> [Result<Lookahead, NoPath>; N] {
        let direct = trips.map(|ends| self.try_straight(space, ends?));
        let hidden = core::array::from_fn(|at| {
            trips[at].ok().filter(|_| direct[at].is_ok_and(|it| it.needs_table))
        });
        let meetings = space.index.map_or([None; N], |index| {
            space.reader(index).meet_all(&mut self.memory.lookup, hidden)
        });
        core::array::from_fn(|at| Ok(Lookahead { direct: direct[at]?, meeting: meetings[at] }))
    }

    /// The rest of it, for one of those trips.
    pub fn find_after(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        ahead: Lookahead,
        budget: u64,
    ) -> Result<Found, NoPath> {
        self.finish(space, ends, ahead.direct, budget, |reader, lookup, nodes| {
            reader.unpack(lookup, ahead.meeting?, Detail::AllNodes, nodes)
        })
    }

    #[inline(always)]
    fn try_straight(&self, space: &Space, ends: [Spot; 2]) -> Result<Direct, NoPath> {
        if !space.layer.reaches(ends[0].cell, ends[1].cell)
            || self.zones.are_known_apart(space, ends)
        {
            return Err(space.why_unreachable(ends));
        }
        space
            .index
            .inspect(|index| ends.iter().for_each(|end| space.reader(index).prefetch(end.cell)));
        let cost = space.open_walk(ends);
        let is_best = cost.is_finite()
            && !space.has_links()
            && (!space.has_areas() || areas::is_unbeatable(space, ends, cost));
        let is_priced_as_baked = space.overlay.is_none_or(|overlay| !overlay.is_repriced());
        Ok(Direct { cost, is_best, needs_table: !is_best && is_priced_as_baked })
    }

    /// `table` appends the nodes of the table's route, and returns its cost.
    #[inline(always)]
    fn finish(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        Direct { cost: direct, is_best, needs_table }: Direct,
        budget: u64,
        table: impl FnOnce(Reader, &mut Lookup, &mut Vec<u32>) -> Option<f64>,
    ) -> Result<Found, NoPath> {
        self.nodes.clear();
        let mut cost = is_best.then_some(direct);
        if let Some(index) = space.index.filter(|_| needs_table && !self.is_paused_at(space, ends))
        {
            cost = table(space.reader(index), &mut self.memory.lookup, &mut self.nodes);
            if cost.is_some_and(|cost| direct <= cost) {
                self.nodes.clear();
                cost = Some(direct);
            }
            cost =
                cost.filter(|&it| !areas::refracts(space) || areas::trusts_table(space, ends, it));
        }
        match cost {
            Some(cost) if space.overlay.is_none() || is_untouched(space, &self.nodes, ends) => {
                Ok(Found { cost, has_stops: false })
            }
            _ => self.search(space, ends, direct, budget),
        }
    }

    #[inline]
    fn is_paused_at(&self, space: &Space, ends: [Spot; 2]) -> bool {
        self.search.paused.is_some_and(|paused| paused == question(space, ends))
    }

    #[inline(never)]
    fn search(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        direct: f64,
        budget: u64,
    ) -> Result<Found, NoPath> {
        if budget == 0 {
            return Err(NoPath::Pending);
        }
        let resumes = self.is_paused_at(space, ends);
        let mut index = space.index.filter(|_| !resumes || self.search.uses_index);
        let refracts = areas::refracts(space);
        if resumes {
            self.resume(space, index);
        } else {
            self.begin(space, index, ends, direct);
        }
        let (mut found, mut left) = (Err(NoPath::Pending), budget);
        while found == Err(NoPath::Pending) && left > 0 {
            let slice = if space.blockers.is_some() || index.is_some_and(|it| !it.is_exact()) {
                left.min(SLICE)
            } else {
                left
            };
            let before = self.effort();
            found = match refracts {
                true => self.area_searcher(space).run(slice),
                false => self.searcher(space, index).run(slice),
            };
            left -= slice;
            if found == Err(NoPath::Pending) {
                self.zones.flood(space, ends[0], CELLS_PER_EXPANSION * slice.min(SLICE) as usize);
                if self.zones.are_known_apart(space, ends)
                    || self.probe_goal(space, index, ends, self.effort() - before)
                {
                    found = Err(NoPath::Unreachable);
                }
            } else if found.is_err() && index.is_some() && space.complete_index().is_none() {
                // Only the corners are sure to lead round everything.
                (index, found) = (None, Err(NoPath::Pending));
                self.begin(space, None, ends, direct);
            }
        }
        self.search.paused = (found == Err(NoPath::Pending)).then(|| question(space, ends));
        match found {
            Err(NoPath::Unreachable) => Err(space.why_unreachable(ends)),
            Ok(_) if refracts => Ok(self.keep_crossings(space, ends)),
            found => found.map(|cost| self.keep_stops(space, index, ends, cost)),
        }
    }

    /// Counts some work of the search, and now and then tells that its goal is walled in.
    fn probe_goal(
        &mut self,
        space: &Space,
        index: Option<&Index>,
        ends: [Spot; 2],
        work: u64,
    ) -> bool {
        let (before, after) = (self.search.effort, self.search.effort + work);
        self.search.effort = after;
        let is_due = after >= FIRST_PROBE && before.leading_zeros() != after.leading_zeros();
        if !is_due || space.blockers.is_none() {
            return false;
        }
        let is_walled_in = self.is_walled_in(space, ends, after / EDGES_PER_PROBE_STEP);
        self.resume(space, index);
        is_walled_in
    }

    fn resume(&mut self, space: &Space, index: Option<&Index>) {
        match areas::refracts(space) {
            true => self.area_searcher(space).resume(),
            false => self.searcher(space, index).resume(),
        }
    }

    /// Lists the stops of the route that the search among areas has found.
    fn keep_crossings(&mut self, space: &Space, ends: [Spot; 2]) -> Found {
        let [mut stops, mut back] = core::mem::take(&mut self.stops);
        let cost = self.area_searcher(space).list_stops(ends, &mut stops, &mut back);
        self.stops = [stops, back];
        Found { cost, has_stops: true }
    }

    fn begin(&mut self, space: &Space, index: Option<&Index>, [from, to]: [Spot; 2], direct: f64) {
        self.zones.reserve(space);
        self.memory.expansions += EXPANSIONS_TO_BEGIN;
        self.search.effort = 0;
        if areas::refracts(space) {
            self.search.uses_index = index.is_some();
            return self.area_searcher(space).begin([from, to], direct);
        }
        let mut searcher = self.searcher(space, index);
        searcher.begin(from, Some(to));
        // Areas would leave a beam no useful bound.
        searcher.search.has_beams = index.is_none() && !space.has_areas();
        searcher.shut_dead_ends();
        if !searcher.search.has_beams {
            searcher.list_legs(to);
            searcher.join_goal();
            searcher.list_legs(from);
            searcher.join_start(true);
        }
        searcher.add_edge(START, GOAL, [0; 2], Some(direct));
    }

    /// Lists the stops of the route that the search has found.
    fn keep_stops(
        &mut self,
        space: &Space,
        index: Option<&Index>,
        [from, to]: [Spot; 2],
        cost: f64,
    ) -> Found {
        let ([stops, back], roadmap) = (&mut self.stops, Roadmap { space, index });
        back.clear();
        let between =
            self.search.tree.way_back(GOAL).skip(1).filter(|record| record.parent != NONE);
        back.extend(
            between.map(|record| Stop { spot: roadmap.spot(record.arrival), link: record.link }),
        );
        stops::list(stops, [from, to], back.iter().rev().copied());
        Found { cost, has_stops: true }
    }

    /// The cheapest way from a spot to another, by two nodes and the network's edges between them.
    pub fn between_nodes(
        &mut self,
        space: &Space,
        ends: [Spot; 2],
        nodes: [u32; 2],
    ) -> Option<Found> {
        let (index, mut searcher) = (space.index?, self.searcher(space, space.index));
        let leg = |node, end| {
            (
                Roadmap::baked_node(&index.network, node),
                space.walk(end, index.network.spot(space.mesh(), node)),
            )
        };
        searcher.begin(ends[0], Some(ends[1]));
        searcher.memory.legs.splice(.., [leg(nodes[1], ends[1])]);
        searcher.join_goal();
        searcher.memory.legs.splice(.., [leg(nodes[0], ends[0])]);
        searcher.join_start(false);
        let cost = searcher.run(u64::MAX).ok()?;
        Some(self.keep_stops(space, space.index, ends, cost))
    }

    /// Searches everywhere from a spot, for [`Router::cost_after_flood`].
    pub fn flood(&mut self, space: &Space, from: Spot) {
        self.searcher(space, space.complete_index()).flood(from);
    }

    pub fn cost_after_flood(&mut self, space: &Space, to: Spot) -> Option<f64> {
        self.searcher(space, space.complete_index()).cost_after_flood(to)
    }

    /// The start and the corners that a flood has reached.
    pub fn reached<'a>(&'a self, space: &'a Space<'a>) -> impl Iterator<Item = Spot> + 'a {
        let roadmap = Roadmap { space, index: space.complete_index() };
        let reached = self.search.tree.records.iter().filter(|record| record.cost.is_finite());
        reached.map(move |record| roadmap.spot(record.arrival))
    }

    /// The cost of the path that [`Router::assemble`] would make.
    #[inline]
    pub fn cost(&mut self, space: &Space, ends: [Spot; 2], budget: u64) -> Result<f64, NoPath> {
        if !space.has_areas() {
            return self
                .find(space, ends, Detail::CostAndFirstNode, budget)
                .map(|found| found.cost);
        }
        let found = self.find(space, ends, Detail::AllNodes, budget)?;
        Ok(self.lay_out(space, ends, found, true))
    }

    /// Makes the first list of stops hold a route, and returns its cost. Among areas, `refine`
    /// moves the stops to where the route is cheapest.
    pub(super) fn lay_out(
        &mut self,
        space: &Space,
        [from, to]: [Spot; 2],
        found: Found,
        refine: bool,
    ) -> f64 {
        let stops = &mut self.stops[0];
        if !found.has_stops {
            stops::list(stops, [from, to], stops::of_nodes(space, &self.nodes));
        }
        if !(refine && areas::refracts(space)) {
            return found.cost;
        }
        // Only in a corrupt file can a route not be walked.
        Some(self.refiner.refine(space, stops)).filter(|it| it.is_finite()).unwrap_or(found.cost)
    }
}

/// Whether a route from the table meets nothing that an overlay has changed.
fn is_untouched(space: &Space, nodes: &[u32], [from, to]: [Spot; 2]) -> bool {
    let Some(network) = space.index.map(|index| &index.network) else {
        return !space.is_blocked(from, to.at);
    };
    let mesh = space.mesh();
    let is_cut = |before: Option<u32>, ends| {
        let start = || before.map_or(from, |node| network.spot(mesh, node));
        space.blockers.is_some_and(|blockers| blockers.cutter(mesh, ends, &start).is_some())
    };
    let (mut before, mut at, mut on_a_link) = (None, from.at, false);
    for &node in nodes {
        let (link, next) = (network.nodes[node as usize].link, network.points[node as usize]);
        let is_stopped = if on_a_link {
            !space.is_walkable(network.spot(mesh, node))
        } else {
            link == NONE && is_cut(before, [at, next])
        };
        if is_stopped || space.is_switched_off(link) {
            return false;
        }
        (before, at, on_a_link) = (Some(node), next, link != NONE);
    }
    !is_cut(before, [at, to.at])
}
