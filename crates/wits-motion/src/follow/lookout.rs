//! Keeps a body that is a little off its path from walking into what the path only just misses.

use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_nav::{Filter, Location, NavMesh};

use super::route::{CLEARANCE, Waypoint};

/// A body farther than this from its path was pushed, and may be on the wrong side of anything.
const ASTRAY: f32 = 0.5;
/// How far across the path a body goes to get past something on its own side.
const DODGE: f32 = 0.02;
/// How far to the side of its aim a body looks.
const SQUINT: f32 = 0.008;
/// The shortest way forward over which a dodge is no swerve.
const LEAST_RUN: f32 = 0.3;
const MOST_WALLS: usize = 4;

/// What lies between a body and its aim.
pub(super) enum Way {
    Clear,
    /// Something that the body gets past by way of this point.
    Around(Waypoint),
    /// Something this far ahead that takes a new path.
    Blocked(f32),
}

/// A body's view of the leg that it walks. Every `Vec2` is an offset from the body.
pub(super) struct Lookout<'a> {
    mesh: &'a NavMesh,
    filter: &'a Filter,
    here: Location,
    /// The nearest point of the leg's line.
    foot: Vec2,
    /// The leg's direction.
    along: Vec2,
    /// How much of the leg lies beyond the foot.
    remaining: f32,
}

impl<'a> Lookout<'a> {
    pub(super) fn new(
        mesh: &'a NavMesh,
        filter: &'a Filter,
        here: Location,
        leg: [Vec3; 2],
    ) -> Self {
        let [start, end] = leg.map(|point| from_world(here.offset_to(point)));
        let along = from_world(leg[1] - leg[0]).normalize_or_zero();
        let foot = start - along * start.dot(along);
        Self { mesh, filter, here, foot, along, remaining: end.dot(along) }
    }

    /// Looks toward `aim`, at least as far as `range`.
    ///
    /// A way that is clear by a hair is not good enough, so the look goes a little to one side. The
    /// sides take turns from tick to tick, which keeps it to one ray.
    pub(super) fn look(&self, aim: Vec3, range: f32, looks_left: bool) -> Way {
        let to_aim = from_world(self.here.offset_to(aim));
        let is_astray = self.foot.length() > ASTRAY;
        let sees_aim = is_astray || to_aim.length() <= range;
        let sight = if sees_aim { to_aim } else { to_aim.clamp_length_max(range) };
        let aside = sight.normalize_or_zero().perp() * if looks_left { SQUINT } else { -SQUINT };
        let glance = self.walk(self.here, sight + aside);

        match (glance.or_else(|_| self.walk(self.here, sight)), glance) {
            (Ok((end, _)), _) if sees_aim && !is_level_with(self.mesh, end, aim) => {
                Way::Blocked(sight.length())
            }
            (Ok(_), Err(wall)) if !is_astray => {
                self.past_graze(wall, to_aim).map_or(Way::Clear, Way::Around)
            }
            (Ok((_, cost)), _) => {
                self.around_mud(sight, cost, to_aim).map_or(Way::Clear, Way::Around)
            }
            (Err(wall), _) if is_astray => Way::Blocked(wall.length()),
            (Err(wall), _) => {
                self.around_wall(wall, to_aim).map_or(Way::Blocked(wall.length()), Way::Around)
            }
        }
    }

    /// A way with more room past a wall that the body would only just miss.
    fn past_graze(&self, wall: Vec2, to_aim: Vec2) -> Option<Waypoint> {
        // Too near the body it would be a swerve, and too near the aim it is what the body goes to.
        let level = self.level_of(wall);
        if level < LEAST_RUN || self.remaining - level < LEAST_RUN {
            return None;
        }
        let offset = self.dodge(self.first_in_the_way(wall));
        let (location, _) = self.walk(self.here, offset).ok()?;
        self.detour(offset, location, to_aim).filter(|_| self.level_of(offset) >= LEAST_RUN)
    }

    /// Whether the body is caught on a corner by less than a millimeter, which a walk-ray lets pass.
    pub(super) fn feel(&self, aim: Vec3) -> Way {
        let to_aim = from_world(self.here.offset_to(aim));
        let stride = to_aim.clamp_length_max(DODGE);
        let end = self.mesh.slide(self.here, to_world(stride), self.filter);
        let mark = self.here.position();
        let moved = from_world(self.here.offset_to(mark) - end.offset_to(mark));
        if moved.length() >= 0.5 * stride.length() || stride.length() <= 2.0 * rounding(aim) {
            return Way::Clear;
        }
        self.around_wall(Vec2::ZERO, to_aim).map_or(Way::Blocked(DODGE), Way::Around)
    }

    /// How much of the leg is left.
    pub(super) fn remaining(&self) -> f32 {
        self.remaining
    }

    /// Whether the body can walk straight to a point.
    pub(super) fn is_open(&self, point: Vec3) -> bool {
        self.walk(self.here, from_world(self.here.offset_to(point))).is_ok()
    }

    /// Where a straight walk ends and what it costs, or else where it meets a wall.
    fn walk(&self, from: Location, to: Vec2) -> Result<(Location, f32), Vec2> {
        let target = self.point(to);
        let ray = self.mesh.walk_ray(from, target, self.filter);
        let Some(normal) = ray.hit else { return Ok((ray.end, ray.cost)) };
        // Points on a wall are rounded to either side of it, and a body slides along it to them.
        let (rest, slack) = (ray.end.offset_to(target), rounding(target));
        if -rest.dot(normal) <= slack {
            let end = self.mesh.slide(ray.end, rest, self.filter);
            if from_world(end.offset_to(target)).length() <= 2.0 * slack {
                return Ok((end, ray.cost));
            }
        }
        Err(from_world(self.here.offset_to(ray.end.position())))
    }

    fn point(&self, offset: Vec2) -> Vec3 {
        let near = self.here.position();
        near + (to_world(offset) - self.here.offset_to(near))
    }

    /// The path itself is clear, so the way past a wall is on the path or just across it.
    fn around_wall(&self, wall: Vec2, to_aim: Vec2) -> Option<Waypoint> {
        let wall = self.first_in_the_way(wall);
        let (across, level) = (self.across_from(wall), self.level_of(wall));
        let beyond = (level + 2.0 * CLEARANCE).min(self.remaining);
        // From right beside the wall, a step that is only sideways gains nothing in a narrow gap.
        let first = if level < CLEARANCE { LEAST_RUN.min(self.remaining) } else { level };
        [first, 0.5 * level, 0.0].into_iter().find_map(|ahead| {
            [1.0, 0.25, -1.0, -0.25, 0.0].into_iter().find_map(|share| {
                let lane = self.foot + across * (share * DODGE);
                let offset = lane + self.along * ahead;
                let (location, _) = self.walk(self.here, offset).ok()?;
                self.walk(location, lane + self.along * beyond.max(ahead)).ok()?;
                self.detour(offset, location, to_aim)
            })
        })
    }

    /// Dodging one wall may lead into a nearer one on the path's other side, which then comes first.
    fn first_in_the_way(&self, mut wall: Vec2) -> Vec2 {
        for _ in 0..MOST_WALLS {
            match self.walk(self.here, self.dodge(wall)) {
                Err(nearer) if self.across_from(nearer) != self.across_from(wall) => wall = nearer,
                _ => break,
            }
        }
        wall
    }

    /// The point across the path from a wall.
    fn dodge(&self, wall: Vec2) -> Vec2 {
        self.foot + self.across_from(wall) * DODGE + self.along * self.level_of(wall)
    }

    /// How far along the rest of the leg a point is.
    fn level_of(&self, offset: Vec2) -> f32 {
        offset.dot(self.along).min(self.remaining).max(0.0)
    }

    /// A way back across the path, if the ground that the body is heading over costs more.
    fn around_mud(&self, sight: Vec2, cost: f32, to_aim: Vec2) -> Option<Waypoint> {
        let is_plain = (cost - sight.length()).abs() <= 0.01 * cost + SQUINT;
        let level = self.level_of(sight);
        if is_plain || self.foot.length() < 0.25 * CLEARANCE || level < LEAST_RUN {
            return None;
        }
        let lane = self.foot + self.across_from(Vec2::ZERO) * CLEARANCE;
        let offset = lane + self.along * (0.5 * level).min(8.0 * lane.length()).max(0.0);
        let (location, there) = self.walk(self.here, offset).ok()?;
        let (_, onward) = self.walk(location, lane + self.along * level).ok()?;
        if there + onward < 0.8 * cost { self.detour(offset, location, to_aim) } else { None }
    }

    /// The direction that leads from a point over the path.
    fn across_from(&self, offset: Vec2) -> Vec2 {
        self.along.perp() * self.along.perp_dot(self.foot - offset).signum()
    }

    fn detour(&self, offset: Vec2, location: Location, to_aim: Vec2) -> Option<Waypoint> {
        let onward = self.walk(location, to_aim).map_or_else(|wall| self.dodge(wall), |_| to_aim);
        let mut waypoint = Waypoint::straight(location.position(), offset.normalize_or_zero());
        waypoint.turn((onward - offset).normalize_or_zero(), 0.5 * DODGE);
        // It counts as passed only once the body is level with it.
        waypoint.outward = Vec2::ZERO;
        (offset.length() > 2.0 * rounding(waypoint.aim)).then_some(waypoint)
    }
}

/// How far rounding may have moved a point, with a millimeter to spare.
pub(super) fn rounding(point: Vec3) -> f32 {
    0.001 + point.abs().max_element() * f32::EPSILON
}

/// Whether a place is on the story of a point that it is near in plan view.
pub(super) fn is_level_with(mesh: &NavMesh, location: Location, point: Vec3) -> bool {
    let settings = mesh.settings();
    location.offset_to(point).y.abs() <= settings.climb + 2.0 * settings.cell_height
}
