//! The test of wedges, with NEON.

use core::arch::aarch64::*;

use bytemuck::cast;

use super::{Block, Sector, Test, Verdict};

/// [`Sector::may_hold`] for every lane.
#[inline]
#[target_feature(enable = "neon")]
fn may_hold(sectors: uint32x4_t, [x, y]: [float32x4_t; 2]) -> uint32x4_t {
    let (size, kept) = (vaddq_f32(vabsq_f32(x), vabsq_f32(y)), vdupq_n_u32(Sector::KEPT));
    let rise = cast(vcvtq_s32_f32(vmulq_n_f32(vdivq_f32(y, size), Sector::QUARTER)));
    let bearing = vbslq_u32(vcltzq_f32(x), vsubq_u32(vdupq_n_u32(1 << 31), rise), rise);
    let turned = vsubq_u32(bearing, vandq_u32(sectors, kept));
    let angle = vandq_u32(vshlq_n_u32::<{ Sector::ANGLE_SHIFT }>(sectors), kept);
    vorrq_u32(vcleq_u32(turned, vsubq_u32(angle, vdupq_n_u32(1))), vceqzq_f32(size))
}

#[inline]
#[target_feature(enable = "neon")]
fn judge_half(test: &Test, block: &Block, half: usize) -> (u8, float32x4_t) {
    let apex = |axis: usize| vcvtq_f32_s32(cast::<_, [int32x4_t; 2]>(block.apex[axis])[half]);
    let toward =
        |[x, y]: [f32; 2]| [vsubq_f32(vdupq_n_f32(x), apex(0)), vsubq_f32(vdupq_n_f32(y), apex(1))];
    let length = |[x, y]: [float32x4_t; 2]| vsqrtq_f32(vaddq_f32(vmulq_f32(x, x), vmulq_f32(y, y)));
    let (way, sectors) = (toward(test.point), cast::<_, [uint32x4_t; 2]>(block.sectors)[half]);
    let grade = vandq_u32(sectors, vdupq_n_u32(0xff));
    let reach = vaddq_u32(vshlq_n_u32::<{ Sector::REACH_SHIFT }>(grade), vdupq_n_u32(Sector::ONE));
    let leads = vcleq_f32(
        vaddq_f32(length(way), length(toward(test.other))),
        vaddq_f32(cast(reach), vdupq_n_f32(test.slack)),
    );
    let passed = vandq_u32(vandq_u32(may_hold(sectors, way), leads), cast([1_u32, 2, 4, 8]));
    (
        vaddvq_u32(passed) as u8,
        vmulq_f32(length(way), cast::<_, [float32x4_t; 2]>(block.prices)[half]),
    )
}

#[inline]
#[target_feature(enable = "neon")]
pub(super) fn judge(test: &Test, block: &Block) -> Verdict {
    let (low, high) = (judge_half(test, block, 0), judge_half(test, block, 1));
    (low.0 | high.0 << 4, cast([low.1, high.1]))
}
