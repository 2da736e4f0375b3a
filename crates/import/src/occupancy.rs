//! A grid of open and blocked cells.

/// A grid in which cell `(x, y)` covers `x..x + 1` and `y..y + 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occupancy {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Whether each cell is walkable, row by row: cell `(x, y)` is at `y * width + x`.
    pub open: Vec<bool>,
}

impl Occupancy {
    /// Whether a cell is walkable. None outside the grid is.
    pub fn is_open(&self, x: i64, y: i64) -> bool {
        let (x, y) = (x as u64, y as u64);
        x < self.width as u64
            && y < self.height as u64
            && self.open.get(y as usize * self.width + x as usize) == Some(&true)
    }
}
