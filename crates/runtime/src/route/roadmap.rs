//! The graph that a search runs on: an index's network, or else the mesh's own corners.

use navbake_geometry::exact::distance;
use navbake_geometry::{Corner, IVec2, may_turn};
use navbake_index::{Index, Lookup, MIXED_AREAS, Network};
use navbake_model::{Beam, Contact, NONE, Spot, Viewer};

use super::nodes::{self, Node};
use super::views::{self, Views};
use crate::space::Space;

/// A node as a search has reached it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub node: u32,
    pub at: IVec2,
    /// A cell that holds it, or [`NONE`] if the network must be asked.
    pub cell: u32,
    /// The turn key of the way back, or 0 if the path may go on in any direction.
    pub came: i16,
}

#[derive(Clone, Copy)]
pub(super) struct Roadmap<'a> {
    pub space: &'a Space<'a>,
    pub index: Option<&'a Index<'a>>,
}

impl<'a> Roadmap<'a> {
    #[inline]
    pub fn network(self) -> Option<&'a Network<'a>> {
        self.index.map(|index| &index.network)
    }

    /// Whether its paths are the shortest.
    pub fn is_exact(self) -> bool {
        self.index.is_none_or(Index::is_exact)
    }

    /// More than the number of any node.
    pub fn node_limit(self) -> usize {
        let of_the_mesh =
            nodes::first_vertex(self.space.layer) as usize + self.space.mesh().sides.len();
        self.network().map_or(of_the_mesh, |network| network.nodes.len())
    }

    /// A node of the network.
    pub fn baked_node(network: &Network, id: u32) -> Node {
        let own = network.nodes[id as usize];
        Node { id, at: network.points[id as usize], cell: own.cell, corner: own.corner }
    }

    pub fn spot(self, Arrival { node, at, cell, .. }: Arrival) -> Spot {
        let cell = match self.network() {
            Some(network) if cell == NONE => network.nodes[node as usize].cell,
            _ => cell,
        };
        self.space.mesh().spot_in(cell, at).unwrap_or(Spot { at, cell, contact: Contact::Inside })
    }

    /// The link that starts or ends at a node, and 0 for its start or 1 for its far end.
    #[inline]
    pub fn link_end(self, node: u32) -> Option<(u32, usize)> {
        match self.network() {
            _ if !self.space.has_links() || node == NONE => None,
            Some(network) => network.link_end(node),
            None => (node < nodes::first_vertex(self.space.layer))
                .then_some((node / 2, node as usize % 2)),
        }
    }

    /// The node at one end of a link.
    pub fn link_node(self, link: u32, end: usize) -> Option<Node> {
        let Some(network) = self.network() else {
            return nodes::link_node(self.space.layer, link, end);
        };
        let first = Some(network.link_nodes[link as usize]).filter(|&first| first != NONE)?;
        Some(Self::baked_node(network, first + 2 * end as u32))
    }

    /// Visits the nodes in a beam from `eye`. It may leave out those that are not tangent there.
    pub fn nodes_in_beam(self, eye: IVec2, beam: Beam, visit: &mut dyn FnMut(Node)) {
        match self.network() {
            Some(network) => network
                .nodes_in_beam(eye, beam)
                .for_each(|(id, _)| visit(Self::baked_node(network, id))),
            None => nodes::nodes_in_beam(self.space, eye, beam, visit),
        }
    }

    /// Visits the nodes that a path from an end could go round first, each with the cost of the
    /// walk there if no door or obstacle is in its way. One may come twice.
    pub fn entries(
        self,
        end: Spot,
        lookup: &mut Lookup,
        viewer: &mut Viewer,
        visit: &mut dyn FnMut(Node, f64),
    ) {
        let space = self.space;
        let mut offer = |node: Node, cost: f64| {
            if node.corner.is_tangent(end.at - node.at) && cost.is_finite() {
                visit(node, cost);
            }
        };
        if let Some(index) = self.index {
            for (id, priced) in space.reader(index).entries(lookup, end, space.overlay.is_some()) {
                let node = Self::baked_node(&index.network, id);
                offer(
                    node,
                    if space.has_areas() { priced.into() } else { distance(end.at, node.at) },
                );
            }
            return;
        }
        viewer.look(space.mesh(), end, Corner::FREE, false, |beam| {
            let price = space.price_of(beam.cell);
            self.nodes_in_beam(end.at, beam, &mut |node| {
                offer(node, distance(end.at, node.at) * price)
            });
            price.is_finite()
        });
    }

    /// Visits the taut walks from a node. Each comes with its end's [outermost](super::bends::Vertex)
    /// cell, or [`NONE`] in an index, and with its cost if no door or obstacle is in its way.
    #[inline(always)]
    pub fn edges(self, from: Arrival, views: &mut Views, mut visit: impl FnMut(Arrival, u32, f64)) {
        let space = self.space;
        let Some(network) = self.network() else {
            for cone in views::cones_after(from.came) {
                let all = views.edges(space, from.node, from.cell, cone).iter();
                for edge in all.take_while(|it| from.came == 0 || may_turn(from.came, it.turns[0]))
                {
                    let (node, at, cell, came) = (edge.to, edge.at, edge.cell, edge.turns[1]);
                    let cost = match space.has_areas() {
                        true => self.priced(edge.length, edge.areas),
                        false => edge.length,
                    };
                    visit(Arrival { node, at, cell, came }, edge.outermost, cost);
                }
            }
            return;
        };
        let is_repriced = space.overlay.is_some_and(|overlay| overlay.is_repriced());
        let is_link_end = self.link_end(from.node).is_some();
        for index in network.edges_after(from.node, from.came) {
            let edge = network.edge(index);
            // A search takes links by itself, since they can be switched off.
            if is_link_end && network.is_link(edge.to) {
                continue;
            }
            let to = Arrival {
                node: edge.to,
                at: network.points[edge.to as usize],
                cell: NONE,
                came: edge.turn_to,
            };
            let cost = match network.edge_costs.get(index) {
                _ if is_repriced => self.repriced([from, to], network.edge_areas[index]),
                Some(&cost) => cost,
                None => distance(from.at, to.at),
            };
            visit(to, NONE, cost);
        }
    }

    #[inline]
    fn priced(self, length: f64, areas: [u16; 2]) -> f64 {
        let [left, right] = areas.map(|area| self.space.prices[usize::from(area)]);
        // Zero times infinity is not a number.
        length.max(f64::MIN_POSITIVE) * left.min(right)
    }

    #[inline(never)]
    fn repriced(self, [from, to]: [Arrival; 2], areas: [u16; 2]) -> f64 {
        if areas.contains(&MIXED_AREAS) {
            return self.space.mesh().price(self.spot(from), self.spot(to), self.space.prices);
        }
        self.priced(distance(from.at, to.at), areas)
    }
}
