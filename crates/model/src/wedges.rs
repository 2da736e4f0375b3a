//! What each cell can see of the network.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use navbake_geometry::IVec2;

use crate::{Array, Beam};

/// How many wedges, or label entries, are handled at once.
pub const LANES: usize = 8;

/// For each cell, the beams that reach it from nodes.
#[derive(Clone, Debug)]
pub struct Wedges<'a> {
    /// Where each cell's blocks start, and where the last cell's end.
    pub starts: Array<'a, u32>,
    /// The wedges.
    pub blocks: Array<'a, WedgeBlock>,
}

impl Wedges<'_> {
    /// The indices of a cell's blocks.
    #[inline]
    pub fn range(&self, cell: u32) -> Range<usize> {
        self.starts[cell as usize] as usize..self.starts[cell as usize + 1] as usize
    }
}

/// Eight wedges, field by field, so that one instruction serves them all.
///
/// Every number is a whole one that `f32` holds exactly. Rounding a product cannot reverse its
/// order with another, so a test in `f32` never loses a point that is on a wedge's edge.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct WedgeBlock {
    /// The node's x and y.
    pub apex: [[f32; LANES]; 2],
    /// The right ray's x and y.
    pub right: [[f32; LANES]; 2],
    /// The left ray's x and y.
    pub left: [[f32; LANES]; 2],
    /// The node.
    pub nodes: [u32; LANES],
}

impl WedgeBlock {
    /// Eight wedges that hold no point: they look away from the level, from beyond its edge.
    pub const EMPTY: Self = Self {
        apex: [[1e9; LANES], [0.0; LANES]],
        right: [[1.0; LANES], [-1.0; LANES]],
        left: [[1.0; LANES], [1.0; LANES]],
        nodes: [0; LANES],
    };

    /// Makes one lane the wedge of a node's beam.
    pub fn set(&mut self, lane: usize, node: u32, apex: IVec2, beam: Beam) {
        for (field, value) in
            [(&mut self.apex, apex), (&mut self.right, beam.right), (&mut self.left, beam.left)]
        {
            (field[0][lane], field[1][lane]) = (value.x as f32, value.y as f32);
        }
        self.nodes[lane] = node;
    }

    /// A lane's right and left ray, unless the lane is empty.
    pub fn rays(&self, lane: usize) -> Option<[IVec2; 2]> {
        let ray = |[x, y]: &[[f32; LANES]; 2]| IVec2::new(x[lane] as i32, y[lane] as i32);
        (self.apex[0][lane] != Self::EMPTY.apex[0][lane])
            .then(|| [ray(&self.right), ray(&self.left)])
    }
}
