//! The triangles of Bevy's meshes.

use std::fmt;

use bevy_math::{DAffine3, DVec3, Vec3};
use bevy_mesh::{Mesh, PrimitiveTopology};
use navbake::level::Triangle;

/// Why a mesh's triangles cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshError {
    /// Its data has gone to the renderer.
    Extracted,
    /// It has no positions of three `f32`s.
    NoPositions,
    /// An index is beyond its last vertex.
    BadIndex,
}

impl fmt::Display for MeshError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Extracted => {
                "only the renderer has the mesh; give it `RenderAssetUsages::MAIN_WORLD` too"
            }
            Self::NoPositions => "the mesh has no positions of three `f32`s",
            Self::BadIndex => "the mesh has an index beyond its last vertex",
        })
    }
}

impl std::error::Error for MeshError {}

/// A mesh of lines or points has none. `Mesh::triangles` would not do: it refuses a mesh with no
/// indices, as any with flat shading is.
pub(crate) fn triangles(mesh: &Mesh) -> Result<Vec<[Vec3; 3]>, MeshError> {
    let positions =
        mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION).or(Err(MeshError::Extracted))?;
    let positions = positions.and_then(|it| it.as_float3()).ok_or(MeshError::NoPositions)?;
    let points = match mesh.try_indices_option().or(Err(MeshError::Extracted))? {
        Some(indices) => indices.iter().map(|index| positions.get(index).copied()).collect(),
        None => Some(positions.to_vec()),
    };
    let points = points.ok_or(MeshError::BadIndex)?;
    Ok(match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => {
            points.as_chunks().0.iter().map(|triangle| triangle.map(Vec3::from)).collect()
        }
        PrimitiveTopology::TriangleStrip => {
            let wind = |(index, &[a, b, c]): (usize, &[[f32; 3]; 3])| {
                if index % 2 == 0 { [a, b, c] } else { [b, a, c] }
            };
            points.array_windows().enumerate().map(wind).map(|it| it.map(Vec3::from)).collect()
        }
        _ => Vec::new(),
    })
}

/// A transform that mirrors would turn a solid into a room, which the order of the points undoes.
pub(crate) fn placed(triangles: &[[Vec3; 3]], to_plan: DAffine3) -> impl Iterator<Item = Triangle> {
    let mirrors = to_plan.matrix3.determinant() < 0.0;
    triangles.iter().map(move |&[a, b, c]| {
        let points = if mirrors { [a, c, b] } else { [a, b, c] };
        points.map(|point| to_plan.transform_point3(DVec3::from(point)).into())
    })
}
