//! A* over a roadmap, in which a path need not cross a border at the very node.
//!
//! An edge is judged together with the one before
//! it: the point between them slides along its border to where the two are cheapest. A slide that
//! saves much is checked against the mesh, a lesser one only once the search relies on it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use navbake_geometry::exact::distance;
use navbake_geometry::{IVec2, tolerance};
use navbake_index::LandmarkBound;
use navbake_model::{NONE, Spot};

use super::borders;
use super::crossing::{Approach, Crossing};
use super::waking::Woken;
use crate::NoPath;
use crate::route::nodes::Node;
use crate::route::roadmap::{Arrival, Roadmap};
use crate::route::search::Workspace;
use crate::route::stops::{self, Stop, spot_near};
use crate::route::tree::{GOAL, START};
use crate::space::Space;
use crate::sparse_set::SparseSet;

/// Marks a blocker in the open list.
const WAKE: u32 = 1 << 31;
/// Marks a deferred edge there.
const TRY: u32 = 1 << 30;
/// Slides can make a node cheaper after it was expanded, but it is not expanded more often than this.
const MOST_EXPANSIONS: u8 = 4;

/// A slide that saves this share of a path's cost is checked at once, since it shuts out other ways.
const GREAT_GAIN: f64 = 4.0 * tolerance::SMALL_GAIN;

/// How a path comes to a node.
#[derive(Clone, Copy, Debug)]
struct Way {
    cost: f64,
    /// The visit that it leaves from.
    from: u32,
    /// The link from there, or [`NONE`] for a walk.
    link: u32,
    /// What it passes in place of that visit's node.
    crossing: Option<Crossing>,
    /// The mean price of its last walk.
    price: f32,
    /// See [`Arrival::came`].
    came: i16,
    is_unchecked: bool,
}

impl Way {
    const NONE: Self = Self {
        cost: f64::INFINITY,
        from: NONE,
        link: NONE,
        crossing: None,
        price: 0.0,
        came: 0,
        is_unchecked: false,
    };
}

/// A node that the search has met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub arrival: Arrival,
    /// The least that the rest of the way can cost.
    pub estimate: f64,
    way: Way,
    /// The cost and the visit of the best walk that does not slide, in case a slide is blocked.
    plain: (f64, u32),
    /// The last edge that the search itself has given it.
    added: u32,
    /// Its latest visit.
    pub visit: u32,
    expansions: u8,
    is_open: bool,
}

/// A node as it was expanded. A label may change later, but the paths that lead on from here do not.
#[derive(Clone, Copy, Debug)]
struct Visit {
    spot: Spot,
    way: Way,
    /// How much sooner to expand the nodes that it leads to, since sliding them may save so much.
    hurry: f64,
}

/// The cost of a straight walk.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cost {
    Known(f64),
    /// It may cross borders, so the mesh must be asked.
    AtLeast(f64),
}

/// An edge that is not the roadmap's: to or from an end or a blocker's corner.
#[derive(Clone, Copy, Debug)]
struct AddedEdge {
    to: u32,
    next: u32,
    cost: Cost,
}

/// An edge whose costly tests wait until a path along it could be the cheapest left to try.
#[derive(Clone, Copy, Debug)]
struct Deferred {
    visit: u32,
    to: u32,
    cost: Cost,
}

/// One search. Like any other, it can be paused in one query's memory and go on in another's.
#[derive(Clone, Debug, Default)]
pub(in crate::route) struct AreaSearch {
    pub(super) labels: Vec<Label>,
    visits: Vec<Visit>,
    added: Vec<AddedEdge>,
    deferred: Vec<Deferred>,
    open: BinaryHeap<Reverse<(u64, u32)>>,
    pub(super) woken: Woken,
    /// The labels of the ends' own points on borders.
    pub(super) entries: Vec<u32>,
    /// Whether turns that no cheapest path makes are left out.
    is_taut: bool,
    goal: IVec2,
    landmarks: Option<LandmarkBound>,
    /// The least cost of a step as the crow flies, or 0 if a link might beat it.
    least_price: f64,
    /// How far past the goal's cost to search, since a slide just before it may save so much.
    patience: f64,
}

/// A search at work.
pub(in crate::route) struct AreaSearcher<'a> {
    pub roadmap: Roadmap<'a>,
    pub search: &'a mut AreaSearch,
    pub memory: &'a mut Workspace,
}

/// A visit whose edges are being tried.
struct Departure {
    visit: u32,
    spot: Spot,
    cost: f64,
    approach: Approach,
    hurry: f64,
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
        search.least_price = if space.has_links() { 0.0 } else { space.least_price() };
        search.patience = 1.5 * borders::most_near(space, to, |it| it.detour);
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
            let Some(Reverse((_, item))) = self.search.open.pop() else {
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

impl AreaSearch {
    /// Adds a label for a spot that is not one of the roadmap's nodes.
    pub(super) fn add_point(&mut self, Spot { at, cell, .. }: Spot, estimate: f64) -> u32 {
        self.add(Arrival { node: NONE, at, cell, came: 0 }, estimate)
    }

    /// Adds a second label for a node, which only its own edges lead to.
    pub(super) fn add_twin(&mut self, label: u32) -> u32 {
        self.labels.push(self.labels[label as usize]);
        self.labels.len() as u32 - 1
    }

    #[inline(always)]
    fn add(&mut self, arrival: Arrival, estimate: f64) -> u32 {
        self.labels.push(Label {
            arrival,
            estimate: estimate.max(distance(arrival.at, self.goal) * self.least_price),
            way: Way::NONE,
            plain: (f64::INFINITY, NONE),
            added: NONE,
            visit: NONE,
            expansions: 0,
            is_open: false,
        });
        self.labels.len() as u32 - 1
    }

    #[inline(always)]
    fn label_of(&mut self, roadmap: Roadmap, places: &mut [u32], arrival: Arrival) -> u32 {
        let place = &mut places[arrival.node as usize];
        if self.labels.get(*place as usize).is_none_or(|it| it.arrival.node != arrival.node) {
            let bound = self.landmarks.as_ref().zip(roadmap.network());
            *place = self
                .add(arrival, bound.map_or(0.0, |(it, network)| it.from(network, arrival.node)));
        }
        *place
    }

    /// The cost below which a way to a label could be part of a better path.
    #[inline(always)]
    fn worth(&self, label: u32) -> f64 {
        let own = &self.labels[label as usize];
        let better = match own.expansions {
            0 => own.way.cost,
            MOST_EXPANSIONS.. => 0.0,
            _ => own.way.cost - tolerance::SMALL_GAIN * (own.way.cost + own.estimate),
        };
        let useful = self.labels[GOAL as usize].way.cost + self.patience - own.estimate;
        if useful < better { useful } else { better }
    }

    /// The least that a way can cost to the end of an edge from a visit, if it slides but little.
    #[inline]
    fn least_by(&self, visit: u32, (Cost::Known(cost) | Cost::AtLeast(cost)): Cost) -> f64 {
        let from = &self.visits[visit as usize];
        from.way.cost + cost - from.hurry
    }

    #[inline]
    fn defer(&mut self, visit: u32, to: u32, cost: Cost) {
        let least = self.least_by(visit, cost);
        if least < self.worth(to) {
            let key = (least + self.labels[to as usize].estimate).max(0.0) * (1.0 - GREAT_GAIN);
            self.open.push(Reverse((key.to_bits(), self.deferred.len() as u32 | TRY)));
            self.deferred.push(Deferred { visit, to, cost });
        }
    }

    /// Tries a straight walk, both from the node and from the best crossing beside it.
    #[inline(always)]
    fn relax(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        from: &Departure,
        (to, came): (u32, i16),
        cost: f64,
    ) {
        let (own, total) = (&self.labels[to as usize], from.cost + cost);
        let (at, whole) = (own.arrival.at, total + own.estimate);
        let (shortfall, trifle) =
            (total - from.hurry - self.worth(to), tolerance::SLIGHT_GAIN * whole);
        let slide =
            from.approach.slide(at, cost, if shortfall > trifle { shortfall } else { trifle });
        let gain = slide.map_or(0.0, |slide| slide.1);
        if !(shortfall < gain && total - gain < own.way.cost)
            || self.is_cut(roadmap, awake, from.spot, at, whole - gain)
        {
            return;
        }
        let plain = &mut self.labels[to as usize].plain;
        if total < plain.0 {
            *plain = (total, from.visit);
        }
        let way = Way {
            cost: total - gain,
            from: from.visit,
            link: NONE,
            crossing: slide.map(|slide| slide.0),
            price: (cost / distance(from.spot.at, at)) as f32,
            came: if slide.is_some() { 0 } else { came },
            is_unchecked: gain > tolerance::SMALL_GAIN * whole,
        };
        if slide.is_none() || gain < GREAT_GAIN * whole {
            return self.improve(to, way, from.hurry);
        }
        let checked = self.checked(roadmap, awake, to, way);
        let way = if checked.cost < total {
            checked
        } else {
            Way { cost: total, crossing: None, ..checked }
        };
        if way.cost < self.labels[to as usize].way.cost {
            self.improve(to, way, from.hurry);
        }
    }

    /// A way that slides, with its true cost.
    #[inline(never)]
    fn checked(&mut self, roadmap: Roadmap, awake: &SparseSet, label: u32, way: Way) -> Way {
        let (space, Label { arrival, estimate, .. }) = (roadmap.space, self.labels[label as usize]);
        let visit = self.visits[way.from as usize];
        let (before, crossing) = (self.passed(space, visit.way), self.passed(space, way));
        let mut cost =
            visit.way.cost - f64::from(visit.way.price) * distance(before.at, visit.spot.at);
        for [from, to] in [[before, crossing], [crossing, roadmap.spot(arrival)]] {
            let is_cut = self.is_cut(roadmap, awake, from, to.at, way.cost + estimate);
            cost += if is_cut { f64::INFINITY } else { space.open_walk([from, to]) };
        }
        Way { cost, is_unchecked: false, ..way }
    }

    /// The spot where a way's last walk begins.
    fn passed(&self, space: &Space, way: Way) -> Spot {
        let spot = |it: Crossing| spot_near(space, it.cells, it.at.as_dvec2());
        way.crossing.and_then(spot).unwrap_or(self.visits[way.from as usize].spot)
    }

    /// The way to a point, at this cost in all, straight from a visit's node.
    fn walk(&self, (cost, from): (f64, u32), to: IVec2) -> Way {
        let visit = &self.visits[from as usize];
        let price = ((cost - visit.way.cost) / distance(visit.spot.at, to)) as f32;
        Way { cost, from, price, ..Way::NONE }
    }

    #[inline]
    fn improve(&mut self, label: u32, way: Way, hurry: f64) {
        let own = &mut self.labels[label as usize];
        (own.way, own.is_open) = (way, way.cost.is_finite());
        let delay = if label == GOAL { self.patience } else { -hurry };
        // As whole numbers, costs that are not negative keep their order.
        self.open.push(Reverse(((way.cost + own.estimate + delay).max(0.0).to_bits(), label)));
    }

    /// Whether a blocker cuts a walk. If it sleeps, it is woken once nothing below `key` is left.
    #[inline]
    fn is_cut(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        from: Spot,
        to: IVec2,
        key: f64,
    ) -> bool {
        let Some(blockers) = roadmap.space.blockers else { return false };
        let cutter = blockers.cutter(roadmap.space.mesh(), [from.at, to], &|| from);
        if let Some(blocker) = cutter.filter(|&blocker| !awake.contains(blocker)) {
            self.open.push(Reverse((key.max(0.0).to_bits(), blocker | WAKE)));
        }
        cutter.is_some()
    }
}
