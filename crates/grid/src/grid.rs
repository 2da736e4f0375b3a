//! The grid, and its view as a graph.

use crate::moves::{DIAGONAL, LENGTHS, MOVES, ONWARD};
use crate::{GridError, Neighbours};
use navbake_search::{Graph, Heuristic, MAX_NODES, Outcome, Reversible, Search};
use std::collections::BTreeMap;

/// Square cells, each blocked or with a cost.
///
/// As a [`Graph`], cell `[x, y]` is node `y * width + x`. A move costs its length, 1 or the square
/// root of 2, times the mean cost of its two cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    width: u32,
    height: u32,
    neighbours: Neighbours,
    costs: Vec<f64>,
    /// Each cell's legal moves, so that a search tests no bounds and no corners.
    moves: Vec<u8>,
    /// What each move adds to a node, wrapping.
    offsets: [u32; 8],
    /// How many open cells have each cost, by its bits, which sort as the costs do.
    census: BTreeMap<u64, usize>,
    least_cost: f64,
}

impl Grid {
    /// The cost of a cell that cannot be entered.
    pub const BLOCKED: f64 = f64::INFINITY;

    /// The largest cost of an open cell.
    pub const MAX_COST: f64 = 1e12;

    /// A grid whose cell at each `[x, y]` has the cost that `cost` returns.
    ///
    /// # Errors
    /// If it would have no cells or more than [`MAX_NODES`], or a cost is out of range.
    pub fn from_fn(
        width: usize,
        height: usize,
        neighbours: Neighbours,
        mut cost: impl FnMut([u32; 2]) -> f64,
    ) -> Result<Self, GridError> {
        let count = cell_count(width, height)?;
        let (width, height) = (width as u32, height as u32);
        let mut grid = Self {
            width,
            height,
            neighbours,
            costs: Vec::with_capacity(count),
            moves: Vec::new(),
            offsets: MOVES.map(|[dx, dy]| (dy * width as i32 + dx) as u32),
            census: BTreeMap::new(),
            least_cost: 0.0,
        };
        for at in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
            let cost = check_cost(at, cost(at))?;
            grid.costs.push(cost);
            grid.recount(Self::BLOCKED, cost);
        }
        grid.moves = (0..count as u32).map(|node| grid.legal_moves(node)).collect();
        Ok(grid)
    }

    /// A grid from whether each cell is open, row by row. Open cells cost 1, and cells beyond the
    /// end of `open` are blocked.
    ///
    /// # Errors
    /// As [`from_fn`](Self::from_fn).
    pub fn from_open(
        width: usize,
        height: usize,
        neighbours: Neighbours,
        open: &[bool],
    ) -> Result<Self, GridError> {
        let mut open = open.iter();
        Self::from_fn(width, height, neighbours, |_| match open.next() {
            Some(true) => 1.0,
            _ => Self::BLOCKED,
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The number of cells, open or not.
    pub fn node_count(&self) -> usize {
        self.costs.len()
    }

    /// Which cells are one move apart.
    pub fn neighbours(&self) -> Neighbours {
        self.neighbours
    }

    /// The node of the cell at `[x, y]`.
    ///
    /// # Errors
    /// If that is outside the grid.
    pub fn node(&self, at: impl Into<[u32; 2]>) -> Result<u32, GridError> {
        let at = at.into();
        if at[0] < self.width && at[1] < self.height {
            Ok(at[1] * self.width + at[0])
        } else {
            Err(GridError::Outside { at, last: [self.width - 1, self.height - 1] })
        }
    }

    /// The `[x, y]` of a node.
    #[inline]
    pub fn position(&self, node: u32) -> [u32; 2] {
        [node % self.width, node / self.width]
    }

    /// A cell's cost; [`BLOCKED`](Self::BLOCKED) outside the grid.
    #[inline]
    pub fn cost(&self, node: u32) -> f64 {
        self.costs.get(node as usize).copied().unwrap_or(Self::BLOCKED)
    }

    /// Whether a cell can be entered.
    #[inline]
    pub fn is_open(&self, node: u32) -> bool {
        self.cost(node) < Self::BLOCKED
    }

    /// Changes a cell's cost. That changes edges of the nodes [`around`](Self::around) it.
    ///
    /// # Errors
    /// If the node is outside the grid, or the cost is out of range.
    pub fn set_cost(&mut self, node: u32, cost: f64) -> Result<(), GridError> {
        let cost = self.check_edit(node, cost)?;
        let old = std::mem::replace(&mut self.costs[node as usize], cost);
        self.recount(old, cost);
        for near in self.around(node) {
            self.moves[near as usize] = self.legal_moves(near);
        }
        Ok(())
    }

    /// A cell and those that touch it, open or not: what to pass to
    /// [`DStarLite::edges_changed`](navbake_search::DStarLite::edges_changed) after an edit.
    pub fn around(&self, node: u32) -> impl Iterator<Item = u32> + use<> {
        let ([x, y], width) = (self.position(node), self.width);
        let span = |at: u32, count: u32| at.saturating_sub(1)..at.saturating_add(2).min(count);
        span(y, self.height).flat_map(move |y| span(x, width).map(move |x| y * width + x))
    }

    /// The best heuristic that never overestimates here: octile, or Manhattan with four neighbours.
    pub fn default_heuristic(&self) -> Heuristic {
        match self.neighbours {
            Neighbours::Four => Heuristic::Manhattan,
            Neighbours::Eight => Heuristic::Octile,
        }
    }

    /// The distance between two cells by `heuristic`, times the cost of the cheapest cell.
    #[inline]
    pub fn estimate(&self, heuristic: Heuristic, a: u32, b: u32) -> f64 {
        self.estimate_between(heuristic, self.position(a), self.position(b))
    }

    /// [`estimate`](Self::estimate) as the closure that a [`Search`] for `goal` takes.
    #[inline]
    pub fn estimate_to(&self, heuristic: Heuristic, goal: u32) -> impl Fn(&u32) -> f64 + Copy {
        let goal = self.position(goal);
        move |&node| self.estimate_between(heuristic, self.position(node), goal)
    }

    /// Runs any search from one cell to another, with the default heuristic. There is no path
    /// from or to a blocked cell, not even to itself.
    ///
    /// # Errors
    /// Those of the search.
    pub fn find(
        &self,
        search: &mut impl Search<u32>,
        from: u32,
        to: u32,
    ) -> Result<Outcome<u32>, GridError> {
        self.find_with(search, self.default_heuristic(), from, to)
    }

    /// As [`find`](Self::find), with the given heuristic.
    ///
    /// # Errors
    /// Those of the search.
    pub fn find_with(
        &self,
        search: &mut impl Search<u32>,
        heuristic: Heuristic,
        from: u32,
        to: u32,
    ) -> Result<Outcome<u32>, GridError> {
        if !self.is_open(from) || !self.is_open(to) {
            return Ok(Outcome::new(None, 0));
        }
        Ok(search.find(self, from, self.estimate_to(heuristic, to), |&node| node == to)?)
    }

    pub(crate) fn check_edit(&self, node: u32, cost: f64) -> Result<f64, GridError> {
        self.node(self.position(node))?;
        check_cost(self.position(node), cost)
    }

    #[inline]
    fn estimate_between(&self, heuristic: Heuristic, a: [u32; 2], b: [u32; 2]) -> f64 {
        let (dx, dy) = (a[0].abs_diff(b[0]), a[1].abs_diff(b[1]));
        let distance = match heuristic {
            Heuristic::Octile => f64::from(dx.abs_diff(dy)) + DIAGONAL * f64::from(dx.min(dy)),
            _ => heuristic.distance([0.0; 2], [f64::from(dx), f64::from(dy)]),
        };
        distance * self.least_cost
    }

    fn recount(&mut self, old: f64, new: f64) {
        if let Some(count) = self.census.get_mut(&old.to_bits()) {
            *count -= 1;
            if *count == 0 {
                self.census.remove(&old.to_bits());
            }
        }
        if new < Self::BLOCKED {
            *self.census.entry(new.to_bits()).or_default() += 1;
        }
        self.least_cost = self.census.keys().next().map_or(0.0, |&bits| f64::from_bits(bits));
    }

    fn legal_moves(&self, node: u32) -> u8 {
        if !self.is_open(node) {
            return 0;
        }
        let [x, y] = self.position(node);
        let open = |dx, dy| {
            self.node([x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)])
                .is_ok_and(|near| self.is_open(near))
        };
        let count = if self.neighbours == Neighbours::Four { 4 } else { 8 };
        let legal = |&[dx, dy]: &[i32; 2]| open(dx, dy) && open(dx, 0) && open(0, dy);
        MOVES[..count].iter().enumerate().map(|(bit, step)| u8::from(legal(step)) << bit).sum()
    }

    /// The moves worth trying at `node`. See [`ONWARD`].
    #[inline(always)]
    pub(crate) fn moves_after(&self, parent: Option<&u32>, node: u32) -> u8 {
        let moves = |node: u32| self.moves.get(node as usize).copied().unwrap_or(0);
        // In a narrower grid the difference between two nodes does not tell the direction.
        let prunes = self.census.len() == 1 && self.least_cost > 0.0 && self.width > 2;
        let Some(&parent) = parent.filter(|_| prunes) else {
            return moves(node);
        };
        let difference = i64::from(node) - i64::from(parent);
        let dy = i64::from(difference > 1) - i64::from(difference < -1);
        let step = (dy + 1) * 3 + difference - dy * i64::from(self.width) + 1;
        let onward = ONWARD.get(step as usize);
        moves(node) & onward.map_or(u8::MAX, |onward| onward[usize::from(moves(parent))])
    }

    #[inline(always)]
    pub(crate) fn visit_moves(&self, node: u32, mut moves: u8, mut visit: impl FnMut(u32, f64)) {
        let uniform = self.census.len() == 1;
        while moves != 0 {
            let bit = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            let next = node.wrapping_add(self.offsets[bit]);
            let cost =
                if uniform { self.least_cost } else { (self.cost(node) + self.cost(next)) / 2.0 };
            visit(next, LENGTHS[bit] * cost);
        }
    }
}

pub(crate) fn cell_count(width: usize, height: usize) -> Result<usize, GridError> {
    let count = width.checked_mul(height).filter(|count| (1..=MAX_NODES).contains(count));
    count.ok_or(GridError::Size { width, height })
}

fn check_cost(at: [u32; 2], cost: f64) -> Result<f64, GridError> {
    if (0.0..=Grid::MAX_COST).contains(&cost) || cost == Grid::BLOCKED {
        // Negative zero would sort last by its bits.
        Ok(cost.abs())
    } else {
        Err(GridError::Cost { at, cost })
    }
}

impl Graph for Grid {
    type Node = u32;

    #[inline]
    fn successors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        self.successors_after(None, node, visit);
    }

    #[inline(always)]
    fn successors_after(&self, parent: Option<&u32>, node: &u32, visit: impl FnMut(u32, f64)) {
        self.visit_moves(*node, self.moves_after(parent, *node), visit);
    }
}

impl Reversible for Grid {
    #[inline]
    fn predecessors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        self.successors(node, visit);
    }
}
