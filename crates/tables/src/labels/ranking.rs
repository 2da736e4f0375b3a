//! Ranks the hubs greedily: sample trees of uncovered shortest paths, pick the nodes that cover
//! most of them, and label from those.
//!
//! Ordering by sampled trees is due to Delling, Goldberg, Pajor and Werneck (2014).

use super::cover::{Cover, RootLabel};
use super::sample::{Sample, SampledTree};
use super::search::Searcher;
use super::shuffle::shuffled_nodes;
use super::tree::Tree;
use crate::progress::Progress;
use crate::{Error, Graph};

/// Every node's trees as a hub, most important first.
pub(super) fn hub_trees(
    graph: &Graph,
    max_entries: u64,
    progress: Progress,
) -> Result<Vec<Tree>, Error> {
    let node_count = graph.node_count();
    let mut ranking = Ranking {
        searcher: Searcher::new(graph),
        cover: Cover::new(graph),
        sample: Sample::new(node_count),
        roots: shuffled_nodes(node_count),
        sampled: 0,
        root_label: RootLabel::new(node_count),
        trees: Vec::new(),
        entry_count: 0,
        max_entries,
        progress,
    };
    while (ranking.cover.hub_count() as usize) < node_count {
        ranking.top_up(sample_size(node_count))?;
        // What is left of the sample suits the hubs just picked, so it is refreshed early.
        let leave = ranking.sample.path_count() * 2 / 3;
        let hubs = ranking.sample.pick(leave, ranking.sampled as f32 / node_count as f32);
        ranking.label_from(&hubs)?;
    }
    Ok(ranking.trees)
}

/// How many paths to choose hubs by. More than 24 a node makes labels hardly smaller, and a third
/// of that makes them a few percent larger in half the time.
fn sample_size(node_count: usize) -> usize {
    (10 * node_count).min(1_000_000).max(8 * node_count)
}

struct Ranking<'a> {
    searcher: Searcher<'a>,
    cover: Cover,
    sample: Sample,
    roots: Vec<u32>,
    /// How many of `roots` have been sampled.
    sampled: usize,
    root_label: RootLabel,
    trees: Vec<Tree>,
    entry_count: u64,
    max_entries: u64,
    progress: Progress<'a>,
}

impl Ranking<'_> {
    /// Adds trees until the sample has `size` paths. Trees shrink as hubs are chosen, so that in
    /// the end every node is a root and the choice is no longer a guess.
    fn top_up(&mut self, size: usize) -> Result<(), Error> {
        while self.sample.path_count() < size && self.sampled < self.roots.len() {
            self.report()?;
            let paths = self.sample.path_count();
            let wanted = (size - paths) as u64 * self.sampled as u64 / paths.max(1) as u64;
            let count = (wanted as usize).min(self.sampled).max(4);
            let next = self.roots[self.sampled..].iter().take(count);
            self.sampled += next.len();
            let roots: Vec<u32> = next.copied().filter(|&root| !self.cover.is_hub(root)).collect();
            self.sample.extend(self.searcher.grow(&self.cover, &roots, SampledTree::new));
        }
        Ok(())
    }

    fn label_from(&mut self, mut hubs: &[u32]) -> Result<(), Error> {
        while !hubs.is_empty() {
            self.report()?;
            // Searches of one batch cannot prune each other, which wastes most among early hubs.
            let first = self.cover.hub_count();
            let batch;
            (batch, hubs) = hubs.split_at((first as usize / 8).clamp(4, 1024).min(hubs.len()));
            batch.iter().for_each(|&hub| self.cover.promote(hub));
            for mut tree in self.searcher.grow(&self.cover, batch, |tree| tree) {
                self.cover.add(&mut tree, first, &mut self.root_label);
                self.entry_count += tree.branches.len() as u64 - 1;
                if self.entry_count > self.max_entries {
                    return Err(Error::TooLarge { what: "label entries", limit: self.max_entries });
                }
                if tree.branches.len() > 1 {
                    self.trees.push(tree);
                }
            }
        }
        self.cover.sort();
        Ok(())
    }

    fn report(&self) -> Result<(), Error> {
        // Each doubling of the roots or the hubs takes about as long as the one before.
        let part =
            |count: usize| libm::log1pf(count as f32) / libm::log1pf(self.roots.len() as f32);
        let (roots, hubs) = (part(self.sampled), part(self.cover.hub_count() as usize));
        self.progress.report((roots * roots + hubs * hubs) / 2.0)
    }
}
