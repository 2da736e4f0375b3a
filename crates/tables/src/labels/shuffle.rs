//! Chance that is the same in every run.

/// A fixed permutation of the numbers that looks random.
pub(super) fn scramble(number: u32) -> u32 {
    (0..3).fold(number, |bits, _| (bits ^ bits >> 15).wrapping_add(1).wrapping_mul(0x9e37_79b1))
}

/// All the nodes, in the order in which they are sampled.
pub(super) fn shuffled_nodes(node_count: usize) -> Vec<u32> {
    let mut nodes: Vec<u32> = (0..node_count as u32).collect();
    nodes.sort_by_cached_key(|&node| scramble(!node));
    nodes
}
