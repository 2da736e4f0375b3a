//! The nodes at a mesh's vertices, each worked out when a view first meets it.

use alloc::vec::Vec;

use navbake_geometry::{Corner, IVec2};
use navbake_model::{Contact, Mesh, NONE, Spot};

use super::nodes::{Node, first_vertex};
use crate::space::Space;

/// In place of a side's place: its vertex has not been looked at.
const UNKNOWN: u32 = 0;
/// The same where no path can bend.
const STRAIGHT: u32 = 1;

/// A vertex at which a path can bend.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub node: Node,
    /// Of the cells round it, the one that is least deep in a dead end.
    pub outermost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bends {
    /// For each side, the place of the vertex where it starts, plus two.
    places: Vec<u32>,
    vertices: Vec<Vertex>,
    /// The sides whose places are known.
    known: Vec<u32>,
}

impl Bends {
    pub fn reserve(&mut self, mesh: &Mesh) {
        self.places.resize(self.places.len().max(mesh.sides.len()), UNKNOWN);
    }

    pub fn clear(&mut self) {
        self.known.drain(..).for_each(|side| self.places[side as usize] = UNKNOWN);
        self.vertices.clear();
    }

    /// The vertex where one of a cell's sides starts, if a path can bend there.
    #[inline(always)]
    fn at(&mut self, space: &Space, cell: u32, side: u32) -> Option<&Vertex> {
        if self.places[side as usize] == UNKNOWN {
            self.learn(space, cell, side);
        }
        self.vertices.get(self.places[side as usize].wrapping_sub(2) as usize)
    }

    /// The same, if a line in this direction is tangent there.
    #[inline(always)]
    pub fn tangent(&mut self, space: &Space, cell: u32, side: u32, way: IVec2) -> Option<&Vertex> {
        self.at(space, cell, side).filter(|vertex| vertex.node.corner.is_tangent(way))
    }

    /// Where a node of this cell looks from, and in which directions.
    pub fn eye(&mut self, space: &Space, node: u32, cell: u32) -> Option<(Spot, Corner)> {
        let Some(side) = node.checked_sub(first_vertex(space.layer)) else {
            let ends = space.layer.links.ends()[node as usize / 2]?;
            return Some((ends[node as usize % 2], Corner::FREE));
        };
        let Node { at, corner, .. } = self.at(space, cell, side)?.node;
        Some((Spot { at, cell, contact: Contact::Vertex(side) }, corner))
    }

    #[inline(never)]
    fn learn(&mut self, space: &Space, cell: u32, side: u32) {
        let (mesh, bend) = (space.mesh(), space.mesh().bend(cell, side));
        let place = if bend.is_some() { self.vertices.len() as u32 + 2 } else { STRAIGHT };
        let mut outermost = NONE;
        let start = bend.map_or((cell, side), |bend| (bend.spot.cell, bend.side));
        for (cell, side) in mesh.fan(start.0, start.1) {
            self.places[side as usize] = place;
            self.known.push(side);
            if outermost == NONE || mesh.way_out(outermost) == Some(cell) {
                outermost = cell;
            }
        }
        self.vertices.extend(bend.map(|bend| {
            let id = first_vertex(space.layer) + bend.side;
            let node = Node { id, at: bend.spot.at, cell: bend.spot.cell, corner: bend.corner };
            Vertex { node, outermost }
        }));
    }
}
