//! The exact network: a node at each reflex corner, and along the borders of areas.

use navbake_geometry::Corner;
use navbake_geometry::exact::{cross, dot};
use navbake_model::{Mesh, NetworkKind, Spot};

use crate::Plan;
use crate::vertices::vertices;

impl<'a> Plan<'a> {
    /// Nodes wherever a shortest path can bend, joined where the line between them is tangent at
    /// both ends.
    pub fn corners(mesh: &'a Mesh<'a>) -> Self {
        let mut plan = Self::new(mesh, NetworkKind::Corners);
        for (spot, side) in vertices(mesh) {
            if let Some(corner) = bend(mesh, spot, side) {
                plan.add_node(spot, corner);
            }
        }
        plan
    }
}

/// How a path may bend at a vertex, if it can. `side` is the first of the vertex's fan.
fn bend(mesh: &Mesh, spot: Spot, side: u32) -> Option<Corner> {
    let fan = mesh.fan(spot.cell, side);
    if fan.clone().any(|(cell, _)| mesh.cell(cell).area != mesh.cell(spot.cell).area) {
        return Some(Corner::FREE);
    }
    if !mesh.side(side).is_wall() {
        return None;
    }
    let [first, mut last] = mesh.angle(spot.cell, side);
    let mut past_half = false;
    for (cell, side) in fan {
        last = mesh.angle(cell, side)[1];
        let in_first_half = (cross(first, last), dot(first, last)) > (0, 0);
        // Where floors meet, the ground can go all the way round a vertex, or further.
        if past_half && in_first_half {
            return Some(Corner::FREE);
        }
        past_half = !in_first_half;
    }
    (cross(first, last) < 0).then(|| Corner::new(first, last))
}
