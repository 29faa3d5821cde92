//! When a company's trail goes on, and when it is begun anew.

use wits_core::Vec2;
use wits_core::planar::from_world;

use super::trail::Ground;
use super::way::Way;
use super::{Company, Leader};

/// The seconds between two looks at the leader's way and the room beside it.
const REVIEW: f32 = 0.2;
/// How far from its trail a leader may be, standing and moving, before the trail is begun anew.
const ASTRAY: [f32; 2] = [1.0, 3.0];
/// For so many seconds after the trail was begun, the members have no order worth keeping.
const UNFORMED: f32 = 0.5;

impl Company {
    /// How far ahead of its head the trail is laid.
    pub(super) fn horizon(&self) -> f32 {
        self.extent()[0] + self.span.funnel() + self.span.wheel() + 2.0
    }

    /// Gives whether the ground of the trail has changed.
    pub(super) fn heed_mesh(&mut self, ground: Ground<'_>) -> bool {
        let since = std::mem::replace(&mut self.revision, ground.mesh.revision());
        let is_touched = since != self.revision && self.trail.is_touched(since, self.span, ground);
        if is_touched {
            self.trail.mend(ground);
            self.since_review = REVIEW;
        }
        is_touched
    }

    /// Follows the leader along the trail, and now and then lays more. Gives whether it was begun anew.
    pub(super) fn keep_trail(
        &mut self,
        leader: &Leader<'_>,
        way: Way<'_>,
        ground: Ground<'_>,
        has_jumped: &mut bool,
    ) -> bool {
        let is_standing = way.points.is_empty();
        let has_set_off = std::mem::replace(&mut self.is_standing, is_standing) && !is_standing;
        if self.trail.rungs.is_empty() {
            let facing = from_world(leader.facing).normalize_or(Vec2::NEG_Y);
            let wanted = self.wanted_facing.take_if(|_| is_standing);
            return self.begin_trail(way, wanted.or(way.direction()).unwrap_or(facing), ground);
        }
        let off = self.trail.track(leader.position);
        if self.since_review < REVIEW && !has_set_off {
            return false;
        }
        self.since_review = 0.0;
        let facing = self.trail.rungs[self.trail.index_at(self.trail.lead)].forward;
        if let Some(wanted) = self.wanted_facing.take_if(|_| is_standing) {
            return self.begin_trail(way, wanted, ground);
        } else if off > ASTRAY[usize::from(!is_standing)] {
            return self.begin_trail(way, way.direction().unwrap_or(facing), ground);
        } else if is_standing {
            return false;
        }

        let agreed = self.trail.compare(way, self.trail.head + self.extent()[0]);
        if let Some(direction) = way.direction().filter(|_| self.trail.forks_at_leader(agreed)) {
            let is_inside = self.trail.head > self.trail.lead + self.formation.0.depth * 2.0;
            let is_turn = direction.dot(facing) < 0.85;
            if is_turn && (is_inside || self.since_start < UNFORMED)
                || self.trail.doubles_back(direction, ground)
            {
                return self.begin_trail(way, direction, ground);
            }
        }
        let limit = self.trail.head.max(self.trail.lead) + self.horizon();
        let changed = self.trail.follow(way, agreed, limit, ground);
        self.trail.disturb(changed, self.span);
        *has_jumped |= self.trail.measured < self.trail.head;
        false
    }

    /// The members turn where they stand, and the leader walks through them to the front.
    fn begin_trail(&mut self, way: Way<'_>, direction: Vec2, ground: Ground<'_>) -> bool {
        /// The farthest that the leader walks to the front, besides the shape's own depth.
        const FARTHEST: f32 = 20.0;
        let range = ground.mesh.snap_range();
        let Some(spot) = ground.mesh.nearest_within(self.leader_at, range, ground.filter) else {
            return false;
        };
        let head =
            self.head_start(direction).min(way.length()).min(self.extent()[1] * 2.0 + FARTHEST);
        self.trail.restart(spot, direction);
        let agreed = self.trail.compare(way, 0.0);
        self.trail.follow(way, agreed, head + self.horizon(), ground);
        self.trail.head = head.min(self.trail.end());
        (self.since_start, self.since_review) = (0.0, 0.0);
        true
    }

    /// The head goes with the leader, but not back, unless the leader stands. Gives how far it went.
    pub(super) fn move_head(&mut self, stride: f32) -> f32 {
        let trail = &self.trail;
        let least = if trail.is_backed { trail.start() + self.extent()[1] } else { f32::MIN };
        let before = trail.head;
        let retreat = if self.is_standing { 0.5 * stride } else { 0.0 };
        self.trail.head = (before - retreat).max(trail.lead).max(least);
        (self.trail.head - before).max(0.0)
    }

    /// Makes the trail as long as the slots need it, and measures what is new. Gives whether that moves
    /// any slot.
    pub(super) fn prepare_ground(&mut self, ground: Ground<'_>) -> bool {
        let ([front, back], span, trail) = (self.extent(), self.span, &mut self.trail);
        if trail.reach_back(trail.head - back - 1.0, ground) {
            trail.measured = f32::MIN;
        }
        if trail.is_backed {
            trail.head = trail.head.max(trail.start() + back);
        }
        let changed = trail.run_on(trail.head + front, ground);
        trail.disturb(changed, span);
        trail.trim((trail.head - back).min(trail.lead) - span.funnel() - 4.0);
        // Corners add rungs, and this keeps a steady march from allocating for them.
        if trail.rungs.capacity() < trail.rungs.len() * 5 / 4 {
            trail.rungs.reserve(2 * trail.rungs.len());
        }
        let measured = trail.survey(trail.head + front + span.funnel() + 1.0, span, ground);
        measured.is_some_and(|from| from < trail.head + front)
    }
}
