//! Picking out the wedges that may hold a point. Every instruction set gives the same result.
//!
//! It takes two passes. The first needs only the wedges, and the second their nodes' places, which
//! are scattered: a caller can have those loaded in between.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

use bytemuck::{Pod, Zeroable};
use navbake_geometry::IVec2;
use navbake_geometry::exact::sqrt;

use crate::entries::Entries;
use crate::{Sector, Span, Wedge};

/// How many wedges are tested at once.
pub(crate) const LANES: usize = 8;

/// Eight wedges with their nodes' places, field by field, so that one instruction serves them all.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Block {
    apex: [[i32; LANES]; 2],
    sectors: [Sector; LANES],
    prices: [f32; LANES],
}

/// What a wedge must allow for a path to its other end, as far as that shows without its node.
#[derive(Clone, Copy)]
pub(crate) struct Heading {
    grade: u32,
    back: u32,
    ignore: u32,
}

impl Heading {
    #[inline(always)]
    pub fn new(end: IVec2, other: Option<IVec2>) -> Self {
        let way = (end - other.unwrap_or(end)).as_vec2();
        let back = Sector::bearing(way.into());
        let grade = Sector::grade_of(sqrt(way.x * way.x + way.y * way.y));
        Self { grade, back: back.unwrap_or(0), ignore: u32::from(back.is_none()) << 31 }
    }
}

/// One cell's wedges.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<'a> {
    /// They come first in this, so that whole vectors can be read past their end.
    pub wedges: &'a [Wedge],
    pub count: usize,
    /// Spans to take in place of the wedges' own, or nothing.
    pub spans: &'a [Span],
    /// What a step costs in the cell.
    pub price: f32,
}

impl Candidates<'_> {
    #[inline(always)]
    fn wedge(&self, at: usize) -> Wedge {
        let wedge = self.wedges[at];
        Wedge { span: *self.spans.get(at).unwrap_or(&wedge.span), ..wedge }
    }
}

/// The end that wedges are tested for.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub point: [f32; 2],
    /// The path's other end.
    pub other: [f32; 2],
    /// What is added to each reach: infinity if the other end is not known.
    pub slack: f32,
}

impl Test {
    #[inline(always)]
    pub fn new(end: IVec2, other: Option<IVec2>) -> Self {
        Self {
            point: end.as_vec2().into(),
            other: other.unwrap_or(end).as_vec2().into(),
            slack: if other.is_some() { 0.0 } else { f32::INFINITY },
        }
    }
}

/// A bit for each lane that passes, and each lane's leg.
type Verdict = (u8, [f32; LANES]);

/// Appends the candidates that suit the heading to the entries, each with its price for a leg.
#[inline]
pub(crate) fn sift(heading: Heading, candidates: &Candidates, entries: &mut Entries) {
    entries.make_room(candidates.count);
    #[cfg(target_arch = "x86_64")]
    if crate::simd::has_avx2() {
        // SAFETY: the processor has the instructions that the function is compiled for.
        #[allow(unsafe_code, reason = "instruction-set dispatch")]
        return unsafe { avx2::sift(heading, candidates, entries) };
    }
    sift_one_by_one(heading, candidates, entries);
}

#[inline(always)]
fn sift_one_by_one(heading: Heading, candidates: &Candidates, entries: &mut Entries) {
    let all = (0..candidates.count).map(|at| candidates.wedge(at));
    for Wedge { span, sector } in all.take_while(|it| it.sector.grade() >= heading.grade) {
        entries.offer(
            span,
            sector,
            candidates.price,
            sector.may_lead(heading.back, heading.ignore),
        );
    }
}

/// Keeps the sifted entries that pass, and gives them their legs. `apexes` has the place of the
/// node at each span's start.
#[inline]
#[allow(unreachable_code, reason = "a target has at most one of these instruction sets")]
pub(crate) fn filter(test: &Test, apexes: &[IVec2], entries: &mut Entries) {
    entries.make_room(0);
    // The last block is filled up with spans that can be read.
    entries.spans[entries.count..][..LANES].fill(Span::default());
    #[cfg(target_arch = "x86_64")]
    if crate::simd::has_avx2() {
        // SAFETY: the processor has the instructions that the function is compiled for.
        #[allow(unsafe_code, reason = "instruction-set dispatch")]
        return unsafe { avx2::filter(test, apexes, entries) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    // SAFETY: the build's target has NEON.
    #[allow(unsafe_code, reason = "instruction-set dispatch")]
    return keep(apexes, entries, |block| unsafe { neon::judge(test, block) });
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return keep(apexes, entries, |block| wasm::judge(test, block));
    keep(apexes, entries, |block| judge(test, block));
}

/// Judges the entries block by block, and moves those that pass to the front.
#[inline(always)]
fn keep(apexes: &[IVec2], entries: &mut Entries, judge: impl Fn(&Block) -> Verdict) {
    let count = core::mem::take(&mut entries.count);
    for first in (0..count).step_by(LANES) {
        let (spans, sectors, prices) = entries.lanes(first);
        let apex = [0, 1].map(|axis| spans.map(|span| apexes[span.start()][axis]));
        let (passed, legs) = judge(&Block { apex, sectors, prices });
        for lane in 0..LANES.min(count - first) {
            entries.offer(spans[lane], sectors[lane], legs[lane], passed >> lane & 1 == 1);
        }
    }
}

/// A lane passes if it may hold the point, and its reach allows a path by its node to the other end.
#[inline(always)]
fn judge(test: &Test, block: &Block) -> Verdict {
    let (mut passed, mut legs) = (0, [0.0; LANES]);
    for (lane, sector) in block.sectors.iter().enumerate() {
        let toward =
            |point: [f32; 2]| [0, 1].map(|axis| point[axis] - block.apex[axis][lane] as f32);
        let length = |[x, y]: [f32; 2]| sqrt(x * x + y * y);
        let (way, onward) = (toward(test.point), toward(test.other));
        let leads = length(way) + length(onward) <= sector.reach() + test.slack;
        passed |= u8::from(sector.may_hold(way) & leads) << lane;
        legs[lane] = length(way) * block.prices[lane];
    }
    (passed, legs)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;
    use core::cmp::Reverse;

    use navbake_geometry::Bounds;
    use navbake_geometry::exact::{cross, distance};
    use navbake_model::Beam;

    use super::*;

    #[test]
    fn every_instruction_set_keeps_the_wedges_that_exact_arithmetic_keeps() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            // Small whole directions put many points on a wedge's edge, and the scale makes f32 round.
            let (scale, count) = (random.i32(1..1 << 20), random.usize(..40));
            let mut point = || IVec2::new(random.i32(-6..6), random.i32(-6..6));
            let (at, other) = (point() * scale, point() * scale);
            let apexes: Vec<_> = (0..count).map(|_| point() * scale).collect();
            let (mut wedges, mut expected) = (Vec::new(), Vec::new());
            for (node, &apex) in (0..).zip(&apexes) {
                let (beam, span) =
                    (Beam { cell: 0, right: point(), left: point() }, Span::of_node(node));
                if cross(beam.right, beam.left) > 0 {
                    // Half the wedges just reach the other end, and half stop well short of it.
                    let length = (distance(at, apex) + distance(apex, other)) as f32;
                    let leads = node % 2 == 0 || length < 4.0;
                    let reach = length * if leads { 1.00001 } else { 0.8 };
                    let depth = distance(apex, other) as f32;
                    let sector =
                        Sector::of_beam(beam, reach).with_nook(depth, apex, Bounds::of([at]));
                    wedges.push(Wedge { span, sector });
                    let leg = 2.0 * (at - apex).as_vec2().length();
                    expected.extend((beam.covers(at - apex) && leads).then_some((span, leg)));
                }
            }
            wedges.sort_by_key(|wedge| Reverse(wedge.sector.grade()));
            expected.sort_by_key(|own| wedges.iter().position(|wedge| wedge.span == own.0));
            let candidates =
                Candidates { wedges: &wedges, count: wedges.len(), spans: &[], price: 2.0 };
            let (heading, test) = (Heading::new(at, Some(other)), Test::new(at, Some(other)));
            let [mut best, mut portable] = [(); 2].map(|()| Entries::default());
            sift(heading, &candidates, &mut best);
            filter(&test, &apexes, &mut best);
            portable.make_room(count);
            sift_one_by_one(heading, &candidates, &mut portable);
            portable.spans[portable.count..].fill(Span::default());
            keep(&apexes, &mut portable, |it| judge(&test, it));
            for entries in [best, portable] {
                assert_eq!(entries.iter().collect::<Vec<_>>(), expected);
            }
        }
    }
}
