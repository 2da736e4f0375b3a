//! The navmesh of one agent: its tiles, joined into one set of arrays.
//!
//! A walk from cell to cell is the inner loop of nearly every query, so it should not have to ask
//! which tile it is in. The mesh therefore holds a copy of its tiles' cells and sides, numbered
//! through. Whatever is found by position stays in the tiles, which meshes share.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use navbake_geometry::{Bounds, IVec2};

use crate::border::Borders;
use crate::slab::Slab;
use crate::{Array, Cell, Side, Tile, TileKey, Tiling};

/// Convex cells that cover the free space. Cells of different sheets may overlap from above.
#[derive(Clone, Debug)]
pub struct Mesh<'a> {
    /// Once a tile has been replaced, some belong to no tile. [`Mesh::pieces`] lists the rest.
    pub cells: Array<'a, Cell>,
    /// Each cell's sides, counter-clockwise.
    pub sides: Array<'a, Side>,
    /// What relates heights to the plan.
    pub measures: Measures,
    /// `None` if the level is one tile.
    pub tiling: Option<Tiling>,
    pub(crate) pieces: Vec<Piece>,
    /// See [`Mesh::way_out`].
    pub(crate) ways_out: Vec<u32>,
    /// A tile keeps its slot for as long as it is in the mesh.
    pub(crate) slots: Vec<Option<Placed<'a>>>,
    /// Each tile's key and slot, sorted.
    pub(crate) keys: Vec<(TileKey, u32)>,
    /// Which cells, sides, pieces and slots are unused.
    pub(crate) slabs: [Slab; 4],
    /// More than any region's number.
    pub(crate) regions: u32,
}

/// What a mesh must know of its level and its agent to make sense of heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// The lattice's step, in the unit that heights have.
    pub step: f64,
    /// Whether sheets may overlap from above.
    pub is_layered: bool,
    /// The highest step that the agent takes.
    pub climb: f64,
    /// The agent's height, if the level is made of scenery.
    pub headroom: Option<f64>,
}

/// The cells of a tile that one can walk between without leaving it.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Empty if the piece is unused.
    pub cells: Range<u32>,
    /// Pieces have the same region if one can walk from one to the other.
    pub region: u32,
    pub(crate) slot: u32,
}

/// A tile, and where its parts are in the mesh.
#[derive(Clone, Debug)]
pub(crate) struct Placed<'a> {
    pub tile: Arc<Tile<'a>>,
    /// Where its least corner is.
    pub offset: IVec2,
    pub cells: Range<u32>,
    pub sides: Range<u32>,
    pub pieces: Range<u32>,
    pub borders: Arc<Borders>,
    /// The vertices that its neighbours add to its sides: each side, and how far along it.
    pub splits: Vec<[u32; 2]>,
    /// For each axis: its pieces, each with one that it joins in the next tile along that.
    pub joins: [Vec<[u32; 2]>; 2],
}

impl<'a> Mesh<'a> {
    /// A cell by its index.
    #[inline]
    pub fn cell(&self, cell: u32) -> Cell {
        self.cells[cell as usize]
    }

    /// A side by its index.
    #[inline]
    pub fn side(&self, side: u32) -> Side {
        self.sides[side as usize]
    }

    /// A cell's sides.
    #[inline]
    pub fn sides_of(&self, cell: u32) -> &[Side] {
        &self.sides[self.cell(cell).range()]
    }

    /// A cell's sides, each with its two ends.
    #[inline]
    pub fn edges_of(&self, cell: u32) -> impl Iterator<Item = (Side, [IVec2; 2])> + Clone + '_ {
        let sides = self.sides_of(cell);
        let mut before = sides[sides.len() - 1];
        sides.iter().map(move |&side| {
            let before = core::mem::replace(&mut before, side);
            (before, [before.from, side.from])
        })
    }

    /// The two ends of one of a cell's sides.
    #[inline]
    pub fn ends(&self, cell: u32, side: u32) -> [IVec2; 2] {
        [side, self.cell(cell).after(side)].map(|side| self.side(side).from)
    }

    /// The pieces, tile by tile.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.placed().flat_map(|placed| placed.pieces.clone()).map(|at| &self.pieces[at as usize])
    }

    /// How many cells the tiles have.
    pub fn cell_count(&self) -> usize {
        self.cells.len() - self.slabs[0].unused()
    }

    /// Whether a cell belongs to a tile.
    #[inline]
    pub fn has_cell(&self, cell: u32) -> bool {
        let piece = |cell: &Cell| self.pieces.get(cell.piece as usize);
        self.cells.get(cell as usize).and_then(piece).is_some_and(|it| it.cells.contains(&cell))
    }

    /// A cell's region: cells have the same one if one can walk from one to the other.
    #[inline]
    pub fn region(&self, cell: u32) -> u32 {
        self.pieces[self.cell(cell).piece as usize].region
    }

    /// More than the number of any region.
    pub fn region_limit(&self) -> usize {
        self.regions as usize
    }

    /// The area of some cells in a row of one tile.
    pub fn area_of(&self, cells: Range<u32>) -> f64 {
        let Some(placed) = self.owner(cells.start) else { return 0.0 };
        let before = |cell: u32| {
            let last = (cell - placed.cells.start).checked_sub(1);
            last.map_or(0.0, |last| placed.tile.area_so_far[last as usize])
        };
        before(cells.end) - before(cells.start)
    }

    /// The first of some cells in a row of one tile at which their area passes this much.
    pub fn cell_at_area(&self, cells: Range<u32>, area: f64) -> Option<u32> {
        let placed = self.owner(cells.start)?;
        let own = [cells.start, cells.end].map(|cell| (cell - placed.cells.start) as usize);
        let target = self.area_of(placed.cells.start..cells.start) + area;
        let before = placed.tile.area_so_far[own[0]..own[1]].partition_point(|&sum| sum < target);
        Some((cells.start + before as u32).min(cells.end.checked_sub(1)?))
    }

    /// The area of all the cells.
    pub fn area(&self) -> f64 {
        self.tiles().filter_map(|tile| tile.area_so_far.last()).sum()
    }

    /// The tiles, in the order of their keys.
    pub fn tiles(&self) -> impl Iterator<Item = &Arc<Tile<'a>>> + Clone {
        self.placed().map(|placed| &placed.tile)
    }

    /// The tile with this key.
    pub fn tile(&self, key: TileKey) -> Option<&Arc<Tile<'a>>> {
        Some(&self.slot(self.slot_of(key)?)?.tile)
    }

    /// The keys of the tiles whose squares touch a box.
    pub fn keys_near(&self, bounds: Bounds) -> impl Iterator<Item = TileKey> {
        self.placed_near(bounds).map(|placed| placed.tile.key)
    }

    /// A box that holds every cell.
    pub fn bounds(&self) -> Bounds {
        let corners = |placed: &Placed| {
            let own = placed.tile.buckets.bounds();
            [own.min(), own.max()].map(|corner| corner + placed.offset)
        };
        Bounds::of(self.placed().flat_map(corners))
    }

    /// The cells that may touch a box. One may come several times.
    pub fn cells_near(&self, bounds: Bounds) -> impl Iterator<Item = u32> + '_ {
        self.placed_near(bounds).flat_map(move |placed| {
            let own = placed.tile.buckets.near(bounds.moved(-placed.offset));
            own.map(move |cell| cell + placed.cells.start)
        })
    }

    /// The cells that may hold a point, but for those that only have it on their tile's far border.
    #[inline]
    pub fn cells_at(&self, at: IVec2) -> impl Iterator<Item = u32> + Clone + '_ {
        let slot = self.tiling.map_or(Some(0), |tiling| self.slot_of(tiling.key_at(at)));
        let placed = slot.and_then(|slot| self.slot(slot));
        let (cells, first) = placed.map_or((&[][..], 0), |placed| {
            (placed.tile.buckets.at(at - placed.offset), placed.cells.start)
        });
        cells.iter().map(move |cell| cell + first)
    }

    #[inline]
    pub(crate) fn slot(&self, slot: u32) -> Option<&Placed<'a>> {
        self.slots.get(slot as usize)?.as_ref()
    }

    pub(crate) fn slot_of(&self, key: TileKey) -> Option<u32> {
        let found = self.keys.binary_search_by_key(&key, |entry| entry.0);
        found.ok().map(|index| self.keys[index].1)
    }

    /// The tile that a cell belongs to.
    #[inline]
    pub(crate) fn owner(&self, cell: u32) -> Option<&Placed<'a>> {
        self.slot(self.pieces[self.cells.get(cell as usize)?.piece as usize].slot)
    }

    pub(crate) fn placed(&self) -> impl Iterator<Item = &Placed<'a>> + Clone {
        self.keys.iter().filter_map(|&(_, slot)| self.slot(slot))
    }

    /// The tiles whose squares touch a box.
    pub(crate) fn placed_near(&self, bounds: Bounds) -> impl Iterator<Item = &Placed<'a>> + Clone {
        let [low, high] = self.tiling.map_or([[0; 2]; 2], |tiling| tiling.keys_near(bounds));
        let first_from = |key: TileKey| self.keys.partition_point(|entry| entry.0 < key);
        let mut next = first_from(low);
        core::iter::from_fn(move || {
            loop {
                let &([x, y], slot) = self.keys.get(next).filter(|entry| entry.0 <= high)?;
                if (low[1]..=high[1]).contains(&y) {
                    next += 1;
                    return self.slot(slot);
                }
                next = first_from([x + i64::from(y > high[1]), low[1]]).max(next + 1);
            }
        })
    }
}
