//! Finding the bodies near a point, by a counting sort into square cells.
//!
//! The rows of cells are laid end to end and wrapped round a table, so the memory depends on the
//! number of bodies and not on how far apart they are.

use alloc::vec::Vec;

use glam::Vec2;

use crate::plane::{max, min};

/// A cell's side in mean radii, at which a search for contacts covers two cells by two.
const CELL: f32 = 6.0;
/// Bodies of more mean radii than this are listed apart, or every search would be as wide as they.
const OVERSIZE: f32 = 8.0;
/// A search stops when it has found so many more bodies than fit side by side, or a pile would cost
/// the square of its size. Those on other floors count too.
const MOST_PILED: usize = 512;

/// A body's outline. It is apart from the rest of the body so that sorting reads little memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub disc: Disc,
    pub index: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells_per_unit: f32,
    /// The greatest radius in the cells.
    widest: f32,
    narrowest: f32,
    columns: u32,
    /// A power of two. The cell with this number holds the oversize bodies.
    cells: u32,
    /// Where each cell's entries start.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    keys: Vec<u32>,
}

impl Grid {
    /// Chooses the cells for some discs, and takes the memory for twice as many.
    pub fn fit(&mut self, discs: &[Disc]) {
        let radii = || discs.iter().map(|disc| disc.radius);
        let mean = (radii().map(f64::from).sum::<f64>() / discs.len().max(1) as f64) as f32;
        self.cells_per_unit = 1.0 / (CELL * mean);
        self.widest = radii().filter(|&radius| radius <= OVERSIZE * mean).fold(0.0, max);
        self.narrowest = radii().fold(f32::INFINITY, min);
        self.cells = (3 * discs.len() as u32).next_power_of_two().max(256);
        self.columns = self.cells.isqrt();
        self.starts.resize(self.cells as usize + 3, 0);
        self.entries.clear();
        self.entries.reserve(2 * discs.len());
        self.keys.clear();
        self.keys.reserve(2 * discs.len());
    }

    pub fn fill(&mut self, discs: &[Disc]) {
        let mut keys = core::mem::take(&mut self.keys);
        keys.clear();
        keys.extend(discs.iter().map(|disc| match disc.radius > self.widest {
            true => self.cells,
            false => self.key(self.cell(disc.centre)),
        }));
        // Counts go two places on, so that placing the entries leaves each cell's start in its own.
        self.starts.fill(0);
        keys.iter().for_each(|&key| self.starts[key as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(discs.len(), Entry::default());
        for ((&key, &disc), index) in keys.iter().zip(discs).zip(0..) {
            let next = &mut self.starts[key as usize + 1];
            self.entries[*next as usize] = Entry { disc, index };
            *next += 1;
        }
        self.keys = keys;
    }

    /// All the discs, cell by cell.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The indices of the discs that come within a distance of a point, or some of a pile of them.
    /// `found` is working memory.
    #[inline]
    pub fn within<'f>(&self, point: Vec2, distance: f32, found: &'f mut Vec<u32>) -> &'f [u32] {
        if found.len() <= self.entries.len() {
            found.resize(self.entries.capacity() + 1, 0);
        }
        let mut count = 0;
        self.for_each_run(point, distance + self.widest, |run| {
            for part in run.chunks(MOST_PILED / 4) {
                if count > MOST_PILED && count - MOST_PILED > self.most_side_by_side(distance) {
                    return;
                }
                for entry in part {
                    // Writing each and keeping some avoids a branch that cannot be predicted.
                    let reach = distance + entry.disc.radius;
                    found[count] = entry.index;
                    count += usize::from(entry.disc.centre.distance_squared(point) < reach * reach);
                }
            }
        });
        &found[..count]
    }

    /// A bound on the discs that can come within a distance of a point and not overlap.
    fn most_side_by_side(&self, distance: f32) -> usize {
        let radii = distance / self.narrowest + 2.0;
        (radii * radii) as usize
    }

    #[inline]
    fn for_each_run(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&[Entry])) {
        let (low, high) = (self.cell(point - reach), self.cell(point + reach));
        let [width, height] = [0, 1].map(|axis| high[axis].abs_diff(low[axis]));
        // A box that wraps round the table would meet some cells twice.
        if width.max(height) >= self.columns - 1 {
            return visit(&self.entries);
        }
        let run = |first: u32, end: u32| {
            &self.entries[self.starts[first as usize] as usize..self.starts[end as usize] as usize]
        };
        let mut first = self.key(low);
        for _ in 0..=height {
            let end = first + width + 1;
            visit(run(first, end.min(self.cells)));
            if end > self.cells {
                visit(run(0, end - self.cells));
            }
            first = (first + self.columns) & (self.cells - 1);
        }
        visit(run(self.cells, self.cells + 1));
    }

    /// Rounding towards zero makes the cells on the axes twice as wide, which does no harm.
    #[inline]
    fn cell(&self, point: Vec2) -> [i32; 2] {
        (point * self.cells_per_unit).as_ivec2().into()
    }

    #[inline]
    fn key(&self, [x, y]: [i32; 2]) -> u32 {
        (y as u32).wrapping_mul(self.columns).wrapping_add(x as u32) & (self.cells - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_each_disc_in_reach_once() {
        for seed in 0..40 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let side = [5.0, 60.0, 900.0][seed as usize % 3];
            let disc = |index| Disc {
                centre: (Vec2::new(rng.f32(), rng.f32()) - 0.5) * side,
                radius: if index % 70 == 0 { 20.0 } else { 0.1 + 0.4 * rng.f32() },
            };
            let discs: Vec<_> = (0..200).map(disc).collect();
            let (mut grid, mut memory) = (Grid::default(), Vec::new());
            grid.fit(&discs);
            grid.fill(&discs);
            for (Disc { centre, .. }, distance) in discs.iter().zip([0.5, 4.0, 80.0].repeat(20)) {
                let mut found = grid.within(*centre, distance, &mut memory).to_vec();
                found.sort_unstable();
                let near = (0..)
                    .zip(&discs)
                    .filter(|(_, disc)| disc.centre.distance(*centre) < distance + disc.radius);
                assert_eq!(found, near.map(|(index, _)| index).collect::<Vec<u32>>());
            }
        }
    }

    #[test]
    fn a_search_is_cut_short_in_a_pile_but_not_in_a_packed_crowd() {
        let count_near_the_middle = |spacing: f32, distance| {
            let at = |index: u16| Vec2::new((index % 100).into(), (index / 100).into()) - 50.0;
            let disc = |index| Disc { centre: at(index) * spacing, radius: 0.5 };
            let (discs, mut grid) = (Vec::from_iter((0..10_000).map(disc)), Grid::default());
            grid.fit(&discs);
            grid.fill(&discs);
            grid.within(Vec2::ZERO, distance, &mut Vec::new()).len()
        };
        assert!((MOST_PILED..2 * MOST_PILED).contains(&count_near_the_middle(0.0, 1.0)));
        assert_eq!(count_near_the_middle(1.0, 75.0), 10_000);
    }
}
