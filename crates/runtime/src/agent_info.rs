//! What a file holds for one size of agent, for tools and debug drawing.

use navbake_geometry::IVec2;
use navbake_model::{Ground, Layer, NONE};

use crate::{AgentId, AreaId, CellId, DoorId, FloorId, LinkId, Nav, NodeId, Position, TableKind};

/// What a file holds for one size of agent.
#[derive(Clone, Copy, Debug)]
pub struct AgentInfo<'a> {
    pub(crate) nav: &'a Nav<'a>,
    pub(crate) id: AgentId,
}

/// A convex polygon of a navmesh.
#[derive(Clone, Copy, Debug)]
pub struct CellInfo<'a> {
    agent: AgentInfo<'a>,
    index: u32,
}

/// An edge of a path network, in one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EdgeInfo {
    /// The node that it leads to.
    pub to: NodeId,
    /// Its baked cost.
    pub cost: f32,
    /// The link that it is half of. A link has a node of its own between those of its ends.
    pub link: Option<LinkId>,
}

impl<'a> AgentInfo<'a> {
    /// Its id.
    pub fn id(self) -> AgentId {
        self.id
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.nav.catalog().agents[self.id.0 as usize].name
    }

    /// Its radius.
    pub fn radius(self) -> f32 {
        self.nav.catalog().agents[self.id.0 as usize].radius as f32
    }

    /// The area, in plan, where its centre can be.
    pub fn walkable_area(self) -> f64 {
        let (mesh, step) = (&self.layer().mesh, self.nav.catalog().lattice.step());
        mesh.area_of(0..mesh.cells.len()) * step * step
    }

    /// The kind of its table.
    pub fn table(self) -> TableKind {
        self.layer().table.kind()
    }

    /// The cells of its navmesh.
    pub fn cells(self) -> impl ExactSizeIterator<Item = CellInfo<'a>> + Clone {
        (0..self.layer().mesh.cells.len() as u32).map(move |index| CellInfo { agent: self, index })
    }

    /// A cell, if the navmesh has it.
    pub fn cell_info(self, cell: CellId) -> Option<CellInfo<'a>> {
        ((cell.0 as usize) < self.layer().mesh.cells.len())
            .then_some(CellInfo { agent: self, index: cell.0 })
    }

    /// The nodes of its path network.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.layer().network.nodes.len() as u32).map(NodeId)
    }

    /// Where a node is, if the network has it.
    pub fn node_position(self, node: NodeId) -> Option<Position> {
        let network = &self.layer().network;
        let cell = network.nodes.get(node.0 as usize)?.cell;
        Some(self.position(cell, network.points[node.0 as usize]))
    }

    /// How many edges the network has, counting each direction.
    pub fn edge_count(self) -> usize {
        self.layer().network.edges.len()
    }

    /// The edges that leave a node.
    pub fn edges(self, node: NodeId) -> impl ExactSizeIterator<Item = EdgeInfo> + Clone + 'a {
        let network = &self.layer().network;
        let range =
            if (node.0 as usize) < network.nodes.len() { network.edge_range(node.0) } else { 0..0 };
        range.map(move |index| {
            let edge = network.edges[index];
            let link =
                network.nodes[node.0 as usize].link.min(network.nodes[edge.to as usize].link);
            EdgeInfo {
                to: NodeId(edge.to),
                cost: self.nav.units(network.edge_cost(node.0, index)),
                link: (link != NONE).then_some(LinkId(link)),
            }
        })
    }

    /// Whether it can stand at both ends of a link.
    pub fn can_use(self, link: LinkId) -> bool {
        self.layer().network.link_nodes.get(link.0 as usize).is_some_and(|&first| first != NONE)
    }

    /// The edges, ring by ring, of what a closed door keeps its centre out of.
    pub fn door_outline(self, door: DoorId) -> impl Iterator<Item = [Position; 2]> + Clone + 'a {
        let edges = &self.layer().doors;
        let own = edges[edges.partition_point(|edge| edge.door < door.0)..].iter();
        own.take_while(move |edge| edge.door == door.0).map(move |edge| {
            let floor = &self.nav.catalog().floors[edge.floor as usize];
            let height =
                |end| self.nav.file.model.scenery.height(edge.floor, end).unwrap_or(floor.height);
            edge.ends.map(|end| {
                Position::new(self.nav.point(end))
                    .with_height(self.nav.has_heights().then(|| height(end)))
            })
        })
    }

    #[inline]
    pub(crate) fn layer(self) -> &'a Layer<'a> {
        &self.nav.file.model.layers[self.id.0 as usize]
    }

    #[inline]
    pub(crate) fn ground(self) -> Ground<'a> {
        Ground {
            catalog: self.nav.catalog(),
            scenery: &self.nav.file.model.scenery,
            mesh: &self.layer().mesh,
        }
    }

    #[inline]
    pub(crate) fn position(self, cell: u32, at: IVec2) -> Position {
        let height = self.nav.has_heights().then(|| self.ground().height(cell, at));
        Position { point: self.nav.point(at), height }
    }
}

impl<'a> CellInfo<'a> {
    /// Its id.
    pub fn id(self) -> CellId {
        CellId(self.index)
    }

    /// Its vertices, counter-clockwise (with y up).
    pub fn vertices(self) -> impl ExactSizeIterator<Item = Position> + Clone + 'a {
        self.agent
            .layer()
            .mesh
            .sides_of(self.index)
            .iter()
            .map(move |side| self.agent.position(self.index, side.from))
    }

    /// For the edge from each vertex to the next, the cell beyond it, or `None` at a wall.
    pub fn neighbours(self) -> impl ExactSizeIterator<Item = Option<CellId>> + Clone + 'a {
        self.agent
            .layer()
            .mesh
            .sides_of(self.index)
            .iter()
            .map(|side| (!side.is_wall()).then_some(CellId(side.across)))
    }

    /// Its area, or `None` for ordinary ground.
    pub fn area(self) -> Option<AreaId> {
        u32::from(self.agent.layer().mesh.cell(self.index).area).checked_sub(1).map(AreaId)
    }

    /// Its floor.
    pub fn floor(self) -> FloorId {
        FloorId(self.agent.layer().mesh.cell(self.index).floor)
    }

    /// Whether a network of waypoints, or a flood, misses some of it.
    pub fn is_missed(self) -> bool {
        self.agent.layer().network.missed.binary_search(&self.index).is_ok()
    }
}
