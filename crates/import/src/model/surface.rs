//! Sorts a model's faces into floors, none of which overlaps itself from above.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::path::Path;

use glam::DVec3;
use navbake_level::{Floor, Ground, MAX_FLOORS};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Triangle, contact, frame, mesh::Mesh, undersides};
use crate::scene::{Geometry, Item, Shape};
use crate::{Error, Options, reader::Reader};

/// Degrees of slope past which a face has no use in plan.
const UPRIGHT: f64 = 89.9;
/// Degrees of slope past which a face is reported.
const STEEP: f64 = 60.0;
/// Bounds the time spent on heaps of faces in one spot. An even mesh takes about 20 a face.
const MAX_TESTS: usize = 200_000_000;

pub(crate) struct Surface {
    mesh: Mesh,
    tolerance: f64,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
    floor_of: Vec<usize>,
    tests: Cell<usize>,
}

fn faces<'a>(items: &'a [&Item]) -> impl Iterator<Item = &'a Triangle> + Clone {
    items.iter().flat_map(|item| match &item.geometry {
        Geometry::Faces(faces) => faces.as_slice(),
        _ => &[],
    })
}

fn extent([a, b, c]: [DVec3; 3], slack: f64) -> [DVec3; 2] {
    [a.min(b).min(c) - slack, a.max(b).max(c) + slack]
}

/// In degrees. `None` if the triangle has no area.
fn slope([a, b, c]: [DVec3; 3]) -> Option<f64> {
    let normal = (b - a).cross(c - a);
    let has_area = normal.length() > 1e-9 * (b - a).length() * (c - a).length();
    has_area.then(|| libm::atan2(normal.truncate().length(), normal.z.abs()).to_degrees())
}

fn spend(tests: &Cell<usize>, path: &Path) -> Result<(), Error> {
    tests.set(tests.get() + 1);
    Error::limit(path, "pairs of faces that are near each other", tests.get(), MAX_TESTS)
}

/// Counts the places with one kind of fault, and remembers the first.
#[derive(Default)]
struct Tally(usize, DVec3);

impl Tally {
    fn add(&mut self, at: DVec3) {
        *self = Self(self.0 + 1, if self.0 == 0 { at } else { self.1 });
    }

    fn warning(&self, what: &str, options: &Options) -> Option<String> {
        let [x, y, z] = frame(options.up_axis).to_level(self.1.into());
        (self.0 > 0).then(|| format!("{what}: {}, the first at {x:.3},{y:.3},{z:.3}", self.0))
    }
}

impl Surface {
    pub fn new(
        path: &Path,
        items: &[&Item],
        options: &Options,
        reader: &mut Reader,
    ) -> Result<Self, Error> {
        let points = faces(items).flatten().map(|&point| DVec3::from(point));
        let (low, high) = (points.clone().reduce(DVec3::min), points.reduce(DVec3::max));
        let (low, high) =
            low.zip(high).ok_or_else(|| Error::invalid(path, "there are no faces to walk on"))?;
        let size = (high - low).max_element();
        // Even with no welding asked for, comparisons need room for rounding.
        let least = 1e-12 * low.abs().max(high.abs()).max_element().max(1.0);
        let tolerance = options.weld.unwrap_or(1e-3_f64.clamp(1e-5 * size, 1e-4 * size)).max(least);

        let mut mesh = Mesh::welded(faces(items), tolerance);
        let mut warnings = drop_unwalkable(&mut mesh, options);
        if mesh.faces.is_empty() {
            let why = "every face is too steep to walk on; if z is the height, give --up z";
            return Err(Error::invalid(path, why));
        }
        let tests = Cell::new(0);
        mesh.split_junctions(tolerance, || spend(&tests, path))?;
        let boxes = mesh.faces.iter().enumerate().map(|(index, &face)| {
            let [low, high] =
                extent(mesh.corners(face), 0.0).map(|corner| corner.truncate().into());
            GeomWithData::new(Rectangle::from_corners(low, high), index)
        });
        let tree = RTree::bulk_load(boxes.collect());
        let (neighbours, branching) = neighbours(&mesh);
        let what =
            "non-manifold edges, which three or more faces share and only two can be joined at";
        warnings.extend(branching.warning(what, options));
        warnings.into_iter().for_each(|warning| reader.warn(path, warning));

        let mut surface = Self { mesh, tolerance, tree, floor_of: Vec::new(), tests };
        surface.floor_of = surface.sort_into_floors(path, &neighbours)?;
        Ok(surface)
    }

    fn corners(&self, face: usize) -> [DVec3; 3] {
        self.mesh.corners(self.mesh.faces[face])
    }

    fn near(&self, corners: [DVec3; 3]) -> impl Iterator<Item = usize> {
        let [low, high] = extent(corners, self.tolerance).map(|corner| corner.truncate().into());
        self.tree
            .locate_in_envelope_intersecting(AABB::from_corners(low, high))
            .map(|face| face.data)
    }

    /// Grows patches over shared edges for as long as they stay clear of themselves. Each whole
    /// patch then goes to the first floor that it is clear of, which keeps seams few.
    fn sort_into_floors(
        &self,
        path: &Path,
        neighbours: &[Vec<usize>],
    ) -> Result<Vec<usize>, Error> {
        let mut patch_of = vec![None; neighbours.len()];
        let mut floor_of_patch: Vec<usize> = Vec::new();
        for seed in 0..neighbours.len() {
            if patch_of[seed].is_some() {
                continue;
            }
            let patch = floor_of_patch.len();
            let (mut waiting, mut barred) = (VecDeque::from([seed]), BTreeSet::new());
            while let Some(face) = waiting.pop_front() {
                if patch_of[face].is_some() {
                    continue;
                }
                let mut rivals = Vec::new();
                for other in self.near(self.corners(face)) {
                    spend(&self.tests, path)?;
                    rivals.extend(patch_of[other].filter(|_| {
                        contact::conflict(self.corners(face), self.corners(other), self.tolerance)
                    }));
                }
                if !rivals.contains(&patch) {
                    patch_of[face] = Some(patch);
                    barred.extend(rivals.into_iter().map(|rival| floor_of_patch[rival]));
                    waiting.extend(&neighbours[face]);
                }
            }
            let floor = (0..).zip(&barred).take_while(|(floor, barred)| floor == *barred).count();
            Error::limit(path, "floors", floor + 1, MAX_FLOORS)?;
            floor_of_patch.push(floor);
        }
        Ok(patch_of.into_iter().flatten().map(|patch| floor_of_patch[patch]).collect())
    }

    pub fn floors(&self) -> Vec<Floor> {
        let mut floors = vec![Vec::new(); self.floor_of.iter().max().map_or(0, |last| last + 1)];
        for (face, &floor) in self.floor_of.iter().enumerate() {
            floors[floor].push(self.corners(face).map(Into::into));
        }
        floors.into_iter().map(|triangles| Floor::new("", Ground::Surface(triangles))).collect()
    }

    /// The plan of each face, on every floor that it stands on. An upright face is a line.
    pub fn footprints(
        &self,
        path: &Path,
        items: &[&Item],
    ) -> Result<BTreeMap<usize, Vec<Shape>>, Error> {
        let mut footprints: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for corners in faces(items).map(|triangle| triangle.map(DVec3::from)) {
            let [low, high] = extent(corners, self.tolerance);
            let is_upright = slope(corners).is_none_or(|slope| slope > UPRIGHT);
            let least_overlap = if is_upright { -self.tolerance } else { self.tolerance };
            let mut floors = BTreeSet::new();
            for face in self.near(corners) {
                spend(&self.tests, path)?;
                let [bottom, top] = extent(self.corners(face), 0.0);
                if low.z <= top.z
                    && bottom.z <= high.z
                    && contact::overlap(corners, self.corners(face)) > least_overlap
                {
                    floors.insert(self.floor_of[face]);
                }
            }
            let mut points = corners.map(|corner| corner.truncate().to_array()).to_vec();
            points.dedup();
            let shape = if is_upright { Shape::line(points) } else { Shape::ring(points) };
            for floor in floors {
                footprints.entry(floor).or_default().extend(shape.clone());
            }
        }
        Ok(footprints)
    }
}

/// Leaves out the faces that are too steep, undersides, repeated or without area, and says what
/// it found.
fn drop_unwalkable(mesh: &mut Mesh, options: &Options) -> Vec<String> {
    let limit = options.max_slope.unwrap_or(UPRIGHT).min(UPRIGHT);
    let [mut dropped, mut steep, mut repeated, mut under] = [(); 4].map(|()| Tally::default());
    let mut undersides = undersides::find(mesh, options.up_axis).into_iter();
    let (mut seen, mut faces) = (HashSet::new(), std::mem::take(&mut mesh.faces));
    faces.retain(|&face| {
        let (corners, is_underside) = (mesh.corners(face), undersides.next() == Some(true));
        let Some(slope) = slope(corners) else { return false };
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        let mut key = face;
        key.sort_unstable();
        if slope > limit + 1e-9 {
            dropped.add(middle);
            return false;
        }
        if is_underside {
            under.add(middle);
            return false;
        }
        if !seen.insert(key) {
            repeated.add(middle);
            return false;
        }
        if slope > STEEP && options.max_slope.is_none() {
            steep.add(middle);
        }
        true
    });
    mesh.faces = faces;
    let warnings = [
        (dropped, format!("faces left out for being steeper than {limit} degrees")),
        (steep, format!("faces steeper than {STEEP} degrees, kept unless --max-slope is given")),
        (repeated, "faces left out for repeating another".into()),
        (under, "faces left out for being the underside of a body".into()),
    ];
    warnings.iter().filter_map(|(tally, what)| tally.warning(what, options)).collect()
}

/// The faces across each face's edges, and the edges that more than two faces share.
fn neighbours(mesh: &Mesh) -> (Vec<Vec<usize>>, Tally) {
    let (mut neighbours, mut branching) = (vec![Vec::new(); mesh.faces.len()], Tally::default());
    for faces in mesh.edges().chunk_by(|a, b| a.0 == b.0) {
        match *faces {
            [(_, one), (_, other)] => {
                neighbours[one].push(other);
                neighbours[other].push(one);
            }
            [([vertex, _], _), _, _, ..] => branching.add(mesh.vertices[vertex as usize]),
            _ => {}
        }
    }
    (neighbours, branching)
}
