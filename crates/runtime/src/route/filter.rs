//! Picking out the wedges that hold a point. Every instruction set gives the same result.

use navbake_model::{LANES, Span, WedgeBlock};

use super::Entries;

/// Whether the processor has the instructions of the functions marked for AVX2.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn has_avx2() -> bool {
    #[cfg(feature = "std")]
    return std::is_x86_feature_detected!("avx2") && std::is_x86_feature_detected!("popcnt");
    #[cfg(not(feature = "std"))]
    return cfg!(all(target_feature = "avx2", target_feature = "popcnt"));
}

/// Appends to the entries, which must have room for every lane. `spans` may be empty.
#[inline]
pub(super) fn filter(
    blocks: &[WedgeBlock],
    spans: &[[Span; LANES]],
    point: [f32; 2],
    price: f32,
    entries: &mut Entries,
) {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has the instructions that the function is compiled for.
        #[allow(unsafe_code, reason = "instruction-set dispatch")]
        return unsafe { avx2::filter(blocks, spans, point, price, entries) };
    }
    portable(blocks, spans, point, price, entries);
}

fn portable(
    blocks: &[WedgeBlock],
    spans: &[[Span; LANES]],
    point: [f32; 2],
    price: f32,
    entries: &mut Entries,
) {
    let first = entries.count;
    for (index, block) in blocks.iter().enumerate() {
        let spans = spans.get(index).copied().unwrap_or_default();
        let [x, y] = [0, 1].map(|axis| block.apex[axis].map(|apex| point[axis] - apex));
        let holds: [bool; LANES] = core::array::from_fn(|lane| {
            (block.right[0][lane] * y[lane] >= block.right[1][lane] * x[lane])
                & (block.left[1][lane] * x[lane] >= block.left[0][lane] * y[lane])
        });
        for lane in 0..LANES {
            entries.nodes[entries.count] = block.nodes[lane];
            entries.legs[entries.count] = x[lane] * x[lane] + y[lane] * y[lane];
            entries.spans[entries.count] = spans[lane];
            entries.count += usize::from(holds[lane]);
        }
    }
    for leg in &mut entries.legs[first..entries.count] {
        *leg = navbake_geometry::exact::sqrt(*leg) * price;
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use core::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Entries, LANES, Span, WedgeBlock};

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

    #[target_feature(enable = "avx2,popcnt")]
    pub fn filter(
        blocks: &[WedgeBlock],
        spans: &[[Span; LANES]],
        point: [f32; 2],
        price: f32,
        entries: &mut Entries,
    ) {
        let (point_x, point_y, price) =
            (_mm256_set1_ps(point[0]), _mm256_set1_ps(point[1]), _mm256_set1_ps(price));
        let room = entries.nodes.len();
        let (nodes, legs, kept_spans) =
            (&mut entries.nodes[..], &mut entries.legs[..room], &mut entries.spans[..room]);
        let mut count = entries.count;
        for (index, block) in blocks.iter().enumerate() {
            let x = _mm256_sub_ps(point_x, cast(block.apex[0]));
            let y = _mm256_sub_ps(point_y, cast(block.apex[1]));
            let at_least = |a: [f32; LANES], b, c: [f32; LANES], d| {
                _mm256_cmp_ps::<_CMP_GE_OQ>(_mm256_mul_ps(cast(a), b), _mm256_mul_ps(cast(c), d))
            };
            let holds = _mm256_and_ps(
                at_least(block.right[0], y, block.right[1], x),
                at_least(block.left[1], x, block.left[0], y),
            );
            let mask = _mm256_movemask_ps(holds) as u8;
            let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_LANES[usize::from(mask)]));
            let packed = |lanes: __m256i| _mm256_permutevar8x32_epi32(lanes, order);
            let length = _mm256_sqrt_ps(_mm256_add_ps(_mm256_mul_ps(x, x), _mm256_mul_ps(y, y)));

            let slots = count..count + LANES;
            nodes[slots.clone()]
                .copy_from_slice(&cast::<_, [u32; LANES]>(packed(cast(block.nodes))));
            legs[slots.clone()].copy_from_slice(&cast::<_, [f32; LANES]>(packed(cast(
                _mm256_mul_ps(length, price),
            ))));
            if let Some(&spans) = spans.get(index) {
                kept_spans[slots].copy_from_slice(&cast::<_, [Span; LANES]>(packed(cast(spans))));
            }
            count += mask.count_ones() as usize;
        }
        entries.count = count;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use navbake_geometry::IVec2;
    use navbake_model::Beam;

    use super::*;

    #[test]
    fn every_instruction_set_keeps_the_wedges_that_exact_arithmetic_keeps() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = || IVec2::new(random.i32(-6..6), random.i32(-6..6));
        for _ in 0..500 {
            let (mut block, mut expected, at) = (WedgeBlock::EMPTY, Vec::new(), point());
            for lane in 0..LANES - 1 {
                let (apex, beam) = (point(), Beam { cell: 0, right: point(), left: point() });
                block.set(lane, lane as u32, apex, beam);
                if beam.covers(at - apex) {
                    expected.push((lane as u32, 2.0 * (at - apex).as_vec2().length()));
                }
            }
            for kernel in [filter, portable] {
                let mut entries = Entries::default();
                entries.make_room(LANES);
                kernel(&[block], &[], at.as_vec2().into(), 2.0, &mut entries);
                assert_eq!(entries.iter().collect::<Vec<_>>(), expected);
            }
        }
    }
}
