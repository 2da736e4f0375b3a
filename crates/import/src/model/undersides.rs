//! Tells the undersides of slabs and boxes from floors.
//!
//! Winding alone cannot, since navigation meshes are exported with either, or with both. But faces
//! that are wound alike, and yet look both up and down, wrap round a body.

use super::mesh::Mesh;
use crate::UpAxis;

/// For each face, whether it is wound to look down, in a shell that also looks up.
pub(super) fn find(mesh: &Mesh, up: UpAxis) -> Vec<bool> {
    // Exchanging y and z makes the plan a mirror image.
    let hand = match up {
        UpAxis::Y => -1.0,
        UpAxis::Z => 1.0,
    };
    let upward_area = |face: usize| {
        let [a, b, c] = mesh.corners(mesh.faces[face]);
        hand * (b - a).cross(c - a).z
    };
    let mut is_underside = vec![false; mesh.faces.len()];
    for shell in shells(mesh) {
        let area = |sign: f64| shell.iter().map(|&f| (sign * upward_area(f)).max(0.0)).sum::<f64>();
        // A sheet that is wound the other way may have a small overhang.
        if area(1.0) >= area(-1.0) / 2.0 {
            shell.iter().for_each(|&face| is_underside[face] = upward_area(face) < 0.0);
        }
    }
    is_underside
}

/// The groups of faces that are joined by edges which run as often one way as the other.
fn shells(mesh: &Mesh) -> Vec<Vec<usize>> {
    let mut joined = vec![Vec::new(); mesh.faces.len()];
    for sides in mesh.edges().chunk_by(|a, b| a.0 == b.0) {
        let runs_forward = |&&(edge, face): &&([u32; 2], usize)| {
            let [a, b, c] = mesh.faces[face];
            [[a, b], [b, c], [c, a]].contains(&edge)
        };
        if 2 * sides.iter().filter(runs_forward).count() == sides.len() {
            for pair in sides.windows(2) {
                joined[pair[0].1].push(pair[1].1);
                joined[pair[1].1].push(pair[0].1);
            }
        }
    }
    let (mut shells, mut seen) = (Vec::new(), vec![false; joined.len()]);
    for seed in 0..joined.len() {
        let (mut shell, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(face) = waiting.pop() {
            if !std::mem::replace(&mut seen[face], true) {
                shell.push(face);
                waiting.extend(&joined[face]);
            }
        }
        shells.extend((!shell.is_empty()).then_some(shell));
    }
    shells
}
