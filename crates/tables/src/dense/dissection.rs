//! Nested dissection by inertial flow.
//!
//! With separators last, a round of Floyd-Warshall reaches only its own part and the separators
//! round it, and every other tile of its row and column is still infinite.

use rayon::prelude::*;

use super::cut::{Side, least_cut};
use super::kernel::SIDE;
use crate::Graph;

const OUTSIDE: u32 = u32::MAX;

/// An undirected piece of the graph, with its own numbering.
pub(super) struct Part {
    /// Each member's node in the whole graph.
    nodes: Vec<u32>,
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

/// The nodes, each separator after the two halves that it separates.
pub(super) fn order(graph: &Graph) -> Vec<u32> {
    dissect(Part::whole(graph), graph.positions())
}

fn dissect(part: Part, positions: Option<&[[f32; 2]]>) -> Vec<u32> {
    if part.len() <= SIDE {
        return part.nodes;
    }
    let components = part.components();
    if components.len() > 1 {
        let mut renumbered = vec![OUTSIDE; part.len()];
        let parts: Vec<_> = components.iter().map(|c| part.select(c, &mut renumbered)).collect();
        drop(part);
        return parts.into_par_iter().flat_map_iter(|part| dissect(part, positions)).collect();
    }
    let points = match positions {
        Some(positions) => part.nodes.iter().map(|&node| positions[node as usize]).collect(),
        None => part.layout(),
    };
    let cuts = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
        .par_iter()
        .map(|&direction| split(&part, &points, direction));
    let best = cuts.min_by_key(|[near, far, cut]| (cut.len(), near.len().abs_diff(far.len())));
    let [near, far, cut] = best.expect("there are four directions");
    let half =
        |members: &[u32]| dissect(part.select(members, &mut vec![OUTSIDE; part.len()]), positions);
    let (mut order, far) = rayon::join(|| half(&near), || half(&far));
    order.extend(far);
    order.extend(cut.iter().map(|&member| part.nodes[member as usize]));
    order
}

/// The members on each side of the least cut between the two ends along `direction`, and in it.
fn split(part: &Part, points: &[[f32; 2]], [dx, dy]: [f32; 2]) -> [Vec<u32>; 3] {
    // The sign of a NaN differs between processors, and must not reach the order.
    let along: Vec<_> = points.iter().map(|[x, y]| (x * dx + y * dy).max(f32::MIN)).collect();
    let mut sorted: Vec<u32> = (0..part.len() as u32).collect();
    sorted.sort_by(|&a, &b| along[a as usize].total_cmp(&along[b as usize]));
    let sides = least_cut(&part.permute(&sorted), part.len() / 4);
    [Side::Near, Side::Far, Side::Cut].map(|wanted| {
        let members = sorted.iter().zip(&sides).filter(|&(_, &side)| side == wanted);
        members.map(|(&member, _)| member).collect()
    })
}

impl Part {
    fn whole(graph: &Graph) -> Self {
        let nodes: Vec<u32> = (0..graph.node_count() as u32).collect();
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        let mut listed_for = vec![OUTSIDE; nodes.len()];
        for &node in &nodes {
            for edge in graph.forward().of(node).iter().chain(graph.backward().of(node)) {
                if std::mem::replace(&mut listed_for[edge.to as usize], node) != node {
                    neighbours.push(edge.to);
                }
            }
            starts.push(neighbours.len() as u32);
        }
        Self { nodes, starts, neighbours }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn neighbours(&self, member: u32) -> &[u32] {
        let member = member as usize;
        &self.neighbours[self.starts[member] as usize..self.starts[member + 1] as usize]
    }

    /// The piece made of `members`, whose other neighbours must be `OUTSIDE` in `renumbered`.
    fn select(&self, members: &[u32], renumbered: &mut [u32]) -> Self {
        for (index, &member) in members.iter().enumerate() {
            renumbered[member as usize] = index as u32;
        }
        let (mut starts, mut neighbours) = (vec![0], Vec::new());
        for &member in members {
            let all = self.neighbours(member).iter().map(|&other| renumbered[other as usize]);
            neighbours.extend(all.filter(|&other| other != OUTSIDE));
            starts.push(neighbours.len() as u32);
        }
        let nodes = members.iter().map(|&member| self.nodes[member as usize]).collect();
        Self { nodes, starts, neighbours }
    }

    /// The same piece, numbered in `order`, with each member's neighbours in descending order.
    fn permute(&self, order: &[u32]) -> Self {
        let (mut starts, mut cursors) = (vec![0], vec![0; self.len()]);
        for (index, &member) in order.iter().enumerate() {
            cursors[member as usize] = starts[index];
            starts.push(starts[index] + self.neighbours(member).len() as u32);
        }
        let mut neighbours = vec![0; self.neighbours.len()];
        for (index, &member) in order.iter().enumerate().rev() {
            for &other in self.neighbours(member) {
                neighbours[cursors[other as usize] as usize] = index as u32;
                cursors[other as usize] += 1;
            }
        }
        let nodes = order.iter().map(|&member| self.nodes[member as usize]).collect();
        Self { nodes, starts, neighbours }
    }

    /// Breadth-first search over members whose `hops` are `OUTSIDE`. Returns them as reached.
    fn flood(&self, start: u32, hops: &mut [u32]) -> Vec<u32> {
        hops[start as usize] = 0;
        let (mut reached, mut done) = (vec![start], 0);
        while let Some(&member) = reached.get(done) {
            done += 1;
            for &other in self.neighbours(member) {
                if hops[other as usize] == OUTSIDE {
                    hops[other as usize] = hops[member as usize] + 1;
                    reached.push(other);
                }
            }
        }
        reached
    }

    fn components(&self) -> Vec<Vec<u32>> {
        let mut hops = vec![OUTSIDE; self.len()];
        let mut components = Vec::new();
        for member in 0..self.len() {
            if hops[member] == OUTSIDE {
                components.push(self.flood(member as u32, &mut hops));
            }
        }
        components
    }

    /// Stand-in positions for a connected piece: differences in hops to members that lie far apart.
    fn layout(&self) -> Vec<[f32; 2]> {
        let mut nearest = vec![OUTSIDE; self.len()];
        let [_, a, b, c, d] = std::array::from_fn(|round| {
            let start = (0..self.len()).max_by_key(|&member| nearest[member]).unwrap_or(0);
            let mut hops = vec![OUTSIDE; self.len()];
            self.flood(start as u32, &mut hops);
            // The first search only serves to find the rim.
            for (nearest, &hops) in nearest.iter_mut().zip(&hops) {
                *nearest = if round == 1 { hops } else { hops.min(*nearest) };
            }
            hops
        });
        (0..self.len()).map(|i| [a[i] as f32 - b[i] as f32, c[i] as f32 - d[i] as f32]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edge;

    fn two_way(node_count: u32, pairs: impl Iterator<Item = (u32, u32)>) -> Graph {
        let edges = pairs.flat_map(|(a, b)| [Edge::new(a, b, 1.0), Edge::new(b, a, 1.0)]);
        Graph::new(node_count as usize, edges).unwrap()
    }

    #[test]
    fn the_cut_is_the_least_that_separates_the_ends() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let part = Part::whole(&two_way(12, (0..18).map(|_| (rng.u32(..12), rng.u32(..12)))));
            let separates = |cut: u32| {
                let is_cut = |member: u32| cut >> member & 1 == 1;
                let mut hops: Vec<_> =
                    (0..12).map(|m| if is_cut(m) { 0 } else { OUTSIDE }).collect();
                (0..4).filter(|&m| !is_cut(m)).flat_map(|m| part.flood(m, &mut hops)).all(|m| m < 8)
            };
            let sides = least_cut(&part, 4);
            let cut: u32 = (0..12).map(|m| u32::from(sides[m] == Side::Cut) << m).sum();
            assert!(separates(cut));
            assert!(!(0..1 << 12).any(|c: u32| c.count_ones() < cut.count_ones() && separates(c)));
        }
    }

    #[test]
    fn the_one_node_between_two_crowds_comes_last() {
        let crowd = |first: u32| (0..2500).map(move |i| (first + i / 50, first + i % 50));
        let doorway = [48, 49, 51, 52].map(|node| (50, node));
        let graph = two_way(101, crowd(0).chain(crowd(51)).chain(doorway));
        assert_eq!(order(&graph)[100], 50);
        assert_eq!(
            order(&graph.with_positions((0..101).map(|x| [x as f32, 0.0]).collect()))[100],
            50
        );
    }
}
