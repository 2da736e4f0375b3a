//! Random graphs, and the reference answers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use navbake_tables::{Edge, Graph};

pub struct Scene {
    /// Each node's edges, as end and cost.
    pub edges: Vec<Vec<(u32, f64)>>,
    pub graph: Graph,
}

impl Scene {
    pub fn new(node_count: usize, list: &[(u32, u32, f64)]) -> Self {
        let mut edges = vec![Vec::new(); node_count];
        list.iter().for_each(|&(from, to, cost)| edges[from as usize].push((to, cost)));
        let graph = Graph::new(node_count, list.iter().map(|&(a, b, cost)| Edge::new(a, b, cost)));
        Self { edges, graph: graph.unwrap() }
    }

    /// The seed picks the size, the density, the kind of costs, and whether edges are two-way,
    /// join near nodes only, and come with positions.
    pub fn random(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let node_count = [1, 2, 9, 63, 64, 65, 128, 200, 330][seed as usize % 9];
        let (two_way, reach) = (rng.bool(), if rng.bool() { 12 } else { node_count });
        let mut list = Vec::new();
        for _ in 0..node_count * [1, 2, 3, 10][rng.usize(..4)] / 2 {
            let from = rng.u32(..node_count);
            let to = (from + node_count * reach + rng.u32(..=2 * reach) - reach) % node_count;
            let cost = match seed % 5 {
                0 => f64::from(rng.u8(0..3)),
                1 => 10f64.powi(rng.i32(-12..12)),
                2 => rng.f64_inclusive() * 1e280,
                3 => rng.f64_inclusive() * 1e-280,
                _ => 1.0 + rng.f64_inclusive(),
            };
            list.push((from, to, cost));
            list.extend(two_way.then_some((to, from, cost)));
        }
        let mut scene = Self::new(node_count as usize, &list);
        if rng.bool() {
            let positions = (0..node_count).map(|i| [i as f32, rng.f32_inclusive()]).collect();
            scene.graph = scene.graph.with_positions(positions);
        }
        scene
    }

    /// A square lattice of two-way edges with uneven costs.
    pub fn lattice(side: u32) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut list = Vec::new();
        for node in 0..side * side {
            let right = (node % side + 1 < side).then_some(node + 1);
            for other in right.into_iter().chain((node >= side).then(|| node - side)) {
                let cost = f64::from(rng.u8(1..9));
                list.extend([(node, other, cost), (other, node, cost)]);
            }
        }
        Self::new((side * side) as usize, &list)
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.edges.len() as u32
    }

    pub fn dijkstra(&self, start: u32) -> Vec<Option<f64>> {
        let mut distances = vec![None; self.edges.len()];
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((bits, node))) = queue.pop() {
            if distances[node as usize].is_none() {
                let distance = *distances[node as usize].insert(f64::from_bits(bits));
                let edges = self.edges[node as usize].iter();
                queue.extend(edges.map(|&(to, cost)| Reverse(((distance + cost).to_bits(), to))));
            }
        }
        distances
    }

    /// Panics if the path leaves the edges.
    pub fn cost_of(&self, path: &[u32]) -> f64 {
        let leg = |pair: &[u32]| {
            let edges = self.edges[pair[0] as usize].iter().filter(|edge| edge.0 == pair[1]);
            edges.map(|edge| edge.1).reduce(f64::min).expect("a path follows edges")
        };
        path.windows(2).map(leg).sum()
    }

    pub fn longest_distance(&self) -> f64 {
        self.nodes().flat_map(|node| self.dijkstra(node)).flatten().fold(0.0, f64::max)
    }
}

pub fn on_threads<T: Send>(count: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(job)
}
