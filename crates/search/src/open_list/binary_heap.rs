//! The open list for any costs.

use super::sealed::Queue;
use alloc::collections;
use core::cmp::Reverse;

/// The default open list. Of two nodes of equal rank, the one estimated nearer the goal is first.
#[derive(Clone, Debug, Default)]
pub struct BinaryHeap {
    // Floats that are not negative sort as their bits do, so rank, tie-break and node make one
    // integer, which compares without a branch.
    keys: collections::BinaryHeap<Reverse<u128>>,
}

impl BinaryHeap {
    pub(super) fn least_rank(&self) -> Option<f64> {
        self.keys.peek().map(|key| f64::from_bits((key.0 >> 64) as u64))
    }
}

impl Queue for BinaryHeap {
    fn clear(&mut self) {
        self.keys.clear();
    }

    #[inline]
    fn push(&mut self, rank: f64, estimate: f64, node: u32) {
        let low = (estimate.to_bits() & !u64::from(u32::MAX)) | u64::from(node);
        self.keys.push(Reverse(u128::from(rank.to_bits()) << 64 | u128::from(low)));
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.keys.pop().map(|key| key.0 as u32)
    }

    fn nodes(&self) -> impl Iterator<Item = u32> {
        self.keys.iter().map(|key| key.0 as u32)
    }
}
