//! Snapshots to go back to. Their number is bounded, so they lie further apart the older they are.

use super::Moment;
use super::take::Take;

/// So many agents are kept in all, in between the least and the most keyframes.
const AGENTS: usize = 150_000;
const LEAST: usize = 4;
const MOST: usize = 96;

pub(super) struct Keyframe {
    /// One tick before the moment, with that tick's inputs. A snapshot's trace starts from nothing, and
    /// running that tick brings it level with the moment.
    pub(super) take: Take,
    pub(super) moment: Moment,
}

/// The earliest first.
#[derive(Default)]
pub(super) struct Keyframes(Vec<Keyframe>);

impl Keyframes {
    pub(super) fn ticks(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.iter().map(|keyframe| keyframe.moment.tick)
    }

    pub(super) fn at_or_before(&self, tick: u64) -> Option<&Keyframe> {
        self.0.iter().rev().find(|keyframe| keyframe.moment.tick <= tick)
    }

    /// When they are too many, it drops those that are missed least: the ones that leave the smallest
    /// gap for their distance from this one, which is where the person is looking.
    pub(super) fn add(&mut self, keyframe: Keyframe) {
        let (now, most) = (keyframe.moment.tick, AGENTS / keyframe.moment.actor_count().max(1));
        self.0.insert(self.0.partition_point(|it| it.moment.tick < now), keyframe);
        while self.0.len() > most.clamp(LEAST, MOST) {
            let loss = |at: usize| {
                let [before, own, after] = [at - 1, at, at + 1].map(|at| self.0[at].moment.tick);
                (after - before) as f64 / (own.abs_diff(now) as f64).sqrt()
            };
            let least = (1..self.0.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.0.remove(least.unwrap_or(1));
        }
    }

    pub(super) fn keep(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.0.retain(|keyframe| is_kept(keyframe.moment.tick));
    }
}
