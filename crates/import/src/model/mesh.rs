//! Triangles that share their vertices.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use rstar::{AABB, RTree, primitives::GeomWithData};

use super::Triangle;

pub(super) type Face = [u32; 3];

pub(super) struct Mesh {
    pub vertices: Vec<DVec3>,
    pub faces: Vec<Face>,
}

impl Mesh {
    /// Moves each point to an earlier one within `distance`, if there is one.
    pub fn welded<'a>(triangles: impl Iterator<Item = &'a Triangle>, distance: f64) -> Self {
        let mut vertices: Vec<DVec3> = Vec::new();
        let mut buckets: HashMap<[i64; 3], Vec<u32>> = HashMap::new();
        // Buckets are wide, so that most points need to look in only one.
        let bucket = |point: DVec3| (point / (8.0 * distance)).round().to_array().map(|v| v as i64);
        let mut weld = |point: [f64; 3]| {
            let point = DVec3::from(point);
            let (low, high) = (bucket(point - distance), bucket(point + distance));
            let around = (low[0]..=high[0]).flat_map(|x| {
                (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z]))
            });
            let known = around.filter_map(|key| buckets.get(&key)).flatten().copied();
            let near =
                known.filter(|&index| vertices[index as usize].distance(point) <= distance).min();
            near.unwrap_or_else(|| {
                buckets.entry(bucket(point)).or_default().push(vertices.len() as u32);
                vertices.push(point);
                vertices.len() as u32 - 1
            })
        };
        let faces = triangles.map(|triangle| triangle.map(&mut weld)).collect();
        Self { vertices, faces }
    }

    pub fn corners(&self, face: Face) -> [DVec3; 3] {
        face.map(|index| self.vertices[index as usize])
    }

    /// Every side of every face as its two vertices, the lesser first, and the face. Sorted, so
    /// that the faces on one edge stand together.
    pub fn edges(&self) -> Vec<([u32; 2], usize)> {
        let sides = self.faces.iter().enumerate().flat_map(|(face, &[a, b, c])| {
            [[a, b], [b, c], [c, a]].map(|[from, to]| ([from.min(to), from.max(to)], face))
        });
        let mut edges: Vec<_> = sides.collect();
        edges.sort_unstable();
        edges
    }

    /// Splits each border edge at the border vertices that lie on it, so that faces which meet in
    /// a T share whole edges. `spend` is told of each test, and may end the search.
    pub fn split_junctions<E>(
        &mut self,
        distance: f64,
        mut spend: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        let edges = self.edges();
        let borders: Vec<_> = edges
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|faces| faces.len() == 1)
            .map(|f| f[0])
            .collect();
        let mut ends: Vec<_> = borders.iter().flat_map(|(edge, _)| *edge).collect();
        ends.sort_unstable();
        ends.dedup();
        let point = |index: u32| self.vertices[index as usize];
        let tree = RTree::bulk_load(
            ends.iter().map(|&i| GeomWithData::new(point(i).to_array(), i)).collect(),
        );

        let mut splits = BTreeMap::new();
        for (edge, face) in borders {
            let [a, b] = edge.map(point);
            let reach =
                AABB::from_corners((a.min(b) - distance).into(), (a.max(b) + distance).into());
            let mut stops = Vec::new();
            for vertex in tree.locate_in_envelope(reach).map(|found| found.data) {
                spend()?;
                let share = (point(vertex) - a).dot(b - a) / (b - a).length_squared();
                let is_on = a.lerp(b, share).distance(point(vertex)) <= distance;
                if is_on && share > 0.0 && share < 1.0 && !self.faces[face].contains(&vertex) {
                    stops.push((share, vertex));
                }
            }
            if !stops.is_empty() {
                stops.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                let stops = stops.into_iter().map(|(_, vertex)| vertex);
                splits.insert(
                    edge,
                    [edge[0]].into_iter().chain(stops).chain([edge[1]]).collect::<Vec<_>>(),
                );
            }
        }

        let mut waiting = std::mem::take(&mut self.faces);
        waiting.reverse();
        while let Some(face @ [a, b, c]) = waiting.pop() {
            let split = [[a, b, c], [b, c, a], [c, a, b]]
                .into_iter()
                .find_map(|[a, b, apex]| Some((splits.remove(&[a.min(b), a.max(b)])?, apex)));
            match split {
                Some((stops, apex)) => waiting.extend(stops.windows(2).map(|s| [s[0], s[1], apex])),
                None => self.faces.push(face),
            }
        }
        Ok(())
    }
}
