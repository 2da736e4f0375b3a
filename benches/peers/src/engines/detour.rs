//! Detour: one tile with a bounding-volume tree, polygons as large as it takes, the largest pool.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};
use navbake_peers_harness::{Mesh, Point, Query, Solver};

use crate::polygons::{edges, owners};

/// `DT_VERTS_PER_POLYGON`.
const MOST_SIDES: usize = 6;
/// A neighbour's index shares its 16 bits with a flag.
const MOST_POLYGONS: usize = 0x7fff;
/// Marks an unused vertex slot, or an edge with nothing behind it.
const NONE: u16 = u16::MAX;

unsafe extern "C" {
    fn detour_new(
        vertices: *const [u16; 3],
        vertex_count: c_int,
        polygons: *const [u16; 2 * MOST_SIDES],
        costs: *const f32,
        polygon_count: c_int,
        origin: &Point,
        step: f32,
    ) -> Option<NonNull<c_void>>;
    fn detour_free(detour: NonNull<c_void>);
    fn detour_path(
        detour: NonNull<c_void>,
        from: &Point,
        to: &Point,
        heights: &[f32; 2],
        reach: f32,
    ) -> c_int;
    fn detour_corners(detour: NonNull<c_void>) -> *const [f32; 3];
    fn detour_locate(detour: NonNull<c_void>, at: &Point, reach: f32) -> u32;
    fn detour_wall_distance(detour: NonNull<c_void>, polygon: u32, at: &Point, radius: f32) -> f32;
    fn detour_polygons_around(
        detour: NonNull<c_void>,
        polygon: u32,
        at: &Point,
        radius: f32,
    ) -> c_int;
}

pub struct Detour {
    handle: NonNull<c_void>,
    reach: f32,
    corners: usize,
}

impl Detour {
    pub fn new(mesh: &Mesh) -> Result<Self> {
        Self::with_costs(mesh, &vec![1.0; mesh.polygons.len()])
    }

    /// With a filter that prices each polygon.
    pub fn with_costs(mesh: &Mesh, costs: &[f32]) -> Result<Self> {
        let priced = |(polygon, &cost): (&Vec<u32>, _)| {
            split(mesh, polygon).into_iter().map(move |piece| (piece, cost))
        };
        let (mut pieces, costs): (Vec<_>, Vec<f32>) =
            mesh.polygons.iter().zip(costs).flat_map(priced).unzip();
        ensure!(
            pieces.len() <= MOST_POLYGONS && mesh.vertices.len() < usize::from(NONE),
            "{} polygons and {} vertices do not fit one tile",
            pieces.len(),
            mesh.vertices.len()
        );
        // Detour's polygons run clockwise in x and z.
        pieces.iter_mut().for_each(|piece| piece.reverse());
        let polygons = with_neighbours(&pieces);

        let along = |axis: usize| mesh.vertices.iter().map(move |vertex| vertex[axis]);
        let origin = [0, 1].map(|axis| along(axis).fold(f32::MAX, f32::min));
        let size = [0, 1].map(|axis| along(axis).fold(f32::MIN, f32::max) - origin[axis]);
        // Vertices are 16-bit. A power of two keeps those of a grid map exact.
        let longest = mesh.heights.iter().copied().fold(size[0].max(size[1]), f32::max);
        let step = (longest / 65_000.0).log2().ceil().exp2();
        let snap =
            |vertex: &Point, axis: usize| ((vertex[axis] - origin[axis]) / step).round() as u16;
        let lift = |index: usize| {
            mesh.heights.get(index).map_or(0, |height| (height / step).round() as u16)
        };
        let vertex = |(index, vertex)| [snap(vertex, 0), lift(index), snap(vertex, 1)];
        let vertices: Vec<_> = mesh.vertices.iter().enumerate().map(vertex).collect();

        let (vertex_count, polygon_count) = (vertices.len() as c_int, polygons.len() as c_int);
        // SAFETY: each pointer covers its count, every index is in range, and Detour copies them.
        let handle = unsafe {
            detour_new(
                vertices.as_ptr(),
                vertex_count,
                polygons.as_ptr(),
                costs.as_ptr(),
                polygon_count,
                &origin,
                step,
            )
        };
        Ok(Self { handle: handle.context("it refused the mesh")?, reach: 2.0 * step, corners: 0 })
    }
}

impl Solver for Detour {
    fn solve(&mut self, query: Query) {
        let heights = query.heights.unwrap_or_default();
        // SAFETY: the handle lives until `drop`.
        let corners =
            unsafe { detour_path(self.handle, &query.from, &query.to, &heights, self.reach) };
        self.corners = corners as usize;
    }

    fn points(&self) -> Option<Vec<Point>> {
        // SAFETY: the last query left this many corners in the handle's buffer.
        let corners =
            unsafe { std::slice::from_raw_parts(detour_corners(self.handle), self.corners) };
        (!corners.is_empty()).then(|| corners.iter().map(|&[x, _, z]| [x, z]).collect())
    }
}

impl Detour {
    pub fn locate(&mut self, at: Point) -> u32 {
        // SAFETY: the handle lives until `drop`.
        unsafe { detour_locate(self.handle, &at, self.reach) }
    }

    pub fn wall_distance(&mut self, polygon: u32, at: Point, radius: f32) -> f32 {
        // SAFETY: the handle lives until `drop`, and Detour checks the polygon.
        unsafe { detour_wall_distance(self.handle, polygon, &at, radius) }
    }

    pub fn polygons_around(&mut self, polygon: u32, at: Point, radius: f32) -> c_int {
        // SAFETY: the handle lives until `drop`, and Detour checks the polygon.
        unsafe { detour_polygons_around(self.handle, polygon, &at, radius) }
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: the handle came from `detour_new` and is not used again.
        unsafe { detour_free(self.handle) }
    }
}

/// Recast's layout: a polygon's vertices, then the polygon behind each of its edges.
fn with_neighbours(pieces: &[Vec<u32>]) -> Vec<[u16; 2 * MOST_SIDES]> {
    let owners = owners(pieces);
    let row = |piece: &Vec<u32>| {
        let mut row = [NONE; 2 * MOST_SIDES];
        for (side, (a, b)) in edges(piece).enumerate() {
            row[side] = a as u16;
            row[MOST_SIDES + side] = owners.get(&(b, a)).map_or(NONE, |&other| other as u16);
        }
        row
    };
    pieces.iter().map(row).collect()
}

/// Cuts a convex polygon into few pieces that Detour can hold, along short diagonals.
fn split(mesh: &Mesh, polygon: &[u32]) -> Vec<Vec<u32>> {
    let at = |vertex: u32| mesh.vertices[vertex as usize].map(f64::from);
    let has_area = |ring: &[u32]| {
        let twice: f64 = edges(ring).map(|(a, b)| at(a)[0] * at(b)[1] - at(a)[1] * at(b)[0]).sum();
        twice > 1e-9
    };
    let diagonal = |piece: &[u32]| {
        let (a, b) = (at(piece[0]), at(piece[piece.len() - 1]));
        (a[0] - b[0]).hypot(a[1] - b[1])
    };
    let mut pieces = Vec::new();
    let mut rest = polygon.to_vec();
    while rest.len() > MOST_SIDES {
        let run = |first: usize, count: usize| -> Vec<u32> {
            rest.iter().cycle().skip(first).take(count).copied().collect()
        };
        let best_cut = |sides: usize| {
            (0..rest.len())
                .map(|first| (run(first, sides), run(first + sides - 1, rest.len() + 2 - sides)))
                .filter(|(piece, left)| has_area(piece) && has_area(left))
                .min_by(|a, b| diagonal(&a.0).total_cmp(&diagonal(&b.0)))
        };
        // Only a polygon with no area has no such cut, and any cut serves for that.
        let (piece, left) = (3..=MOST_SIDES)
            .rev()
            .find_map(best_cut)
            .unwrap_or_else(|| (run(0, 3), run(2, rest.len() - 1)));
        pieces.push(piece);
        rest = left;
    }
    pieces.push(rest);
    pieces
}
