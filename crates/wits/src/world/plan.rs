//! When an agent's route still serves, and when it takes a search.

use serde::{Deserialize, Serialize};
use wits_core::Vec3;
use wits_core::planar::from_world;
use wits_nav::{Location, NavMesh, Path, PathStatus};

use super::AgentStatus;
use super::agent::Target;
use super::footing::{can_walk, is_at};
use super::walker::{Moment, Need, Walker};

/// A goal that has moved by this share of its distance takes a new search...
const DRIFT_SHARE: f32 = 0.2;
/// ...if that is at least this far.
const LEAST_DRIFT: f32 = 0.5;
/// How much farther than the stop distance a followed agent may get before its follower sets off.
const FOLLOW_SLACK: f32 = 0.25;
/// The seconds after a search in which [`Need::Soon`] waits.
const REST_SECONDS: f32 = 0.25;

/// What an agent's route was made for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Plan {
    /// Where the goal was.
    goal: Vec3,
    /// Whether the route's end counts as being at the goal.
    pub(super) reaches: bool,
    /// The route's mean cost of a meter.
    cost_per_meter: f32,
}

impl Walker {
    /// Keeps footing and route in step with the mesh and the goal, and sets the need for a search.
    pub(super) fn plan(&mut self, moment: Moment<'_>) {
        if self.transit.is_some() {
            return;
        }
        let mesh = moment.mesh;
        let since = std::mem::replace(&mut self.revision, mesh.revision());
        if since != self.revision {
            self.keep_footing(mesh);
        }
        let (Some(body), Some(_), None) = (self.body, self.goal, &self.controls) else { return };
        if self.is_marooned() {
            return;
        }
        let Some(plan) = self.plan else {
            if self.need == Need::Nothing {
                self.need = Need::Now;
            }
            return;
        };
        if since != self.revision {
            self.review_changes(plan, since, body.location(), mesh);
        }
        if plan.goal != self.destination {
            self.track_goal(plan, body.location(), mesh);
        }
    }

    fn review_changes(&mut self, plan: Plan, since: u64, here: Location, mesh: &NavMesh) {
        let route = self.follower.route();
        let is_touched = since > mesh.revision()
            || route
                .first()
                .is_some_and(|&next| mesh.changed_along(since, &[here.position(), next]))
            || route.len() > 1 && mesh.changed_along(since, route)
            || self.follower.links().any(|link| mesh.get(link).is_none_or(|link| !link.enabled));
        let end = route.last().copied().unwrap_or(here.position());
        if is_touched || !plan.reaches && self.can_reach_goal(here, mesh) {
            self.want(Need::Now);
        } else if !plan.reaches && mesh.changed_along(since, &[end, plan.goal]) {
            // The goal is still out of reach, but perhaps not by as much.
            self.want(Need::Soon);
        }
    }

    fn track_goal(&mut self, plan: Plan, here: Location, mesh: &NavMesh) {
        if self.status == AgentStatus::Arrived && self.is_with_leader(here.position()) {
            return;
        }
        let spot = self.goal_spot(mesh);
        if plan.reaches && spot.is_some_and(|spot| self.head_straight(plan, here, spot, mesh)) {
            return;
        }
        let drift = plan.goal.distance(self.destination);
        if drift > LEAST_DRIFT.max(DRIFT_SHARE * here.position().distance(self.destination)) {
            return self.want(Need::Now);
        }
        let Some(spot) = spot else { return };
        let is_outdated = match self.follower.route().last() {
            // A small move can still take the goal behind a wall.
            Some(&end) if plan.reaches => !can_walk(mesh, spot, end, &self.filter),
            _ => mesh.can_reach(here, spot, &self.filter),
        };
        if is_outdated {
            self.want(Need::Soon);
        }
    }

    /// Takes the straight way to the goal, if it is clear and costs no more than the route would.
    fn head_straight(
        &mut self,
        plan: Plan,
        here: Location,
        spot: Location,
        mesh: &NavMesh,
    ) -> bool {
        let (start, end) = (here.position(), spot.position());
        let ray = mesh.walk_ray(here, end, &self.filter);
        if !is_at(mesh, ray.end, end) {
            return false;
        }
        let (route, straight) = (self.follower.route(), from_world(end - start).length());
        let is_last_leg = route.len() <= 1;
        // A route with corners may owe its mean cost to dear ground that is already behind.
        let allowed = match is_last_leg {
            true => plan.cost_per_meter * straight,
            false => {
                plan.cost_per_meter.min(1.0)
                    * plan_length([start].iter().chain(route).chain([&end]))
            }
        };
        if ray.cost > allowed * 1.001 + 0.01 {
            return false;
        }
        let cost_per_meter =
            if is_last_leg { plan.cost_per_meter } else { cost_per_meter(ray.cost, straight) };
        self.follower.follow_straight(here, spot);
        self.adopt(Plan { goal: self.destination, reaches: true, cost_per_meter }, end);
        true
    }

    /// Takes up the result of a search for a goal.
    pub(super) fn receive(&mut self, path: &Path, goal: Vec3, moment: Moment<'_>) {
        let (mesh, end) = (moment.mesh, path.points().last().copied());
        let reaches = end.is_some_and(|end| {
            end.distance(goal) <= self.stop_distance()
                || path.status() == PathStatus::Complete && self.touches(end, goal, mesh)
        });
        let cost_per_meter = cost_per_meter(path.cost(), plan_length(path.points()));
        self.follower.follow(path, mesh, &self.filter);
        self.adopt(Plan { goal, reaches, cost_per_meter }, end.unwrap_or(goal));
        self.rested_at = moment.tick.saturating_add(moment.rate.ticks_in(REST_SECONDS));
    }

    fn adopt(&mut self, plan: Plan, end: Vec3) {
        let gap = from_world(plan.goal - end).length();
        self.follower.stop_distance =
            if plan.reaches { (self.stop_distance() - gap).max(0.0) } else { 0.0 };
        (self.plan, self.need) = (Some(plan), Need::Nothing);
    }

    /// The status of an agent that stands at the end of its route.
    pub(super) fn conclude(&mut self, position: Vec3) -> AgentStatus {
        match self.plan {
            None => AgentStatus::WaitingForPath,
            Some(Plan { reaches: false, .. }) => AgentStatus::Unreachable,
            Some(_) if self.is_bound_for_gangway() => AgentStatus::WaitingForLink,
            Some(plan) if plan.goal == self.destination || self.is_with_leader(position) => {
                AgentStatus::Arrived
            }
            Some(_) => {
                self.want(Need::Soon);
                AgentStatus::WaitingForPath
            }
        }
    }

    /// Whether its route ends short of the goal.
    pub(super) fn falls_short(&self) -> bool {
        self.plan.is_some_and(|plan| !plan.reaches)
    }

    /// Whether it has a route that ends at the goal.
    pub(super) fn is_sure_of_route(&self) -> bool {
        self.plan.is_some_and(|plan| plan.reaches)
    }

    fn stop_distance(&self) -> f32 {
        self.goal
            .and_then(|goal| goal.within)
            .filter(|_| !self.is_bound_for_gangway())
            .unwrap_or(0.0)
    }

    fn is_with_leader(&self, position: Vec3) -> bool {
        self.goal.is_some_and(|goal| matches!(goal.target, Target::Agent(_)))
            && !self.is_bound_for_gangway()
            && position.distance(self.destination) <= self.stop_distance() + FOLLOW_SLACK
    }

    /// Whether an agent with its feet at a point is at a goal. The mesh keeps a radius away from
    /// walls, so a goal next to one is reached from there.
    fn touches(&self, feet: Vec3, goal: Vec3, mesh: &NavMesh) -> bool {
        const SLACK: f32 = 0.05;
        let offset = goal - feet;
        from_world(offset).length() <= self.stop_distance() + mesh.radius() + SLACK
            && offset.y.abs() <= mesh.settings().height
    }

    /// The ground from which the goal is reached, if there is any.
    fn goal_spot(&self, mesh: &NavMesh) -> Option<Location> {
        let spot = mesh.nearest_within(self.destination, mesh.snap_range(), &self.filter)?;
        self.touches(spot.position(), self.destination, mesh).then_some(spot)
    }

    fn can_reach_goal(&self, here: Location, mesh: &NavMesh) -> bool {
        self.goal_spot(mesh).is_some_and(|spot| mesh.can_reach(here, spot, &self.filter))
    }
}

fn cost_per_meter(cost: f32, length: f32) -> f32 {
    if length > 0.01 { cost / length } else { 1.0 }
}

fn plan_length<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> f32 {
    let mut previous = None;
    let stride = |&point: &Vec3| {
        previous.replace(point).map_or(0.0, |before: Vec3| from_world(point - before).length())
    };
    points.into_iter().map(stride).sum()
}
