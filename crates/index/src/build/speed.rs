//! Predicting when no table is faster than any.
//!
//! A table's query goes through all that its two ends see, whatever their distance. In the open
//! that is a great deal, while a search runs almost straight to its goal.

use std::cell::OnceCell;

use crate::Index;

/// A query that reads fewer of a table's entries than this is quick enough.
const QUICK: f64 = 10_000.0;
/// A search takes about as long over one edge as a table does over so many entries. Both figures
/// were fitted on game maps, rooms, and fields of boxes, areas and links.
const ENTRIES_AN_EDGE: f64 = 10.0;

/// Tells how many edges a query looks at, on average, with an index that has no table or with none.
/// It may stop once that is sure to be more than the number that it is given.
pub(super) type Effort<'a> = &'a (dyn Fn(Option<&Index>, f64) -> f64 + Sync);

pub(super) struct Speed<'a> {
    index: &'a Index<'a>,
    search_effort: Effort<'a>,
    /// The edges of a node, which are about as many as the nodes that an end sees.
    degree: f64,
    /// Round a corner only part of a label stays taut, and through any other node all of it is read.
    openness: f64,
    measured: OnceCell<f64>,
}

impl<'a> Speed<'a> {
    pub fn new(index: &'a Index<'a>, search_effort: Effort<'a>) -> Self {
        let edges = &index.network.edges;
        let free = edges.iter().filter(|edge| edge.turn_from == 0).count();
        Self {
            index,
            search_effort,
            degree: edges.len() as f64 / index.network.nodes.len().max(1) as f64,
            openness: 1.0 + 2.0 * free as f64 / edges.len().max(1) as f64,
            measured: OnceCell::new(),
        }
    }

    /// Whether searching beats a dense table, which tries every pair of the ends' nodes.
    pub fn beats_dense(&self) -> bool {
        self.beats(self.degree * self.degree)
    }

    /// Whether searching beats a compact table of this many entries.
    pub fn beats_compact(&self, entries: u64) -> bool {
        let label = entries as f64 / self.index.network.nodes.len().max(1) as f64;
        self.beats(self.degree * label * self.openness)
    }

    fn beats(&self, entries: f64) -> bool {
        let effort = || (self.search_effort)(Some(self.index), f64::INFINITY);
        entries > QUICK && entries > ENTRIES_AN_EDGE * self.measured.get_or_init(effort)
    }
}
