//! The navmesh of one square of the world.

use navbake_geometry::{Bounds, IVec2, Lattice, tolerance};

use crate::{Array, Buckets, Cell, Facet, Occluders, OutlineEdge, Sheet, Side};

/// A tile's column and row, counted from the zero of the plan.
pub type TileKey = [i64; 2];

/// One agent's navmesh in one square, or in all of a level that is not cut up.
///
/// It knows nothing of its neighbours: its points are relative to its own least corner, and a side
/// on its border is a wall until a [`Mesh`](crate::Mesh) finds ground beyond it.
#[derive(Clone, Debug)]
pub struct Tile<'a> {
    /// Zero if the level is one tile.
    pub key: TileKey,
    /// Sorted by piece. There may be none.
    pub cells: Array<'a, Cell>,
    /// Each cell's sides, counter-clockwise.
    pub sides: Array<'a, Side>,
    /// For each cell, the area of the cells up to and including it.
    pub area_so_far: Array<'a, f64>,
    /// The cells near each place.
    pub buckets: Buckets<'a>,
    /// The parts that do not overlap themselves.
    pub sheets: Array<'a, Sheet>,
    /// Every sheet's ground, under its obstacles too. Empty on a level without heights.
    pub ground: Array<'a, Facet>,
    /// The facets near each place.
    pub ground_buckets: Buckets<'a>,
    /// The border between solids and everything else, ring by ring.
    pub outline: Array<'a, OutlineEdge>,
    /// The outline's edges near each place.
    pub outline_buckets: Buckets<'a>,
    /// What blocks sight, unless that is the outline.
    pub occluders: Option<Occluders<'a>>,
}

impl Tile<'_> {
    /// The most sides of a cell, before its neighbours add theirs.
    pub const MAX_SIDES: u16 = 63;

    /// Whether it has no ground at all, so that a whole world can do without it.
    pub fn is_void(&self) -> bool {
        let is_clear =
            self.occluders.as_ref().is_none_or(|it| it.edges.is_empty() && it.faces.is_empty());
        self.outline.is_empty() && self.ground.is_empty() && self.cells.is_empty() && is_clear
    }

    /// A file takes at least so many bytes for it.
    pub fn least_bytes(&self) -> u64 {
        let lists = [&self.buckets, &self.outline_buckets]
            .map(|it| size_of_val(&*it.starts) + size_of_val(&*it.items));
        (size_of_val(&*self.cells)
            + size_of_val(&*self.sides)
            + size_of_val(&*self.outline)
            + lists[0]
            + lists[1]) as u64
    }

    /// How many pieces it has.
    pub fn piece_count(&self) -> u32 {
        self.cells.last().map_or(0, |cell| cell.piece + 1)
    }

    /// The facets that hold a point or nearly do: each one's sheet, how far outside it the point
    /// is, and its height there.
    pub(crate) fn probes(&self, at: IVec2) -> impl Iterator<Item = (u32, f64, f32)> + '_ {
        let probe = move |index: u32| {
            let facet = &self.ground[index as usize];
            let (outside, height) = facet.probe(at);
            (outside <= tolerance::ON_MESH).then_some((facet.sheet, outside, height))
        };
        self.ground_buckets.near(Bounds::around(at, tolerance::ON_MESH)).filter_map(probe)
    }

    /// The height of a sheet at a point of it.
    #[inline]
    pub fn height(&self, sheet: u32, at: IVec2) -> f32 {
        let Sheet { height, slopes, .. } = self.sheets[sheet as usize];
        if slopes == 0 {
            return height;
        }
        // Facets come sheet by sheet, and in a tower most that are near a point are of other sheets.
        let (near, facet) =
            (self.ground_buckets.at(at), |&index: &u32| &self.ground[index as usize]);
        let first =
            if near.len() > 8 { near.partition_point(|it| facet(it).sheet < sheet) } else { 0 };
        let inside = near[first..]
            .iter()
            .map(facet)
            .filter(|it| it.sheet == sheet)
            .find_map(|it| it.height_inside(at));
        inside.or_else(|| self.height_of_facets(sheet, at)).unwrap_or(height)
    }

    /// The height of the sheet's facet that nearly holds a point, or else of the nearest one around.
    #[cold]
    fn height_of_facets(&self, sheet: u32, at: IVec2) -> Option<f32> {
        let near = self.ground_buckets.near(Bounds::around(at, tolerance::ON_MESH));
        let own = near.map(|index| &self.ground[index as usize]).filter(|it| it.sheet == sheet);
        let holding = own.map(|facet| facet.probe(at)).filter(|it| it.0 <= tolerance::ON_MESH);
        let exact = holding.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, height)| height);
        // Free space bridges cracks in the ground.
        exact.or_else(|| {
            let near = Bounds::of([at]).grown(self.ground_buckets.width());
            let facets = self.ground_buckets.near(near).map(|index| &self.ground[index as usize]);
            let feet = facets.filter(|facet| facet.sheet == sheet).map(|facet| facet.foot(at));
            feet.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, height)| height)
        })
    }
}

/// How a world is cut into squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The base-2 logarithm of a tile's width in steps.
    pub shift: u32,
    /// The tile whose least corner is the lattice's origin.
    pub origin: TileKey,
    /// If some of the world's tiles may not be loaded: the least and the greatest key that it has.
    pub streamed: Option<[TileKey; 2]>,
}

impl Tiling {
    /// The least and the greatest [`Tiling::shift`].
    pub const SHIFTS: core::ops::RangeInclusive<u32> = 10..=24;

    /// No key is further than this from zero.
    pub const MAX_KEY: i64 = 1 << 52;

    pub(crate) fn is_valid(self) -> bool {
        let is_near = |key: &i64| (-Self::MAX_KEY..=Self::MAX_KEY).contains(key);
        Self::SHIFTS.contains(&self.shift) && self.origin.iter().all(is_near)
    }

    /// A tile's width in steps.
    pub fn width(self) -> i32 {
        1 << self.shift
    }

    /// A tile's square, in its own coordinates.
    pub fn square(self) -> Bounds {
        Bounds::of([IVec2::ZERO, IVec2::splat(self.width())])
    }

    /// Whether a tile is within the lattice's reach of the origin.
    pub fn reaches(self, key: TileKey) -> bool {
        let tiles = i64::from(Lattice::REACH >> self.shift);
        (0..2).all(|axis| (-tiles..tiles).contains(&key[axis].saturating_sub(self.origin[axis])))
    }

    /// The least corner of a tile that is within reach.
    pub fn offset(self, key: TileKey) -> IVec2 {
        IVec2::from([0, 1].map(|axis| (key[axis] - self.origin[axis]) as i32)) << self.shift
    }

    /// The tile that holds a point. One on a border is in the tile on its +x, +y side.
    #[inline]
    pub fn key_at(self, at: IVec2) -> TileKey {
        [0, 1].map(|axis| self.origin[axis] + i64::from(at[axis] >> self.shift))
    }

    /// The least and the greatest key of the tiles that touch a box.
    pub fn keys_near(self, bounds: Bounds) -> [TileKey; 2] {
        [bounds.grown(1).min(), bounds.max()].map(|corner| self.key_at(corner))
    }
}
