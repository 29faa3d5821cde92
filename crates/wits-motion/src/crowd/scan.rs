//! Picks out, four at a time, the few agents that bear on one agent's next step.

use wide::f32x4;
use wits_core::Vec2;

use super::Passerby;
use super::grid::{Grid, LANES};

/// How many seconds ahead agents dodge each other.
pub(super) const HORIZON: f32 = 1.5;
/// The gap within which agents press and follow each other.
pub(super) const NEAR: f32 = 0.5;

/// Visits those whom `me` is near, may have to brake for, or would come near at `heading`.
#[inline]
pub(super) fn scan<'a>(
    grid: &'a Grid,
    me: &Passerby,
    heading: Vec2,
    mut visit: impl FnMut(&'a Passerby),
) {
    // One who is held up sees only a short way, which is what keeps a dense crowd cheap.
    let speed = me.velocity.length();
    let lead = (1.5 * speed * me.sluggishness).max(0.5);
    let center = me.position + me.velocity * lead;
    let half = Vec2::splat(me.radius + grid.widest + 1.2 + speed * lead);

    let splat = |vector: Vec2| vector.to_array().map(f32x4::splat);
    let ([my_x, my_z], [my_vx, my_vz]) = (splat(me.position), splat(me.velocity));
    let [heading_x, heading_z] = splat(heading);
    let (zero, tiny) = (f32x4::ZERO, f32x4::splat(1e-6));
    grid.visit(center - half, center + half, |run| {
        for first in run.clone().step_by(LANES) {
            let (x, z) = (load(&grid.x, first) - my_x, load(&grid.z, first) - my_z);
            let (vx, vz) = (load(&grid.velocity_x, first), load(&grid.velocity_z, first));
            let reach = load(&grid.radius, first) + (me.radius + NEAR);
            let apart = x * x + z * z;

            let (mine, theirs) = ((my_vx * x + my_vz * z).max(zero), (vx * x + vz * z).min(zero));
            let braking =
                mine * mine * me.sluggishness + theirs * theirs * load(&grid.sluggishness, first);
            let safe = reach + braking / (apart + tiny);

            let (closing_x, closing_z) = (heading_x - vx, heading_z - vz);
            let time = (x * closing_x + z * closing_z)
                / (closing_x * closing_x + closing_z * closing_z + tiny);
            let time = time.max(zero).min(f32x4::splat(HORIZON));
            let (miss_x, miss_z) = (x - closing_x * time, z - closing_z * time);

            let matters = apart.simd_lt(safe * safe)
                | (miss_x * miss_x + miss_z * miss_z).simd_lt(reach * reach);
            let mut lanes = matters.to_bitmask() & ((1 << (run.end - first).min(LANES)) - 1);
            while lanes != 0 {
                let other = &grid.passersby[first + lanes.trailing_zeros() as usize];
                lanes &= lanes - 1;
                if me.meets(other) {
                    visit(other);
                }
            }
        }
    });
}

#[inline(always)]
fn load(column: &[f32], first: usize) -> f32x4 {
    f32x4::from_array(column[first..first + LANES].try_into().unwrap_or_default())
}
