//! A* over the network, for when there is no table or the level has changed.

use alloc::vec::Vec;

use navbake_geometry::IVec2;
use navbake_geometry::exact::distance;
use navbake_model::{LANDMARKS, Spot, Viewer};
use navbake_search::{AStar, Search, Status};

use super::Entries;
use super::search_graph::{Row, SearchGraph};
use super::zones::Zones;
use crate::world::World;
use crate::{NoPath, Scratch};

/// Among blockers the search takes turns with the flood of [`Zones`]: so many expansions,
const SLICE: u64 = 24;
/// and then for each of them so many cells, which take about as long.
const CELLS_PER_EXPANSION: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Searcher {
    astar: AStar,
    /// The cost from each node straight to the goal. It is infinite but for `last_legs`' nodes.
    to_goal: Vec<f64>,
    last_legs: Vec<(u32, f64)>,
    legs: Vec<(u32, f64)>,
    compass: Compass,
    pub(super) zones: Zones,
    paused: Option<Errand>,
}

/// All that a search's answer depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Errand {
    file: u32,
    agent: u32,
    revision: Option<u64>,
    ends: [Spot; 2],
}

impl Errand {
    fn new(world: &World, ends: [Spot; 2]) -> Self {
        let revision = world.overlay.map(|overlay| overlay.revision());
        Self { file: world.agent.nav.checksum(), agent: world.agent.id.0, revision, ends }
    }
}

/// A lower bound on the cost from any node to the goal.
///
/// A path ends with one of the goal's legs. So, seen from each landmark, a node that is nearer
/// than `beyond` must still cover the difference, and so must one that is further than `short`.
#[derive(Clone, Debug, Default)]
struct Compass {
    goal: IVec2,
    beyond: Row,
    short: Row,
    /// The least ratio of any present price to its baked one.
    discount: f32,
    /// The least cost of a step, or 0 if a link might beat it.
    as_the_crow_flies: f64,
}

impl Compass {
    fn new(world: &World, goal: IVec2, legs: &[(u32, f64)]) -> Self {
        let ratios =
            world.prices.iter().zip(&world.agent.nav.prices).map(|(now, baked)| now / baked);
        let discount = ratios.fold(1.0, f64::min);
        let (mut beyond, mut short) = ([f32::MAX; LANDMARKS], [f32::MIN; LANDMARKS]);
        for &(node, leg) in legs {
            let (row, leg) = (world.node_row(node), (leg / discount) as f32);
            for landmark in 0..LANDMARKS {
                // Rows are rounded to f32, which must not turn the bound into an overestimate.
                let slack = (row[landmark] + leg) * 4.0 * f32::EPSILON;
                beyond[landmark] = beyond[landmark].min(row[landmark] + leg - slack);
                short[landmark] = short[landmark].max(row[landmark] - leg + slack);
            }
        }
        let as_the_crow_flies =
            if world.has_links() { 0.0 } else { world.prices.iter().copied().fold(1.0, f64::min) };
        Self { goal, beyond, short, discount: discount as f32, as_the_crow_flies }
    }

    #[inline]
    fn estimate(&self, world: &World, node: u32) -> f64 {
        if node == world.goal_node() {
            return 0.0;
        }
        let row = world.node_row(node);
        // `f32::max` must mind NaN, which keeps it from being one vector instruction.
        let most = |a: f32, b: f32| if a > b { a } else { b };
        let mut gaps = [0.0; 4];
        for landmark in 0..LANDMARKS {
            let gap =
                most(self.beyond[landmark] - row[landmark], row[landmark] - self.short[landmark]);
            gaps[landmark % 4] = most(gap, gaps[landmark % 4]);
        }
        let by_landmarks = most(most(gaps[0], gaps[2]), most(gaps[1], gaps[3])) * self.discount;
        f64::from(by_landmarks)
            .max(distance(world.node_point(node), self.goal) * self.as_the_crow_flies)
    }
}

/// Lists the straight walks that are open between an end and the network.
fn open_legs(
    world: &World,
    end: Spot,
    entries: &mut Entries,
    viewer: &mut Viewer,
    legs: &mut Vec<(u32, f64)>,
) {
    entries.gather_nodes(world, end, viewer);
    // A sparse network's usual entries may be out of range, or cut off.
    if !world.is_exact() && (entries.count == 0 || world.overlay.is_some()) {
        entries.look(world, end, viewer);
    }
    legs.clear();
    for (node, priced) in entries.iter() {
        let at = world.node_point(node);
        if world.node_corner(node).is_tangent(end.at - at) && !world.is_blocked(end, at) {
            legs.push((node, if world.has_areas() { priced.into() } else { distance(end.at, at) }));
        }
    }
    if let Some(blockers) = world.blockers {
        blockers.nodes_in_view(world.mesh(), end, |extra| {
            let node = world.goal_node() + 1 + extra;
            legs.push((
                node,
                world.leg([end.at, world.node_point(node)], || [end, world.node_spot(node)]),
            ));
        });
    }
    legs.retain(|(_, cost)| cost.is_finite());
}

/// Areas bend paths at blockers' corners in ways that the baked edges cannot always shorten.
fn taut_from(world: &World, start: Spot) -> Option<IVec2> {
    (!world.has_areas() || world.blockers.is_none()).then_some(start.at)
}

impl Searcher {
    #[inline]
    pub(super) fn is_paused_at(&self, world: &World, ends: [Spot; 2]) -> bool {
        self.paused.is_some_and(|paused| paused == Errand::new(world, ends))
    }

    /// Starts a search from `legs` to `last_legs`, once `choose_legs` has listed them.
    fn start(
        &mut self,
        world: &World,
        choose_legs: impl FnOnce(&mut Vec<(u32, f64)>, &mut Vec<(u32, f64)>),
    ) {
        self.paused = None;
        for (node, _) in self.last_legs.drain(..) {
            self.to_goal[node as usize] = f64::INFINITY;
        }
        if self.to_goal.len() < world.node_count() {
            self.to_goal.resize(world.node_count(), f64::INFINITY);
            self.astar.reserve(world.node_count());
            self.legs.reserve(world.node_count().min(4096));
            self.last_legs.reserve(world.node_count().min(4096));
        }
        self.astar.reset();
        self.zones.reserve(world);
        choose_legs(&mut self.legs, &mut self.last_legs);
        for &(node, cost) in &self.last_legs {
            self.to_goal[node as usize] = self.to_goal[node as usize].min(cost);
        }
        self.legs.iter().for_each(|&(node, cost)| self.astar.add_start(node, cost));
    }

    fn run(
        &mut self,
        world: &World,
        taut_from: Option<IVec2>,
        budget: u64,
        nodes: &mut Vec<u32>,
    ) -> Result<f64, NoPath> {
        let (graph, goal) =
            (SearchGraph { world, taut_from, to_goal: &self.to_goal }, world.goal_node());
        let (compass, is_open) = (&self.compass, !self.last_legs.is_empty());
        let estimate = |&node: &u32| {
            if is_open || node == goal { compass.estimate(world, node) } else { f64::INFINITY }
        };
        match self.astar.run(&graph, estimate, |&node| node == goal, budget) {
            Ok(Status::Found(_)) => {
                nodes.clear();
                nodes.extend(self.astar.path_back(goal).skip(1));
                nodes.reverse();
                self.astar.cost_to(goal).ok_or(NoPath::Unreachable)
            }
            Ok(Status::Paused) => Err(NoPath::Pending),
            // Only a corrupt file can have a cost that is an error.
            _ => Err(NoPath::Unreachable),
        }
    }

    /// The baked nodes and blockers' corners that the last search reached.
    pub fn reached<'a>(&'a self, world: &World) -> impl Iterator<Item = u32> + 'a {
        let goal = world.goal_node();
        (0..world.node_count() as u32)
            .filter(move |&node| node != goal && self.astar.cost_to(node).is_some())
    }
}

#[inline(never)]
pub(super) fn find(
    world: &World,
    scratch: &mut Scratch,
    ends: [Spot; 2],
    budget: u64,
) -> Result<f64, NoPath> {
    let Scratch { searcher, entries: [entries, _], viewer, nodes, .. } = scratch;
    let [from, to] = ends;
    if !searcher.is_paused_at(world, ends) {
        searcher.start(world, |first, last| {
            open_legs(world, from, entries, viewer, first);
            open_legs(world, to, entries, viewer, last);
        });
        searcher.compass = Compass::new(world, to.at, &searcher.last_legs);
        let direct = world.walk(from, to);
        if direct.is_finite() {
            searcher.astar.add_start(world.goal_node(), direct);
        }
    }
    let (mut found, mut left) = (Err(NoPath::Pending), budget.max(1));
    while found == Err(NoPath::Pending) && left > 0 {
        let slice = if world.blockers.is_some() { left.min(SLICE) } else { left };
        found = searcher.run(world, taut_from(world, from), slice, nodes);
        if found == Err(NoPath::Pending) {
            searcher.zones.flood(world, from, CELLS_PER_EXPANSION * slice.min(SLICE) as usize);
            if searcher.zones.are_known_apart(world, ends) {
                found = Err(NoPath::Unreachable);
            }
        }
        left -= slice;
    }
    searcher.paused = (found == Err(NoPath::Pending)).then(|| Errand::new(world, ends));
    found
}

/// The cheapest way along the network's edges between two of its nodes.
pub(crate) fn between_nodes(
    world: &World,
    scratch: &mut Scratch,
    [from, to]: [u32; 2],
) -> Result<f64, NoPath> {
    let searcher = &mut scratch.searcher;
    searcher.start(world, |first, last| {
        first.clear();
        first.push((from, 0.0));
        last.push((to, 0.0));
    });
    searcher.compass = Compass::new(world, world.node_point(to), &searcher.last_legs);
    searcher.run(world, None, u64::MAX, &mut scratch.nodes)
}

/// Finds the cost to every node that a path from a spot could go round.
pub(crate) fn flood(world: &World, scratch: &mut Scratch, from: Spot) {
    let Scratch { searcher, entries: [entries, _], viewer, .. } = scratch;
    searcher.start(world, |first, _| open_legs(world, from, entries, viewer, first));
    let graph = SearchGraph { world, taut_from: taut_from(world, from), to_goal: &[] };
    // Only a corrupt file can have a cost that is an error.
    let _ = searcher.astar.run(&graph, |_| 0.0, |_| false, u64::MAX);
}

/// The cost to any spot, after a [`flood`] from the first of the ends.
pub(crate) fn cost_after_flood(
    world: &World,
    scratch: &mut Scratch,
    [from, to]: [Spot; 2],
) -> Option<f64> {
    let Scratch { searcher: Searcher { astar, legs, .. }, entries: [entries, _], viewer, .. } =
        scratch;
    open_legs(world, to, entries, viewer, legs);
    let by_nodes = legs.iter().filter_map(|&(node, leg)| Some(astar.cost_to(node)? + leg));
    Some(by_nodes.fold(world.walk(from, to), f64::min)).filter(|cost| cost.is_finite())
}
