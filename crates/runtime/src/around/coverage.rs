//! What a wavefront knows of each cell that it has come to.

use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::exact::{round, side};
use navbake_geometry::{Bounds, Corner, DVec2, IVec2, tolerance};
use navbake_model::{Mesh, NONE, Spot, SpotFilter};

use super::piece::Piece;
use super::sector::{Segment, keep};
use crate::space::Space;
use crate::sparse_set::SparseSet;

/// A cell that has been visited.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub cell: u32,
    pub price: f64,
    /// Where the costs of its vertices start.
    pub(super) costs: usize,
    pub(super) edges: Range<usize>,
    pub(super) tips: Range<usize>,
    last_piece: u32,
}

/// An edge of a door or an obstacle that touches a cell, with the walkable side on its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct BlockerEdge {
    pub ends: [IVec2; 2],
    pub blocker: u32,
}

/// A corner of a door or an obstacle that lies in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tip {
    pub spot: Spot,
    pub corner: Corner,
    /// Where its cost is.
    pub cost: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    cells: SparseSet,
    pub visits: Vec<Visit>,
    pub pieces: Vec<Piece>,
    /// The least cost so far of each point at which a path may bend.
    pub(super) costs: Vec<f64>,
    pub(super) edges: Vec<BlockerEdge>,
    pub(super) tips: Vec<Tip>,
}

impl Coverage {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.visits.clear();
        self.pieces.clear();
        self.costs.clear();
        self.edges.clear();
        self.tips.clear();
    }

    /// A cell's place among the visits.
    #[inline]
    pub fn find(&self, cell: u32) -> Option<usize> {
        self.cells.place(cell)
    }

    /// The same, for a cell that may be new.
    #[inline]
    pub(super) fn visit(&mut self, space: &Space, cell: u32) -> usize {
        self.find(cell).unwrap_or_else(|| {
            let costs = self.add_costs(space.mesh().sides_of(cell).len());
            let first = [self.edges.len(), self.tips.len()];
            self.add_blockers(space, cell);
            let (edges, tips) = (first[0]..self.edges.len(), first[1]..self.tips.len());
            let price = space.price_of(cell);
            self.cells.insert(cell);
            self.visits.push(Visit { cell, price, costs, edges, tips, last_piece: NONE });
            self.visits.len() - 1
        })
    }

    /// Makes room for the costs of some points, and tells where they start.
    pub(super) fn add_costs(&mut self, count: usize) -> usize {
        self.costs.resize(self.costs.len() + count, f64::INFINITY);
        self.costs.len() - count
    }

    fn add_blockers(&mut self, space: &Space, cell: u32) {
        let (Some(blockers), mesh) = (space.blockers, space.mesh()) else { return };
        let bounds = Bounds::of(mesh.sides_of(cell).iter().map(|side| side.from));
        for (number, blocker) in blockers.numbered_near(bounds) {
            for &[before, at, after] in &blocker.shape.vertices {
                let stands = |[a, b]: Segment| blocker.stands_along(mesh, cell, [a, b].map(round));
                if !clip_to_cell(mesh, cell, [after, at].map(|end| end.as_dvec2()))
                    .is_some_and(stands)
                {
                    continue;
                }
                self.edges.push(BlockerEdge { ends: [after, at], blocker: number });
                if let Some(spot) = mesh.spot_in(cell, at).filter(|_| side(before, at, after) > 0) {
                    let (corner, cost) = (Corner::new(before - at, after - at), self.add_costs(1));
                    self.tips.push(Tip { spot, corner, cost });
                }
            }
        }
    }

    #[inline]
    pub(super) fn add_piece(&mut self, mut piece: Piece) {
        let last = &mut self.visits[piece.visit as usize].last_piece;
        piece.before = core::mem::replace(last, self.pieces.len() as u32);
        self.pieces.push(piece);
    }

    /// The pieces in a visited cell.
    #[inline]
    pub fn pieces_in(&self, visit: usize) -> impl Iterator<Item = &Piece> + Clone {
        let piece = |index: u32| self.pieces.get(index as usize);
        core::iter::successors(piece(self.visits[visit].last_piece), move |it| piece(it.before))
    }

    /// A walkable spot of a visited cell within a few steps of a point.
    pub fn spot_near(&self, space: &Space, visit: usize, point: DVec2) -> Option<Spot> {
        let (mesh, cell, at) = (space.mesh(), self.visits[visit].cell, round(point));
        let offsets = [0, 1, -1, 2, -2].into_iter();
        let around =
            offsets.clone().flat_map(|x| offsets.clone().map(move |y| at + IVec2::new(x, y)));
        // A cell may be thinner than that near a sharp vertex.
        let is_near = |vertex: &IVec2| vertex.as_dvec2().distance(point) <= tolerance::ON_MESH;
        let vertices = mesh.sides_of(cell).iter().map(|side| side.from).filter(is_near);
        let mut spots = around.chain(vertices).filter_map(|at| mesh.spot_in(cell, at));
        spots.find(|&spot| !space.is_covered(spot))
    }
}

/// The shares between which a segment is in a cell, or on its border.
pub(super) fn shares_in_cell(mesh: &Mesh, cell: u32, segment: Segment) -> Option<[f64; 2]> {
    mesh.edges_of(cell).try_fold([0.0, 1.0], |shares, (_, ends)| {
        let [a, b] = ends.map(|end| end.as_dvec2());
        keep(shares, segment.map(|end| (b - a).perp_dot(end - a)))
    })
}

fn clip_to_cell(mesh: &Mesh, cell: u32, segment @ [a, b]: Segment) -> Option<Segment> {
    Some(shares_in_cell(mesh, cell, segment)?.map(|share| a.lerp(b, share)))
}
