//! The cells that lead nowhere. Most of a jagged wall's cells are nooks, which a shortest path
//! enters only if one of its ends is there.

use alloc::vec;

use crate::mesh::Placed;
use crate::{Mesh, NONE};

impl Mesh<'_> {
    /// If a cell is in a dead end, the next cell on the one way out.
    #[inline]
    pub fn way_out(&self, cell: u32) -> Option<u32> {
        Some(self.ways_out[cell as usize]).filter(|&next| next != NONE)
    }
}

impl Placed<'_> {
    /// Fills in the tile's part of the mesh's ways out, by taking away cells that have one neighbour
    /// until none is left. A cell on the tile's border stays, whatever lies beyond it.
    pub fn find_dead_ends(&self, ways_out: &mut [u32]) {
        let ways_out = &mut ways_out[self.cells.start as usize..self.cells.end as usize];
        ways_out.fill(NONE);
        // How many neighbours each has left, and the exclusive or of them, which is the last one.
        let mut left = vec![(0_u32, 0_u32); ways_out.len()];
        for (cell, (count, all)) in self.tile.cells.iter().zip(&mut left) {
            for side in self.tile.sides[cell.range()].iter().filter(|side| !side.is_wall()) {
                (*count, *all) = (*count + 1, *all ^ side.across);
            }
        }
        self.borders.cells().for_each(|cell| left[cell as usize].0 += 2);
        for mut cell in 0..left.len() {
            while let (1, next) = left[cell] {
                ways_out[cell] = self.cells.start + next;
                let (count, all) = left[next as usize];
                left[next as usize] = (count - 1, all ^ cell as u32);
                (left[cell].0, cell) = (0, next as usize);
            }
        }
    }
}
