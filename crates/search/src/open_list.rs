//! The queues that order a best-first search.

mod binary_heap;
mod bucket_queue;

pub use binary_heap::BinaryHeap;
pub use bucket_queue::BucketQueue;

/// [`BinaryHeap`] or [`BucketQueue`]. Both give a least-cost path for any costs.
pub trait OpenList: sealed::Queue {}

impl OpenList for BinaryHeap {}
impl OpenList for BucketQueue {}

pub(crate) mod sealed {
    /// A node whose rank falls is pushed again, and the search skips the entry left behind.
    pub trait Queue {
        fn clear(&mut self);
        /// `rank` and `estimate` are positive zero or more.
        fn push(&mut self, rank: f64, estimate: f64, node: u32);
        fn pop(&mut self) -> Option<u32>;
        fn nodes(&self) -> impl Iterator<Item = u32>;
    }
}
