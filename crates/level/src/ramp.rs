//! Turns a ring whose points have their own heights into a surface.

use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::{Error, Point, validate::coordinates};

type Triangle = [[f64; 3]; 3];

struct Vertex([f64; 3]);

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        spade::mitigate_underflow(Point2::new(self.0[0], self.0[1]))
    }
}

/// Delaunay triangles keep points in a row, which may differ in height, and join near neighbours,
/// so a bent ramp rises evenly.
pub(crate) fn triangulate(ring: &[[f64; 3]], place: &str) -> Result<Vec<Triangle>, Error> {
    coordinates(ring.as_flattened(), format_args!("{place}"))?;
    if ring.len() < 3 {
        return Err(Error::TooFewPoints { place: place.into(), found: ring.len(), least: 3 });
    }
    let mut sorted = ring.to_vec();
    sorted.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    let mut simple = sorted.windows(2).all(|w| w[0][..2] != w[1][..2] || w[0][2] == w[1][2]);
    let vertices = ring.iter().copied().map(Vertex).collect();
    let edges = (0..ring.len()).map(|index| [index, (index + 1) % ring.len()]);
    let edges = edges.filter(|&[a, b]| ring[a][..2] != ring[b][..2]).collect();
    let mesh: ConstrainedDelaunayTriangulation<Vertex> =
        ConstrainedDelaunayTriangulation::try_bulk_load_cdt(vertices, edges, |_| simple = false)
            .map_err(|error| Error::shape(place, error.to_string()))?;
    if !simple {
        return Err(Error::shape(place, "a ramp may not cross itself; split it into two floors"));
    }

    let mut inside = vec![None; mesh.num_all_faces()];
    let mut open: Vec<_> = mesh.convex_hull().map(|edge| (edge, false)).collect();
    while let Some((edge, from_inside)) = open.pop() {
        let Some(face) = edge.rev().face().as_inner() else { continue };
        if inside[face.index()].is_none() {
            let is_inside = from_inside != edge.is_constraint_edge();
            inside[face.index()] = Some(is_inside);
            open.extend(face.adjacent_edges().map(|next| (next, is_inside)));
        }
    }
    let faces = mesh.inner_faces().filter(|face| inside[face.index()] == Some(true));
    let triangles: Vec<_> = faces.map(|face| face.vertices().map(|v| v.data().0)).collect();
    if triangles.is_empty() {
        return Err(Error::shape(place, "the ramp has no area in plan; a ladder is a link"));
    }
    Ok(triangles)
}

/// The height under a point, or near it if it lies just off the surface.
pub(crate) fn height_at(triangles: &[Triangle], [x, y]: Point) -> Option<f64> {
    let cross = |a: [f64; 3], b: [f64; 3]| (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
    let candidates = triangles.iter().filter_map(|&[a, b, c]| {
        let areas = [cross(b, c), cross(c, a), cross(a, b)];
        let whole: f64 = areas.iter().sum();
        let [u, v, w] = areas.map(|area| (area / whole).max(0.0));
        let height = (u * a[2] + v * b[2] + w * c[2]) / (u + v + w);
        // The clamped weights sum to 1 inside the triangle and to more outside it.
        height.is_finite().then_some((u + v + w, height))
    });
    candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, height)| height)
}
