//! Finding doors that close nothing.

use navbake_geometry::Bounds;
use navbake_geometry::exact::{meeting, winding};
use navbake_model::{DoorEdge, Mesh, Model};

use crate::Warning;

pub(crate) fn idle_doors(model: &Model) -> Vec<Warning> {
    let mut idle = vec![true; model.catalog.doors.len()];
    for layer in &model.layers {
        for door in layer.doors.chunk_by(|a, b| a.door == b.door) {
            idle[door[0].door as usize] &= !covers_ground(&layer.mesh, door);
        }
    }
    let doors = model.catalog.doors.iter().zip(idle).filter(|(_, idle)| *idle);
    doors.map(|(door, _)| Warning::IdleDoor { door: door.clone() }).collect()
}

fn covers_ground(mesh: &Mesh, door: &[DoorEdge]) -> bool {
    let edges = || door.iter().map(|edge| edge.ends);
    let near = mesh.buckets.near(Bounds::of(edges().flatten()));
    near.filter(|&cell| mesh.cell(cell).floor == door[0].floor).any(|cell| {
        let touches = |edge: [_; 2]| {
            mesh.spot_in(cell, edge[0]).is_some()
                || mesh.edges_of(cell).any(|(_, side)| meeting(edge, side).is_some())
        };
        winding(edges(), mesh.middle(cell).at) != 0 || edges().any(touches)
    })
}
