//! A path made ready to walk: where to aim at each corner, and how much room there is to turn.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3, prefetch};
use wits_nav::{FeatureId, Filter, Link, NavMesh, Path};

/// How far outside a corner a body aims. The corner itself lies on a wall, or on the edge of mud.
pub(super) const CLEARANCE: f32 = 0.04;
/// How far beyond its aim a body may swing in a turn.
const SWING: f32 = 0.07;
/// The swing that is allowed where there is no room at all, so that a body still gets around.
const LEAST_SWING: f32 = 0.0005;
/// Corners within this distance of each other make one curve.
const CURVE_LENGTH: f32 = 3.0;
/// Stands for the radius of no turn at all.
const STRAIGHT: f32 = 1e9;

/// A point to walk to, and the turn that is made there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Waypoint {
    pub(super) aim: Vec3,
    /// The direction in which it is reached.
    pub(super) incoming: Vec2,
    /// At right angles to the way on, toward the outside of the turn.
    pub(super) outward: Vec2,
    /// The radius of a curve that takes the same speed as this turn.
    pub(super) radius: f32,
    /// How far a body may walk on before it starts to turn.
    pub(super) overrun: f32,
    /// The part of its speed that a body has to shed here.
    pub(super) share: f32,
    /// The link that starts here.
    pub(super) link: Option<FeatureId<Link>>,
}

impl Waypoint {
    pub(super) fn straight(aim: Vec3, incoming: Vec2) -> Self {
        Self {
            aim,
            incoming,
            outward: Vec2::ZERO,
            radius: STRAIGHT,
            overrun: STRAIGHT,
            share: 0.0,
            link: None,
        }
    }

    /// Makes this a turn into `outgoing` that swings out by no more than `swing`.
    pub(super) fn turn(&mut self, outgoing: Vec2, swing: f32) {
        let share = sideways_share(self.incoming, outgoing);
        self.outward = outgoing.perp() * -self.incoming.perp_dot(outgoing).signum();
        self.radius = (swing / (share * share)).min(STRAIGHT);
        self.overrun = (swing / share).min(STRAIGHT);
        self.share = share;
    }

    /// Whether a body from which the aim lies at `offset` may head for what comes next.
    pub(super) fn is_passed(&self, offset: Vec2) -> bool {
        const LEVEL: f32 = 0.001;
        const NEAR: f32 = 0.4;
        let has_swung_past = offset.dot(self.outward) < 0.0 && offset.length() < NEAR;
        offset.dot(self.incoming) <= LEVEL || has_swung_past
    }
}

/// The part of its speed that a body has to shed when it turns from one direction to another.
fn sideways_share(from: Vec2, to: Vec2) -> f32 {
    if from.dot(to) < 0.0 { 1.0 } else { from.perp_dot(to).abs() }
}

pub(super) fn direction(from: Vec3, to: Vec3) -> Vec2 {
    from_world(to - from).normalize_or_zero()
}

pub(super) fn distance(from: Vec3, to: Vec3) -> f32 {
    from_world(to - from).length()
}

/// A path's points, each with its waypoint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub(super) struct Route {
    points: Vec<Vec3>,
    waypoints: Vec<Waypoint>,
    /// The point being walked to, which is never the first. It is 0 when there are no points.
    next: u32,
    /// Whether all of it is on ground that costs 1.
    is_plain: bool,
}

#[derive(Deserialize)]
struct Unchecked {
    points: Vec<Vec3>,
    waypoints: Vec<Waypoint>,
    next: u32,
    is_plain: bool,
}

impl TryFrom<Unchecked> for Route {
    type Error = &'static str;

    fn try_from(unchecked: Unchecked) -> Result<Self, Self::Error> {
        let Unchecked { points, waypoints, next, is_plain } = unchecked;
        let has_next = if points.is_empty() {
            next == 0
        } else {
            (1..points.len()).contains(&(next as usize))
        };
        let is_finite = points
            .iter()
            .chain(waypoints.iter().map(|waypoint| &waypoint.aim))
            .all(|point| point.is_finite());
        let ends_on_ground = waypoints.last().is_none_or(|last| last.link.is_none());
        if has_next && is_finite && ends_on_ground && points.len() == waypoints.len() {
            Ok(Self { points, waypoints, next, is_plain })
        } else {
            Err("the parts of a route do not fit together")
        }
    }
}

impl Route {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.waypoints.clear();
        (self.next, self.is_plain) = (0, false);
    }

    pub(super) fn set_straight(&mut self, from: Vec3, to: Vec3) {
        self.clear();
        self.push(from, None);
        self.push(to, None);
        self.next = 1;
    }

    pub(super) fn set(&mut self, path: &Path, mesh: &NavMesh, filter: &Filter) {
        self.clear();
        let Some(&start) = path.points().first() else { return };
        let link_at = |segment: usize| {
            path.links().iter().find(|link| link.segment as usize == segment).map(|link| link.link)
        };
        self.push(start, None);
        for (index, &point) in path.points().iter().enumerate() {
            let (link, after) = (link_at(index), path.points().get(index + 1));
            let ends_link = index > 0 && link_at(index - 1).is_some();
            // A leg with no length has no direction, and would hide the turn that is made there.
            let is_corner = index > 0 && after.is_some_and(|&after| distance(point, after) > 1e-3);
            if link.is_some() || ends_link || is_corner || after.is_none() {
                self.push(point, link);
            }
        }
        self.next = 1;
        let length: f32 = path.points().windows(2).map(|leg| distance(leg[0], leg[1])).sum();
        self.is_plain = (path.cost() - length).abs() <= 1e-3 * length;

        for index in 1..self.points.len() - 1 {
            if self.is_bend(index) {
                self.round(index, mesh, filter);
            }
        }
        for index in 1..self.points.len() - 1 {
            if self.is_bend(index) {
                self.fit_to_curve(index);
            }
        }
    }

    fn push(&mut self, point: Vec3, link: Option<FeatureId<Link>>) {
        let incoming = match self.waypoints.last() {
            Some(last) if last.link.is_none() => direction(last.aim, point),
            _ => Vec2::ZERO,
        };
        self.points.push(point);
        self.waypoints.push(Waypoint { link, ..Waypoint::straight(point, incoming) });
    }

    /// Whether a point is both reached and left on foot.
    fn is_bend(&self, index: usize) -> bool {
        let [before, here] = [index - 1, index].map(|index| &self.waypoints[index]);
        before.link.is_none() && here.link.is_none() && index + 1 < self.points.len()
    }

    /// Moves a corner's aim to the outside, and sets its turn, both by the room that is there.
    fn round(&mut self, index: usize, mesh: &NavMesh, filter: &Filter) {
        const PROBE: f32 = 0.3;
        // Swinging out takes two overruns, and coming back twice as many.
        const RECOVERY: f32 = 6.0;
        let [before, corner, after] = [index - 1, index, index + 1].map(|index| self.points[index]);
        let waypoint = &mut self.waypoints[index];
        let (incoming, outgoing) = (waypoint.incoming, direction(corner, after));
        let outside = (incoming - outgoing).try_normalize();
        let (Some(outside), Some(location)) = (outside, mesh.nearest(corner)) else { return };
        let cast = |by: Vec2| mesh.walk_ray(location, corner + to_world(by), filter);

        // The room ends at a wall, or where the ground gets dearer, as beside a narrow road.
        let probe = cast(outside * PROBE);
        let (mut room, mut cost) = (distance(corner, probe.end.position()), probe.cost);
        let rate = cast(outside * 0.5 * CLEARANCE).cost / (0.5 * CLEARANCE);
        while room > CLEARANCE && cost > 1.2 * rate * room {
            room *= 0.6;
            cost = cast(outside * room).cost;
        }
        let shorter_leg = distance(before, corner).min(distance(corner, after));
        let clearance = CLEARANCE.min(0.4 * room).min((0.3 * shorter_leg).max(0.01));
        let aim = cast(outside * clearance).end;
        waypoint.aim = aim.position();

        let mut swing = SWING.min(0.5 * (room - clearance));
        let share = sideways_share(incoming, outgoing);
        let ahead = mesh.walk_ray(aim, waypoint.aim + to_world(incoming * 2.0 * PROBE), filter);
        if ahead.hit.is_some() {
            swing = swing.min(0.5 * share * distance(waypoint.aim, ahead.end.position()));
        }
        // The body must be back on its line before it comes to anything that stands beside it.
        waypoint.turn(outgoing, swing);
        let wide =
            mesh.walk_ray(aim, waypoint.aim + to_world(waypoint.outward * swing), filter).end;
        let run = (RECOVERY * waypoint.overrun).min(distance(corner, after));
        let beside = mesh.walk_ray(wide, wide.position() + to_world(outgoing * run), filter);
        if beside.hit.is_some() {
            swing = swing.min(share * distance(wide.position(), beside.end.position()) / RECOVERY);
        }
        waypoint.turn(outgoing, swing.max(LEAST_SWING));
    }

    /// Slows a corner for its neighbors: many mild ones add up to a sharp curve, and a body that
    /// comes from swinging out on the other side has farther to turn.
    fn fit_to_curve(&mut self, index: usize) {
        let Waypoint { incoming, outward, mut radius, share, .. } = self.waypoints[index];
        if share > 0.0 && self.waypoints[index - 1].outward.dot(outward) < 0.0 {
            let leg = distance(self.points[index - 1], self.points[index]);
            let wider = (share + (2.0 * CLEARANCE + SWING) / leg).min(1.0);
            radius *= (share / wider) * (share / wider);
        }
        let mut along = 0.0;
        for later in (index + 1..self.points.len()).take_while(|&later| self.is_bend(later)) {
            along += distance(self.points[later - 1], self.points[later]);
            if along > CURVE_LENGTH {
                break;
            }
            let outgoing = self.waypoints[later + 1].incoming;
            let head_start = from_world(self.points[later] - self.points[index]).perp_dot(outgoing);
            let share = sideways_share(incoming, outgoing);
            radius = radius.min((SWING + head_start.abs()) / (share * share));
        }
        self.waypoints[index].radius = radius;
    }

    /// The points still ahead.
    pub(super) fn points(&self) -> &[Vec3] {
        &self.points[self.next as usize..]
    }

    /// The waypoints still ahead.
    pub(super) fn waypoints(&self) -> &[Waypoint] {
        &self.waypoints[self.next as usize..]
    }

    #[inline]
    pub(super) fn prefetch(&self) {
        let next = self.next as usize;
        prefetch(&self.points[next.saturating_sub(1)..]);
        prefetch(&self.waypoints[next..self.waypoints.len().min(next + 2)]);
    }

    /// The stretch of the path that is being walked. There must be one.
    pub(super) fn leg(&self) -> [Vec3; 2] {
        [self.next - 1, self.next].map(|index| self.points[index as usize])
    }

    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Moves the start of the leg that is being walked.
    pub(super) fn start_leg_at(&mut self, start: Vec3) {
        self.points[self.next as usize - 1] = start;
        let next = &mut self.waypoints[self.next as usize];
        next.incoming = direction(start, next.aim);
    }

    /// Goes on to the next point, unless this is the last.
    pub(super) fn advance(&mut self) {
        self.next += u32::from(self.points().len() > 1);
    }
}
