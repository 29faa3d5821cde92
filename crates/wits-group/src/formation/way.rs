//! Keeping the trail on the way that the leader is going.

use wits_core::planar::from_world;
use wits_core::{Vec2, Vec3};

use super::trail::{Ground, Rung, STRIDE, Trail, share_along};

/// How far the trail may lie from the way, in meters. A leader that dodges does not bend its ranks.
const TOLERANCE: f32 = 0.5;
/// How far along the way its direction is taken, and a trail that was cut joins it.
const NEAR: f32 = 2.0;

/// From the leader through the points ahead of it.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub(super) here: Vec2,
    pub(super) points: &'a [Vec3],
    /// Whether it is only the line of the leader's velocity.
    pub(super) is_guess: bool,
}

impl Way<'_> {
    fn leg(&self, index: usize) -> Option<[Vec2; 2]> {
        let from = index.checked_sub(1).and_then(|before| self.points.get(before));
        Some([
            from.map_or(self.here, |&from| from_world(from)),
            from_world(*self.points.get(index)?),
        ])
    }

    fn legs(&self) -> impl Iterator<Item = [Vec2; 2]> {
        (0..).map_while(|index| self.leg(index))
    }

    pub(super) fn length(&self) -> f32 {
        self.legs().map(|[from, to]| from.distance(to)).sum()
    }

    /// `None` if it leads nowhere much.
    pub(super) fn direction(&self) -> Option<Vec2> {
        let (mut left, mut end) = (NEAR, self.here);
        for [from, to] in self.legs() {
            end = from.move_towards(to, left);
            left -= from.distance(to);
            if left <= 0.0 {
                break;
            }
        }
        (end.distance(self.here) > 2.0 * TOLERANCE).then(|| (end - self.here).normalize())
    }

    /// How far a point is from a leg. The last leg goes on without end.
    fn distance(&self, leg: usize, point: Vec2) -> f32 {
        let most = if leg + 1 == self.points.len() { f32::MAX } else { 1.0 };
        self.leg(leg).map_or(f32::MAX, |[from, to]| {
            from.lerp(to, share_along(from, to, point).clamp(0.0, most)).distance(point)
        })
    }

    /// How far a point beside a leg is past the way's end; negative if it is not.
    fn overrun(&self, leg: usize, point: Vec2) -> f32 {
        let last = self.leg(leg).filter(|_| leg + 1 == self.points.len());
        last.map_or(f32::MIN, |[from, to]| (point - to).dot((to - from).normalize_or_zero()))
    }
}

/// How much of the trail follows a way.
#[derive(Clone, Copy)]
pub(super) struct Agreement {
    /// The last rung that does, and the leg that it is on.
    pub(super) rung: usize,
    leg: usize,
    /// Whether the next rung is off the way.
    strays: bool,
}

impl Trail {
    /// Rungs up to `needed` may lie past the way's end.
    pub(super) fn compare(&self, way: Way<'_>, needed: f32) -> Agreement {
        let mut agreed = Agreement { rung: self.index_at(self.lead), leg: 0, strays: false };
        for rung in &self.rungs[agreed.rung + 1..] {
            let (point, mut leg) = (rung.point(), agreed.leg);
            let mut distance = way.distance(leg, point);
            while leg + 1 < way.points.len() && way.distance(leg + 1, point) <= distance + 0.01 {
                leg += 1;
                distance = way.distance(leg, point);
            }
            if distance > TOLERANCE {
                return Agreement { strays: true, ..agreed };
            } else if way.overrun(leg, point) > TOLERANCE && rung.along > needed + STRIDE {
                break;
            }
            (agreed.rung, agreed.leg) = (agreed.rung + 1, leg);
        }
        agreed
    }

    /// Whether a way leaves the trail right at the leader.
    pub(super) fn forks_at_leader(&self, agreed: Agreement) -> bool {
        self.rungs[agreed.rung].along < self.lead + NEAR
    }

    /// Whether a direction leads back into those who follow, and not round the end of a wall.
    pub(super) fn doubles_back(&self, direction: Vec2, ground: Ground<'_>) -> bool {
        /// The cosine of the sharpest turn that ranks wheel through: 115 degrees.
        const SHARPEST: f32 = -0.42;
        let (here, behind) = (&self.rungs[self.index_at(self.lead)], self.lead - 1.5 * NEAR);
        self.chord(behind, self.lead).unwrap_or(here.forward).dot(direction) < SHARPEST
            && ground.is_clear(here.spot, self.point_at(behind))
    }

    /// Lays the trail along a way as far as `limit`, in place of what does not follow it. Gives the
    /// place from which it has changed.
    pub(super) fn follow(
        &mut self,
        way: Way<'_>,
        agreed: Agreement,
        limit: f32,
        ground: Ground<'_>,
    ) -> Option<f32> {
        // What strays began to do so before it was out of tolerance.
        let is_fork = agreed.strays && self.forks_at_leader(agreed);
        let (kept, leg) = match is_fork {
            true => (self.index_at(self.lead), 0),
            false => (agreed.rung, agreed.leg),
        };
        let is_cut = kept + 1 < self.rungs.len();
        self.cut(kept);
        let (fork, point) = (self.end(), self.rungs[kept].point());
        if let Some([from, to]) = way.leg(leg).filter(|_| way.overrun(leg, point) < -0.1) {
            let beside = from.lerp(to, share_along(from, to, point).clamp(0.0, 1.0));
            let join = beside.move_towards(to, NEAR);
            let mut is_open = beside.distance(point) < 0.05 || self.lay(join, limit, true, ground);
            for &point in &way.points[leg..] {
                is_open = is_open && self.lay(from_world(point), limit, !way.is_guess, ground);
            }
        }
        (is_cut || self.rungs.len() > kept + 1).then_some(fork)
    }

    /// Lays the trail straight on as far as `needed`, for slots that are ahead of the leader. Gives the
    /// place from which it has changed.
    pub(super) fn run_on(&mut self, needed: f32, ground: Ground<'_>) -> Option<f32> {
        let (end, last) = (self.end(), *self.rungs.last()?);
        if end < needed - 0.1 {
            let forward = self.chord(end - NEAR, end).unwrap_or(last.forward);
            self.lay(last.point() + forward * (needed - end + 1.0), needed, false, ground);
        }
        (self.end() > end).then_some(end)
    }

    /// After the mesh has changed: keeps the stretch around the leader that can still be walked.
    pub(super) fn mend(&mut self, ground: Ground<'_>) {
        let is_broken = |pair: &[Rung]| {
            let from = ground.mesh.refresh(pair[0].spot);
            !from.is_some_and(|from| {
                from_world(from.position()).distance(pair[0].point()) < 0.01
                    && ground.is_clear(from, pair[1].point())
            })
        };
        let here = self.index_at(self.lead);
        if let Some(ahead) = self.rungs[here..].windows(2).position(is_broken) {
            self.rungs.truncate(here + ahead + usize::from(ahead > 0));
        }
        let here = here.min(self.rungs.len().saturating_sub(1));
        let behind =
            self.rungs.get(..=here).and_then(|rungs| rungs.windows(2).rposition(is_broken));
        self.rungs.drain(..behind.map_or(0, |broken| broken + 1));
        for rung in &mut self.rungs {
            rung.spot = ground.mesh.refresh(rung.spot).unwrap_or(rung.spot);
        }
        (self.measured, self.is_backed) = (f32::MIN, false);
    }
}
