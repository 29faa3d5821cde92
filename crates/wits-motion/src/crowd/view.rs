//! What one agent makes of those around it: how to dodge them, whom to follow, and who presses it.

use wits_core::Vec2;

use super::Passerby;
use super::grid::Grid;
use super::rank::Rank;
use super::scan::{HORIZON, NEAR, scan};

const MOST_NEAR: usize = 12;
/// The gap at which agents try to pass each other.
const BERTH: f32 = 0.2;
/// Two who would just miss each other left to left still pass right to right, if it is closer than this
/// share of their radii. That breaks ties, and sorts streams into lanes.
const KEEP_RIGHT: f32 = 0.25;
/// The least time in which a dodge is planned.
const QUICKEST_DODGE: f32 = 0.3;
/// The seconds that an agent keeps behind one whom it follows.
const HEADWAY: f32 = 0.3;
/// The gap that it keeps when both stand.
const QUEUE_GAP: f32 = 0.12;
/// The gap at which a junior starts to make room.
const PRESS_GAP: f32 = 0.25;
/// The overlap that nobody steps away from.
const TOLERATED: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Neighbor<'a> {
    pub(super) other: &'a Passerby,
    pub(super) toward: Vec2,
    /// Negative where they overlap.
    pub(super) gap: f32,
}

/// A senior's demand for room.
#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) by: u64,
    pub(super) toward: Vec2,
    /// How fast it wants this agent to move away.
    pub(super) speed: f32,
    pub(super) rank: Rank,
}

pub(super) struct View<'a> {
    near: [Neighbor<'a>; MOST_NEAR],
    count: usize,
    /// The change of velocity that passes everyone in good time.
    pub(super) dodge: Vec2,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn of(me: &'a Passerby, grid: &'a Grid, foresight: f32) -> Self {
        let nobody = Neighbor { other: me, toward: Vec2::ZERO, gap: 0.0 };
        let mut view = Self { near: [nobody; MOST_NEAR], count: 0, dodge: Vec2::ZERO };
        let heading = me.signals.heading;
        scan(grid, me, heading, |other| {
            let offset = other.position - me.position;
            let distance = offset.length();
            let toward = if distance > 1e-4 { offset / distance } else { tie_break(me, other) };
            let gap = distance - me.radius - other.radius;
            view.dodge += dodge(me, other, offset, foresight);
            let braking = |agent: &Passerby| agent.velocity.length_squared() * agent.sluggishness;
            if gap < NEAR + braking(me) + braking(other) {
                view.add(Neighbor { other, toward, gap });
            }
        });
        view
    }

    fn add(&mut self, neighbor: Neighbor<'a>) {
        if self.count < MOST_NEAR {
            self.near[self.count] = neighbor;
            self.count += 1;
        } else if let Some(farthest) = self.near.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap))
            && farthest.gap > neighbor.gap
        {
            *farthest = neighbor;
        }
    }

    #[inline]
    pub(super) fn near(&self) -> &[Neighbor<'a>] {
        &self.near[..self.count]
    }

    /// The most senior of those who want to be where this agent is.
    pub(super) fn press(&self, me: &Passerby) -> Option<Press> {
        let presses = self.near().iter().filter_map(|&Neighbor { other, toward, gap }| {
            let (rank, drive) = (other.signals.rank.lent_to(me.id), other.signals.drive);
            let closing = -drive.dot(toward);
            if gap >= PRESS_GAP
                || closing <= 0.02
                || rank <= me.signals.rank
                || !rank.is_of_walker()
            {
                return None;
            }
            let (speed, width) = (drive.length(), me.radius + other.radius);
            let would_touch = gap * speed < closing * other.signals.stretch
                && drive.perp_dot(toward).abs() * (width + gap) < (width + 0.05) * speed;
            let speed = closing * (1.0 - gap.max(0.0) / PRESS_GAP);
            (would_touch && !me.occupies_goal_of(other)).then_some(Press {
                by: other.id,
                toward,
                speed,
                rank,
            })
        });
        presses.max_by_key(|press| press.rank)
    }

    /// The speed that keeps its place in a queue.
    pub(super) fn following_speed(&self, me: &Passerby) -> f32 {
        let direction = me.signals.heading.normalize_or_zero();
        let limits = self.near().iter().filter_map(|&Neighbor { other, toward, gap }| {
            let is_ahead = toward.dot(direction) > 0.75
                && toward.dot(other.signals.heading) > 0.5 * other.signals.heading.length();
            (is_ahead && other.signals.is_walking && me.goes_along_with(other)).then(|| {
                0.5 * other.velocity.dot(direction).max(0.0) + (gap - QUEUE_GAP).max(0.0) / HEADWAY
            })
        });
        limits.fold(f32::MAX, f32::min)
    }

    /// How surely oncoming traffic is what is ahead. Those behind learn it from those in front.
    pub(super) fn opposition(&self, me: &Passerby) -> f32 {
        let heading = me.signals.heading.normalize_or_zero();
        let ahead = self.near().iter().filter(|near| near.toward.dot(heading) > 0.3);
        let levels = ahead.filter(|near| near.other.signals.is_walking).map(|near| {
            let theirs = &near.other.signals;
            if theirs.heading.dot(heading) < -0.5 * theirs.heading.length() {
                1.0
            } else {
                0.95 * theirs.opposition
            }
        });
        levels.fold(0.0, f32::max)
    }

    /// How far it may push into those around it, to get out of a deeper overlap. They then make room in
    /// turn, and no overlap gets deeper than the deepest was.
    pub(super) fn squeeze(&self) -> f32 {
        let deepest = self.near().iter().map(|neighbor| -neighbor.gap).fold(0.0, f32::max);
        if deepest > TOLERATED { 0.9 * deepest } else { 0.0 }
    }

    /// The velocity that undoes overlaps, as after spawning in a heap.
    pub(super) fn separation(&self) -> Vec2 {
        let overlapping = self.near().iter().filter(|neighbor| neighbor.gap < -TOLERATED);
        overlapping.map(|neighbor| neighbor.toward * (5.0 * neighbor.gap).max(-1.5)).sum()
    }
}

/// This agent's part of the sideways speed that makes the two miss each other.
#[inline]
fn dodge(me: &Passerby, other: &Passerby, offset: Vec2, foresight: f32) -> Vec2 {
    let (mine, theirs) = (&me.signals, &other.signals);
    let expected = match mine.is_walking {
        // One who is only held up ahead is no reason to leave the queue.
        true if me.goes_along_with(other) => theirs.heading,
        true => 0.5 * (other.velocity + theirs.heading),
        false => theirs.drive,
    };
    let closing = mine.heading - expected;
    let (speed_squared, approach) = (closing.length_squared(), offset.dot(closing));
    if approach <= 0.0 || approach >= speed_squared * HORIZON || speed_squared < 0.01 {
        return Vec2::ZERO;
    }
    let (time, right) = (approach / speed_squared, closing.perp() / speed_squared.sqrt());
    let (width, miss) = (me.radius + other.radius, offset.dot(right));
    let is_meeting = theirs.is_walking && mine.heading.dot(theirs.heading) < 0.0;
    let side = if miss < width * if is_meeting { KEEP_RIGHT } else { 0.01 } { 1.0 } else { -1.0 };
    // It must be able to walk up to a place right beside another.
    let berth = (other.position.distance(mine.spot) - width).clamp(0.0, BERTH);
    let shortfall = width + berth + side * miss;
    if shortfall <= 0.0 || time > foresight {
        return Vec2::ZERO;
    }
    let urgency = (2.0 * (1.0 - time / HORIZON)).min(1.0);
    right * (side * share(me, other) * urgency * shortfall / time.max(QUICKEST_DODGE))
}

#[inline]
fn share(me: &Passerby, other: &Passerby) -> f32 {
    let seniority = me.avoidance.priority.cmp(&other.avoidance.priority);
    match (me.signals.is_walking, other.signals.is_walking) {
        (false, false) => 0.0,
        // It goes around those who stand at its goal, but for the one in their middle.
        (true, false) if other.occupies_goal_of(me) => {
            f32::from(other.position.distance(me.signals.spot) > other.radius)
        }
        (false, true) if me.occupies_goal_of(other) => 0.0,
        _ if other.is_firm_to(me) || seniority.is_lt() => 1.2,
        _ if seniority.is_gt() => 0.0,
        (true, true) => 0.6,
        // Who can walk around without slowing does so, and troubles nobody.
        (true, false) => 1.0,
        (false, true) if other.is_slowed() => 0.8,
        (false, true) => 0.0,
    }
}

/// A direction for two at one place, which is opposite for the other.
fn tie_break(me: &Passerby, other: &Passerby) -> Vec2 {
    let bits = (me.id ^ other.id).wrapping_add(me.id.min(other.id) << 20);
    let bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    let direction = Vec2::new((bits & 0xffff) as f32 - 32_767.5, (bits >> 16) as f32 - 32_767.5);
    direction.normalize() * if me.id < other.id { 1.0 } else { -1.0 }
}
