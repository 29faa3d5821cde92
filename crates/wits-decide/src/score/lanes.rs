//! The functions that curves need, four numbers at a time.
//!
//! They use only addition, multiplication, division and bit operations, so every platform gives the
//! same bits. The error is about 1e-6.

use std::f32::consts::{FRAC_PI_2, LOG2_E, SQRT_2};

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

#[inline(always)]
pub(crate) fn all(value: f32) -> f32x4 {
    f32x4::splat(value)
}

/// Keeps within `low..=high`. What is not a number becomes `low`.
#[inline(always)]
pub(crate) fn clamp(x: f32x4, low: f32, high: f32) -> f32x4 {
    let raised = x.simd_gt(all(low)).select(x, all(low));
    raised.fast_min(all(high))
}

#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, highest_first: [f32; N]) -> f32x4 {
    highest_first[1..].iter().fold(all(highest_first[0]), |sum, &next| sum * x + all(next))
}

/// Adding this to a small number rounds it, and leaves the whole number in the low bits.
const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
fn round(x: f32x4) -> f32x4 {
    (x + all(ROUNDER)) - all(ROUNDER)
}

#[inline(always)]
pub(super) fn floor(x: f32x4) -> f32x4 {
    let nearest = round(x);
    nearest - (nearest.simd_gt(x) & all(1.0))
}

#[inline(always)]
pub(super) fn exp2(x: f32x4) -> f32x4 {
    let x = clamp(x, -100.0, 100.0);
    let shifted = x + all(ROUNDER);
    let fraction = x - (shifted - all(ROUNDER));
    let power: f32x4 = cast((cast::<f32x4, i32x4>(shifted) + i32x4::splat(127)) << 23);
    let series = [1.540_353e-4, 1.333_355_8e-3, 9.618_129e-3, 5.550_411e-2, 0.240_226_5];
    let tail = polynomial(fraction, series) * fraction + all(std::f32::consts::LN_2);
    (tail * fraction + all(1.0)) * power
}

/// For numbers of 0 or more. That of 0 is -127.
#[inline(always)]
pub(super) fn log2(x: f32x4) -> f32x4 {
    let bits: i32x4 = cast(x);
    let exponent: i32x4 = (bits >> 23) - i32x4::splat(127);
    let mantissa: f32x4 = cast((bits & i32x4::splat(0x007f_ffff)) | i32x4::splat(0x3f80_0000));
    let is_high = mantissa.simd_gt(all(SQRT_2));
    let mantissa = is_high.select(mantissa * all(0.5), mantissa);
    let ratio = (mantissa - all(1.0)) / (mantissa + all(1.0));
    let series = polynomial(ratio * ratio, [1.0 / 7.0, 0.2, 1.0 / 3.0, 1.0]);
    exponent.round_float() + (is_high & all(1.0)) + ratio * series * all(2.0 * LOG2_E)
}

/// For bases of 0 or more, and exponents above 0.
#[inline(always)]
pub(super) fn power(base: f32x4, exponent: f32) -> f32x4 {
    base.simd_gt(all(0.0)) & exp2(log2(base) * all(exponent))
}

/// `(1 - cos(pi x)) / 2`, which rises from 0 at 0 to 1 at 1.
#[inline(always)]
pub(super) fn wave(x: f32x4) -> f32x4 {
    let angle = (x - round(x * all(0.5)) * all(2.0)).abs() * all(FRAC_PI_2);
    // The first term is a little under Taylor's, so that the top reaches 1.
    let series = [-2.39e-8, 2.755_732e-6, -1.984_127e-4, 8.333_334e-3, -1.0 / 6.0, 1.0];
    let sine = angle * polynomial(angle * angle, series);
    sine * sine
}
