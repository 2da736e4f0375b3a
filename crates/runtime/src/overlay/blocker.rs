//! A door or an obstacle, with the nodes that its corners add to the network.

use alloc::vec::Vec;

use navbake_geometry::exact::{distance, meeting, round, side};
use navbake_geometry::{Bounds, Clearance, Corner, DVec2, IVec2, Lattice, is_convex, tolerance};
use navbake_model::{AnySpot, Beam, DoorEdge, Finder, Goal, LANDMARKS, Mesh, Spot, Viewer};

use super::shape::Shape;
use crate::AgentInfo;

/// It depends on the file alone, never on other blockers, so one can change while the rest stand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blocker {
    pub shape: Shape,
    /// On a level with floors, the cells that it stands on, sorted.
    cells: Option<Vec<u32>>,
    pub nodes: Vec<ExtraNode>,
    /// What its nodes see, sorted by cell.
    beams: Vec<(Beam, u32)>,
    /// A baked node, and one of its own nodes that is joined to that. Sorted.
    joins: Vec<[u32; 2]>,
    /// A box round all that its nodes see.
    pub sight: Bounds,
    /// If it is convex and reaches from wall to wall: each cell whose sides it cuts, with a bit for
    /// each of those sides.
    pub barrier: Vec<(u32, u16)>,
}

/// A blocker's corner.
#[derive(Clone, Debug)]
pub(crate) struct ExtraNode {
    pub spot: Spot,
    pub corner: Corner,
    /// Its distances from the landmarks.
    pub row: [f32; LANDMARKS],
    /// The baked nodes that it is joined to.
    pub baked: Vec<u32>,
}

impl Blocker {
    pub fn of_door(agent: AgentInfo, edges: &[DoorEdge]) -> Self {
        let (mut shape, mut ring) = (Shape::default(), Vec::new());
        for &DoorEdge { ends: [from, to], .. } in edges {
            ring.push(from);
            if to == ring[0] {
                shape.add_ring(&ring);
                ring.clear();
            }
        }
        Self::new(agent, shape, edges.first().map(|edge| edge.floor))
    }

    pub fn of_obstacle(agent: AgentInfo, hull: &[DVec2], height: Option<f32>) -> Self {
        let radius =
            agent.nav.catalog().agents[agent.id.0 as usize].radius * agent.nav.steps_per_unit;
        let mut shape = Shape::default();
        shape.add_ring(&Lattice::snap_ring(
            &Clearance::new(radius, tolerance::BLOCKER_MARGIN).offset(hull),
        ));
        let floor = || {
            let middle = hull.iter().sum::<DVec2>() / hull.len() as f64;
            let at = round(middle.clamp_length_max(Lattice::HORIZON.into()));
            let goal = Goal { at, height, reach: f64::INFINITY, through_walls: true };
            let nearest = Finder::default().nearest(agent.ground(), goal, &mut AnySpot)?;
            Some(agent.layer().mesh.cell(nearest.cell).floor)
        };
        let floor = (agent.nav.floors().len() > 1).then(floor).flatten();
        Self::new(agent, shape, floor)
    }

    fn new(agent: AgentInfo, shape: Shape, floor: Option<u32>) -> Self {
        let mesh = &agent.layer().mesh;
        let cells = floor
            .filter(|_| agent.nav.floors().len() > 1)
            .map(|floor| cells_under(mesh, &shape, floor));
        let mut blocker = Self { cells, ..Self::default() };
        let mut viewer = Viewer::default();
        for &[before, at, after] in
            shape.vertices.iter().filter(|&&[before, at, after]| side(before, at, after) > 0)
        {
            let spot = mesh.spots(at).find(|spot| blocker.stands_on(spot.cell));
            if let Some(spot) = spot {
                blocker.add_node(agent, spot, Corner::new(before - at, after - at), &mut viewer);
            }
        }
        blocker.beams.sort_unstable_by_key(|(beam, node)| (beam.cell, *node));
        blocker.joins.sort_unstable();
        blocker.shape = shape;
        blocker.barrier = blocker.find_barrier(mesh).unwrap_or_default();
        blocker
    }

    fn find_barrier(&self, mesh: &Mesh) -> Option<Vec<(u32, u16)>> {
        let shape = &self.shape;
        let ring: Vec<_> = shape.edges().map(|[from, _]| from.as_dvec2().to_array()).collect();
        let is_one_ring =
            shape.edges().zip(shape.edges().skip(1)).all(|(edge, next)| edge[1] == next[0]);
        if !is_one_ring || !is_convex(&ring) {
            return None;
        }
        let mut cells: Vec<_> =
            mesh.buckets.near(shape.bounds).filter(|&cell| self.stands_on(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        let (mut barrier, mut walls_entered) = (Vec::new(), 0);
        for cell in cells {
            let mut cut = 0;
            for (index, (side, ends)) in (0..).zip(
                mesh.cell(cell)
                    .range()
                    .map(|side| side as u32)
                    .map(|side| (mesh.side(side), mesh.ends(cell, side))),
            ) {
                let enters = shape.entrances(ends).next().is_some();
                walls_entered += usize::from(enters && side.is_wall());
                cut |= u16::from(enters || shape.covers(ends[0])).checked_shl(index)?;
            }
            barrier.extend((cut != 0).then_some((cell, cut)));
        }
        (walls_entered > 1).then_some(barrier)
    }

    fn add_node(&mut self, agent: AgentInfo, spot: Spot, corner: Corner, viewer: &mut Viewer) {
        let (mesh, network, own) =
            (&agent.layer().mesh, &agent.layer().network, self.nodes.len() as u32);
        let mut baked = Vec::new();
        viewer.look(mesh, spot, Corner::FREE, true, |beam| {
            if beam.right == IVec2::ZERO || corner.touches([beam.right, beam.left]) {
                self.beams.push((beam, own));
                self.sight = mesh
                    .sides_of(beam.cell)
                    .iter()
                    .map(|side| side.from)
                    .fold(self.sight, Bounds::including);
            }
            let is_joined = |&(node, way): &(u32, IVec2)| {
                corner.is_tangent(way) && network.nodes[node as usize].corner.is_tangent(way)
            };
            baked.extend(
                network.nodes_in_beam(spot.at, beam).filter(is_joined).map(|(node, _)| node),
            );
            true
        });
        baked.sort_unstable();
        baked.dedup();
        self.joins.extend(baked.iter().map(|&node| [node, own]));

        // The way from a landmark bends last at some node in view, or is straight.
        let mut row = [f32::INFINITY; LANDMARKS];
        viewer.look(mesh, spot, Corner::FREE, false, |beam| {
            let price = agent.nav.prices[usize::from(mesh.cell(beam.cell).area)];
            for (node, way) in network.nodes_in_beam(spot.at, beam) {
                let leg = (distance(IVec2::ZERO, way) * price) as f32;
                for (own, theirs) in row.iter_mut().zip(network.landmarks[node as usize]) {
                    *own = own.min(theirs + leg);
                }
            }
            true
        });
        self.nodes.push(ExtraNode {
            spot,
            corner,
            row: row.map(|own| if own.is_finite() { own } else { 0.0 }),
            baked,
        });
    }

    #[inline]
    pub fn stands_on(&self, cell: u32) -> bool {
        self.cells.as_ref().is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    /// Whether a walk from a spot is on one of its cells at a share of the way.
    #[inline]
    pub fn is_met(&self, mesh: &Mesh, from: impl FnOnce() -> Spot, to: IVec2, share: f64) -> bool {
        if self.cells.is_none() {
            return true;
        }
        let (from, mut entered, mut is_met) = (from(), 0.0, false);
        mesh.ray(from, to, |stretch| {
            let left = mesh.share_at_exit(stretch, from.at, to);
            is_met |= (entered..=left).contains(&share) && self.stands_on(stretch.cell);
            entered = left;
        });
        // A walk that cannot be followed so far is blocked either way.
        is_met || entered < share
    }

    /// Its nodes that see a point of a cell, along a line that is tangent at the node.
    #[inline]
    pub fn nodes_in_view(&self, cell: u32, at: IVec2) -> impl Iterator<Item = u32> + '_ {
        let beams = self.beams[self.beams.partition_point(|(beam, _)| beam.cell < cell)..].iter();
        beams.take_while(move |(beam, _)| beam.cell == cell).filter_map(move |&(beam, own)| {
            let node = &self.nodes[own as usize];
            (beam.covers(at - node.spot.at) && node.corner.is_tangent(at - node.spot.at))
                .then_some(own)
        })
    }

    /// Its nodes that are joined to a baked one.
    #[inline]
    pub fn nodes_joined_to(&self, baked: u32) -> impl Iterator<Item = u32> + '_ {
        let joins = self.joins[self.joins.partition_point(|join| join[0] < baked)..].iter();
        joins.take_while(move |join| join[0] == baked).map(|join| join[1])
    }
}

/// The cells of a floor near a shape, and those of other floors that it reaches across seams.
fn cells_under(mesh: &Mesh, shape: &Shape, floor: u32) -> Vec<u32> {
    let mut cells = alloc::collections::BTreeSet::new();
    let mut open: Vec<_> =
        mesh.buckets.near(shape.bounds).filter(|&cell| mesh.cell(cell).floor == floor).collect();
    let is_reached = |ends: [IVec2; 2]| {
        shape.covers(ends[0]) || shape.edges().any(|edge| meeting(edge, ends).is_some())
    };
    while let Some(cell) = open.pop() {
        if cells.insert(cell) {
            open.extend(
                mesh.edges_of(cell)
                    .filter(|&(side, ends)| !side.is_wall() && is_reached(ends))
                    .map(|(side, _)| side.across),
            );
        }
    }
    cells.into_iter().collect()
}
