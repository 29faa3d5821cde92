//! An agent's state.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Controls, Error, FrameId, Name, Quat, TickRate, Vec2, Vec3};
use wits_motion::{Body, Intent, Limits, PathFollower, Pedestrian};
use wits_nav::{Filter, NavMesh};

use super::formations::Duty;
use super::frames::Journey;
use super::links::Transit;
use super::plan::Plan;
use super::sensing::check_visibility;
use super::settings::check_amount;
use super::stride::Urge;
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
    pub(super) role: Option<Name>,
    /// The radius that decides its mesh. It is at least its own.
    pub(super) clearance: f32,
    pub(super) limits: Limits,
    pub(super) filter: Filter,
    pub(super) is_moved_by_host: bool,
    pub(super) hands_over_links: bool,
    pub(super) has_senses: bool,
    pub(super) visibility: f32,
    pub(super) visible_height: f32,

    /// The frame whose coordinates all its points are in, but for those of its player's controls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) frame: Option<FrameId>,
    pub(super) pose: Pose,
    /// `None` off the mesh. When the host moves the agent, this is on the ground under the pose,
    /// with the velocity that the host was asked for.
    pub(super) body: Option<Body>,
    /// Whether it was put where it is, and so may belong on ground far below.
    pub(super) may_drop: bool,
    pub(super) transit: Option<Transit>,
    pub(super) intent: Intent,
    pub(super) pedestrian: Pedestrian,
    /// What its player asks, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) controls: Option<Box<Controls>>,
    /// What its brain holds, if that has ever [used controls](crate::ActWorld::control).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) held: Option<Box<Controls>>,
    #[serde(skip)]
    pub(super) urge: Urge,

    pub(super) goal: Option<Goal>,
    /// The share of its top speed that its brain wants. `None` if the goal is not the brain's.
    pub(super) pace: Option<f32>,
    /// A velocity to walk at in this tick, in place of following its path.
    pub(super) lead: Option<Vec3>,
    /// The point that its brain wants it to face.
    pub(super) look_at: Option<Vec3>,
    pub(super) duty: Option<Duty>,
    /// Whether its brain wants it to keep its slot. `None` if no brain has said.
    pub(super) keeps_formation: Option<bool>,
    /// Where the goal was at the start of this tick, or the gangway toward it.
    pub(super) destination: Vec3,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) journey: Option<Box<Journey>>,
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
        let mut pedestrian = Pedestrian::new(radius);
        pedestrian.avoidance = agent.avoidance;
        Self {
            name: agent.name,
            team: agent.team,
            tag: agent.tag,
            role: agent.role,
            clearance: radius.max(agent.clearance),
            limits: agent.limits,
            filter: agent.filter,
            is_moved_by_host: agent.is_moved_by_host,
            hands_over_links: agent.hands_over_links,
            has_senses: false,
            visibility: 1.0,
            visible_height: VISIBLE_HEIGHT,
            frame: agent.frame,
            pose: Pose::at(agent.position).rotation(rotation_facing(agent.facing)),
            body: None,
            may_drop: true,
            transit: None,
            intent: Intent::STOP,
            pedestrian,
            controls: None,
            held: None,
            urge: Urge::default(),
            goal: None,
            pace: None,
            lead: None,
            look_at: None,
            duty: None,
            keeps_formation: None,
            destination: Vec3::ZERO,
            journey: None,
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
        check_amount("the radius", self.pedestrian.radius)?;
        check_amount("the clearance", self.clearance)?;
        check_visibility(self.visibility)?;
        check_amount("the visible height", self.visible_height)?;
        self.limits.check()?;
        self.pose.check()?;
        self.controls.iter().chain(&self.held).try_for_each(|it| it.check())?;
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
            _ if self.status.is_under_way() && !self.follower.route().is_empty() => self.status,
            _ => AgentStatus::WaitingForPath,
        };
    }

    /// Adds the events that a change of status calls for.
    pub(super) fn announce(&mut self, agent: AgentId, events: &mut Vec<Event>) {
        let was_off_mesh = self.announced == AgentStatus::OffMesh;
        // A search that ends where the agent already stands is no second arrival.
        // Nor is the return from giving way.
        let is_passing =
            matches!(self.status, AgentStatus::WaitingForPath | AgentStatus::GivingWay);
        if self.status == self.announced || is_passing && !was_off_mesh {
            return;
        }
        if was_off_mesh {
            events.push(Event::FoundMesh { agent });
        }
        self.announced = self.status;
        events.extend(match self.status {
            AgentStatus::Arrived => Some(Event::Arrived { agent }),
            AgentStatus::Unreachable => Some(Event::Unreachable { agent }),
            AgentStatus::Stuck => Some(Event::Stuck { agent }),
            AgentStatus::OffMesh => Some(Event::LeftMesh { agent }),
            _ => None,
        });
    }
}

/// The turn about Y that takes -Z to a direction, by the half-angle identity.
pub(super) fn rotation_facing(direction: Vec3) -> Quat {
    let Some(forward) = Vec2::new(-direction.x, -direction.z).try_normalize() else {
        return Quat::IDENTITY;
    };
    let half = (forward + Vec2::Y).normalize_or(Vec2::X);
    Quat::from_xyzw(0.0, half.x + 0.0, 0.0, half.y)
}
