//! Drawing up the ranks for those who are there, and dealing out the slots.

use wits_core::Vec2;
use wits_core::planar::from_world;

use super::assign::assign;
use super::company::{Company, Troop};
use super::layout::{Spot, files_for, spots};
use super::ranks::{Morph, Rank};
use super::room::Span;

impl Company {
    /// Those who are left behind come last, so that they leave no hole.
    fn tier_of(&self, troop: &Troop) -> usize {
        let rules = &self.formation.0;
        if troop.is_lost { rules.roles.len() + 1 } else { rules.tier(troop.role) }
    }

    /// Makes whole ranks, and puts a member of the right tier on each slot.
    pub(super) fn draw_up(&mut self) {
        let rules = &*self.formation.0;
        let mut tiers = vec![Vec::new(); rules.roles.len() + 2];
        self.troops.iter().for_each(|troop| tiers[self.tier_of(troop)].push(*troop));
        let counts: Vec<_> = tiers.iter().map(Vec::len).collect();
        let files = files_for(rules, self.troops.len(), self.files as usize);
        let mut spots = spots(rules, &counts, files);
        (self.files, self.span) = (files as u32, span_of(&spots));

        spots.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        self.troops.clear();
        self.ranks.clear();
        let mut rest = &mut spots[..];
        while let Some(back) = rest.first().map(|(at, _)| at.y) {
            let count = rest.partition_point(|(at, _)| at.y < back + 0.5 * rules.depth).max(1);
            let (rank, behind) = rest.split_at_mut(count);
            rank.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
            let mut half = 0.0;
            for &(at, tier) in &*rank {
                let home = at - Vec2::new(self.span.middle, back);
                let place = Morph { now: home, goal: home };
                self.troops.extend(tiers[tier].pop().map(|troop| Troop { home, place, ..troop }));
                half = home.x.abs().max(half);
            }
            let size = Morph { now: Vec2::X * half, goal: Vec2::X * half };
            self.ranks.push(Rank { count: count as u32, back, files: 0, size });
            rest = behind;
        }
    }

    /// Swaps members of one tier among their slots, so that they do not cross on their way there.
    pub(super) fn deal(&mut self) {
        for tier in 0..self.formation.0.roles.len() + 2 {
            let (indices, troops): (Vec<usize>, Vec<Troop>) =
                (self.troops.iter().copied().enumerate())
                    .filter(|(_, troop)| self.tier_of(troop) == tier)
                    .unzip();
            let members: Vec<_> = troops.iter().map(|troop| from_world(troop.position)).collect();
            let slot = |troop: &Troop| from_world(troop.slot.unwrap_or_default().position);
            let slots: Vec<_> = troops.iter().map(slot).collect();
            for (troop, choice) in troops.iter().zip(assign(&members, &slots)) {
                let Troop { slot, home, place, .. } = troops[choice];
                self.troops[indices[choice]] = Troop { slot, home, place, ..*troop };
            }
        }
    }

    /// How far the slots reach ahead of the trail's head, and behind it.
    pub(super) fn extent(&self) -> [f32; 2] {
        let (Some(first), Some(last)) = (self.ranks.first(), self.ranks.last()) else {
            return [0.0; 2];
        };
        let folds: f32 = self.ranks.iter().map(|rank| rank.size.now.y).sum();
        let ragged = self.troops.iter().rev().take(last.count as usize).map(|troop| troop.home.y);
        [(-first.back).max(0.0), (last.back + folds + ragged.fold(0.0, f32::max)).max(0.0)]
    }

    /// How far ahead of the leader the head must be, for the members to turn this way where they stand.
    pub(super) fn head_start(&self, direction: Vec2) -> f32 {
        let (mut sum, mut folds, mut troops) = (0.0, 0.0, self.troops.iter());
        let mut count = 0.0_f32;
        for rank in &self.ranks {
            for troop in troops.by_ref().take(rank.count as usize).filter(|troop| !troop.is_lost) {
                let ahead = from_world(troop.position - self.leader_at).dot(direction);
                sum += ahead + rank.back + folds + troop.place.now.y;
                count += 1.0;
            }
            folds += rank.size.now.y;
        }
        (sum / count.max(1.0)).max(0.0)
    }
}

fn span_of(spots: &[Spot]) -> Span {
    let rights = || spots.iter().map(|(at, _)| at.x);
    let (left, right) = (rights().fold(0.0, f32::min), rights().fold(0.0, f32::max));
    Span { middle: left.midpoint(right), half: 0.5 * (right - left) }
}
