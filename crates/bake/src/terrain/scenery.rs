//! The level's own shapes, as the file keeps them.

use navbake_level::Ground;
use navbake_model::{Buckets, GroundTriangle, OutlineEdge, Scenery};

use super::stitch::stitch;
use super::{Terrain, surface};
use crate::Error;

impl Terrain<'_> {
    pub fn scenery(&self) -> Result<Scenery<'static>, Error> {
        let floors = stitch(
            self.bare.iter().map(|region| region.edges().collect()).collect(),
            &self.seams,
            None,
        );
        let mut outline = Vec::new();
        for (floor, edges) in (0..).zip(floors) {
            outline.extend(edges.into_iter().map(|ends| {
                let on_a_seam =
                    |point| self.seams.floors_near(point).any(|floors| floors[0] == floor);
                let is_seam =
                    [ends[0], (ends[0] + ends[1]) / 2, ends[1]].into_iter().all(on_a_seam);
                OutlineEdge { ends, floor, is_seam: is_seam.into() }
            }));
        }
        if outline.is_empty() {
            return Err(Error::NothingWalkable);
        }
        let ground = if self.level.has_heights() { self.triangles()? } else { Vec::new() };
        Ok(Scenery {
            outline_buckets: Buckets::build(outline.len(), 0.5, |index| outline[index].ends),
            outline: outline.into(),
            ground_buckets: Buckets::build(ground.len(), 2.0, |index| ground[index].points),
            ground: ground.into(),
        })
    }

    fn triangles(&self) -> Result<Vec<GroundTriangle>, Error> {
        let mut all = Vec::new();
        for ((index, floor), region) in (0..).zip(self.level.floors()).zip(&self.grounds) {
            match &floor.ground {
                Ground::Flat { height, .. } => {
                    let triangles = navbake_navmesh::triangles(&region.edges().collect::<Vec<_>>());
                    let lift = |points| GroundTriangle {
                        points,
                        heights: [*height as f32; 3],
                        floor: index,
                    };
                    all.extend(triangles.map_err(Error::internal)?.into_iter().map(lift));
                }
                Ground::Surface(triangles) => all.extend(surface(self.lattice, index, triangles)),
            }
        }
        Ok(all)
    }
}
