//! The line that a leader has walked and is about to walk, with rungs across it.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_nav::{Filter, Location, NavMesh};

/// The most meters between two rungs. A post is wider than this on a mesh for people, so none can
/// hide between them.
pub(super) const STRIDE: f32 = 0.4;
/// The least.
const LEAST_STRIDE: f32 = 0.02;

/// The ground that members walk.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) filter: &'a Filter,
}

impl Ground<'_> {
    /// Where a straight walk toward a point ends, and the normal of the wall that ends it.
    pub(super) fn walk(&self, from: Location, to: Vec2) -> (Location, Option<Vec2>) {
        let ray = self.mesh.walk_ray(from, to_world(to), self.filter);
        (ray.end, ray.hit.map(from_world))
    }

    pub(super) fn is_clear(&self, from: Location, to: Vec2) -> bool {
        self.walk(from, to).1.is_none()
    }
}

/// A line across the trail. Of each pair, the left comes first.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Rung {
    pub(super) spot: Location,
    /// The meters along the trail, from no place in particular.
    pub(super) along: f32,
    /// The way that a rank faces here.
    pub(super) forward: Vec2,
    /// How far it reaches before it meets a wall.
    pub(super) reach: [f32; 2],
    /// How much the ground rises in a meter of it.
    pub(super) rise: [f32; 2],
    /// How far out the ground is whole between it and the rung before.
    pub(super) clear: [f32; 2],
    /// How far out a file can wheel from the rung before, and not be crushed.
    pub(super) bend: [f32; 2],
    /// `clear` and `bend`, less what the rungs ahead call for.
    pub(super) ahead: [f32; 4],
    /// How far to the right a rank's middle is here, and half the width that it may take.
    pub(super) middle: f32,
    pub(super) half: f32,
}

impl Rung {
    pub(super) fn point(&self) -> Vec2 {
        from_world(self.spot.position())
    }

    /// The point so many meters to the right.
    pub(super) fn across(&self, right: f32) -> Vec2 {
        self.point() + self.forward.perp() * right
    }
}

/// A straight walk leads from each rung to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Trail {
    pub(super) rungs: Vec<Rung>,
    /// Rungs from this far along have not been measured, or not since the trail near them changed.
    pub(super) measured: f32,
    /// Where along it the leader is.
    pub(super) lead: f32,
    /// The place that slots are counted from. It is ahead of the leader while that makes its way to
    /// the front.
    pub(super) head: f32,
    /// Whether a wall keeps it from reaching farther back.
    pub(super) is_backed: bool,
}

impl Trail {
    /// Starts anew, with one rung.
    pub(super) fn restart(&mut self, spot: Location, forward: Vec2) {
        self.rungs.clear();
        self.rungs.push(Rung { spot, forward, ..Rung::default() });
        (self.measured, self.lead, self.head, self.is_backed) = (f32::MIN, 0.0, 0.0, false);
    }

    pub(super) fn start(&self) -> f32 {
        self.rungs.first().map_or(0.0, |rung| rung.along)
    }

    pub(super) fn end(&self) -> f32 {
        self.rungs.last().map_or(0.0, |rung| rung.along)
    }

    /// The last rung that is no farther along than this, or else the first.
    pub(super) fn index_at(&self, along: f32) -> usize {
        self.rungs.partition_point(|rung| rung.along <= along).saturating_sub(1)
    }

    /// The rungs on both sides of a place, and its share of the way between them. It looks from
    /// `index`, and leaves that at the first.
    #[inline]
    pub(super) fn around(&self, along: f32, index: &mut usize) -> (&Rung, &Rung, f32) {
        let (rungs, mut at) = (&self.rungs[..], *index);
        while at > 0 && rungs[at].along > along {
            at -= 1;
        }
        while at + 2 < rungs.len() && rungs[at + 1].along <= along {
            at += 1;
        }
        *index = at;
        let (from, to) = (&rungs[at], rungs.get(at + 1).unwrap_or(&rungs[at]));
        (from, to, ((along - from.along) / (to.along - from.along).max(1e-3)).clamp(0.0, 1.0))
    }

    pub(super) fn point_at(&self, along: f32) -> Vec2 {
        let (from, to, share) = self.around(along, &mut self.index_at(along));
        from.point().lerp(to.point(), share)
    }

    /// The direction from one place along it to another.
    pub(super) fn chord(&self, from: f32, to: f32) -> Option<Vec2> {
        let chord = self.point_at(to) - self.point_at(from);
        (chord.length() > LEAST_STRIDE).then(|| chord.normalize())
    }

    /// Finds the leader again, near where it was. Gives how far it is from the trail.
    pub(super) fn track(&mut self, leader: Vec3) -> f32 {
        let (point, first) = (from_world(leader), self.index_at(self.lead).saturating_sub(1));
        let mut best = (f32::MAX, self.lead);
        for (index, from) in self.rungs.iter().enumerate().skip(first) {
            let to = self.rungs.get(index + 1).unwrap_or(from);
            let share = share_along(from.point(), to.point(), point).clamp(0.0, 1.0);
            let distance = from.spot.position().lerp(to.spot.position(), share).distance(leader);
            if distance < best.0 {
                best = (distance, from.along + (to.along - from.along) * share);
            } else if from.along > best.1 + 0.5 * STRIDE {
                break;
            }
        }
        self.lead = best.1;
        best.0
    }

    /// Drops the rungs after one.
    pub(super) fn cut(&mut self, last: usize) {
        self.rungs.truncate(last + 1);
    }

    /// Adds rungs toward a point, until it is so long. Gives whether it got there.
    pub(super) fn lay(&mut self, to: Vec2, limit: f32, slides: bool, ground: Ground<'_>) -> bool {
        while let Some(&last) = self.rungs.last().filter(|last| last.along < limit) {
            if last.point().distance(to) < 2.0 * LEAST_STRIDE {
                return true;
            }
            let Some((spot, length)) = stride(last.spot, to, slides, ground) else { break };
            let forward = (from_world(spot.position()) - last.point()) / length;
            self.rungs.push(Rung { spot, along: last.along + length, forward, ..Rung::default() });
        }
        false
    }

    /// Makes it reach back to a place that the leader has not walked, along walls if it must. Gives
    /// whether it has grown.
    pub(super) fn reach_back(&mut self, along: f32, ground: Ground<'_>) -> bool {
        let (start, count) = (self.start(), self.rungs.len());
        if start <= along || self.is_backed {
            return false;
        }
        let forward = self.chord(start, start + 2.0).unwrap_or(self.rungs[0].forward);
        let to = self.rungs[0].point() - forward * 2.0 * (start - along + 5.0);
        self.rungs.reverse();
        while let Some(&first) = self.rungs.last().filter(|first| first.along > along - 2.0) {
            let Some((spot, length)) = stride(first.spot, to, true, ground) else {
                self.is_backed = true;
                break;
            };
            self.rungs.push(Rung { spot, along: first.along - length, forward, ..Rung::default() });
        }
        self.rungs.reverse();
        self.rungs.len() > count
    }

    /// Forgets what lies behind a place, and keeps the distances small enough to be exact.
    pub(super) fn trim(&mut self, along: f32) {
        const BATCH: usize = 8;
        let index = self.index_at(along);
        if index < BATCH {
            return;
        }
        self.rungs.drain(..index);
        self.is_backed = false;
        let origin = self.start();
        let marks = [&mut self.measured, &mut self.lead, &mut self.head];
        for along in self.rungs.iter_mut().map(|rung| &mut rung.along).chain(marks) {
            *along -= origin;
        }
    }
}

/// One straight walk toward a point, and its length. Where a wall is in the way, it may go along that.
fn stride(from: Location, to: Vec2, slides: bool, ground: Ground<'_>) -> Option<(Location, f32)> {
    /// A wall is followed if that keeps this share of the progress.
    const LEAST_GAIN: f32 = 0.5;
    let start = from_world(from.position());
    let (offset, distance) = (to - start, to.distance(start));
    let step = offset / (distance / STRIDE).ceil();
    let measured = |end: Location| {
        let length = from_world(end.position()).distance(start);
        (length >= LEAST_STRIDE).then_some((end, length))
    };
    let (end, wall) = ground.walk(from, start + step);
    measured(end).or_else(|| {
        let slid = step.reject_from_normalized(wall.filter(|wall| slides && *wall != Vec2::ZERO)?);
        let gains = slid.length() >= LEAST_GAIN * step.length();
        measured(ground.walk(from, start + slid).0).filter(|_| gains)
    })
}

/// Where a point lies beside a line: 0 at its start, and 1 at its end.
pub(super) fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (point - from).dot(to - from) / from.distance_squared(to).max(1e-9)
}
