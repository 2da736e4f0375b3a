//! Routes from hub labels, the 2-hop labels of Cohen, Halperin, Kaplan and Zwick.
//!
//! One end writes its least cost to each hub into an array, and the other end reads the array at
//! its own hubs. The least sum is the route's cost, and its hub is where the two halves meet.

use alloc::vec::Vec;

use navbake_geometry::IVec2;

use crate::end_label::{EndLabel, TOO_FAR, UNROLL};
use crate::entries::Entries;
use crate::{Labels, simd};

/// Above the sum of two items, a slot holds the stamp of the query that wrote it. Stamps count
/// down, so the lesser of two slots is the newer, and nothing has to be erased between queries.
const STAMP: u64 = 1 << (Labels::MAX_NODES.ilog2() + 1 + 33);
const STALE: u64 = STAMP.wrapping_neg();

#[derive(Clone, Debug, Default)]
pub(crate) struct LabelMerger {
    /// Its length is a power of two, so that a mask can stand in for a bounds check.
    to_hub: Vec<u64>,
    stamp: u64,
    /// How many slots can have been written.
    used: usize,
    labels: [EndLabel; 2],
    /// Room for the two halves of a route, which grow towards each other.
    halves: Vec<u32>,
}

/// A compact table's two sides, outward and inward, and its units in a step.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'a> {
    pub labels: [&'a Labels<'a>; 2],
    pub scale: f64,
}

/// The cheapest way between two ends' entries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meeting {
    pub(crate) cost: f64,
    /// Which entry of each end it uses.
    pub(crate) entries: [usize; 2],
    /// Their nodes.
    pub(crate) nodes: [u32; 2],
    /// In a compact table, the step after each on the way to the hub.
    pub(crate) steps: [u32; 2],
}

impl LabelMerger {
    pub fn reserve(&mut self, nodes: usize, entries: usize) {
        self.used = nodes.min(Labels::MAX_NODES);
        self.to_hub.resize(self.used.next_power_of_two(), STALE);
        self.halves.resize(2 * self.used.min(4096) + 4, 0);
        self.labels.iter_mut().for_each(|label| label.reserve(entries / 4, entries));
    }

    /// Where the first end's entries meet the second's.
    #[inline]
    pub(crate) fn meet(&mut self, sides: Sides, entries: &[Entries; 2]) -> Option<Meeting> {
        simd::widest(
            #[inline(always)]
            || {
                self.write(sides, &entries[0]);
                let (cost, items) = self.read(sides, &entries[1])?;
                let mut meeting = Meeting { cost, ..Meeting::default() };
                for (end, labels) in sides.labels.into_iter().enumerate() {
                    let [entry, place] = self.labels[end].source(items[end], entries[end].count)?;
                    let span = entries[end].spans[entry];
                    (meeting.entries[end], meeting.nodes[end]) = (entry, labels.node(span));
                    meeting.steps[end] = labels.next_step(span, place)?;
                    simd::prefetch_at(&labels.steps, meeting.steps[end] as usize);
                }
                Some(meeting)
            },
        )
    }

    /// Appends a meeting's nodes, and starts loading their points.
    #[inline]
    pub(crate) fn unpack(
        &mut self,
        sides: Sides,
        meeting: Meeting,
        points: &[IVec2],
        nodes: &mut Vec<u32>,
    ) -> Option<()> {
        let [out, back] = sides.labels.map(|labels| &*labels.steps);
        let [mut from, mut to] = meeting.steps.map(|step| step as usize);
        let (mut front, mut rear) = (1, self.halves.len() - 2);
        [self.halves[0], self.halves[rear + 1]] = meeting.nodes;
        // Both halves in one loop with no branches, so that each one's cache misses hide the other's.
        while from | to != 0 {
            if front >= rear {
                rear += self.widen(rear);
            }
            let steps = [*out.get(from)?, *back.get(to)?];
            [self.halves[front], self.halves[rear]] = steps;
            steps
                .iter()
                .for_each(|&step| simd::prefetch_at(points, (step & !Labels::JUMP) as usize));
            [from, to] = [after(from, steps[0]), after(to, steps[1])];
            front += usize::from(steps[0] < Labels::JUMP);
            rear -= usize::from(steps[1] < Labels::JUMP);
        }
        // Each half ends with the hub.
        nodes.extend_from_slice(&self.halves[..front - 1]);
        nodes.extend_from_slice(&self.halves[rear + 1..]);
        Some(())
    }

    /// Makes more room before the rear half, and tells how far that has moved.
    #[cold]
    fn widen(&mut self, rear: usize) -> usize {
        let length = self.halves.len();
        self.halves.resize(2 * length, 0);
        self.halves.copy_within(rear + 1..length, rear + 1 + length);
        length
    }

    /// Keeps a start's costs to the hubs, for [`LabelMerger::cost_from_held`].
    pub(crate) fn hold(&mut self, sides: Sides, entries: &Entries) {
        self.write(sides, entries);
    }

    /// The least cost to some entries, and the entry that gives it.
    pub(crate) fn cost_from_held(
        &mut self,
        sides: Sides,
        entries: &Entries,
    ) -> Option<(f64, usize)> {
        simd::widest(
            #[inline(always)]
            || {
                let (cost, items) = self.read(sides, entries)?;
                Some((cost, self.labels[1].source(items[1], entries.count)?[0]))
            },
        )
    }

    #[inline(always)]
    fn write(&mut self, sides: Sides, entries: &Entries) {
        if self.stamp == 0 {
            self.to_hub[..self.used].fill(STALE);
            self.stamp = STALE;
        }
        self.stamp -= STAMP;
        self.labels[0].fill(sides.labels[0], sides.scale as f32, entries, self.stamp);
        let (to_hub, mask) = masked(&mut self.to_hub, sides);
        for &chunk in self.labels[0].chunks() {
            for item in chunk {
                let slot = &mut to_hub[item as usize & mask];
                *slot = item.min(*slot);
            }
        }
    }

    /// The least cost, and the two ends' items for the hub that gives it.
    #[inline(always)]
    fn read(&mut self, sides: Sides, entries: &Entries) -> Option<(f64, [u64; 2])> {
        self.labels[1].fill(sides.labels[1], sides.scale as f32, entries, 0);
        let (to_hub, mask) = masked(&mut self.to_hub, sides);
        // Several minima, so that each comparison need not wait for the one before.
        let mut least = [u64::MAX; UNROLL];
        for chunk in self.labels[1].chunks() {
            for (least, &item) in least.iter_mut().zip(chunk) {
                *least = to_hub[item as usize & mask].wrapping_add(item).min(*least);
            }
        }
        let least = least.into_iter().fold(u64::MAX, u64::min);
        // Both items have the same hub, so its field holds twice that.
        let written = to_hub[(least as usize / 2) & mask];
        let items = [written, least.wrapping_sub(written)];
        let [out, back] = items.map(|item| (item >> sides.labels[0].hub_bits()) as u32);
        let cost = (f64::from(out) + f64::from(back)) / sides.scale;
        (least & STALE == self.stamp && out.max(back) < TOO_FAR).then_some((cost, items))
    }
}

/// The index of the step that follows another.
#[inline(always)]
fn after(at: usize, step: u32) -> usize {
    let target = (step & !Labels::JUMP) as usize;
    core::hint::select_unpredictable(step < Labels::JUMP, at.wrapping_sub(1), target)
}

/// The slots of a table's hubs, and the mask that keeps an index among them.
#[inline(always)]
fn masked<'a>(to_hub: &'a mut [u64], sides: Sides) -> (&'a mut [u64], usize) {
    let mask = (to_hub.len() - 1).min((1 << (sides.labels[0].hub_bits() - 1)) - 1);
    (&mut to_hub[..=mask], mask)
}
