//! Keeping an agent on the mesh when it is put somewhere, or the ground changes under it.

use wits_core::Vec3;
use wits_core::planar::from_world;
use wits_motion::Body;
use wits_nav::{Filter, Location, NavMesh, SnapRange};

use super::Pose;
use super::walker::{Need, Walker};

/// How far below an agent ground is looked for, in meters.
const DEEPEST_DROP: f32 = 500.0;
/// Places nearer than this in plan view are the same.
const SAME_PLACE: f32 = 0.02;

impl Walker {
    /// Finds ground for the pose, with no regard to where the agent was.
    pub(super) fn find_footing(&mut self, mesh: &NavMesh) {
        let location = self.ground_near(mesh);
        self.stand(location);
    }

    /// Goes over to the mesh for another size, with the velocity that it has.
    pub(super) fn change_mesh(&mut self, mesh: &NavMesh) {
        self.revision = mesh.revision();
        self.drop_route();
        if self.transit.is_none() {
            self.find_footing(mesh);
        }
        self.review_status();
    }

    /// Finds ground again after the mesh has changed.
    pub(super) fn keep_footing(&mut self, mesh: &NavMesh) {
        let kept = self.body.and_then(|body| mesh.refresh(body.location()));
        if kept.is_some() && self.filter == Filter::new() {
            return self.stand(kept);
        }
        // The ground may still be there, but now be of a kind that the filter forbids.
        let allowed = self.ground_near(mesh);
        self.stand(
            kept.filter(|&kept| {
                allowed.is_some_and(|allowed| is_at(mesh, kept, allowed.position()))
            })
            .or(allowed),
        );
    }

    /// Takes a pose from the host, and keeps the route if the agent can still walk it.
    pub(super) fn push_to(&mut self, pose: Pose, mesh: &NavMesh) {
        let slid = self.body.map(|body| {
            mesh.slide(body.location(), body.location().offset_to(pose.position), &self.filter)
        });
        (self.pose, self.may_drop) = (pose, true);
        let location = slid
            .filter(|&slid| is_at(mesh, slid, pose.position))
            .or_else(|| self.ground_near(mesh));
        self.stand(location);

        if let Some(body) = &mut self.body {
            body.set_facing(pose.facing());
            if !self.is_moved_by_host {
                body.set_velocity(pose.velocity);
                self.pose.velocity = body.velocity();
            }
        }
        // The follower looks only a short way ahead, and would not notice a fall to another story,
        // nor that a goal has come within reach.
        if let (Some(slid), Some(location), Some(&corner)) =
            (slid, location, self.follower.route().first())
            && !is_at(mesh, slid, location.position())
            && (self.falls_short() || !can_walk(mesh, location, corner, &self.filter))
        {
            self.want(Need::Soon);
        }
    }

    fn ground_near(&self, mesh: &NavMesh) -> Option<Location> {
        let (position, range) = (self.pose.position, mesh.snap_range());
        let near = mesh.nearest_within(position, range, &self.filter);
        // Who stands under an obstacle is not in the air, and must not fall through the floor.
        if near.is_some() || !self.may_drop || mesh.is_on_baked_ground(position) {
            return near;
        }
        // The nearest story may be a high ceiling, so look from ever lower down until it is not.
        let column = SnapRange { vertical: DEEPEST_DROP, ..range };
        let depths = std::iter::successors(Some(0.0), |depth| Some(2.0 * depth + 1.0));
        depths
            .take_while(|&depth| depth < DEEPEST_DROP)
            .map_while(|depth| {
                mesh.nearest_within(position - Vec3::Y * depth, column, &self.filter)
            })
            .find(|ground| (0.0..=DEEPEST_DROP).contains(&ground.offset_to(position).y))
    }

    /// Puts the body on a place, or takes the agent off the mesh.
    pub(super) fn stand(&mut self, location: Option<Location>) {
        let new_body = |location: Location| {
            let mut body = Body::new(location, self.limits).ok()?;
            body.set_facing(self.pose.facing());
            Some(body)
        };
        self.body = location.and_then(|location| self.body.or_else(|| new_body(location)));
        if let (Some(body), Some(location)) = (&mut self.body, location) {
            body.set_location(location);
            if !self.is_moved_by_host {
                (self.pose.position, self.may_drop) = (location.position(), false);
            }
        } else {
            self.drop_route();
            if !self.is_moved_by_host {
                self.pose.velocity = Vec3::ZERO;
            }
        }
    }
}

/// The position to search from. One that is right on a wall can belong to the other side as well,
/// as where two cells of a tile map touch at a corner, so it is moved a little into the open.
pub(super) fn search_start(mesh: &NavMesh, location: Location, filter: &Filter) -> Vec3 {
    const NUDGE: f32 = 0.005;
    let position = location.position();
    if mesh.nearest_wall(location, 0.2 * NUDGE).is_none() {
        return position;
    }
    let diagonals = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
    let nudged = diagonals.map(|[x, z]| mesh.slide(location, Vec3::new(x, 0.0, z) * NUDGE, filter));
    let room =
        |place: &Location| mesh.nearest_wall(*place, NUDGE).map_or(NUDGE, |wall| wall.distance);
    nudged
        .into_iter()
        .max_by(|a, b| room(a).total_cmp(&room(b)))
        .map_or(position, |place| place.position())
}

/// Whether a place on the mesh is at a point, and on its story.
pub(super) fn is_at(mesh: &NavMesh, location: Location, point: Vec3) -> bool {
    let (offset, settings) = (location.offset_to(point), mesh.settings());
    from_world(offset).length() <= SAME_PLACE
        && offset.y.abs() <= settings.climb + settings.cell_height
}

pub(super) fn can_walk(mesh: &NavMesh, from: Location, to: Vec3, filter: &Filter) -> bool {
    is_at(mesh, mesh.walk_ray(from, to, filter).end, to)
}
