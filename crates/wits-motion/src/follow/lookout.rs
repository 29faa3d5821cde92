//! Keeps a body that is a little off its path from walking into what the path only just misses.

use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_nav::{Filter, Location, NavMesh};

use super::route::{CLEARANCE, Waypoint};

/// A body farther than this from its path was pushed, and may be on the wrong side of anything.
const ASTRAY: f32 = 0.5;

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
    pub(super) fn look(&self, aim: Vec3, range: f32) -> Way {
        let to_aim = from_world(self.here.offset_to(aim));
        let is_astray = self.foot.length() > ASTRAY;
        let sees_aim = is_astray || to_aim.length() <= range;
        let sight = if sees_aim { to_aim } else { to_aim.clamp_length_max(range) };
        match self.walk(self.here, sight) {
            Ok((end, _)) if sees_aim && !is_level_with(self.mesh, end, aim) => {
                Way::Blocked(sight.length())
            }
            Ok((_, cost)) => self.around_mud(sight, cost, to_aim).map_or(Way::Clear, Way::Around),
            Err(wall) if is_astray => Way::Blocked(wall.length()),
            Err(wall) => {
                self.around_wall(wall, to_aim).map_or(Way::Blocked(wall.length()), Way::Around)
            }
        }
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
        let across = self.across_from(wall);
        let level = wall.dot(self.along).min(self.remaining).max(0.0);
        let beyond = (level + 2.0 * CLEARANCE).min(self.remaining);
        let margins =
            [1.0, 0.25, -1.0, -0.25, 0.0].map(|share| self.foot + across * (share * CLEARANCE));
        margins.into_iter().find_map(|lane| {
            [level, 0.5 * level, 0.0].into_iter().find_map(|ahead| {
                let offset = lane + self.along * ahead;
                let (location, _) = self.walk(self.here, offset).ok()?;
                self.walk(location, lane + self.along * beyond).ok()?;
                self.detour(offset, location, to_aim)
            })
        })
    }

    /// A way back across the path, if the ground that the body is heading over costs more.
    fn around_mud(&self, sight: Vec2, cost: f32, to_aim: Vec2) -> Option<Waypoint> {
        let is_plain = (cost - sight.length()).abs() <= 0.01 * cost;
        if is_plain || self.foot.length() < 0.25 * CLEARANCE {
            return None;
        }
        let lane = self.foot + self.across_from(Vec2::ZERO) * CLEARANCE;
        let level = sight.dot(self.along).min(self.remaining);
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
        let mut waypoint = Waypoint::straight(location.position(), offset.normalize_or_zero());
        waypoint.turn((to_aim - offset).normalize_or_zero(), 0.5 * CLEARANCE);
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
