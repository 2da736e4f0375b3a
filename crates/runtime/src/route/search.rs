//! A* over a roadmap, after Hart, Nilsson and Raphael, for when no table has the answer.

use alloc::vec::Vec;

use navbake_geometry::exact::distance;
use navbake_geometry::{Corner, IVec2, may_turn};
use navbake_index::{LandmarkBound, Lookup};
use navbake_model::{Front, NONE, Spot, Viewer};

use super::areas::AreaSearch;
use super::beams::WaitingBeam;
use super::dead_ends::DeadEnds;
use super::detours::Detours;
use super::heuristic::Heuristic;
use super::nodes::Node;
use super::roadmap::{Arrival, Roadmap};
use super::tree::{GOAL, START, Task, Tree};
use super::views::Views;
use super::waking::{Woken, WokenTip};
use crate::sparse_set::SparseSet;
use crate::{NavId, NoPath};

/// All that a search's answer depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Question {
    pub nav: NavId,
    pub agent: u32,
    pub revision: Option<u64>,
    pub ends: [Spot; 2],
}

/// An edge that is not the roadmap's: to or from an end or a blocker's corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct AddedEdge {
    pub to: u32,
    /// The edge that was added to the same record before it.
    pub next: u32,
    /// Its turn keys at its start and at its end.
    pub turns: [i16; 2],
    /// `None` if it may cross the borders of areas.
    pub cost: Option<f64>,
}

/// One search. It names nodes and cells only by numbers that every query agrees on, so it can be
/// paused in one query's memory and go on in another's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// What it was asked, while it is paused.
    pub(super) paused: Option<Question>,
    pub(super) uses_index: bool,
    /// How many edges it has looked at.
    pub(super) effort: u64,
    pub(super) tree: Tree,
    /// Whether it goes from a goal, and so takes links against their direction.
    pub(super) is_backwards: bool,
    /// Whether views may be expanded beam by beam. It then begins with no legs.
    pub(super) has_beams: bool,
    /// Whether it has since joined the goal's legs, as whole views need.
    pub(super) has_goal_legs: bool,
    pub(super) beams: Vec<WaitingBeam>,
    /// The beams that are being followed.
    pub(super) following: Vec<Front>,
    /// Whether only taut turns are tried.
    is_taut: bool,
    pub(super) heuristic: Heuristic,
    added: Vec<AddedEdge>,
    pub(super) woken: Vec<Woken>,
    pub(super) tips: Vec<WokenTip>,
    /// What stands for the rest where paths refract.
    pub(super) among_areas: AreaSearch,
}

impl Search {
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    pub(super) fn goal(&self) -> Option<Spot> {
        self.heuristic.goal
    }

    pub fn cancel(&mut self) {
        self.paused = None;
    }
}

/// What any search works with, and none owns.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    pub lookup: Lookup,
    pub viewer: Viewer,
    /// Nodes that an end sees, each with the cost of the walk.
    pub legs: Vec<(Node, f64)>,
    /// See [`Tree::find`].
    pub places: Vec<u32>,
    pub awake: SparseSet,
    /// How many edges all its searches have looked at.
    pub effort: u64,
    /// What all its searches have taken from their budgets.
    pub expansions: u64,
    /// Room for the edges of one node.
    pub edges: Vec<(Arrival, f64)>,
    pub views: Views,
    pub dead_ends: DeadEnds,
    pub detours: Detours,
}

impl Workspace {
    /// Makes it fit a roadmap, with no blocker awake.
    pub fn prepare(&mut self, roadmap: Roadmap) {
        let space = roadmap.space;
        self.places.resize(self.places.len().max(roadmap.node_limit()), 0);
        self.awake.clear();
        self.dead_ends.shut(space, None);
        if roadmap.index.is_none() {
            self.views.prepare(space);
        }
    }

    /// Lists the nodes that an end sees.
    pub fn list_legs(&mut self, roadmap: Roadmap, end: Spot) {
        let Self { lookup, viewer, legs, views, dead_ends, .. } = self;
        legs.clear();
        if roadmap.index.is_none() && !roadmap.space.has_areas() {
            views.list_legs(roadmap.space, end, dead_ends, legs);
        } else {
            roadmap.entries(end, lookup, viewer, &mut |node, cost| legs.push((node, cost)));
        }
        self.effort += self.legs.len() as u64;
    }
}

/// A search at work.
pub(super) struct Searcher<'a> {
    pub roadmap: Roadmap<'a>,
    pub search: &'a mut Search,
    pub memory: &'a mut Workspace,
}

pub(super) fn off_the_roadmap(Spot { at, cell, .. }: Spot) -> Arrival {
    Arrival { node: NONE, at, cell, came: 0 }
}

impl Searcher<'_> {
    /// Starts a search from a spot, with no edges yet. Without a goal it goes everywhere.
    pub fn begin(&mut self, from: Spot, goal: Option<Spot>) {
        let (space, search) = (self.roadmap.space, &mut *self.search);
        (search.paused, search.uses_index) = (None, self.roadmap.index.is_some());
        // Areas bend paths at blockers' corners in ways that the roadmap cannot always shorten.
        search.is_taut = !space.has_areas() || space.blockers.is_none();
        search.heuristic.aim(space, goal);
        search.tree.clear();
        search.tree.reserve(self.roadmap.node_limit().min(4096));
        (search.is_backwards, search.has_beams, search.has_goal_legs) = (false, false, false);
        search.beams.clear();
        search.added.clear();
        search.woken.clear();
        search.tips.clear();
        for end in [from, goal.unwrap_or(from)] {
            search.tree.add(off_the_roadmap(end), 0.0);
        }
        search.tree.improve(START, 0.0, [NONE; 2], 0);
        self.resume();
    }

    /// Makes the workspace fit the search.
    pub fn resume(&mut self) {
        self.recall_blockers();
        self.search.tree.restore(&mut self.memory.places);
    }

    /// The same, where the workspace's places fit already.
    pub fn recall_blockers(&mut self) {
        self.memory.prepare(self.roadmap);
        self.shut_dead_ends();
        self.search.woken.iter().for_each(|woken| _ = self.memory.awake.insert(woken.blocker));
    }

    pub fn shut_dead_ends(&mut self) {
        let start = || self.roadmap.spot(self.search.tree.records[START as usize].arrival);
        let ends = self.search.goal().filter(|_| self.search.has_beams).map(|goal| [start(), goal]);
        self.memory.dead_ends.shut(self.roadmap.space, ends);
    }

    /// Lists the nodes that an end sees in the workspace.
    pub fn list_legs(&mut self, end: Spot) {
        self.memory.list_legs(self.roadmap, end);
    }

    /// Joins the listed legs to the goal, and bounds the search by them. This comes first.
    pub fn join_goal(&mut self) {
        let (space, legs) = (self.roadmap.space, &self.memory.legs);
        let is_blocked = space.blockers.is_some();
        // The distances of other networks are no bound on a way round a blocker.
        if let Some(network) =
            self.roadmap.network().filter(|_| self.roadmap.is_exact() || !is_blocked)
        {
            let baked = &space.agent.nav.snapshot.prices;
            let discount =
                space.prices.iter().zip(baked).map(|(now, baked)| now / baked).fold(1.0, f64::min);
            let legs = legs.iter().map(|(node, cost)| (node.id, *cost));
            self.search.heuristic.greatest_price = baked.iter().copied().fold(1.0, f64::max);
            self.search.heuristic.landmarks = Some(match is_blocked {
                true => LandmarkBound::for_any_path(network, legs, discount),
                false => LandmarkBound::new(network, legs, discount),
            });
        }
        for leg in 0..self.memory.legs.len() {
            let (node, cost) = self.memory.legs[leg];
            let record = self.record_of(node);
            self.add_edge(record, GOAL, [0; 2], Some(cost));
        }
    }

    /// Joins the start to the listed legs. Unless `is_taut`, a path may turn any way at them.
    pub fn join_start(&mut self, is_taut: bool) {
        self.search.is_taut &= is_taut;
        let start = self.search.tree.records[START as usize].arrival.at;
        for leg in 0..self.memory.legs.len() {
            let (node, cost) = self.memory.legs[leg];
            let record = self.record_of(node);
            self.add_edge(START, record, [0, turn_key(node.corner, start - node.at)], Some(cost));
        }
    }

    /// Gives a record an edge of the search's own, and takes it at once if it has been expanded.
    pub fn add_edge(&mut self, from: u32, to: u32, turns: [i16; 2], cost: Option<f64>) {
        let own = &mut self.search.tree.records[from as usize];
        let edge = AddedEdge { to, next: own.added, turns, cost };
        own.added = self.search.added.len() as u32;
        self.search.added.push(edge);
        if own.is_closed {
            self.take(from, edge);
        }
    }

    /// Expands up to so many nodes, and returns the goal's cost.
    pub fn run(&mut self, budget: u64) -> Result<f64, NoPath> {
        for _ in 0..budget {
            // Each edge that a blocker cuts asks for it to be woken.
            let is_done =
                |task: &Task| matches!(*task, Task::Wake(it) if self.memory.awake.contains(it));
            let mut tasks = core::iter::from_fn(|| self.search.tree.next());
            let task = tasks.find(|task| !is_done(task)).ok_or(NoPath::Unreachable)?;
            self.memory.expansions += 1;
            match task {
                Task::Expand(GOAL) => return Ok(self.search.tree.records[GOAL as usize].cost),
                Task::Expand(record) => self.expand(record),
                Task::Wake(blocker) => self.wake(blocker),
                Task::Look(beam, least) => self.resume_beam(beam, least),
            }
        }
        Err(NoPath::Pending)
    }

    pub fn record_of(&mut self, Node { id, at, cell, .. }: Node) -> u32 {
        self.record_at(Arrival { node: id, at, cell, came: 0 })
    }

    pub fn record_at(&mut self, arrival: Arrival) -> u32 {
        self.search.record_of(self.roadmap, &mut self.memory.places, arrival)
    }

    /// Makes a walk that the mesh allows the way to a record, if that pays and nothing cuts it.
    pub fn offer(&mut self, from: u32, to: u32, cost: f64, came: i16) {
        if self.search.is_worth(to, cost) {
            self.search.walk(self.roadmap, &self.memory.awake, [from, to], cost, came);
        }
    }

    fn expand(&mut self, record: u32) {
        let own = self.search.tree.records[record as usize];
        let mut next = own.added;
        while let Some(&edge) = self.search.added.get(next as usize) {
            self.take(record, edge);
            next = edge.next;
        }
        if record == START && self.search.has_beams {
            return self.look_from(record);
        }
        if own.arrival.node == NONE {
            return self.leave_tip(record);
        }
        let link = self.roadmap.link_end(own.arrival.node);
        // No shortest walk bends at a link's end, so one that came there on foot only takes the link.
        if link.is_none() || own.link != NONE || !self.search.has_beams {
            self.walk_on(record, own.cost + own.estimate);
        }
        if let Some((link, end)) = link {
            self.take_link(record, link, end);
        }
    }

    fn walk_on(&mut self, record: u32, least: f64) {
        match self.search.has_beams && !self.has_whole_view(record, least) {
            true => self.look_from(record),
            false => self.take_edges(record),
        }
    }

    pub fn take_edges(&mut self, record: u32) {
        let (own, roadmap) = (self.search.tree.records[record as usize], self.roadmap);
        let (search, Workspace { places, awake, edges, views, dead_ends, effort, .. }) =
            (&mut *self.search, &mut *self.memory);
        search.tree.records[record as usize].has_beams = false;
        // Most edges improve nothing. Sifting them first spares a mispredicted branch for each.
        let mut count = 0;
        roadmap.edges(
            own.arrival,
            views,
            #[inline(always)]
            |to, outermost, cost| {
                if count == edges.len() {
                    edges.resize(2 * count + 64, (to, cost));
                }
                edges[count] = (to, own.cost + cost);
                let is_open =
                    outermost == NONE || !dead_ends.is_shut(roadmap.space.mesh(), outermost);
                count +=
                    usize::from(is_open & search.tree.is_best(places, to.node, own.cost + cost));
                *effort += 1;
            },
        );
        for &(to, cost) in &edges[..count] {
            let target = search.record_of(roadmap, places, to);
            if search.is_worth(target, cost) {
                search.walk(roadmap, awake, [record, target], cost, to.came);
            }
        }
    }

    fn take_link(&mut self, record: u32, link: u32, end: usize) {
        let space = self.roadmap.space;
        let entry = &space.agent.nav.catalog().links[link as usize];
        let is_open = !space.is_switched_off(link)
            && ((end == 1) == self.search.is_backwards || !entry.one_way);
        let Some(far) = self.roadmap.link_node(link, 1 - end).filter(|_| is_open) else { return };
        let target = self.record_of(far);
        let cost = self.search.tree.records[record as usize].cost
            + entry.cost * space.agent.nav.steps_per_unit;
        let landing = || self.roadmap.spot(self.search.tree.records[target as usize].arrival);
        if self.search.is_worth(target, cost)
            && (space.overlay.is_none() || space.is_walkable(landing()))
        {
            self.search.tree.improve(target, cost, [record, link], 0);
        }
    }

    /// Takes an added edge, if that is taut and pays. Without a cost, the mesh is asked for one.
    pub fn take(&mut self, from: u32, AddedEdge { to, turns, cost, .. }: AddedEdge) {
        let [own, target] = [from, to].map(|record| self.search.tree.records[record as usize]);
        let space = self.roadmap.space;
        let least = || distance(own.arrival.at, target.arrival.at) * space.least_price();
        let is_taut =
            own.arrival.came == 0 || turns[0] == 0 || may_turn(own.arrival.came, turns[0]);
        if !is_taut || !self.search.is_worth(to, own.cost + cost.unwrap_or_else(least)) {
            return;
        }
        let ends = || [own, target].map(|record| self.roadmap.spot(record.arrival));
        let cost = own.cost + cost.unwrap_or_else(|| space.open_walk(ends()));
        self.offer(from, to, cost, turns[1]);
    }
}

/// The key of a way from a corner. A way of no length allows any turn.
pub(super) fn turn_key(corner: Corner, way: IVec2) -> i16 {
    if way == IVec2::ZERO { 0 } else { corner.turn_key(way) }
}

impl Search {
    #[inline(always)]
    fn record_of(&mut self, roadmap: Roadmap, places: &mut [u32], arrival: Arrival) -> u32 {
        self.tree.find(places, arrival.node).unwrap_or_else(
            #[inline(always)]
            || {
                let by_landmarks = self.heuristic.landmarks.as_ref().zip(roadmap.network());
                let by_landmarks =
                    by_landmarks.map_or(0.0, |(bound, network)| bound.from(network, arrival.node));
                let estimate = self.heuristic.as_the_crow_flies(arrival.at).max(by_landmarks);
                places[arrival.node as usize] = self.tree.add(arrival, estimate);
                places[arrival.node as usize]
            },
        )
    }

    /// Whether a way of this cost to a record could be part of a better path.
    #[inline(always)]
    pub(super) fn is_worth(&self, record: u32, cost: f64) -> bool {
        let own = &self.tree.records[record as usize];
        own.is_improved_by(cost) && cost + own.estimate < self.tree.records[GOAL as usize].cost
    }

    /// Makes a straight walk the way to a record, unless a blocker cuts it.
    #[inline]
    fn walk(
        &mut self,
        roadmap: Roadmap,
        awake: &SparseSet,
        [from, to]: [u32; 2],
        cost: f64,
        came: i16,
    ) {
        let cutter = roadmap.space.blockers.and_then(|blockers| {
            let [from, to] = [from, to].map(|record| self.tree.records[record as usize].arrival);
            blockers.cutter(roadmap.space.mesh(), [from.at, to.at], &|| roadmap.spot(from))
        });
        match cutter {
            None => self.tree.improve(to, cost, [from, NONE], if self.is_taut { came } else { 0 }),
            Some(blocker) if awake.contains(blocker) => {}
            Some(blocker) => {
                self.tree.wake_at(cost + self.tree.records[to as usize].estimate, blocker)
            }
        }
    }
}
