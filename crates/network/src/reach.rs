//! Which regions can be reached from which, through links.

use navbake_model::NONE;

use crate::{Link, Plan};

pub(crate) fn connect(plan: &mut Plan, links: &[Link]) {
    let (mesh, network) = (plan.mesh, &plan.network);
    let region = |node: u32| mesh.cell(network.nodes[node as usize].cell).region;
    let usable = links.iter().zip(network.link_nodes.iter()).filter(|(_, first)| **first != NONE);
    let mut hops = Vec::new();
    for (link, &first) in usable {
        let [from, to] = [region(first), region(first + 2)];
        hops.extend([[from, to], [to, from]].into_iter().take(if link.one_way { 1 } else { 2 }));
    }
    let mut regions = hops.as_flattened().to_vec();
    regions.sort_unstable();
    regions.dedup();
    let mut onward = vec![Vec::new(); regions.len()];
    for hop in hops {
        let [from, to] = hop.map(|region| regions.partition_point(|&other| other < region));
        onward[from].push(to);
    }

    let words = regions.len().div_ceil(32);
    let mut reach = vec![0_u32; regions.len() * words];
    for (start, row) in reach.chunks_mut(words.max(1)).enumerate() {
        let mut open = vec![start];
        while let Some(at) = open.pop() {
            if row[at / 32] >> (at % 32) & 1 == 0 {
                row[at / 32] |= 1 << (at % 32);
                open.extend(&onward[at]);
            }
        }
    }
    (plan.network.linked_regions, plan.network.reach) = (regions.into(), reach.into());
}
