//! The test of wedges, with AVX2.

use core::arch::x86_64::*;

use bytemuck::{Zeroable, cast, cast_slice_mut};

use navbake_geometry::IVec2;

use super::{Block, Candidates, Entries, Heading, LANES, Sector, Span, Test, Wedge};

/// For each mask, the lanes that it has set, a byte each.
const SET_LANES: [i64; 256] = {
    let mut table = [0; 256];
    let mut bit = 256 * LANES;
    while bit > 0 {
        bit -= 1;
        let (mask, lane) = (bit / LANES, bit % LANES);
        if mask >> lane & 1 == 1 {
            table[mask] = table[mask] << 8 | lane as i64;
        }
    }
    table
};

/// [`Sector::may_hold`] for every lane.
#[inline]
#[target_feature(enable = "avx2")]
fn may_hold(sectors: __m256i, [x, y]: [__m256; 2]) -> __m256 {
    let (sign, kept) = (_mm256_set1_ps(-0.0), _mm256_set1_epi32(Sector::KEPT as i32));
    let size = _mm256_add_ps(_mm256_andnot_ps(sign, x), _mm256_andnot_ps(sign, y));
    let rise =
        _mm256_cvttps_epi32(_mm256_mul_ps(_mm256_div_ps(y, size), _mm256_set1_ps(Sector::QUARTER)));
    let bearing = _mm256_blendv_ps(cast(rise), cast(_mm256_sub_epi32(cast(sign), rise)), x);
    let turned = _mm256_sub_epi32(cast(bearing), _mm256_and_si256(sectors, kept));
    let angle = _mm256_and_si256(_mm256_slli_epi32::<{ Sector::ANGLE_SHIFT }>(sectors), kept);
    let most = _mm256_sub_epi32(angle, _mm256_set1_epi32(1));
    let inside = _mm256_cmpeq_epi32(_mm256_min_epu32(turned, most), turned);
    _mm256_or_ps(cast(inside), _mm256_cmp_ps::<_CMP_EQ_OQ>(size, _mm256_setzero_ps()))
}

#[inline]
#[target_feature(enable = "avx2")]
fn judge(test: &Test, block: &Block) -> (usize, __m256) {
    let (apex_x, apex_y) =
        (_mm256_cvtepi32_ps(cast(block.apex[0])), _mm256_cvtepi32_ps(cast(block.apex[1])));
    let toward = |[x, y]: [f32; 2]| {
        [_mm256_sub_ps(_mm256_set1_ps(x), apex_x), _mm256_sub_ps(_mm256_set1_ps(y), apex_y)]
    };
    let length = |[x, y]: [__m256; 2]| {
        _mm256_sqrt_ps(_mm256_add_ps(_mm256_mul_ps(x, x), _mm256_mul_ps(y, y)))
    };
    let (way, sectors) = (toward(test.point), cast(block.sectors));
    let grade = _mm256_and_si256(sectors, _mm256_set1_epi32(0xff));
    let reach = _mm256_add_epi32(
        _mm256_slli_epi32::<{ Sector::REACH_SHIFT }>(grade),
        _mm256_set1_epi32(Sector::ONE as i32),
    );
    let leads = _mm256_cmp_ps::<_CMP_LE_OQ>(
        _mm256_add_ps(length(way), length(toward(test.other))),
        _mm256_add_ps(cast(reach), _mm256_set1_ps(test.slack)),
    );
    let passed = _mm256_movemask_ps(_mm256_and_ps(may_hold(sectors, way), leads));
    (passed as usize, _mm256_mul_ps(length(way), cast(block.prices)))
}

/// Which lanes reach far enough, and lead the right way.
#[inline]
#[target_feature(enable = "avx2")]
fn suits(heading: Heading, sectors: __m256i) -> __m256i {
    let kept = _mm256_set1_epi32(Sector::KEPT as i32);
    let spread =
        _mm256_permutevar8x32_epi32(cast([Sector::SPREADS; 2]), _mm256_srli_epi32::<8>(sectors));
    let back = _mm256_add_epi32(_mm256_set1_epi32(heading.back as i32), spread);
    let turned = _mm256_sub_epi32(back, _mm256_and_si256(sectors, kept));
    let angle = _mm256_and_si256(_mm256_slli_epi32::<{ Sector::ANGLE_SHIFT }>(sectors), kept);
    let most = _mm256_add_epi32(angle, _mm256_add_epi32(spread, spread));
    let any =
        _mm256_srai_epi32::<31>(_mm256_or_si256(spread, _mm256_set1_epi32(heading.ignore as i32)));
    let leads = _mm256_or_si256(any, _mm256_cmpeq_epi32(_mm256_min_epu32(turned, most), turned));
    let grade = _mm256_and_si256(sectors, _mm256_set1_epi32(0xff));
    _mm256_andnot_si256(_mm256_cmpgt_epi32(_mm256_set1_epi32(heading.grade as i32), grade), leads)
}

/// Writes the lanes of a mask after the entries that there are: their spans, sectors and legs.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn append(mask: usize, lanes: [__m256i; 3], lists: &mut [&mut [u32]; 3], end: &mut usize) {
    let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_LANES[mask & 0xff]));
    for (list, lanes) in lists.iter_mut().zip(lanes) {
        let kept: [u32; LANES] = cast(_mm256_permutevar8x32_epi32(lanes, order));
        list[*end..*end + LANES].copy_from_slice(&kept);
    }
    *end += mask.count_ones() as usize;
}

/// The entries' three lists, cut to one length so that one check of a bound serves all.
#[inline(always)]
fn lists(Entries { spans, sectors, legs, .. }: &mut Entries) -> [&mut [u32]; 3] {
    let length = spans.len();
    [
        cast_slice_mut(spans),
        cast_slice_mut(&mut sectors[..length]),
        cast_slice_mut(&mut legs[..length]),
    ]
}

/// A bit for each of the first so many lanes.
#[inline(always)]
fn first_lanes(count: usize) -> usize {
    (1 << count.min(LANES)) - 1
}

#[inline(never)]
fn copy(candidates: &Candidates, first: usize, wedges: &mut [Wedge; LANES]) {
    (first..candidates.count).zip(wedges).for_each(|(at, wedge)| *wedge = candidates.wedge(at));
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn sift(heading: Heading, candidates: &Candidates, entries: &mut Entries) {
    let (mut first, mut end, mut spare) = (0, entries.count, [Wedge::zeroed(); LANES]);
    let (mut lists, prices) = (lists(entries), cast(_mm256_set1_ps(candidates.price)));
    while first < candidates.count && candidates.wedges[first].sector.grade() >= heading.grade {
        let wedges = match candidates.wedges[first..].first_chunk() {
            Some(wedges) if candidates.spans.is_empty() => wedges,
            _ => {
                copy(candidates, first, &mut spare);
                &spare
            }
        };
        let [low, high]: [__m256; 2] = cast(*wedges);
        let in_order = |lanes: __m256| _mm256_permute4x64_epi64::<0xd8>(cast(lanes));
        let spans = in_order(_mm256_shuffle_ps::<0x88>(low, high));
        let sectors = in_order(_mm256_shuffle_ps::<0xdd>(low, high));
        let mask = _mm256_movemask_ps(cast(suits(heading, sectors))) as usize;
        append(
            mask & first_lanes(candidates.count - first),
            [spans, sectors, prices],
            &mut lists,
            &mut end,
        );
        first += LANES;
    }
    entries.count = end;
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn filter(test: &Test, apexes: &[IVec2], entries: &mut Entries) {
    let (count, mut end) = (entries.count, 0);
    let mut lists = lists(entries);
    for first in (0..count).step_by(LANES) {
        let read = |list: usize| -> __m256i {
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lists[list][first..first + LANES]))
        };
        let (spans, sectors, prices) = (read(0), read(1), read(2));
        let starts: &[Span] = bytemuck::cast_slice(&lists[0][first..first + LANES]);
        let apex = |lane: usize| cast::<_, i64>(apexes[starts[lane].start()]);
        let low = cast(_mm256_setr_epi64x(apex(0), apex(1), apex(4), apex(5)));
        let high = cast(_mm256_setr_epi64x(apex(2), apex(3), apex(6), apex(7)));
        let apex =
            cast([_mm256_shuffle_ps::<0x88>(low, high), _mm256_shuffle_ps::<0xdd>(low, high)]);
        let (passed, legs) =
            judge(test, &Block { apex, sectors: cast(sectors), prices: cast(prices) });
        append(
            passed & first_lanes(count - first),
            [spans, sectors, cast(legs)],
            &mut lists,
            &mut end,
        );
    }
    entries.count = end;
}
