//! Which polygon lies behind which edge.

use std::collections::HashMap;

use navbake_peers_harness::{Mesh, Point};

/// A polygon's directed edges, as pairs of vertices.
pub fn edges(polygon: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The polygon that has each directed edge.
pub fn owners(polygons: &[Vec<u32>]) -> HashMap<(u32, u32), usize> {
    let numbered = polygons.iter().enumerate();
    numbered.flat_map(|(index, polygon)| edges(polygon).map(move |edge| (edge, index))).collect()
}

/// Whether two obstacles touch at `point`, so that the mesh's border passes it twice.
pub fn is_pinch(mesh: &Mesh, point: Point) -> bool {
    let owners = owners(&mesh.polygons);
    let border = owners.keys().filter(|&&(a, b)| !owners.contains_key(&(b, a)));
    border.filter(|&&(a, _)| mesh.vertices[a as usize] == point).count() > 1
}
