//! The labels of all an end's entries, each with its leg added, in one list. Loops over the list
//! are well predicted, where a loop for each entry would not be.

use alloc::vec::Vec;

use navbake_model::{LabelEntry, Labels, Span};

use super::Entries;

/// A leg is cut to this, so that adding a label's distance cannot overflow. Only the cost of an
/// area can make one so long, and then the table's answer is not to be trusted.
pub(super) const TOO_FAR: u32 = u32::MAX - LabelEntry::MAX_DISTANCE;

/// How many of the list's items a loop takes at once.
pub(super) const UNROLL: usize = 4;

const RUN: usize = Labels::OVERREAD;

#[derive(Clone, Debug, Default)]
pub(super) struct EndLabel {
    count: usize,
    /// The bits of label entries. The last chunk is filled up with the first item.
    items: Vec<u64>,
}

impl EndLabel {
    /// Lists the entries' labels, with `stamp` added to each item.
    #[inline(always)]
    pub fn fill(&mut self, labels: &Labels, scale: f32, entries: &Entries, stamp: u64) {
        self.count = spans(entries).map(Span::length).fold(0, u32::wrapping_add) as usize;
        if self.items.len() < self.count + RUN {
            self.reserve(2 * self.count);
        }
        let all: &[u64] = bytemuck::cast_slice(&labels.entries);
        let mut rest = &mut self.items[..];
        for (tag, leg) in entries.iter() {
            let span = Span::from_bits(tag);
            let leg = LabelEntry::new(0, to_units(leg * scale)).to_bits() | stamp;
            // Nearly every span is short, so a whole run is copied whatever its length.
            copy_run(&all[span.start()..], rest, leg);
            let (length, mut done) = (span.length() as usize, RUN);
            while done < length {
                copy_run(&all[span.start() + done..], &mut rest[done..], leg);
                done += RUN;
            }
            rest = &mut rest[length..];
        }
        let first = self.items[0];
        self.items[self.count..][..UNROLL].fill(first);
    }

    #[cold]
    pub fn reserve(&mut self, length: usize) {
        self.items.resize(self.items.len().max(length + RUN), 0);
    }

    #[inline(always)]
    pub fn chunks(&self) -> &[[u64; UNROLL]] {
        &self.items.as_chunks().0[..self.count.div_ceil(UNROLL)]
    }

    /// The index of the label entry that an item was made from.
    #[inline(always)]
    pub fn source(&self, item: u64, entries: &Entries) -> Option<usize> {
        let matches = |chunk: &[u64; UNROLL]| chunk.iter().fold(false, |any, &it| any | (it == item));
        let chunk = self.chunks().iter().position(matches)?;
        let within = |(lane, &it): (usize, &u64)| u32::from(it == item) << lane;
        let lane = self.chunks()[chunk].iter().enumerate().map(within).sum::<u32>().trailing_zeros();
        let mut place = chunk * UNROLL + lane as usize;
        for span in spans(entries) {
            match place.checked_sub(span.length() as usize) {
                Some(beyond) => place = beyond,
                None => return Some(span.start() + place),
            }
        }
        None
    }
}

#[inline(always)]
fn spans(entries: &Entries) -> impl Iterator<Item = Span> {
    entries.tags[..entries.count].iter().copied().map(Span::from_bits)
}

/// A leg as a whole number. Adding 2^52 leaves that in the low bits, at less cost than a cast.
#[inline(always)]
fn to_units(leg: f32) -> u32 {
    let leg = if leg < TOO_FAR as f32 { leg } else { TOO_FAR as f32 };
    (f64::from(leg) + (1_u64 << 52) as f64).to_bits() as u32
}

#[inline(always)]
fn copy_run(from: &[u64], to: &mut [u64], leg: u64) {
    if let (Some(from), Some(to)) = (from.first_chunk::<RUN>(), to.first_chunk_mut::<RUN>()) {
        *to = from.map(|entry| entry.wrapping_add(leg));
    }
}
