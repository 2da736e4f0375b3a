//! A rectangle of a grid, as a graph that a search cannot leave.

use crate::Grid;
use crate::moves::TOWARDS;
use navbake_search::Graph;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Window<'a> {
    pub grid: &'a Grid,
    /// The first and the last cell.
    pub min: [u32; 2],
    pub max: [u32; 2],
}

impl Window<'_> {
    /// The least window that holds both.
    pub fn joined(self, other: Self) -> Self {
        let min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].max(other.max[axis]));
        Self { min, max, ..self }
    }
}

impl Graph for Window<'_> {
    type Node = u32;

    fn successors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        self.successors_after(None, node, visit);
    }

    #[inline(always)]
    fn successors_after(&self, parent: Option<&u32>, node: &u32, visit: impl FnMut(u32, f64)) {
        let [x, y] = self.grid.position(*node);
        let leaving = (TOWARDS[0] * u8::from(x == self.max[0]))
            | (TOWARDS[1] * u8::from(y == self.max[1]))
            | (TOWARDS[2] * u8::from(x == self.min[0]))
            | (TOWARDS[3] * u8::from(y == self.min[1]));
        self.grid.visit_moves(*node, self.grid.moves_after(parent, *node) & !leaving, visit);
    }
}
