//! Shortest paths between all pairs, in the graph's own costs.
//!
//! A dense table rounds costs to a fraction of the longest path, so one very dear edge blurs all the
//! cheap ones. Its hops are therefore checked against the real costs, and corrected by Dijkstra's
//! search from wherever an edge offers a cheaper way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Result, ensure};
use navbake_geometry::tolerance::TIE;
use navbake_notation::numbers::size;
use navbake_tables::{DenseTable, Edge, Graph, Options};
use rayon::prelude::*;

/// A one-way edge: its start, its end and its cost.
pub type DirectedEdge = (u32, u32, f64);

pub struct AllPairs {
    table: DenseTable,
    incoming: Incoming,
}

/// For each node, the start and the cost of the edges that end there, in rising order.
struct Incoming(Vec<Vec<(u32, f64)>>);

/// Every node's shortest path to one goal.
pub struct PathsTo {
    /// Infinite where there is none.
    pub distances: Vec<f64>,
    hops: Hops,
}

/// Each node's next node, which is itself at the goal and where there is no path. 16 bits hold any
/// node of a dense table.
type Hops = Vec<u16>;

/// Both directions of the edges of a graph file.
pub fn arrows(graph: &navbake::import::Graph) -> impl Iterator<Item = DirectedEdge> {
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
    pub fn new(node_count: usize, arrows: &[DirectedEdge]) -> Result<Self> {
        let graph = Graph::new(
            node_count,
            arrows.iter().map(|&(from, to, cost)| Edge::new(from, to, cost)),
        )?;
        let mut incoming = vec![Vec::new(); node_count];
        arrows.iter().for_each(|&(from, to, cost)| incoming[to as usize].push((from, cost)));
        for edges in &mut incoming {
            edges.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        }
        Ok(Self {
            table: DenseTable::build(&graph, &Options::new())?,
            incoming: Incoming(incoming),
        })
    }

    /// The nodes of the shortest path, and its cost.
    pub fn path(&self, from: u32, to: u32) -> Option<(Vec<u32>, f64)> {
        let hops = self.hops_to(to);
        let next = |&node: &u32| Some(hops[node as usize].into()).filter(|&next| next != node);
        let nodes: Vec<_> = std::iter::successors(Some(from), next).collect();
        let cost =
            nodes.windows(2).fold(0.0, |sum, pair| sum + self.incoming.cost(pair[0], pair[1]));
        (nodes.last() == Some(&to)).then_some((nodes, cost))
    }

    /// The paths to each node in turn.
    pub fn into_paths(self) -> Vec<PathsTo> {
        let goals = (0..self.incoming.0.len() as u32).into_par_iter();
        let hops: Vec<_> = goals.clone().map(|to| self.hops_to(to)).collect();
        // The distances take its place in memory.
        drop(self.table);
        let paths = |(to, hops)| PathsTo { distances: self.incoming.distances(to, &hops), hops };
        goals.zip(hops).map(paths).collect()
    }

    fn hops_to(&self, to: u32) -> Hops {
        let nodes = 0..self.incoming.0.len() as u32;
        let mut hops =
            nodes.map(|node| self.table.next_hop(node, to).unwrap_or(node) as u16).collect();
        self.incoming.correct(to, &mut hops);
        hops
    }
}

impl PathsTo {
    /// The node after `from`. At the goal it is the goal.
    pub fn next(&self, from: usize) -> Option<usize> {
        self.distances[from].is_finite().then(|| self.hops[from].into())
    }
}

impl Incoming {
    /// Of the cheapest edge between two nodes, which must have one.
    fn cost(&self, from: u32, to: u32) -> f64 {
        let edges = &self.0[to as usize];
        edges[edges.partition_point(|edge| edge.0 < from)].1
    }

    /// Each node's distance to `to` along `hops`.
    fn distances(&self, to: u32, hops: &Hops) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; hops.len()];
        distances[to as usize] = 0.0;
        let mut unknown = Vec::new();
        for mut node in 0..hops.len() {
            while distances[node].is_infinite() && usize::from(hops[node]) != node {
                unknown.push(node);
                node = hops[node].into();
            }
            for node in unknown.drain(..).rev() {
                let next = hops[node];
                distances[node] =
                    self.cost(node as u32, next.into()) + distances[usize::from(next)];
            }
        }
        distances
    }

    fn correct(&self, to: u32, hops: &mut Hops) {
        let mut distances = self.distances(to, hops);
        let (mut unchecked, mut improved) = (0..hops.len(), BinaryHeap::new());
        while let Some(node) = unchecked.next().or_else(|| pop_nearest(&mut improved, &distances)) {
            for &(from, cost) in &self.0[node] {
                let (from, distance) = (from as usize, cost + distances[node]);
                if distance * (1.0 + TIE) < distances[from] {
                    (distances[from], hops[from]) = (distance, node as u16);
                    improved.push(Reverse((distance.to_bits(), from)));
                }
            }
        }
    }
}

/// Skips the entries of nodes that have since been improved again.
fn pop_nearest(queue: &mut BinaryHeap<Reverse<(u64, usize)>>, distances: &[f64]) -> Option<usize> {
    let mut entries = std::iter::from_fn(|| queue.pop());
    entries.find_map(|Reverse((bits, node))| (bits == distances[node].to_bits()).then_some(node))
}
