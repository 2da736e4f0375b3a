//! A dense table that reads out in the graph's own costs, not the table's rounded ones.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use navbake_tables::{DenseTable, Edge, Graph, Options};

use crate::numbers::size;

/// A one-way edge: its start, its end and its cost.
pub type Arrow = (u32, u32, f64);

pub struct AllPairs {
    table: DenseTable,
    costs: HashMap<(u32, u32), f64>,
    node_count: usize,
}

/// Both directions of the edges of a graph file.
pub fn arrows(graph: &navbake::import::Graph) -> impl Iterator<Item = Arrow> {
    graph.edges.iter().flat_map(|edge| {
        let back = (!edge.one_way).then_some((edge.to, edge.from, edge.cost));
        [(edge.from, edge.to, edge.cost)].into_iter().chain(back)
    })
}

/// Refuses a table of `bytes` before it is allocated.
pub fn check_size(node_count: usize, bytes: u64, limit: u64, way_out: &str) -> Result<()> {
    let most = DenseTable::MAX_NODES;
    ensure!(node_count <= most, "{node_count} nodes are more than a table's {most}; {way_out}");
    let [needed, allowed] = [bytes, limit].map(size);
    ensure!(
        bytes <= limit,
        "a table of {node_count} nodes takes {needed}, over the limit of {allowed}; raise --max-size, or {way_out}"
    );
    Ok(())
}

impl AllPairs {
    pub fn new(node_count: usize, arrows: &[Arrow]) -> Result<Self> {
        let graph = Graph::new(
            node_count,
            arrows.iter().map(|&(from, to, cost)| Edge::new(from, to, cost)),
        )?;
        let mut costs = HashMap::new();
        for &(from, to, cost) in arrows {
            let least = costs.entry((from, to)).or_insert(cost);
            *least = cost.min(*least);
        }
        Ok(Self { table: DenseTable::build(&graph, &Options::new())?, costs, node_count })
    }

    /// The node after `from` on the way to `to`. From a node to itself it is that node.
    pub fn next(&self, from: u32, to: u32) -> Option<u32> {
        if from == to { Some(to) } else { self.table.next_hop(from, to) }
    }

    /// The nodes of the shortest path, and its cost.
    pub fn path(&self, from: u32, to: u32) -> Option<(Vec<u32>, f64)> {
        self.next(from, to)?;
        let nodes: Vec<_> =
            std::iter::successors(Some(from), |&node| self.table.next_hop(node, to)).collect();
        let cost = nodes.windows(2).fold(0.0, |sum, pair| sum + self.costs[&(pair[0], pair[1])]);
        Some((nodes, cost))
    }

    /// Each node's distance to `to`, or infinity.
    pub fn distances_to(&self, to: u32) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.node_count];
        distances[to as usize] = 0.0;
        let mut hops = Vec::new();
        for mut node in 0..self.node_count as u32 {
            while distances[node as usize].is_infinite()
                && let Some(next) = self.table.next_hop(node, to)
            {
                hops.push((node, next));
                node = next;
            }
            for (node, next) in hops.drain(..).rev() {
                distances[node as usize] = self.costs[&(node, next)] + distances[next as usize];
            }
        }
        distances
    }
}
