//! Ranks, and how they fold into more and narrower ones where there is little room.
//!
//! Neighbors in a rank merge into one file, the innermost first. So a fold keeps everyone's order from
//! left to right and from front to back, takes no new assignment, and is undone as easily.

use serde::{Deserialize, Serialize};
use wits_core::Vec2;

use super::asset::Rules;
use super::company::Troop;
use super::room::Span;
use super::trail::Trail;

/// Members who are side by side on open ground. They follow each other in the company's list, from left
/// to right.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rank {
    pub(super) count: u32,
    /// How far behind the leader it is while no rank is folded.
    pub(super) back: f32,
    /// How many files it is folded into, or is folding into. 0 if it is whole.
    pub(super) files: u32,
    /// Half its width, and the depth that folding adds.
    pub(super) size: Morph,
}

/// A pair of numbers on its way to another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Morph {
    pub(super) now: Vec2,
    pub(super) goal: Vec2,
}

impl Morph {
    fn advance(&mut self, share: f32) {
        self.now = if share >= 1.0 { self.goal } else { self.now.lerp(self.goal, share) };
    }
}

/// What folding needs to know.
#[derive(Clone, Copy)]
pub(super) struct Drill<'a> {
    pub(super) rules: &'a Rules,
    pub(super) span: Span,
    /// The least distance between files, before they had better fold.
    pub(super) tight: f32,
}

/// Each rank with its members.
pub(super) fn with_troops<'a>(
    ranks: &'a mut [Rank],
    mut troops: &'a mut [Troop],
) -> impl Iterator<Item = (&'a mut Rank, &'a mut [Troop])> {
    ranks.iter_mut().filter(|rank| rank.count > 0).map_while(move |rank| {
        let own = troops.split_off_mut(..rank.count as usize)?;
        Some((rank, own))
    })
}

impl Rank {
    /// Folds or unfolds for the room at a place along the trail, and just ahead of it.
    pub(super) fn fit(
        &mut self,
        troops: &mut [Troop],
        along: f32,
        trail: &Trail,
        drill: Drill<'_>,
    ) {
        /// How far ahead a rank looks before it folds, and before it unfolds.
        const LOOK: [f32; 2] = [2.0, 4.0];
        let whole = self.half_needed(troops, drill);
        let half_at = |along: f32| trail.rungs[trail.index_at(along)].half;
        // Once its last man is past the narrowest place, there is only more room to come.
        let tail = along - self.size.now.y;
        let from = if half_at(tail) > half_at(tail - 1.0) + 0.1 { along } else { tail };
        let least = |look: f32| {
            let mut least = f32::MAX;
            for rung in &trail.rungs[trail.index_at(from)..] {
                // In a funnel it looks on to the gap, so as to fold only once.
                let reach = if rung.half < whole { drill.span.funnel() } else { 0.0 };
                if rung.along >= trail.measured || rung.along > along + look + reach {
                    break;
                }
                least = least.min(rung.half);
            }
            least
        };
        let files_in = |half: f32| match half >= whole {
            true => 0,
            false => even_files(troops.len(), (2.0 * half / drill.tight) as usize + 1) as u32,
        };
        let rank = |files: u32| if files == 0 { u32::MAX } else { files };
        let (must, may) = (files_in(least(LOOK[0])), || files_in(least(LOOK[1])));
        if rank(must) < rank(self.files) {
            self.fold(troops, must, drill);
        } else if must != self.files && rank(may()) > rank(self.files) {
            // From one fold to another, files cross. So where the room still grows, it waits for all of it.
            let ahead = (along + drill.span.funnel()).min(trail.measured - 1.0);
            if may() == 0 || half_at(ahead) <= half_at(along + LOOK[1]) + 0.5 * drill.tight {
                self.fold(troops, may(), drill);
            }
        }
    }

    /// Half the width in which it can stay whole, with its files closed up.
    fn half_needed(&self, troops: &[Troop], drill: Drill<'_>) -> f32 {
        let gaps = troops.windows(2).map(|pair| pair[1].home.distance(pair[0].home));
        let squeeze = (drill.tight / gaps.fold(f32::MAX, f32::min)).min(1.0);
        half_of(troops) * squeeze - 1e-3
    }

    pub(super) fn fold(&mut self, troops: &mut [Troop], files: u32, drill: Drill<'_>) {
        self.files = files;
        self.size.goal = Vec2::new(half_of(troops), 0.0);
        if files == 0 {
            return troops.iter_mut().for_each(|troop| troop.place.goal = troop.home);
        }
        let (count, files) = (troops.len(), (files as usize).min(troops.len()));
        let gaps = (files - 1) as f32;
        let spacing = drill.rules.spacing.min(2.0 * drill.span.half / gaps.max(1.0));
        self.size.goal.x = 0.5 * gaps * spacing;
        for file in 0..files {
            // Rounded toward the middle, so that both halves of a rank fold alike.
            let edge = |file: usize| {
                (2 * file * count + files - usize::from(2 * file > files)) / (2 * files)
            };
            let (first, end) = (edge(file), edge(file + 1));
            let from_middle = |index: usize| ((2 * index + 1).abs_diff(count), index);
            for (index, troop) in troops.iter_mut().enumerate().take(end).skip(first) {
                let before = (first..end).filter(|&other| from_middle(other) < from_middle(index));
                let back = before.count() as f32 * drill.rules.depth;
                troop.place.goal = Vec2::new(file as f32 * spacing - self.size.goal.x, back);
                self.size.goal.y = self.size.goal.y.max(back);
            }
        }
    }

    /// Moves its slots toward their places, none by more than so many meters. All go the same share of
    /// their way, so that none runs into another. Gives how much deeper the rank has become.
    pub(super) fn morph(&mut self, troops: &mut [Troop], meters: f32) -> f32 {
        let ways = troops.iter().map(|troop| troop.place.now.distance_squared(troop.place.goal));
        let (longest, depth) = (ways.fold(0.0, f32::max).sqrt(), self.size.now.y);
        let share = if meters >= longest { 1.0 } else { meters / longest };
        troops.iter_mut().for_each(|troop| troop.place.advance(share));
        self.size.advance(share);
        self.size.now.y - depth
    }

    pub(super) fn is_settled(&self) -> bool {
        self.size.now == self.size.goal
    }
}

fn half_of(troops: &[Troop]) -> f32 {
    troops.iter().map(|troop| troop.home.x.abs()).fold(0.0, f32::max)
}

/// The fewest files that make a rank no deeper than the most that fit would.
fn even_files(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most.min(count)))
}
