//! Takes up the path from where a dodge has left a body, in place of walking back to its line.

use wits_core::Vec3;
use wits_core::planar::from_world;
use wits_nav::{Filter, Location, NavMesh};

use super::lookout::is_level_with;
use super::route::{Route, distance};

/// How far from its leg a body must be. Rejoining puts it on the leg, so that limits how often it is done.
const OFF_THE_LINE: f32 = 0.3;

impl Route {
    /// Heads straight for the corner after the next, or else for the next, if that way is open and no
    /// dearer. Returns whether the route has changed.
    pub(super) fn rejoin(&mut self, here: Location, mesh: &NavMesh, filter: &Filter) -> bool {
        let [start, end] = self.leg();
        let (along, offset) = (from_world(end - start), from_world(here.offset_to(start)));
        let (across, limit) = (along.perp_dot(offset), OFF_THE_LINE * OFF_THE_LINE);
        if across * across <= limit * along.length_squared() {
            return false;
        }
        let rate = |from: Location, to: Vec3| {
            let ray = mesh.walk_ray(from, to, filter);
            (ray.hit.is_none() && is_level_with(mesh, ray.end, to))
                .then(|| ray.cost / distance(from.position(), to).max(1e-3))
        };
        let leg_rate = match self.is_plain() {
            true => Some(1.0),
            false => mesh.nearest(start).and_then(|start| rate(start, end)),
        };
        let is_open =
            |aim: Vec3| rate(here, aim).zip(leg_rate).is_some_and(|(new, old)| new <= 1.01 * old);
        match *self.waypoints() {
            [next, after, ..] if self.is_plain() && next.link.is_none() && is_open(after.aim) => {
                self.advance();
            }
            [next, ..] if is_open(next.aim) => {}
            _ => return false,
        }
        self.start_leg_at(here.position());
        true
    }
}
