//! Routes from hub labels.
//!
//! One end writes its least cost to each hub into an array, and the other end reads the array at
//! its own hubs. The least sum is the route's cost, and its hub is where the two halves meet.

use alloc::vec::Vec;
use core::array;

use navbake_model::{Chunk, LANES, Labels};

use super::{Detail, Entries};

#[derive(Clone, Debug, Default)]
pub(crate) struct Meeter {
    /// Infinite everywhere between queries. Its length is a power of two, so that a mask can stand
    /// in for a bounds check.
    to_hub: Vec<f32>,
    lists: [ChunkList; 2],
}

/// The chunks of all an end's entries in one list, so that one well-predicted loop serves them.
#[derive(Clone, Debug, Default)]
struct ChunkList {
    count: usize,
    chunks: Vec<u32>,
    legs: Vec<f32>,
}

/// One end's way to the meeting hub.
#[derive(Clone, Copy)]
struct Half {
    hub: u32,
    /// The chunk and the lane of its label entry, unless the end walks straight to the hub.
    entry: Option<(u32, usize)>,
}

/// The longest span, and the slack that a store of whole vectors needs.
const ROOM: usize = 256 + LANES;

impl ChunkList {
    fn reserve(&mut self, length: usize) {
        self.chunks.resize(length.max(self.chunks.len()), 0);
        self.legs.resize(self.chunks.len(), 0.0);
    }

    #[inline(always)]
    fn fill(&mut self, entries: &Entries) {
        let mut count = 0;
        for (span, &leg) in entries.spans[..entries.count].iter().zip(&entries.legs) {
            if self.chunks.len() < count + ROOM {
                self.reserve(2 * (count + ROOM));
            }
            // Most spans are empty or short, so a whole vector is written whatever the length.
            let (range, mut done) = (span.range(), 0);
            loop {
                let indices: [u32; LANES] =
                    array::from_fn(|lane| (range.start + done + lane) as u32);
                self.chunks[count + done..][..LANES].copy_from_slice(&indices);
                self.legs[count + done..][..LANES].fill(leg);
                done += LANES;
                if done >= range.len() {
                    break;
                }
            }
            count += range.len();
        }
        self.count = count;
    }

    #[inline(always)]
    fn iter<'a>(&'a self, labels: &'a Labels) -> impl Iterator<Item = (u32, &'a Chunk, f32)> {
        let (chunks, all) = (self.chunks[..self.count].iter(), &*labels.chunks);
        chunks.zip(&self.legs).map(move |(&index, &leg)| (index, &all[index as usize], leg))
    }
}

#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The array, and the mask that keeps an index inside it.
#[inline(always)]
fn masked(to_hub: &mut [f32]) -> (&mut [f32], usize) {
    let mask = to_hub.len() - 1;
    (&mut to_hub[..=mask], mask)
}

#[inline(always)]
fn write(to_hub: &mut [f32], labels: &Labels, entries: &Entries, list: &ChunkList) {
    let (to_hub, mask) = masked(to_hub);
    let mut offer = |hub: u32, cost: f32| {
        let slot = &mut to_hub[hub as usize & mask];
        *slot = least(cost, *slot);
    };
    entries.iter().for_each(|(node, leg)| offer(node, leg));
    for (_, chunk, leg) in list.iter(labels) {
        for lane in 0..LANES {
            offer(chunk.hubs[lane], chunk.distances[lane] + leg);
        }
    }
}

#[inline(always)]
fn read(
    to_hub: &mut [f32],
    labels: &Labels,
    entries: &Entries,
    list: &ChunkList,
) -> Option<(f32, Half)> {
    let (to_hub, mask) = masked(to_hub);
    // Costs that are not negative keep their order as whole numbers, which leaves room for a tag.
    let tagged = |cost: f32, tag: u32| u64::from(cost.to_bits()) << 32 | u64::from(tag);
    let own = entries.iter().map(|(node, leg)| tagged(to_hub[node as usize & mask] + leg, node));
    let own = own.fold(tagged(f32::INFINITY, 0), u64::min);
    let mut best = (f32::from_bits((own >> 32) as u32), Half { hub: own as u32, entry: None });

    let (mut costs, mut chunks) = ([f32::INFINITY; LANES], [0_u32; LANES]);
    for (index, chunk, leg) in list.iter(labels) {
        let far: [f32; LANES] = array::from_fn(|lane| to_hub[chunk.hubs[lane] as usize & mask]);
        for lane in 0..LANES {
            let cost = far[lane] + (chunk.distances[lane] + leg);
            chunks[lane] = if cost < costs[lane] { index } else { chunks[lane] };
            costs[lane] = least(cost, costs[lane]);
        }
    }
    let lane = (0..LANES).map(|lane| tagged(costs[lane], lane as u32)).fold(u64::MAX, u64::min)
        as usize
        % LANES;
    if costs[lane] < best.0 {
        let hub = labels.chunks[chunks[lane] as usize].hubs[lane];
        best = (costs[lane], Half { hub, entry: Some((chunks[lane], lane)) });
    }
    best.0.is_finite().then_some(best)
}

/// Undoes [`write`], and finds on the way the label entry that wrote a hub's cost.
#[inline(always)]
fn erase(
    to_hub: &mut [f32],
    labels: &Labels,
    entries: &Entries,
    list: &ChunkList,
    hub: u32,
) -> Half {
    let (to_hub, mask) = masked(to_hub);
    let (cost, mut entry) = (to_hub[hub as usize & mask], None);
    for (index, chunk, leg) in list.iter(labels) {
        let wrote = |lane: usize| (chunk.hubs[lane] == hub) & (chunk.distances[lane] + leg == cost);
        if (0..LANES).fold(false, |any, lane| any | wrote(lane)) {
            entry = (0..LANES).position(wrote).map(|lane| (index, lane));
        }
        chunk.hubs.iter().for_each(|&hub| to_hub[hub as usize & mask] = f32::INFINITY);
    }
    entries.iter().for_each(|(node, _)| to_hub[node as usize & mask] = f32::INFINITY);
    Half { hub, entry }
}

impl Half {
    /// Its nodes, from the end's own to the hub.
    #[inline(always)]
    fn nodes<'a>(self, labels: &'a Labels) -> impl Iterator<Item = u32> + 'a {
        let steps = &*labels.steps;
        let first = self.entry.map(|(chunk, lane)| labels.first_steps[chunk as usize][lane]);
        let up = core::iter::successors(first, move |&step| {
            Some(steps[step as usize].parent).filter(|&parent| parent != step)
        });
        up.map(move |step| steps[step as usize].node).chain(first.is_none().then_some(self.hub))
    }
}

impl Meeter {
    pub fn reserve(&mut self, nodes: usize, chunks: usize) {
        self.to_hub.resize(nodes.next_power_of_two(), f32::INFINITY);
        self.lists.iter_mut().for_each(|list| list.reserve(chunks + ROOM));
    }

    /// The route from the first end's entries to the second's.
    #[inline]
    pub(super) fn route(
        &mut self,
        labels: [&Labels; 2],
        entries: &[Entries; 2],
        detail: Detail,
        nodes: &mut Vec<u32>,
    ) -> Option<f64> {
        let (cost, [out, back]) = self.meet(labels, entries)?;
        if detail == Detail::CostAndFirstNode {
            nodes.extend(out.nodes(labels[0]).take(1));
        } else {
            out.nodes(labels[0]).for_each(|node| nodes.push(node));
            nodes.pop();
            let hub = nodes.len();
            back.nodes(labels[1]).for_each(|node| nodes.push(node));
            nodes[hub..].reverse();
        }
        Some(cost.into())
    }

    #[inline]
    fn meet(&mut self, labels: [&Labels; 2], entries: &[Entries; 2]) -> Option<(f32, [Half; 2])> {
        #[cfg(target_arch = "x86_64")]
        if super::filter::has_avx2() {
            #[target_feature(enable = "avx2,popcnt")]
            fn wide(
                meeter: &mut Meeter,
                labels: [&Labels; 2],
                entries: &[Entries; 2],
            ) -> Option<(f32, [Half; 2])> {
                meeter.meet_portably(labels, entries)
            }
            // SAFETY: the processor has the instructions that the function is compiled for.
            #[allow(unsafe_code, reason = "instruction-set dispatch")]
            return unsafe { wide(self, labels, entries) };
        }
        self.meet_portably(labels, entries)
    }

    #[inline(always)]
    fn meet_portably(
        &mut self,
        labels: [&Labels; 2],
        entries: &[Entries; 2],
    ) -> Option<(f32, [Half; 2])> {
        self.lists[0].fill(&entries[0]);
        self.lists[1].fill(&entries[1]);
        // Writing and erasing cost more than reading, so the end with less to say does them.
        let writer = usize::from(self.lists[1].count < self.lists[0].count);
        let reader = 1 - writer;
        write(&mut self.to_hub, labels[writer], &entries[writer], &self.lists[writer]);
        let found = read(&mut self.to_hub, labels[reader], &entries[reader], &self.lists[reader]);
        let hub = found.map_or(0, |(_, half)| half.hub);
        let written =
            erase(&mut self.to_hub, labels[writer], &entries[writer], &self.lists[writer], hub);
        found
            .map(|(cost, read)| (cost, if writer == 0 { [written, read] } else { [read, written] }))
    }

    /// Keeps a start's costs to the hubs, until [`Meeter::release`].
    pub(super) fn hold(&mut self, labels: &Labels, entries: &Entries) {
        self.lists[0].fill(entries);
        write(&mut self.to_hub, labels, entries, &self.lists[0]);
    }

    pub(super) fn cost_from_held(&mut self, labels: &Labels, entries: &Entries) -> f64 {
        self.lists[1].fill(entries);
        read(&mut self.to_hub, labels, entries, &self.lists[1])
            .map_or(f64::INFINITY, |(cost, _)| cost.into())
    }

    pub(super) fn release(&mut self, labels: &Labels, entries: &Entries) {
        erase(&mut self.to_hub, labels, entries, &self.lists[0], 0);
    }
}
