//! The test of wedges, with WebAssembly's 128-bit vectors.

use core::arch::wasm32::*;

use bytemuck::cast;

use super::{Block, Sector, Test, Verdict};

/// [`Sector::may_hold`] for every lane.
#[inline(always)]
fn may_hold(sectors: v128, [x, y]: [v128; 2]) -> v128 {
    let (size, zero) = (f32x4_add(f32x4_abs(x), f32x4_abs(y)), f32x4_splat(0.0));
    let rise = i32x4_trunc_sat_f32x4(f32x4_mul(f32x4_div(y, size), f32x4_splat(Sector::QUARTER)));
    let bearing = v128_bitselect(i32x4_sub(i32x4_splat(i32::MIN), rise), rise, f32x4_lt(x, zero));
    let kept = u32x4_splat(Sector::KEPT);
    let turned = i32x4_sub(bearing, v128_and(sectors, kept));
    let angle = v128_and(i32x4_shl(sectors, Sector::ANGLE_SHIFT as u32), kept);
    v128_or(u32x4_le(turned, i32x4_sub(angle, i32x4_splat(1))), f32x4_eq(size, zero))
}

#[inline(always)]
fn judge_half(test: &Test, block: &Block, half: usize) -> (u8, v128) {
    let apex = |axis: usize| f32x4_convert_i32x4(cast::<_, [v128; 2]>(block.apex[axis])[half]);
    let toward =
        |[x, y]: [f32; 2]| [f32x4_sub(f32x4_splat(x), apex(0)), f32x4_sub(f32x4_splat(y), apex(1))];
    let length = |[x, y]: [v128; 2]| f32x4_sqrt(f32x4_add(f32x4_mul(x, x), f32x4_mul(y, y)));
    let (way, sectors) = (toward(test.point), cast::<_, [v128; 2]>(block.sectors)[half]);
    let grade = v128_and(sectors, u32x4_splat(0xff));
    let reach = i32x4_add(i32x4_shl(grade, Sector::REACH_SHIFT as u32), u32x4_splat(Sector::ONE));
    let leads = f32x4_le(
        f32x4_add(length(way), length(toward(test.other))),
        f32x4_add(reach, f32x4_splat(test.slack)),
    );
    let passed = i32x4_bitmask(v128_and(may_hold(sectors, way), leads));
    (passed, f32x4_mul(length(way), cast::<_, [v128; 2]>(block.prices)[half]))
}

#[inline(always)]
pub(super) fn judge(test: &Test, block: &Block) -> Verdict {
    let (low, high) = (judge_half(test, block, 0), judge_half(test, block, 1));
    (low.0 | high.0 << 4, cast([low.1, high.1]))
}
