//! Routes from hub labels.
//!
//! One end writes its least cost to each hub into an array, and the other end reads the array at
//! its own hubs. The least sum is the route's cost, and its hub is where the two halves meet.

use alloc::vec::Vec;

use navbake_model::{LabelEntry, Labels, Span};

use super::{Detail, Entries};

/// A leg is cut to this, so that adding a label's distance cannot overflow. A sum that reaches it
/// is not to be trusted.
const TOO_FAR: u32 = 1 << 31;

const RUN: usize = Labels::OVERREAD;

#[derive(Clone, Debug, Default)]
pub(crate) struct Meeter {
    /// `u32::MAX` everywhere between queries. Its length is a power of two, so that a mask can
    /// stand in for a bounds check.
    to_hub: Vec<u32>,
    labels: [EndLabel; 2],
}

/// The labels of all an end's entries, each with its leg added, in one list. Loops over the list
/// are well predicted, where a loop for each entry would not be.
#[derive(Clone, Debug, Default)]
struct EndLabel {
    count: usize,
    hubs: Vec<LabelEntry>,
}

impl EndLabel {
    #[inline(always)]
    fn fill(&mut self, labels: &Labels, scale: f32, entries: &Entries) {
        let lengths =
            entries.tags[..entries.count].iter().map(|&tag| Span::from_bits(tag).length());
        self.count = lengths.fold(0, u32::wrapping_add) as usize;
        if self.hubs.len() < self.count + RUN {
            self.reserve(2 * self.count);
        }
        let (all, mut rest) = (&*labels.entries, &mut self.hubs[..]);
        for (tag, leg) in entries.iter() {
            let (span, leg) = (Span::from_bits(tag), to_units(leg * scale));
            // Nearly every span is short, so a whole run is copied whatever its length.
            copy_run(&all[span.start()..], rest, leg);
            let (length, mut done) = (span.length() as usize, RUN);
            while done < length {
                copy_run(&all[span.start() + done..], &mut rest[done..], leg);
                done += RUN;
            }
            rest = &mut rest[length..];
        }
    }

    #[cold]
    fn reserve(&mut self, length: usize) {
        let length = length + RUN;
        self.hubs.resize(length.max(self.hubs.len()), LabelEntry::default());
    }

    #[inline(always)]
    fn hubs(&self) -> &[LabelEntry] {
        &self.hubs[..self.count]
    }
}

/// A leg as a whole number. Adding 2^52 leaves that in the low bits, at less cost than a cast.
#[inline(always)]
fn to_units(leg: f32) -> u32 {
    let leg = if leg < TOO_FAR as f32 { leg } else { TOO_FAR as f32 };
    (f64::from(leg) + (1_u64 << 52) as f64).to_bits() as u32
}

#[inline(always)]
fn copy_run(from: &[LabelEntry], to: &mut [LabelEntry], leg: u32) {
    if let (Some(from), Some(to)) = (from.first_chunk::<RUN>(), to.first_chunk_mut::<RUN>()) {
        *to = from.map(|entry| entry.further(leg));
    }
}

/// The array, and the mask that keeps an index inside it.
#[inline(always)]
fn masked(to_hub: &mut [u32]) -> (&mut [u32], usize) {
    let mask = to_hub.len() - 1;
    (&mut to_hub[..=mask], mask)
}

#[inline(always)]
fn write(to_hub: &mut [u32], label: &[LabelEntry]) {
    let (to_hub, mask) = masked(to_hub);
    for entry in label {
        let slot = &mut to_hub[entry.hub() as usize & mask];
        *slot = entry.distance().min(*slot);
    }
}

/// The least sum, and the place in the label that gives it.
#[inline(always)]
fn read(to_hub: &mut [u32], label: &[LabelEntry]) -> Option<(u64, usize)> {
    const PLACE_BITS: u32 = 31;
    let (to_hub, mask) = masked(to_hub);
    let mut least = u64::MAX;
    for (place, entry) in (0..).zip(label) {
        let sum = u64::from(to_hub[entry.hub() as usize & mask]) + u64::from(entry.distance());
        least = least.min(sum << PLACE_BITS | place);
    }
    let (sum, place) = (least >> PLACE_BITS, least as usize & ((1 << PLACE_BITS) - 1));
    (sum < TOO_FAR.into()).then_some((sum, place))
}

/// Undoes [`write`], and finds on the way the place in the label that wrote a hub's cost.
#[inline(always)]
fn erase(to_hub: &mut [u32], label: &[LabelEntry], hub: u32) -> usize {
    let (to_hub, mask) = masked(to_hub);
    let (wanted, mut found) = (LabelEntry::new(hub, to_hub[hub as usize & mask]), 0);
    for (place, &entry) in label.iter().enumerate() {
        to_hub[entry.hub() as usize & mask] = u32::MAX;
        found = if entry == wanted { place } else { found };
    }
    found
}

/// Starts loading the entries' labels, unless the table is small enough to stay in the cache.
#[inline]
pub(super) fn prefetch(labels: &Labels, entries: &Entries) {
    const CACHED: usize = 1 << 16;
    let all = &*labels.entries;
    if all.len() > CACHED {
        for (tag, _) in entries.iter() {
            let run = &all[Span::from_bits(tag).start()..][..Labels::OVERREAD];
            [0, 8, 15].into_iter().for_each(|entry| crate::simd::prefetch(&run[entry]));
        }
    }
}

/// The first step of the path for a place in an end's label.
#[inline]
fn first_step(labels: &Labels, entries: &Entries, mut place: usize) -> Option<u32> {
    for span in entries.tags[..entries.count].iter().copied().map(Span::from_bits) {
        match place.checked_sub(span.length() as usize) {
            Some(beyond) => place = beyond,
            None => return Some(labels.first_steps[span.start() + place]),
        }
    }
    None
}

/// Appends the nodes from a step up to its hub.
#[inline]
fn climb(labels: &Labels, mut at: u32, nodes: &mut Vec<u32>) {
    let steps = &*labels.steps;
    loop {
        let step = steps[at as usize];
        nodes.push(step.node);
        if step.parent == at {
            return;
        }
        at = step.parent;
    }
}

/// A compact table's two sides, outward and inward, and its units in a step.
#[derive(Clone, Copy)]
pub(super) struct Sides<'a> {
    pub labels: [&'a Labels<'a>; 2],
    pub scale: f64,
}

impl Meeter {
    pub fn reserve(&mut self, nodes: usize, entries: usize) {
        self.to_hub.resize(nodes.next_power_of_two(), u32::MAX);
        self.labels.iter_mut().for_each(|label| label.reserve(entries));
    }

    /// The route from the first end's entries to the second's.
    #[inline]
    pub(super) fn route(
        &mut self,
        sides: Sides,
        entries: &[Entries; 2],
        detail: Detail,
        nodes: &mut Vec<u32>,
    ) -> Option<f64> {
        self.fill(sides, 0, &entries[0]);
        self.fill(sides, 1, &entries[1]);
        // Writing and erasing cost more than reading, so the end with the shorter label does them.
        let is_swapped = self.labels[1].count < self.labels[0].count;
        let [writer, reader] =
            [is_swapped, !is_swapped].map(|end| self.labels[usize::from(end)].hubs());
        write(&mut self.to_hub, writer);
        let found = read(&mut self.to_hub, reader);
        let written =
            erase(&mut self.to_hub, writer, found.map_or(0, |(_, place)| reader[place].hub()));
        let (cost, read) = found?;

        let places = if is_swapped { [read, written] } else { [written, read] };
        let [out, back] = sides.labels;
        let first = first_step(out, &entries[0], places[0])?;
        if detail == Detail::CostAndFirstNode {
            nodes.push(out.steps[first as usize].node);
        } else {
            let last = first_step(back, &entries[1], places[1])?;
            crate::simd::prefetch(&back.steps[last as usize]);
            climb(out, first, nodes);
            nodes.pop();
            let hub = nodes.len();
            climb(back, last, nodes);
            nodes[hub..].reverse();
        }
        Some(cost as f64 / sides.scale)
    }

    #[inline]
    fn fill(&mut self, sides: Sides, end: usize, entries: &Entries) {
        let (label, labels, scale) = (&mut self.labels[end], sides.labels[end], sides.scale as f32);
        #[cfg(target_arch = "x86_64")]
        if crate::simd::has_avx2() {
            #[target_feature(enable = "avx2")]
            fn wide(label: &mut EndLabel, labels: &Labels, scale: f32, entries: &Entries) {
                label.fill(labels, scale, entries);
            }
            // SAFETY: the processor has the instructions that the function is compiled for.
            #[allow(unsafe_code, reason = "instruction-set dispatch")]
            return unsafe { wide(label, labels, scale, entries) };
        }
        label.fill(labels, scale, entries);
    }

    /// Keeps a start's costs to the hubs, until [`Meeter::release`].
    pub(super) fn hold(&mut self, sides: Sides, entries: &Entries) {
        self.fill(sides, 0, entries);
        write(&mut self.to_hub, self.labels[0].hubs());
    }

    pub(super) fn cost_from_held(&mut self, sides: Sides, entries: &Entries) -> Option<f64> {
        self.fill(sides, 1, entries);
        read(&mut self.to_hub, self.labels[1].hubs()).map(|(cost, _)| cost as f64 / sides.scale)
    }

    pub(super) fn release(&mut self) {
        erase(&mut self.to_hub, self.labels[0].hubs(), 0);
    }
}
