//! Cells four at a time.
//!
//! Only operations that IEEE 754 defines to the bit are used, and the number of lanes is the same
//! everywhere, so every platform gets the same results.

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// The greatest size of a value. The product of three such is still finite.
pub(super) const LARGEST: f32 = 1e12;
/// Smaller values become 0, before they reach the slow numbers near it.
const SMALLEST: f32 = 1e-12;

/// Rows to work in. They never affect a result, so a clone starts without them.
#[derive(Debug, Default)]
pub(super) struct Rows(Vec<f32>);

impl Rows {
    pub(super) fn zeros(&mut self, count: usize) -> &mut [f32] {
        self.0.clear();
        self.0.resize(count, 0.0);
        &mut self.0
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Rows {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[inline(always)]
fn four<T: Copy + Default>(items: &[T], at: usize) -> [T; 4] {
    match items.get(at..at + 4) {
        Some(&[a, b, c, d]) => [a, b, c, d],
        _ => std::array::from_fn(|lane| items.get(at + lane).copied().unwrap_or_default()),
    }
}

/// The four values from `at`, with zeros past the end.
#[inline(always)]
pub(super) fn load(values: &[f32], at: usize) -> f32x4 {
    f32x4::from_array(four(values, at))
}

/// As [`load`], for bytes of flags.
#[inline(always)]
pub(super) fn load_flags(flags: &[u8], at: usize) -> i32x4 {
    i32x4::from_array(four(flags, at).map(i32::from))
}

/// A mask of the lanes that have this flag.
#[inline(always)]
pub(super) fn having(flags: i32x4, flag: u8) -> f32x4 {
    let flag = i32x4::splat(flag.into());
    cast((flags & flag).simd_eq(flag))
}

/// Replaces each four values by a function of their place and of them.
#[inline(always)]
pub(super) fn update(values: &mut [f32], mut new: impl FnMut(usize, f32x4) -> f32x4) {
    let (whole, rest) = values.as_chunks_mut::<4>();
    for (number, chunk) in whole.iter_mut().enumerate() {
        *chunk = new(4 * number, f32x4::from_array(*chunk)).to_array();
    }
    if !rest.is_empty() {
        let last = new(4 * whole.len(), load(rest, 0)).to_array();
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

/// Keeps values within the limits. Platforms differ on whether 0 or -0 is the greater, so this
/// also makes every zero positive.
#[inline(always)]
pub(super) fn tidy(values: f32x4) -> f32x4 {
    let kept = values & values.abs().simd_ge(f32x4::splat(SMALLEST));
    kept.fast_min(f32x4::splat(LARGEST)).fast_max(f32x4::splat(-LARGEST))
}
