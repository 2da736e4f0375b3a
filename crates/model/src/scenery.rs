//! The level's own shapes, before any agent's clearance.

use bytemuck::{Pod, Zeroable};
use navbake_geometry::exact::{distance, side};
use navbake_geometry::{Bounds, IVec2, tolerance};

use crate::{Array, Buckets};

/// What pictures, heights and snapping need to know of the level itself.
#[derive(Clone, Debug)]
pub struct Scenery<'a> {
    /// The border between solids and everything else, ring by ring.
    pub outline: Array<'a, OutlineEdge>,
    /// The outline's edges near each place.
    pub outline_buckets: Buckets<'a>,
    /// Every floor's ground, under its obstacles too. Empty on a level without heights.
    pub ground: Array<'a, GroundTriangle>,
    /// The triangles near each place.
    pub ground_buckets: Buckets<'a>,
}

/// An edge of a floor's free space at radius 0, which lies on its left.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct OutlineEdge {
    /// Its ends.
    pub ends: [IVec2; 2],
    /// Its floor.
    pub floor: u32,
    /// 1 if another floor lies on its right, 0 if a solid does.
    pub is_seam: u32,
}

/// An edge of an expanded door, which lies on its left. Edges come ring by ring.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DoorEdge {
    /// Its ends.
    pub ends: [IVec2; 2],
    /// Its door.
    pub door: u32,
    /// The door's floor.
    pub floor: u32,
}

/// A counter-clockwise triangle of ground.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct GroundTriangle {
    /// Its vertices.
    pub points: [IVec2; 3],
    /// Their heights, in the plan's unit.
    pub heights: [f32; 3],
    /// Its floor.
    pub floor: u32,
}

impl GroundTriangle {
    /// How far outside the triangle a point is (negative inside), and the height there.
    fn probe(&self, at: IVec2) -> (f64, f32) {
        let (mut outside, mut height, mut total) = (f64::MIN, 0.0, 0.0);
        for vertex in 0..3 {
            let [a, b] = [1, 2].map(|on| self.points[(vertex + on) % 3]);
            let weight = side(a, b, at) as f64;
            outside = outside.max(-weight / distance(a, b).max(1.0));
            height += weight.max(0.0) * f64::from(self.heights[vertex]);
            total += weight.max(0.0);
        }
        // Beyond a sharp vertex a point is near the lines of all three edges, but not the triangle.
        let near = Bounds::of(self.points).grown(tolerance::ON_MESH as i32).contains(at);
        (if near { outside } else { f64::MAX }, (height / total.max(1.0)) as f32)
    }
}

impl Scenery<'_> {
    fn probes(&self, at: IVec2) -> impl Iterator<Item = (u32, f64, f32)> + '_ {
        let near = self.ground_buckets.near(Bounds::of([at]).grown(tolerance::ON_MESH as i32));
        let probe = move |index: u32| {
            let triangle = &self.ground[index as usize];
            let (outside, height) = triangle.probe(at);
            (outside <= tolerance::ON_MESH).then_some((triangle.floor, outside, height))
        };
        near.filter_map(probe)
    }

    /// The floors that have ground at a point, with their heights there. A floor may come twice.
    pub fn floors_at(&self, at: IVec2) -> impl Iterator<Item = (u32, f32)> + '_ {
        self.probes(at).map(|(floor, _, height)| (floor, height))
    }

    /// The height of a floor's ground at a point, if it has ground there.
    pub fn height(&self, floor: u32, at: IVec2) -> Option<f32> {
        let own = self.probes(at).filter(|probe| probe.0 == floor);
        own.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., height)| height)
    }
}
