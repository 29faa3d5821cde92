//! Finds the frames near a segment without asking each.

use wits_core::Vec3;

use super::{Frame, Frames};

/// The frames' spheres in the order of X. It is made for each step, and is empty once a frame has changed.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// Each middle's X and Z, and the frame's place.
    middles: Vec<(f32, f32, u32)>,
    widest: f32,
}

impl Sweep {
    pub(super) fn clear(&mut self) {
        self.middles.clear();
    }

    pub(super) fn fill(&mut self, frames: &[Frame]) {
        self.middles.clear();
        self.middles.extend((0..).zip(frames).map(|(at, it)| (it.sphere.0.x, it.sphere.0.z, at)));
        self.middles.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // With a margin for rounding, so that it finds all that asking each would.
        self.widest = frames.iter().map(|frame| frame.sphere.1).fold(0.0, f32::max) + 1.0;
    }
}

impl Frames {
    /// Whether `test` holds for any frame that may be within so many meters of a segment. The order in
    /// which they are tried must not matter.
    #[inline]
    pub(in crate::world) fn any_near<'a>(
        &'a self,
        [from, to]: [Vec3; 2],
        meters: f32,
        mut test: impl FnMut(&'a Frame) -> bool,
    ) -> bool {
        let mut holds = |frame: &'a Frame| frame.is_near(from, to, meters) && test(frame);
        let Sweep { middles, widest } = &self.sweep;
        if middles.len() != self.all.len() {
            return self.all.iter().any(holds);
        }
        let (low, high) = (from.min(to) - (widest + meters), from.max(to) + (widest + meters));
        let first = middles.partition_point(|it| it.0 < low.x);
        let mut column = middles[first..].iter().take_while(|it| it.0 <= high.x);
        column.any(|&(_, z, at)| (low.z..=high.z).contains(&z) && holds(&self.all[at as usize]))
    }
}
