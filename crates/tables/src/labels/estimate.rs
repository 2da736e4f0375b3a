//! A prediction of the labels' size.
//!
//! A node's hubs are the nodes that outrank all others on the path to them. So a rough ranking from
//! a few trees, and a count of such nodes in a few other trees, give the mean size of a label.

use super::cover::Cover;
use super::sample::{Sample, SampledTree, scramble, shuffled_nodes};
use super::search::Searcher;
use super::tree::Tree;
use crate::Graph;

pub(super) fn entries(graph: &Graph) -> u64 {
    let node_count = graph.node_count();
    let (searcher, nothing) = (Searcher::new(graph), Cover::new(graph));
    let roots = shuffled_nodes(node_count);
    let count = 16;
    let (training, trial) = roots[..node_count.min(2 * count)].split_at(count.min(node_count / 2));

    let mut sample = Sample::new(node_count);
    sample.extend(searcher.grow(&nothing, training, SampledTree::new));
    let mut ranks: Vec<u64> =
        (0..node_count as u32).map(|node| 1 << 32 | u64::from(scramble(node))).collect();
    for (rank, hub) in (0..).zip(sample.pick(0, 0.0)) {
        ranks[hub as usize] = rank;
    }

    let hubs: u64 = searcher.grow(&nothing, trial, |tree| count_hubs(&tree, &ranks)).iter().sum();
    hubs * node_count as u64 / trial.len().max(1) as u64
}

fn count_hubs(tree: &Tree, ranks: &[u64]) -> u64 {
    let mut best_on_path = vec![ranks[tree.root() as usize]];
    let mut hubs = 0;
    for branch in &tree.branches[1..] {
        let (before, own) = (best_on_path[branch.parent as usize], ranks[branch.node as usize]);
        hubs += u64::from(own < before);
        best_on_path.push(own.min(before));
    }
    hubs
}
