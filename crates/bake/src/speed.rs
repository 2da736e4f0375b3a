//! Predicting when no table is faster than any.
//!
//! A table's query goes through all that its two ends see, whatever their distance. In the open
//! that is a great deal, while a search runs almost straight to its goal.

use std::cell::OnceCell;

use navbake_model::Layer;

/// A query that reads fewer of a table's entries than this is quick enough.
const QUICK: f64 = 10_000.0;
/// A search takes about as long over one edge as a table does over so many entries. Both figures
/// were fitted on game maps, rooms, and fields of boxes, areas and links.
const ENTRIES_AN_EDGE: f64 = 10.0;

pub(crate) struct Speed<'a> {
    layer: &'a Layer<'a>,
    least_price: f64,
    /// The edges of a node, which are about as many as the nodes that an end sees.
    degree: f64,
    /// Round a corner only part of a label stays taut, and through any other node all of it is read.
    openness: f64,
    search_effort: OnceCell<f64>,
}

impl<'a> Speed<'a> {
    /// `least_price` is the least cost of a step as the crow flies.
    pub fn new(layer: &'a Layer<'a>, least_price: f64) -> Self {
        let edges = &layer.network.edges;
        let free = edges.iter().filter(|edge| edge.turn_from == 0).count();
        Self {
            layer,
            least_price,
            degree: edges.len() as f64 / layer.network.nodes.len().max(1) as f64,
            openness: 1.0 + 2.0 * free as f64 / edges.len().max(1) as f64,
            search_effort: OnceCell::new(),
        }
    }

    /// Whether searching beats a dense table, which tries every pair of the ends' nodes.
    pub fn beats_dense(&self) -> bool {
        self.beats(self.degree * self.degree)
    }

    /// Whether searching beats a compact table of this many entries.
    pub fn beats_compact(&self, entries: u64) -> bool {
        let label = entries as f64 / self.layer.network.nodes.len().max(1) as f64;
        self.beats(self.degree * label * self.openness)
    }

    fn beats(&self, entries: f64) -> bool {
        let Layer { mesh, network, .. } = self.layer;
        let effort = || navbake_network::search_effort(mesh, network, self.least_price);
        entries > QUICK && entries > ENTRIES_AN_EDGE * self.search_effort.get_or_init(effort)
    }
}
