//! Packing hub labels the way that queries read them.

use std::ops::Range;

use navbake_geometry::may_turn;
use navbake_model::{Chunk, LANES, Labels, Layer, Span, Step, Table, WedgeBlock};
use navbake_tables::{LabelEntry, LabelParts, LabelSet};
use rayon::prelude::*;

/// An entry has a hub, a distance, a first step, and a step of its own.
pub(crate) const ENTRY_BYTES: u64 = 20;

/// The compact table of a layer that has wedges, unless a label is too long for the format.
pub(crate) fn table(layer: &Layer, parts: LabelParts) -> Option<Table<'static>> {
    let inward = match parts.inward {
        Some(set) => Some(pack(layer, &set, parts.scale)?),
        None => None,
    };
    Some(Table::Compact { outward: pack(layer, &parts.outward, parts.scale)?, inward })
}

fn pack(layer: &Layer, set: &LabelSet, scale: f64) -> Option<Labels<'static>> {
    let (mut chunks, mut first_steps) = (Vec::new(), Vec::new());
    // A path leaves a corner on the side opposite to where it came from, so each side of a label
    // is packed apart: its first chunk, and its entries.
    let mut sides: Vec<[(usize, Range<usize>); 2]> = Vec::new();
    for (node, label) in (0..).zip(set.starts.windows(2)) {
        let (start, end) = (label[0] as usize, label[1] as usize);
        let middle = start + set.entries[start..end].partition_point(|entry| entry.turn <= 0);
        sides.push([start..middle, middle..end].map(|side| {
            let first = chunks.len();
            for entries in set.entries[side.clone()].chunks(LANES) {
                let lanes: [Option<&LabelEntry>; LANES] =
                    std::array::from_fn(|lane| entries.get(lane));
                let distance = |entry: &LabelEntry| (f64::from(entry.distance) / scale) as f32;
                chunks.push(Chunk {
                    hubs: lanes.map(|entry| entry.map_or(node, |entry| entry.hub)),
                    distances: lanes.map(|entry| entry.map_or(f32::INFINITY, distance)),
                });
                first_steps.push(lanes.map(|entry| entry.map_or(0, |entry| entry.step)));
            }
            (first, side)
        }));
    }

    let span = |block: &WedgeBlock, lane: usize| {
        let Some(rays) = block.rays(lane) else { return Some(Span::default()) };
        let node = block.nodes[lane] as usize;
        // Entries are sorted by how far they turn, and the ray with the lesser key allows the most.
        let [right, left] = rays.map(|ray| layer.network.nodes[node].corner.turn_key(ray));
        let (first, side) = sides[node][usize::from(right < 0)].clone();
        let taut = set.entries[side].partition_point(|entry| may_turn(right.min(left), entry.turn));
        Span::new(first..first + taut.div_ceil(LANES))
    };
    let spans = layer.wedges.as_ref()?.blocks.par_iter().map(|block| {
        let mut spans = [Span::default(); LANES];
        for (lane, slot) in spans.iter_mut().enumerate() {
            *slot = span(block, lane)?;
        }
        Some(spans)
    });
    Some(Labels {
        spans: spans.collect::<Option<Vec<_>>>()?.into(),
        chunks: chunks.into(),
        first_steps: first_steps.into(),
        steps: set.steps.iter().map(|step| Step { node: step.node, parent: step.parent }).collect(),
    })
}
