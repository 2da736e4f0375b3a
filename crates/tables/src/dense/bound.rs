//! An upper bound on the longest shortest path, from which the scale follows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;

use crate::Graph;
use crate::graph::Adjacency;

const UNASSIGNED: u32 = u32::MAX;

/// How far the quick bound may lie above a real distance before a tighter one is worth finding.
const SLACK: f64 = 16.0;

/// Within a strongly connected component, no path need be longer than one by way of its first
/// node. Those bounds are summed along the dearest chain of components.
pub(super) fn longest_shortest_path(graph: &Graph) -> f64 {
    let (component_of, components) = strong_components(graph);
    let unreached = vec![f64::INFINITY; graph.node_count()];
    let (mut outward, mut inward) = (unreached.clone(), unreached.clone());
    let (mut approaches, mut bounds) = (vec![0.0; components.len()], vec![0.0; components.len()]);
    for (index, members) in components.iter().enumerate().rev() {
        let inside = |node: u32| component_of[node as usize] as usize == index;
        approaches[index] = farthest(graph.backward(), members[0], inside, &mut inward);
        let across =
            approaches[index] + farthest(graph.forward(), members[0], inside, &mut outward);
        let exits = members.iter().flat_map(|&node| graph.forward().of(node));
        let onward = (exits.filter(|edge| !inside(edge.to)))
            .map(|edge| edge.cost + bounds[component_of[edge.to as usize] as usize]);
        bounds[index] = across + onward.fold(0.0, f64::max);
    }
    let Some(worst) = (0..bounds.len()).max_by_key(|&index| bounds[index].to_bits()) else {
        return 0.0;
    };
    let searched = |index: usize| {
        let first = components[index][0];
        approaches[index] + farthest(graph.forward(), first, |_| true, &mut unreached.clone())
    };
    if bounds[worst] <= SLACK * searched(worst) {
        return bounds[worst];
    }
    // The chain has a dear one-way edge that paths avoid, and that must not cost precision.
    (0..bounds.len()).into_par_iter().map(searched).reduce(|| 0.0, f64::max)
}

/// Dijkstra over the nodes that are `inside`.
fn farthest(
    edges: &Adjacency,
    start: u32,
    inside: impl Fn(u32) -> bool,
    distances: &mut [f64],
) -> f64 {
    let mut farthest = 0.0;
    distances[start as usize] = 0.0;
    let mut queue = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((bits, node))) = queue.pop() {
        if bits != distances[node as usize].to_bits() {
            continue;
        }
        farthest = f64::from_bits(bits);
        for edge in edges.of(node) {
            let distance = farthest + edge.cost;
            if distance < distances[edge.to as usize] && inside(edge.to) {
                distances[edge.to as usize] = distance;
                queue.push(Reverse((distance.to_bits(), edge.to)));
            }
        }
    }
    farthest
}

/// Each node's component and each component's nodes, by Kosaraju's algorithm. Edges between
/// components lead to later ones.
fn strong_components(graph: &Graph) -> (Vec<u32>, Vec<Vec<u32>>) {
    let mut component_of = vec![UNASSIGNED; graph.node_count()];
    let mut components = Vec::new();
    for first in finishing_order(graph).into_iter().rev() {
        if component_of[first as usize] != UNASSIGNED {
            continue;
        }
        component_of[first as usize] = components.len() as u32;
        let (mut members, mut done) = (vec![first], 0);
        while let Some(&node) = members.get(done) {
            done += 1;
            for edge in graph.backward().of(node) {
                if component_of[edge.to as usize] == UNASSIGNED {
                    component_of[edge.to as usize] = components.len() as u32;
                    members.push(edge.to);
                }
            }
        }
        components.push(members);
    }
    (component_of, components)
}

fn finishing_order(graph: &Graph) -> Vec<u32> {
    let mut seen = vec![false; graph.node_count()];
    let (mut order, mut stack) = (Vec::new(), Vec::new());
    for first in 0..graph.node_count() as u32 {
        if !std::mem::replace(&mut seen[first as usize], true) {
            stack.push((first, graph.forward().of(first).iter()));
        }
        while let Some((node, edges)) = stack.last_mut() {
            if let Some(edge) = edges.find(|edge| !seen[edge.to as usize]) {
                seen[edge.to as usize] = true;
                stack.push((edge.to, graph.forward().of(edge.to).iter()));
            } else {
                order.push(*node);
                stack.pop();
            }
        }
    }
    order
}
