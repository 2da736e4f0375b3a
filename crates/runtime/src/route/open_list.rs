//! The open list of a search: its tasks, least cost first.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

/// Costs are told apart to the precision of an `f32`, and then tasks by their numbers. Both fit in
/// one word, which compares with no branch.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenList(BinaryHeap<Reverse<u64>>);

impl OpenList {
    pub fn reserve(&mut self, tasks: usize) {
        self.0.reserve(tasks);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a task whose cost is not negative: as whole numbers, such costs keep their order.
    #[inline(always)]
    pub fn push(&mut self, cost: f64, task: u32) {
        self.push_or_delay(cost, task, false);
    }

    /// If `is_late`, the task waits for all that may be cheaper than it, however slightly.
    #[inline(always)]
    pub fn push_or_delay(&mut self, cost: f64, task: u32, is_late: bool) {
        let rank = u64::from((cost as f32).to_bits()) + u64::from(is_late);
        self.0.push(Reverse(rank << 32 | u64::from(task)));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        self.0.pop().map(|Reverse(word)| (f32::from_bits((word >> 32) as u32).into(), word as u32))
    }
}
