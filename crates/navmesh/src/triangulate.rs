//! The constrained Delaunay triangles inside a set of edges.

use navbake_geometry::IVec2;
use navbake_geometry::exact::{cross, side};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::Error;

pub(crate) type Triangle = [IVec2; 3];

/// The counter-clockwise triangles that fill the space on the left of some edges.
pub fn triangles(edges: &[[IVec2; 2]]) -> Result<Vec<[IVec2; 3]>, Error> {
    Ok(pieces(edges)?.concat())
}

/// The triangles, grouped into the pieces that the edges part.
pub(crate) fn pieces(edges: &[[IVec2; 2]]) -> Result<Vec<Vec<Triangle>>, Error> {
    let mut points: Vec<_> = edges.as_flattened().iter().map(|point| point.to_array()).collect();
    points.sort_unstable();
    points.dedup();
    let index = |point: IVec2| points.partition_point(|&other| other < point.to_array());
    let directed: Vec<_> =
        edges.iter().filter(|[a, b]| a != b).map(|edge| edge.map(index)).collect();
    let mut constraints: Vec<_> = directed.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    constraints.sort_unstable();
    constraints.dedup();

    let vertices = points.iter().map(|&[x, y]| Point2::new(f64::from(x), f64::from(y))).collect();
    let mut crossed = false;
    let delaunay = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
        vertices,
        constraints,
        |_| crossed = true,
    );
    let delaunay = delaunay.ok().filter(|_| !crossed).ok_or(Error::Tangled)?;

    let handles: Vec<_> = delaunay.fixed_vertices().collect();
    let mut taken = vec![false; delaunay.num_all_faces()];
    let mut pieces = Vec::new();
    for &[a, b] in &directed {
        let seed = delaunay.get_edge_from_neighbors(handles[a], handles[b]);
        let mut open: Vec<_> = seed.map(|edge| edge.face()).into_iter().collect();
        let mut piece = Vec::new();
        while let Some(face) = open.pop() {
            let face = face.as_inner().ok_or(Error::Tangled)?;
            if !std::mem::replace(&mut taken[face.index()], true) {
                piece.push(face.vertices().map(|vertex| IVec2::from(points[vertex.index()])));
                let free =
                    face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                open.extend(free.map(|edge| edge.rev().face()));
            }
        }
        if !piece.is_empty() {
            pieces.push(piece);
        }
    }

    let enclosed: i128 = edges.iter().map(|&[a, b]| i128::from(cross(a, b))).sum();
    let filled: i128 = pieces.iter().flatten().map(|&[a, b, c]| i128::from(side(a, b, c))).sum();
    if enclosed == filled { Ok(pieces) } else { Err(Error::Tangled) }
}
