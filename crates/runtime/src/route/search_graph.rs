//! The network as a search sees it: with a goal, and with the corners of doors and obstacles.

use navbake_geometry::exact::distance;
use navbake_geometry::{Corner, IVec2, may_turn};
use navbake_model::{LANDMARKS, MIXED_AREAS, Spot};
use navbake_search::Graph;

use crate::overlay::ExtraNode;
use crate::world::World;

pub(super) type Row = [f32; LANDMARKS];

/// The baked nodes keep their numbers. The goal comes next, and then the blockers' corners.
#[derive(Clone, Copy)]
pub(super) struct SearchGraph<'a> {
    pub world: &'a World<'a>,
    /// Where paths start, if they must be taut from there on.
    pub taut_from: Option<IVec2>,
    /// The cost from each node to the goal, or infinity. It may be shorter than the graph.
    pub to_goal: &'a [f64],
}

impl<'a> World<'a> {
    pub(crate) fn goal_node(&self) -> u32 {
        self.layer.network.nodes.len() as u32
    }

    pub(crate) fn node_count(&self) -> usize {
        self.layer.network.nodes.len()
            + 1
            + self.blockers.map_or(0, |blockers| blockers.node_count())
    }

    /// The node, if it is a blocker's corner.
    #[inline]
    fn extra(&self, node: u32) -> Option<&'a ExtraNode> {
        Some(self.blockers?.node(node.checked_sub(self.goal_node() + 1)?))
    }

    #[inline]
    pub(crate) fn node_point(&self, node: u32) -> IVec2 {
        self.extra(node)
            .map_or_else(|| self.layer.network.points[node as usize], |extra| extra.spot.at)
    }

    pub(crate) fn node_spot(&self, node: u32) -> Spot {
        self.extra(node)
            .map_or_else(|| self.layer.network.spot(self.mesh(), node), |extra| extra.spot)
    }

    #[inline]
    pub(super) fn node_corner(&self, node: u32) -> Corner {
        self.extra(node)
            .map_or_else(|| self.layer.network.nodes[node as usize].corner, |extra| extra.corner)
    }

    #[inline]
    pub(super) fn node_row(&self, node: u32) -> &'a Row {
        self.extra(node)
            .map_or_else(|| &self.layer.network.landmarks[node as usize], |extra| &extra.row)
    }

    /// The cost between two points that are known to see each other through the mesh.
    #[inline]
    pub(super) fn leg(&self, ends: [IVec2; 2], spots: impl Fn() -> [Spot; 2]) -> f64 {
        if self.blockers.is_some_and(|blockers| blockers.cut(self.mesh(), ends, || spots()[0])) {
            f64::INFINITY
        } else if self.has_areas() {
            let [from, to] = spots();
            self.mesh().price(from, to, self.prices)
        } else {
            distance(ends[0], ends[1])
        }
    }
}

impl Graph for SearchGraph<'_> {
    type Node = u32;

    fn successors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        Self { taut_from: None, ..*self }.successors_after(None, node, visit);
    }

    #[inline]
    fn successors_after(&self, parent: Option<&u32>, &node: &u32, mut visit: impl FnMut(u32, f64)) {
        let world = self.world;
        if node == world.goal_node() {
            return;
        }
        if let Some(&cost) = self.to_goal.get(node as usize).filter(|cost| cost.is_finite()) {
            visit(world.goal_node(), cost);
        }
        let (at, corner) = (world.node_point(node), world.node_corner(node));
        let back = self
            .taut_from
            .map(|start| parent.map_or(start, |&parent| world.node_point(parent)) - at);
        let came = back.filter(|&back| back != IVec2::ZERO).map(|back| corner.turn_key(back));
        let extra = world.extra(node);
        if extra.is_none() {
            self.baked_edges(node, came, &mut visit);
        }
        let Some(blockers) = world.blockers else { return };
        let mut offer = |other: u32| {
            let way = world.node_point(other) - at;
            let is_taut =
                way == IVec2::ZERO || came.is_none_or(|came| may_turn(came, corner.turn_key(way)));
            if other != node && corner.is_tangent(way) && is_taut {
                visit(
                    other,
                    world.leg([at, at + way], || [node, other].map(|node| world.node_spot(node))),
                );
            }
        };
        let first = world.goal_node() + 1;
        if let Some(extra) = extra {
            extra.baked.iter().for_each(|&other| offer(other));
            blockers.nodes_in_view(world.mesh(), extra.spot, |other| offer(first + other));
        } else {
            blockers.nodes_joined_to(node, at, |other| offer(first + other));
        }
    }
}

impl SearchGraph<'_> {
    #[inline]
    fn baked_edges(&self, node: u32, came: Option<i16>, visit: &mut impl FnMut(u32, f64)) {
        let (world, network) = (self.world, &self.world.layer.network);
        let range = network.edges_after(node, came.unwrap_or(0));
        for (edge, index) in network.edges[range.clone()].iter().zip(range) {
            let baked = network.edge_cost(node, index);
            let Some(overlay) = world.overlay else {
                visit(edge.to, baked);
                continue;
            };
            let ends = [node, edge.to].map(|node| network.points[node as usize]);
            let spots = || [node, edge.to].map(|node| network.spot(world.mesh(), node));
            let cost = if world.has_links() && (network.is_link(node) || network.is_link(edge.to)) {
                let covered = network.is_link(node) && !world.is_walkable(spots()[1]);
                let closed = covered || world.is_switched_off(network.nodes[edge.to as usize].link);
                if closed { f64::INFINITY } else { baked }
            } else if world
                .blockers
                .is_some_and(|blockers| blockers.cut(world.mesh(), ends, || spots()[0]))
            {
                f64::INFINITY
            } else if overlay.is_repriced() {
                self.repriced(network.edge_areas[index], ends, spots)
            } else {
                baked
            };
            visit(edge.to, cost);
        }
    }

    fn repriced(&self, areas: [u16; 2], ends: [IVec2; 2], spots: impl Fn() -> [Spot; 2]) -> f64 {
        let world = self.world;
        if areas.contains(&MIXED_AREAS) {
            let [from, to] = spots();
            return world.mesh().price(from, to, world.prices);
        }
        let [left, right] = areas.map(|area| world.prices[usize::from(area)]);
        // Zero times infinity is not a number.
        distance(ends[0], ends[1]).max(f64::MIN_POSITIVE) * left.min(right)
    }
}
