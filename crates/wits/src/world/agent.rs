//! What the host says about an agent: its definition, its goal and its pose.

use std::any::Any;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, FrameId, FramePoint, Name, Quat, Value, Vec3};
use wits_decide::{Behavior, Host};
use wits_motion::{Avoidance, Limits};
use wits_nav::Filter;
use wits_sense::Senses;

use super::settings::check_amount;

/// An agent to [`spawn`](crate::World::spawn), which is where its values are checked.
///
/// ```
/// use wits::prelude::*;
///
/// let frog = Agent::at(Vec3::ZERO)
///     .speed(2.0)
///     .filter(Filter::new().cost("water", 0.5))
///     .goal(Vec3::new(9.0, 0.0, 9.0));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Agent {
    pub(super) position: Vec3,
    pub(super) facing: Vec3,
    pub(super) frame: Option<FrameId>,
    pub(super) name: Option<Arc<str>>,
    pub(super) team: Option<Name>,
    pub(super) tag: Option<u64>,
    pub(super) role: Option<Name>,
    pub(super) radius: Option<f32>,
    pub(super) clearance: f32,
    pub(super) avoidance: Avoidance,
    pub(super) limits: Limits,
    pub(super) filter: Filter,
    pub(super) goal: Option<Goal>,
    pub(super) senses: Option<Senses>,
    pub(super) mind: Mind,
    pub(super) is_moved_by_host: bool,
    pub(super) hands_over_links: bool,
}

/// What an agent's brain is made from.
#[derive(Clone, Debug, Default)]
pub(super) struct Mind {
    /// A `Behavior` for any host, so that an `Agent` need not name one.
    pub(super) behavior: Option<Arc<dyn Any + Send + Sync>>,
    pub(super) keys: Vec<(String, Value)>,
    pub(super) think_every: f32,
}

impl Agent {
    /// An idle agent with default [`Limits`], whose feet are at a position or on the ground below.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            facing: Vec3::NEG_Z,
            frame: None,
            name: None,
            team: None,
            tag: None,
            role: None,
            radius: None,
            clearance: 0.0,
            avoidance: Avoidance::new(),
            limits: Limits::default(),
            filter: Filter::new(),
            goal: None,
            senses: None,
            mind: Mind::default(),
            is_moved_by_host: false,
            hands_over_links: false,
        }
    }

    /// The direction that it faces at first. Default -Z.
    pub fn facing(self, direction: Vec3) -> Self {
        Self { facing: direction, ..self }
    }

    /// Puts it on a moving frame. Its position, its facing and a plain goal are then in that frame's
    /// coordinates.
    pub fn aboard(self, frame: impl Into<Option<FrameId>>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// What logs and pictures call it.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The side that it is on.
    pub fn team(self, team: impl Into<Name>) -> Self {
        Self { team: Some(team.into()), ..self }
    }

    /// What decides its place in a [`Formation`](crate::Formation), such as `archer`.
    pub fn role(self, role: impl Into<Name>) -> Self {
        Self { role: Some(role.into()), ..self }
    }

    /// What it does. Unless it is given [`senses`](Self::senses), it has the default ones.
    pub fn behavior<H: Host>(mut self, behavior: &Behavior<H>) -> Self {
        self.mind.behavior = Some(Arc::new(behavior.clone()));
        self
    }

    /// Sets a parameter or a blackboard key of its behavior.
    pub fn key(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.mind.keys.push((name.to_owned(), value.into()));
        self
    }

    /// Has it think only every so many seconds, and when it senses something. Default 0: every tick.
    pub fn think_every(mut self, seconds: f32) -> Self {
        self.mind.think_every = seconds;
        self
    }

    /// The host's own id for it, which no other agent may have. See
    /// [`World::tagged`](crate::World::tagged).
    pub fn tag(self, tag: u64) -> Self {
        Self { tag: Some(tag), ..self }
    }

    /// Its size. It walks the smallest mesh that is wide enough. By default it is as wide as the
    /// world's smallest mesh.
    pub fn radius(self, meters: f32) -> Self {
        Self { radius: Some(meters), ..self }
    }

    /// Has it walk the mesh for a greater radius than its own, as one who leads a formation does.
    pub fn clearance(self, meters: f32) -> Self {
        Self { clearance: meters, ..self }
    }

    /// Whom it avoids, and to whom it gives way. By default it avoids everyone, as an equal.
    pub fn avoidance(self, avoidance: Avoidance) -> Self {
        Self { avoidance, ..self }
    }

    /// Its top speed. Default 3.5.
    pub fn speed(mut self, meters_per_second: f32) -> Self {
        self.limits.speed = meters_per_second;
        self
    }

    /// The most that its velocity changes in a second. Default 10.
    pub fn acceleration(mut self, meters_per_second: f32) -> Self {
        self.limits.acceleration = meters_per_second;
        self
    }

    /// How fast it turns to face another way. Default 720.
    pub fn turn_rate(mut self, degrees_per_second: f32) -> Self {
        self.limits.turn_rate = degrees_per_second;
        self
    }

    /// Its own view of what ground and links cost.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Where it goes: a [`Vec3`], a [`FramePoint`], an [`AgentId`] or a [`Goal`].
    pub fn goal(self, goal: impl Into<Goal>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// What it sees, hears and remembers. Without senses it knows of nobody, but can be seen.
    pub fn senses(self, senses: Senses) -> Self {
        Self { senses: Some(senses), ..self }
    }

    /// The world never moves it. The host reads its [`intent`](crate::World::intent), moves it, and
    /// gives it its [pose](crate::World::set_pose). It hands over at every link.
    pub fn moved_by_host(self) -> Self {
        Self { is_moved_by_host: true, ..self }
    }

    /// The world moves it on the ground, but the host takes it across every link. See
    /// [`Crossing::ByHost`](crate::Crossing::ByHost).
    pub fn hands_over_links(self) -> Self {
        Self { hands_over_links: true, ..self }
    }
}

/// Where an agent is to go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub(super) target: Target,
    pub(super) within: Option<f32>,
    /// The ground that a point is on, if not the agent's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) frame: Option<Ground>,
}

/// A frame, or the still ground. It is saved as a number, since an option in an option would not last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub(super) struct Ground(pub(super) Option<FrameId>);

impl From<u32> for Ground {
    fn from(number: u32) -> Self {
        Self(number.checked_sub(1).map(FrameId::new))
    }
}

impl From<Ground> for u32 {
    fn from(Ground(frame): Ground) -> Self {
        frame.map_or(0, |frame| frame.number() + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Target {
    Point(Vec3),
    Agent(AgentId),
}

impl Goal {
    /// A point of the ground that the agent is on. It may be set anew in every tick. For a point of other
    /// ground, convert a [`FramePoint`].
    pub fn point(position: Vec3) -> Self {
        Self { target: Target::Point(position), within: None, frame: None }
    }

    /// Another agent, wherever it goes.
    pub fn agent(agent: AgentId) -> Self {
        Self { target: Target::Agent(agent), within: None, frame: None }
    }

    /// How far from it to stop. The default is 0 for a point, and for an agent the two radii and
    /// 0.25 more.
    #[must_use]
    pub fn within(self, meters: f32) -> Self {
        Self { within: Some(meters), ..self }
    }

    /// With the ground named that it is on, for an agent on this one.
    pub(super) fn pinned(self, own: Option<FrameId>) -> Self {
        let is_point = matches!(self.target, Target::Point(_));
        Self { frame: self.frame.or(is_point.then_some(Ground(own))), ..self }
    }

    /// The reverse, so that equal goals compare equal.
    pub(super) fn seen_from(self, own: Option<FrameId>) -> Self {
        Self { frame: self.frame.filter(|ground| ground.0 != own), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if let Target::Point(point) = self.target {
            check_vector("the goal", point)?;
        }
        check_amount("the stop distance", self.within.unwrap_or(0.0))
    }
}

impl From<Vec3> for Goal {
    fn from(position: Vec3) -> Self {
        Self::point(position)
    }
}

impl From<FramePoint> for Goal {
    fn from(FramePoint { frame, position }: FramePoint) -> Self {
        Self { frame: Some(Ground(frame)), ..Self::point(position) }
    }
}

impl From<AgentId> for Goal {
    fn from(agent: AgentId) -> Self {
        Self::agent(agent)
    }
}

/// Where an agent is, and how it moves there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// Where its feet are.
    pub position: Vec3,
    /// In meters a second.
    pub velocity: Vec3,
    /// The turn that takes -Z to the way it faces.
    pub rotation: Quat,
}

impl Pose {
    /// At rest, and facing -Z.
    pub fn at(position: Vec3) -> Self {
        Self { position, velocity: Vec3::ZERO, rotation: Quat::IDENTITY }
    }

    /// With this velocity.
    #[must_use]
    pub fn velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// With this rotation.
    #[must_use]
    pub fn rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_vector("the position", self.position)?;
        check_vector("the velocity", self.velocity)?;
        if (self.rotation.length() - 1.0).abs() < 0.01 {
            return Ok(());
        }
        Err(Error::invalid(format!("the rotation is {}, but must have length 1", self.rotation)))
    }

    pub(super) fn facing(&self) -> Vec3 {
        self.rotation.normalize() * Vec3::NEG_Z
    }
}

pub(crate) fn check_vector(name: &str, vector: Vec3) -> Result<(), Error> {
    if vector.length_squared().is_finite() {
        return Ok(());
    }
    Err(Error::invalid(format!("{name} is {vector:?}, which is too large or not a number")))
}
