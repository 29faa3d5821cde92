//! An agent's state, and its walk in one tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Error, Name, Quat, TickRate, Vec2, Vec3};
use wits_motion::{Body, Intent, Limits, PathFollower, Progress};
use wits_nav::{Filter, NavMesh};

use super::links::{Crossings, Transit};
use super::plan::Plan;
use super::sensing::check_visibility;
use super::settings::check_amount;
use super::{Agent, AgentId, AgentStatus, Event, Goal, Pose};

/// How near is near enough for an agent that the host moves, as with root motion or physics.
const HOST_TOLERANCE: f32 = 0.1;
/// Level with the usual eye, so that two agents see each other over the same walls.
const VISIBLE_HEIGHT: f32 = 1.6;

/// The tick being run, as one agent sees it.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub(super) mesh: &'a NavMesh,
    pub(super) tick: u64,
    pub(super) rate: TickRate,
}

/// How an agent stands with the search queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Need {
    Nothing,
    /// A search, once some time has passed since the last. This is for causes that can recur in
    /// every tick.
    Soon,
    Now,
    /// Its search is the one under way. Any other value calls that search off.
    Searching,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Walker {
    pub(super) name: Option<Arc<str>>,
    pub(super) team: Option<Name>,
    pub(super) tag: Option<u64>,
    pub(super) radius: f32,
    pub(super) limits: Limits,
    pub(super) filter: Filter,
    pub(super) is_moved_by_host: bool,
    pub(super) hands_over_links: bool,
    pub(super) visibility: f32,
    pub(super) visible_height: f32,

    pub(super) pose: Pose,
    /// `None` off the mesh. When the host moves the agent, this is on the ground under the pose,
    /// with the velocity that the host was asked for.
    pub(super) body: Option<Body>,
    /// Whether it was put where it is, and so may belong on ground far below.
    pub(super) may_drop: bool,
    pub(super) transit: Option<Transit>,
    pub(super) intent: Intent,

    pub(super) goal: Option<Goal>,
    /// The share of its top speed that its brain wants. `None` if the goal is not the brain's.
    pub(super) pace: Option<f32>,
    /// The point that its brain wants it to face.
    pub(super) look_at: Option<Vec3>,
    /// Where the goal was at the start of this tick.
    pub(super) destination: Vec3,
    pub(super) plan: Option<Plan>,
    pub(super) follower: PathFollower,
    /// The revision of its mesh that its footing and its route were last checked against.
    pub(super) revision: u64,

    pub(super) need: Need,
    pub(super) is_queued: bool,
    /// The tick from which [`Need::Soon`] is served.
    pub(super) rested_at: u64,
    pub(super) searches: u64,

    pub(super) status: AgentStatus,
    /// The status that events have told of.
    pub(super) announced: AgentStatus,
}

impl Walker {
    /// An agent with no footing and no goal yet.
    pub(super) fn new(agent: Agent, radius: f32) -> Self {
        let mut follower = PathFollower::new();
        if agent.is_moved_by_host {
            follower.tolerance = HOST_TOLERANCE;
        }
        Self {
            name: agent.name,
            team: agent.team,
            tag: agent.tag,
            radius,
            limits: agent.limits,
            filter: agent.filter,
            is_moved_by_host: agent.is_moved_by_host,
            hands_over_links: agent.hands_over_links,
            visibility: 1.0,
            visible_height: VISIBLE_HEIGHT,
            pose: Pose::at(agent.position).rotation(rotation_facing(agent.facing)),
            body: None,
            may_drop: true,
            transit: None,
            intent: Intent::STOP,
            goal: None,
            pace: None,
            look_at: None,
            destination: Vec3::ZERO,
            plan: None,
            follower,
            revision: 0,
            need: Need::Nothing,
            is_queued: false,
            rested_at: 0,
            searches: 0,
            status: AgentStatus::Idle,
            announced: AgentStatus::Idle,
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_amount("the radius", self.radius)?;
        check_visibility(self.visibility)?;
        check_amount("the visible height", self.visible_height)?;
        self.limits.check()?;
        self.pose.check()?;
        self.body.map_or(Ok(()), |body| body.limits().check())?;
        self.goal.map_or(Ok(()), |goal| goal.check())
    }

    /// Where a follower should head for: ground, if there is any, and not the middle of a jump.
    pub(super) fn anchor(&self) -> Vec3 {
        match (&self.transit, &self.body) {
            (Some(transit), _) => transit.anchor(),
            (None, Some(body)) => body.position(),
            (None, None) => self.pose.position,
        }
    }

    pub(super) fn want(&mut self, need: Need) {
        self.need = self.need.max(need);
    }

    /// Calls off any search, and has a new one made if there is a goal. It walks on meanwhile.
    pub(super) fn drop_plan(&mut self) {
        self.plan = None;
        self.need = Need::Nothing;
    }

    /// As [`Self::drop_plan`], but it stops walking.
    pub(super) fn drop_route(&mut self) {
        self.drop_plan();
        self.follower.clear();
    }

    /// Brings the status up to date after the host has changed something between steps.
    pub(super) fn review_status(&mut self) {
        self.status = match (&self.transit, self.body, self.goal) {
            (Some(transit), ..) => transit.status(),
            (_, None, _) => AgentStatus::OffMesh,
            (_, _, None) => AgentStatus::Idle,
            _ if self.status == AgentStatus::Moving && !self.follower.route().is_empty() => {
                AgentStatus::Moving
            }
            _ => AgentStatus::WaitingForPath,
        };
    }

    /// Moves the agent by one tick, or says how the host should.
    pub(super) fn walk(
        &mut self,
        id: AgentId,
        moment: Moment<'_>,
        crossings: &Crossings,
        events: &mut Vec<Event>,
    ) {
        self.intent = Intent::STOP;
        if self.transit.is_none() {
            self.status = self.walk_on_ground(id, moment, crossings, events);
        }
        if self.transit.is_some() {
            self.status = self.cross(id, moment, events);
        }
    }

    fn walk_on_ground(
        &mut self,
        id: AgentId,
        moment: Moment<'_>,
        crossings: &Crossings,
        events: &mut Vec<Event>,
    ) -> AgentStatus {
        let Some(mut body) = self.body else { return AgentStatus::OffMesh };
        let (mesh, seconds) = (moment.mesh, moment.rate.seconds_per_tick());
        let next_link = self.follower.links().next();
        self.follower.stops_at_links =
            next_link.is_some_and(|link| self.hands_over(link, crossings));

        let mut limits = self.limits;
        limits.speed *= self.pace.unwrap_or(1.0);
        if limits != body.limits() && body.set_limits(limits).is_err() {
            self.pace = None;
        }
        let mut steering = self.follower.steer(&body, mesh, &self.filter, seconds);
        if let Some(point) = self.look_at {
            steering.intent = steering.intent.facing(point - body.position());
        }
        if let Progress::AtLink { link, from, to } = steering.progress {
            if self.enter_link(id, link, [from, to], moment, crossings, events) {
                return AgentStatus::OnLink;
            }
            self.drop_route();
        }
        if self.is_moved_by_host {
            body.accelerate(steering.intent, seconds);
        } else if steering.intent != Intent::STOP || body.velocity() != Vec3::ZERO {
            body.step(steering.intent, mesh, &self.filter, seconds);
            self.pose =
                Pose::at(body.position()).velocity(body.velocity()).rotation(body.rotation());
        }
        self.body = Some(body);
        self.intent.velocity = body.velocity();
        self.intent.facing = steering.intent.facing;

        match steering.progress {
            _ if self.goal.is_none() => AgentStatus::Idle,
            Progress::Walking => AgentStatus::Moving,
            Progress::Finished if body.velocity() == Vec3::ZERO => self.conclude(body.position()),
            Progress::Finished => AgentStatus::Moving,
            _ => {
                self.want(Need::Soon);
                if body.velocity() == Vec3::ZERO {
                    AgentStatus::WaitingForPath
                } else {
                    AgentStatus::Moving
                }
            }
        }
    }

    /// Adds the events that a change of status calls for.
    pub(super) fn announce(&mut self, agent: AgentId, events: &mut Vec<Event>) {
        let was_off_mesh = self.announced == AgentStatus::OffMesh;
        // A search that ends where the agent already stands is no second arrival.
        if self.status == self.announced
            || self.status == AgentStatus::WaitingForPath && !was_off_mesh
        {
            return;
        }
        if was_off_mesh {
            events.push(Event::FoundMesh { agent });
        }
        self.announced = self.status;
        events.extend(match self.status {
            AgentStatus::Arrived => Some(Event::Arrived { agent }),
            AgentStatus::Unreachable => Some(Event::Unreachable { agent }),
            AgentStatus::OffMesh => Some(Event::LeftMesh { agent }),
            _ => None,
        });
    }
}

/// The turn about Y that takes -Z to a direction, by the half-angle identity.
fn rotation_facing(direction: Vec3) -> Quat {
    let Some(forward) = Vec2::new(-direction.x, -direction.z).try_normalize() else {
        return Quat::IDENTITY;
    };
    let half = (forward + Vec2::Y).normalize_or(Vec2::X);
    Quat::from_xyzw(0.0, half.x + 0.0, 0.0, half.y)
}
