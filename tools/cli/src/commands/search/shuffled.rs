//! A graph whose edges come in a seeded order.

use navbake_search::{Graph, Reversible};

pub struct Shuffled<'a, G> {
    pub graph: &'a G,
    pub seed: u64,
}

impl<G> Shuffled<'_, G> {
    /// A node's order is the same each time, as a search that comes back to it expects.
    fn offer(&self, node: u32, mut edges: Vec<(u32, f64)>, mut visit: impl FnMut(u32, f64)) {
        let base = fastrand::Rng::with_seed(self.seed).u64(..);
        let mut random = fastrand::Rng::with_seed(base ^ u64::from(node)).fork();
        random.shuffle(&mut edges);
        edges.into_iter().for_each(|(other, cost)| visit(other, cost));
    }
}

impl<G: Graph<Node = u32>> Graph for Shuffled<'_, G> {
    type Node = u32;

    fn successors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        let mut edges = Vec::new();
        self.graph.successors(node, |other, cost| edges.push((other, cost)));
        self.offer(*node, edges, visit);
    }
}

impl<G: Reversible<Node = u32>> Reversible for Shuffled<'_, G> {
    fn predecessors(&self, node: &u32, visit: impl FnMut(u32, f64)) {
        let mut edges = Vec::new();
        self.graph.predecessors(node, |other, cost| edges.push((other, cost)));
        self.offer(*node, edges, visit);
    }
}
