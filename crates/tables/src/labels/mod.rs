//! The compact table: pruned hub labels over taut paths.

mod cover;
mod estimate;
mod pack;
mod ranking;
mod sample;
mod search;
mod shuffle;
mod tree;

use crate::progress::Progress;
use crate::{Error, Graph, Options};

/// For each node, its shortest paths to and from a few *hubs*, such that a shortest path between
/// any two nodes passes a hub of both.
///
/// Paths are found in `f64`. Their costs are then rounded to units of about 2^-30 of the longest.
// With turn keys, a pair is exact if its shortest paths turn only as the keys allow. Any other
// pair gets a real path that may not be the shortest, or none.
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    parts: LabelParts,
}

/// The arrays of [`Labels`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LabelParts {
    /// Units of distance per unit of cost: a power of two.
    pub scale: f64,
    /// Paths from each node to its hubs.
    pub outward: LabelSet,
    /// Paths to each node from its hubs. `None` in a symmetric graph, where `outward` serves.
    pub inward: Option<LabelSet>,
}

/// Every node's label in one direction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelSet {
    /// Node `v` owns `entries[starts[v]..starts[v + 1]]`.
    pub starts: Vec<u32>,
    /// Sorted by `turn` within a node. Every node is also its own hub, which is not stored.
    pub entries: Vec<LabelEntry>,
    /// Each hub's tree of paths in preorder, largest branch first, so that a step's parent is
    /// usually the step before it.
    pub steps: Vec<Step>,
}

/// The path between a node and one of its hubs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelEntry {
    /// The hub's node.
    pub hub: u32,
    /// The path's cost in units, below 2^30.
    pub distance: u32,
    /// The index of the node's own step in the hub's tree.
    pub step: u32,
    /// The key, at the node, of the path's edge there.
    pub turn: i16,
}

/// A node in a hub's tree of paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The node.
    pub node: u32,
    /// The index of the next step towards the hub, which is smaller. The hub has its own index.
    pub parent: u32,
}

impl Labels {
    /// Predicts how many entries [`Self::build`] would store, usually within a factor of two, for
    /// the price of a few dozen searches.
    pub fn estimate_entries(graph: &Graph) -> u64 {
        estimate::entries(graph)
    }

    /// Builds the labels on the current rayon pool.
    ///
    /// # Errors
    /// They pass [`Options::with_max_entries`] or 2^31 entries, or the build is cancelled.
    pub fn build(graph: &Graph, options: &Options) -> Result<Self, Error> {
        let Options { max_entries, progress, .. } = *options;
        let progress = Progress::new(progress);
        let trees = ranking::hub_trees(graph, max_entries.min(1 << 31), progress.stage(0.0, 0.95))?;
        let parts = pack::pack(graph, trees);
        progress.report(1.0)?;
        Ok(Self { parts })
    }

    /// The number of entries stored, in both directions together.
    pub fn entry_count(&self) -> usize {
        let LabelParts { outward, inward, .. } = &self.parts;
        outward.entries.len() + inward.as_ref().map_or(0, |set| set.entries.len())
    }

    /// The cost of a shortest path, or `None` if there is no path or no such node.
    pub fn distance(&self, from: u32, to: u32) -> Option<f64> {
        let (out, back) = self.meeting(from, to)?;
        Some(f64::from(out.distance + back.distance) / self.parts.scale)
    }

    /// The nodes of a shortest path, both ends included, or `None` as for [`Self::distance`].
    pub fn path(&self, from: u32, to: u32) -> Option<Vec<u32>> {
        let (out, back) = self.meeting(from, to)?;
        let mut path = self.parts.outward.nodes_before_hub(from, out);
        path.push(out.hub);
        path.extend(self.inward().nodes_before_hub(to, back).iter().rev());
        Some(path)
    }

    /// Gives up the arrays, without copying them.
    #[doc(hidden)]
    pub fn into_parts(self) -> LabelParts {
        self.parts
    }

    fn inward(&self) -> &LabelSet {
        self.parts.inward.as_ref().unwrap_or(&self.parts.outward)
    }

    /// The two nodes' entries for their best common hub.
    fn meeting(&self, from: u32, to: u32) -> Option<(LabelEntry, LabelEntry)> {
        let mut inward: Vec<_> = self.inward().label(to)?.collect();
        inward.sort_unstable_by_key(|entry| entry.hub);
        let pairs = self.parts.outward.label(from)?.filter_map(|out| {
            let found = inward.binary_search_by_key(&out.hub, |entry| entry.hub).ok()?;
            Some((out, inward[found]))
        });
        pairs.min_by_key(|(out, back)| out.distance + back.distance)
    }
}

impl LabelSet {
    /// A node's entries, after one for itself.
    fn label(&self, node: u32) -> Option<impl Iterator<Item = LabelEntry>> {
        let ends = self.starts.get(node as usize..)?.get(..2)?;
        let stored = &self.entries[ends[0] as usize..ends[1] as usize];
        let own = LabelEntry { hub: node, ..LabelEntry::default() };
        Some([own].into_iter().chain(stored.iter().copied()))
    }

    fn nodes_before_hub(&self, mut node: u32, entry: LabelEntry) -> Vec<u32> {
        let (mut nodes, mut step) = (Vec::new(), entry.step);
        while node != entry.hub {
            nodes.push(node);
            step = self.steps[step as usize].parent;
            node = self.steps[step as usize].node;
        }
        nodes
    }
}
