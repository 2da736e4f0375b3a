//! The nodes at which a path can enter or leave the network.

use alloc::vec::Vec;

use crate::filter::LANES;
use crate::{Sector, Span};

/// How much of a route the caller needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The list of nodes may be left with only the first.
    CostAndFirstNode,
    /// Every node.
    AllNodes,
}

/// The nodes that an end may see, and that a path from it could go on round. One may come twice.
///
/// The arrays are longer than `count`, so that whole vectors can be stored at their ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries {
    pub count: usize,
    /// Each one's node or label, as wedges have them.
    pub spans: Vec<Span>,
    /// Each one's wedge's sector, or a full turn once the end is known to see the node.
    pub sectors: Vec<Sector>,
    /// The cost of the straight walk between the end and the node.
    pub legs: Vec<f32>,
}

impl Entries {
    #[inline]
    pub fn make_room(&mut self, more: usize) {
        let length = self.count + more + LANES;
        if self.spans.len() < length {
            self.grow(2 * length);
        }
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.spans.resize(length, Span::default());
        self.sectors.resize(length, Sector::default());
        self.legs.resize(length, 0.0);
    }

    /// Writes one more entry, for which there must be room, and counts it if it is kept.
    #[inline(always)]
    pub fn offer(&mut self, span: Span, sector: Sector, leg: f32, is_kept: bool) {
        let at = self.count;
        (self.spans[at], self.sectors[at], self.legs[at]) = (span, sector, leg);
        self.count += usize::from(is_kept);
    }

    /// The spans, the sectors and the legs of a vector of entries.
    #[inline(always)]
    pub fn lanes(&self, first: usize) -> ([Span; LANES], [Sector; LANES], [f32; LANES]) {
        fn from<T: Copy>(items: &[T], first: usize) -> [T; LANES] {
            let items = &items[first..first + LANES];
            core::array::from_fn(|lane| items[lane])
        }
        (from(&self.spans, first), from(&self.sectors, first), from(&self.legs, first))
    }

    /// Puts the last entry in the place of another.
    pub fn remove(&mut self, at: usize) {
        self.count -= 1;
        let last = self.count;
        (self.spans[at], self.sectors[at]) = (self.spans[last], self.sectors[last]);
        self.legs[at] = self.legs[last];
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Span, f32)> + Clone + '_ {
        self.spans[..self.count].iter().copied().zip(self.legs[..self.count].iter().copied())
    }
}
