//! The nodes of a mesh that has no index: its corners, and the ends of its links.

use navbake_geometry::exact::cross;
use navbake_geometry::{Corner, IVec2};
use navbake_model::{Beam, Layer, Spot};

use crate::space::Space;

/// A place where a path may bend or take a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub id: u32,
    pub at: IVec2,
    /// A cell that holds it.
    pub cell: u32,
    pub corner: Corner,
}

/// Without an index, the links' ends are numbered first, two to a link. A vertex then has the
/// number of the side that stands for it, which is the same in every query's memory.
pub(super) fn first_vertex(layer: &Layer) -> u32 {
    2 * layer.links.ends().len() as u32
}

pub(super) fn link_node(layer: &Layer, link: u32, end: usize) -> Option<Node> {
    let Spot { at, cell, .. } = layer.links.ends()[link as usize]?[end];
    Some(Node { id: 2 * link + end as u32, at, cell, corner: Corner::FREE })
}

/// Visits the nodes in a beam from `eye`. It may leave out those that are not tangent there.
#[inline]
pub(super) fn nodes_in_beam(space: &Space, eye: IVec2, beam: Beam, mut visit: impl FnMut(Node)) {
    let (layer, mesh, sides) = (space.layer, space.mesh(), space.mesh().sides_of(beam.cell));
    let mut after_a_wall = sides[sides.len() - 1].is_wall();
    for (side, own) in (mesh.cell(beam.cell).first..).zip(sides) {
        let (way, walls) = (own.from - eye, [after_a_wall, own.is_wall()]);
        after_a_wall = own.is_wall();
        // Cells are convex, so no path bends between two walls of one.
        if walls == [true; 2] {
            continue;
        }
        let at_a_wall = walls != [false; 2];
        // Of a corner that is seen along a tangent, one wall is in view, unless the beam ends there.
        let (right, left) = (cross(beam.right, way), cross(way, beam.left));
        if right >= 0
            && left >= 0
            && (at_a_wall || right == 0 || left == 0 || space.has_areas())
            && let Some(bend) = mesh.bend(beam.cell, side)
        {
            let id = first_vertex(layer) + bend.side;
            visit(Node { id, at: own.from, cell: bend.spot.cell, corner: bend.corner });
        }
    }
    link_ends_in_beam(layer, eye, beam, visit);
}

#[inline(always)]
pub(super) fn link_ends_in_beam(layer: &Layer, eye: IVec2, beam: Beam, visit: impl FnMut(Node)) {
    if layer.links.is_empty() {
        return;
    }
    let ends = layer.links.in_cell(beam.cell).filter_map(|(link, end)| link_node(layer, link, end));
    ends.filter(|node| beam.covers(node.at - eye)).for_each(visit);
}
