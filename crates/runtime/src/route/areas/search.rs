//! A* over a roadmap, in which a path need not cross a border at the very node.
//!
//! An edge is judged together with the one before it: the point between them slides along its border
//! to where the two are cheapest. A slide that saves much is checked against the mesh, a lesser one
//! only once the search relies on it.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::tolerance;
use navbake_index::LandmarkBound;
use navbake_model::{NONE, Spot};

use super::borders;
use super::crossing::Approach;
use super::labels::{
    AddedEdge, AreaSearch, Cost, Deferred, Departure, Label, TRY, Visit, WAKE, Way,
};
use crate::NoPath;
use crate::route::nodes::Node;
use crate::route::roadmap::{Arrival, Roadmap};
use crate::route::search::Workspace;
use crate::route::stops::{self, Stop};
use crate::route::tree::{GOAL, START};

/// A search at work.
pub(in crate::route) struct AreaSearcher<'a> {
    pub roadmap: Roadmap<'a>,
    pub search: &'a mut AreaSearch,
    pub memory: &'a mut Workspace,
}

impl AreaSearcher<'_> {
    /// `direct` is the cost of the straight walk, if no door or obstacle is in its way.
    pub fn begin(&mut self, ends: [Spot; 2], direct: f64) {
        // A way round a blocker may have to touch a border anywhere.
        self.search.is_taut = self.roadmap.space.blockers.is_none();
        self.start(ends, direct);
    }

    fn start(&mut self, [from, to]: [Spot; 2], direct: f64) {
        let (space, search) = (self.roadmap.space, &mut *self.search);
        search.labels.clear();
        search.visits.clear();
        search.added.clear();
        search.deferred.clear();
        search.open.clear();
        search.woken.clear();
        search.entries.clear();
        search.goal = to.at;
        search.least_price = space.least_rate();
        // A path may cross several borders close together, and gain at each.
        search.patience = 0.0;
        borders::for_each_near(space, to, &mut |border| search.patience += 1.5 * border.detour);
        search.add_point(from, 0.0);
        search.add_point(to, 0.0);
        search.improve(START, Way { cost: 0.0, ..Way::NONE }, 0.0);
        self.resume();
        self.list_legs(to);
        self.search.landmarks = self.landmarks();
        self.join_legs(|label| [label, GOAL]);
        self.list_legs(from);
        self.join_legs(|label| [START, label]);
        self.add_edge([START, GOAL], Cost::Known(direct));
        let mut least = direct;
        for &(node, cost) in &self.memory.legs {
            let label = self.memory.places[node.id as usize];
            least = least.min(cost + self.search.labels[label as usize].estimate);
        }
        self.add_entries([from, to], least.max(distance(from.at, to.at) * space.least_price()));
    }

    /// Makes the workspace fit the search.
    pub fn resume(&mut self) {
        self.memory.prepare(self.roadmap);
        // Backwards, since a node's own label comes before its twins.
        for (place, label) in self.search.labels.iter().enumerate().rev() {
            if label.arrival.node != NONE {
                self.memory.places[label.arrival.node as usize] = place as u32;
            }
        }
        self.search.woken.blockers().for_each(|blocker| _ = self.memory.awake.insert(blocker));
    }

    fn list_legs(&mut self, end: Spot) {
        self.memory.list_legs(self.roadmap, end);
    }

    fn join_legs(&mut self, ends: fn(u32) -> [u32; 2]) {
        for leg in 0..self.memory.legs.len() {
            let (node, cost) = self.memory.legs[leg];
            let label = self.label_of(node);
            self.add_edge(ends(label), Cost::Known(cost));
        }
    }

    /// The bound for paths that end with the listed legs.
    fn landmarks(&self) -> Option<LandmarkBound> {
        let (space, network) = (self.roadmap.space, self.roadmap.network()?);
        let prices = space.prices.iter().zip(&space.agent.nav.snapshot.prices);
        let discount = prices.map(|(now, baked)| now / baked).fold(1.0, f64::min);
        let legs = self.memory.legs.iter().map(|(node, cost)| (node.id, *cost));
        Some(match space.blockers {
            Some(_) => LandmarkBound::for_any_path(network, legs, discount),
            None => LandmarkBound::new(network, legs, discount),
        })
    }

    pub(super) fn label_of(&mut self, Node { id, at, cell, .. }: Node) -> u32 {
        let arrival = Arrival { node: id, at, cell, came: 0 };
        self.search.label_of(self.roadmap, &mut self.memory.places, arrival)
    }

    /// Gives a label an edge of the search's own, and takes it at once if it has been expanded.
    pub(super) fn add_edge(&mut self, [from, to]: [u32; 2], cost: Cost) {
        let own = &mut self.search.labels[from as usize];
        let next = core::mem::replace(&mut own.added, self.search.added.len() as u32);
        self.search.added.push(AddedEdge { to, next, cost });
        self.take(from, to, cost);
    }

    /// Expands up to so many nodes, and returns about what the goal costs.
    pub fn run(&mut self, budget: u64) -> Result<f64, NoPath> {
        let mut left = budget;
        while left > 0 {
            let Some((_, item)) = self.search.open.pop() else {
                self.start_again()?;
                continue;
            };
            if item & WAKE != 0 {
                self.wake(item & !WAKE);
            } else if item & TRY != 0 {
                self.try_edge(self.search.deferred[(item & !TRY) as usize]);
                continue;
            } else if !self.search.labels[item as usize].is_open || !self.check(item) {
                continue;
            } else if item == GOAL {
                return Ok(self.search.labels[GOAL as usize].way.cost);
            } else {
                self.expand(item);
            }
            left -= 1;
            self.memory.expansions += 1;
        }
        Err(NoPath::Pending)
    }

    /// Tries every turn before giving up, since the rules for leaving some out are not exact.
    fn start_again(&mut self) -> Result<(), NoPath> {
        if !core::mem::take(&mut self.search.is_taut) {
            return Err(NoPath::Unreachable);
        }
        let ends =
            [START, GOAL].map(|end| self.roadmap.spot(self.search.labels[end as usize].arrival));
        self.start(ends, self.roadmap.space.open_walk(ends));
        Ok(())
    }

    /// Tells whether a label's way is as cheap as it claims. If not, the label gets its true cost.
    fn check(&mut self, label: u32) -> bool {
        let Label { arrival, way, plain, estimate, .. } = self.search.labels[label as usize];
        if !way.is_unchecked {
            return true;
        }
        let checked = self.search.checked(self.roadmap, &self.memory.awake, label, way);
        if checked.cost <= way.cost + tolerance::SETTLED * (way.cost + estimate) {
            self.search.labels[label as usize].way = checked;
            return true;
        }
        let plain = if plain.1 == NONE { Way::NONE } else { self.search.walk(plain, arrival.at) };
        self.search.improve(label, if checked.cost < plain.cost { checked } else { plain }, 0.0);
        false
    }

    fn departure(&self, visit: u32) -> Departure {
        let (space, Visit { spot, way, .. }) =
            (self.roadmap.space, self.search.visits[visit as usize]);
        let walked_from = self.search.visits.get(way.from as usize).filter(|_| way.link == NONE);
        let node = walked_from.map_or(spot.at, |it| it.spot.at);
        let before = [way.crossing.map_or(node, |it| it.at), node];
        let approach = Approach::new(space, spot, before, way.price.into(), self.search.is_taut);
        Departure {
            visit,
            spot,
            cost: way.cost,
            approach,
            hurry: self.search.visits[visit as usize].hurry,
        }
    }

    fn expand(&mut self, label: u32) {
        let own = &mut self.search.labels[label as usize];
        (own.is_open, own.visit) = (false, self.search.visits.len() as u32);
        own.expansions = own.expansions.saturating_add(1);
        let Label { arrival, way, added: mut next, .. } = *own;
        let roadmap = self.roadmap;
        let (spot, visit) = (roadmap.spot(arrival), own.visit);
        let is_an_end = label == START || way.link != NONE;
        let hurry =
            if is_an_end { borders::most_near(roadmap.space, spot, |it| it.detour) } else { 0.0 };
        self.search.visits.push(Visit { spot, way, hurry });
        let (from, is_blocked) = (&self.departure(visit), roadmap.space.blockers.is_some());
        while let Some(&edge) = self.search.added.get(next as usize) {
            match edge.cost {
                Cost::Known(cost) if !is_blocked || edge.to == GOAL => {
                    self.search.relax(roadmap, &self.memory.awake, from, (edge.to, 0), cost)
                }
                cost => self.search.defer(visit, edge.to, cost),
            }
            next = edge.next;
        }
        if arrival.node == NONE {
            return self.leave_tip(label);
        }
        let (search, Workspace { places, awake, views, effort, .. }) =
            (&mut *self.search, &mut *self.memory);
        let is_taut = search.is_taut;
        roadmap.edges(
            Arrival { came: if is_taut { way.came } else { 0 }, ..arrival },
            views,
            #[inline(always)]
            |to, _, cost| {
                if !from.approach.is_needless(to.at, cost) {
                    *effort += 1;
                    let target = search.label_of(roadmap, places, to);
                    match is_blocked && !from.approach.may_slide(to.at, cost) {
                        true => search.defer(visit, target, Cost::Known(cost)),
                        false => search.relax(roadmap, awake, from, (target, to.came), cost),
                    }
                }
            },
        );
        if let Some((link, end)) = roadmap.link_end(arrival.node) {
            self.take_link(from, link, end);
        }
    }

    fn take_link(&mut self, from: &Departure, link: u32, end: usize) {
        let space = self.roadmap.space;
        let entry = &space.agent.nav.catalog().links[link as usize];
        let is_open = !space.is_switched_off(link) && (end == 0 || !entry.one_way);
        let Some(far) = self.roadmap.link_node(link, 1 - end).filter(|_| is_open) else { return };
        let target = self.label_of(far);
        let cost = from.cost + entry.cost * space.agent.nav.steps_per_unit;
        let landing = self.roadmap.spot(self.search.labels[target as usize].arrival);
        if cost < self.search.worth(target)
            && (space.overlay.is_none() || space.is_walkable(landing))
        {
            self.search.improve(target, Way { cost, from: from.visit, link, ..Way::NONE }, 0.0);
        }
    }

    /// Takes an edge from a label, if that has been expanded.
    pub(super) fn take(&mut self, from: u32, to: u32, cost: Cost) {
        let visit = self.search.labels[from as usize].visit;
        if visit != NONE {
            self.search.defer(visit, to, cost);
        }
    }

    fn try_edge(&mut self, Deferred { visit, to, cost }: Deferred) {
        if self.search.least_by(visit, cost) >= self.search.worth(to) {
            return;
        }
        let from = self.departure(visit);
        let cost = match cost {
            Cost::Known(cost) => cost,
            Cost::AtLeast(_) => {
                let to = self.roadmap.spot(self.search.labels[to as usize].arrival);
                self.roadmap.space.open_walk([from.spot, to])
            }
        };
        self.search.relax(self.roadmap, &self.memory.awake, &from, (to, 0), cost);
    }

    /// Lists the stops of the route that was found, and returns its cost. `back` is room to work in.
    pub fn list_stops(&self, ends: [Spot; 2], stops: &mut Vec<Stop>, back: &mut Vec<Stop>) -> f64 {
        let (space, visits) = (self.roadmap.space, &self.search.visits);
        let last = self.search.labels[GOAL as usize].way;
        let mut list = |slides: bool| {
            back.clear();
            let mut way = last;
            while let Some(visit) = visits.get(way.from as usize).filter(|it| it.way.from != NONE) {
                let spot = if slides { self.search.passed(space, way) } else { visit.spot };
                back.push(Stop { spot, link: visit.way.link });
                way = visit.way;
            }
            stops::list(stops, ends, back.iter().rev().copied());
            stops.windows(2).map(|leg| stops::cost_of_leg(space, leg[0].spot, leg[1])).sum::<f64>()
        };
        // A slight slide was never checked, but the nodes themselves are sure to see each other.
        let slid = list(true);
        if slid <= last.cost * (1.0 + tolerance::SMALL_GAIN) {
            return slid;
        }
        let plain = list(false);
        if slid < plain { list(true) } else { plain }
    }
}
