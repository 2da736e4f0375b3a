//! The navmesh: convex cells and how they adjoin.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use navbake_geometry::IVec2;

use crate::{Array, Buckets, NONE};

/// Convex cells that tile the free space. Cells of different floors may overlap from above.
#[derive(Clone, Debug)]
pub struct Mesh<'a> {
    /// Sorted by region.
    pub cells: Array<'a, Cell>,
    /// Each cell's sides, counter-clockwise.
    pub sides: Array<'a, Side>,
    /// For each cell, the area of the cells up to and including it.
    pub area_so_far: Array<'a, f64>,
    /// The cells near each place.
    pub buckets: Buckets<'a>,
}

/// A convex polygon of the navmesh.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// The index of its first side.
    pub first: u32,
    /// How many sides it has.
    pub count: u16,
    /// Its area's index plus one, or 0 for ordinary ground.
    pub area: u16,
    /// Its floor.
    pub floor: u32,
    /// Cells have the same region if one can walk from one to the other.
    pub region: u32,
}

/// The edge of a cell from one vertex to the next.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Side {
    /// The vertex where it starts.
    pub from: IVec2,
    /// The cell on its other side, or [`NONE`] for a wall.
    pub across: u32,
    /// The same edge as a side of that cell, or [`NONE`].
    pub twin: u32,
}

impl Side {
    /// Whether nothing lies across it.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.across == NONE
    }
}

impl Cell {
    /// The indices of its sides.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }

    /// The side after one of its own.
    #[inline]
    pub fn after(self, side: u32) -> u32 {
        if side + 1 == self.first + u32::from(self.count) { self.first } else { side + 1 }
    }

    /// The side before one of its own.
    #[inline]
    pub fn before(self, side: u32) -> u32 {
        if side == self.first { side + u32::from(self.count) - 1 } else { side - 1 }
    }
}

impl Mesh<'_> {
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

    /// How many regions there are.
    pub fn region_count(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.region as usize + 1)
    }

    /// The cells of a region.
    pub fn region(&self, region: u32) -> Range<usize> {
        self.cells.partition_point(|cell| cell.region < region)
            ..self.cells.partition_point(|cell| cell.region <= region)
    }

    /// The area of a run of cells.
    pub fn area_of(&self, cells: Range<usize>) -> f64 {
        let before = |cell: usize| cell.checked_sub(1).map_or(0.0, |last| self.area_so_far[last]);
        before(cells.end) - before(cells.start)
    }
}
