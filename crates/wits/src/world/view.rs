//! Reading an agent.

use std::fmt;

use wits_core::{FramePoint, Geometry, Name, Quat, Vec3};
use wits_motion::{Avoidance, Limits};
use wits_nav::{Filter, Location, NavMesh};
use wits_sense::{Contact, HeardNoise, InfluenceMap, Presence, Relation, Senses};

use super::scenery::Outlook;
use super::walker::Walker;
use super::{AgentId, AgentStatus, State, handle_of};

/// One agent of a [`World`](crate::World), to read.
///
/// For an agent on a moving frame, the host's view gives its pose, its goal and what it knows in the
/// world's coordinates, and its brain's [view](crate::AskWorld::body) gives them in the frame's. Its mesh,
/// location and route are always in the frame's.
///
/// ```
/// use wits::prelude::*;
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
/// let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default())?);
/// let id = world.spawn(Agent::at(Vec3::new(2.0, 0.0, 2.0)).goal(Vec3::new(9.0, 0.0, 2.0)))?;
/// (0..30).for_each(|_| world.step());
///
/// let agent = world.agent(id)?;
/// assert_eq!((agent.status(), agent.route().len()), (AgentStatus::Moving, 1));
/// assert!(agent.velocity().x > 3.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct AgentView<'a> {
    pub(super) id: AgentId,
    pub(super) walker: &'a Walker,
    pub(super) state: &'a State,
    pub(super) is_local: bool,
}

impl<'a> AgentView<'a> {
    /// Its id.
    pub fn id(&self) -> AgentId {
        self.id
    }

    /// Its name, which is empty if it was given none.
    pub fn name(&self) -> &'a str {
        self.walker.name.as_deref().unwrap_or_default()
    }

    /// The side that it is on.
    pub fn team(&self) -> Option<Name> {
        self.walker.team
    }

    /// The host's own id for it.
    pub fn tag(&self) -> Option<u64> {
        self.walker.tag
    }

    /// Where its feet are. For an agent that the host moves, this is what the host last said.
    pub fn position(&self) -> Vec3 {
        let position = self.walker.pose.position;
        self.carrier().map_or(position, |frame| frame.placement.to_world(position))
    }

    /// Its velocity, with that of the frame under it. When the world walks it on the still ground, Y is 0.
    pub fn velocity(&self) -> Vec3 {
        let super::Pose { position, velocity, .. } = self.walker.pose;
        let rate = self.state.settings.tick_rate.per_second() as f32;
        self.carrier()
            .map_or(velocity, |it| it.placement.rotation * velocity + it.stride_at(position) * rate)
    }

    /// The turn that takes -Z to the way it faces.
    pub fn rotation(&self) -> Quat {
        let rotation = self.walker.pose.rotation;
        self.carrier().map_or(rotation, |frame| frame.placement.rotation * rotation)
    }

    /// The mesh that it walks, for queries from its [`location`](Self::location).
    pub fn mesh(&self) -> &'a NavMesh {
        let navigation = self.state.frames.navigation(self.walker.frame, &self.state.navigation);
        &navigation.meshes()
            [navigation.size_for(self.walker.clearance).unwrap_or(navigation.meshes().len() - 1)]
    }

    /// Its place on its [`mesh`](Self::mesh), unless it is off it or at a link.
    pub fn location(&self) -> Option<Location> {
        self.walker.body.filter(|_| self.walker.transit.is_none()).map(|body| body.location())
    }

    /// Its size.
    pub fn radius(&self) -> f32 {
        self.walker.pedestrian.radius
    }

    /// How far it keeps from walls: its radius, unless it was given more.
    pub fn clearance(&self) -> f32 {
        self.walker.clearance
    }

    /// Whom it avoids, and to whom it gives way.
    pub fn avoidance(&self) -> Avoidance {
        self.walker.pedestrian.avoidance
    }

    /// The agent that holds it up, or that it gives way to.
    pub fn hindrance(&self) -> Option<AgentId> {
        use AgentStatus::{GivingWay, Queuing, Stuck};
        self.walker
            .pedestrian
            .hindrance()
            .filter(|_| matches!(self.status(), Queuing | GivingWay | Stuck))
    }

    /// What its body can do.
    pub fn limits(&self) -> Limits {
        self.walker.limits
    }

    /// What it is doing, or why it is not moving.
    pub fn status(&self) -> AgentStatus {
        self.walker.status
    }

    /// Where its goal is now.
    pub fn goal_position(&self) -> Option<Vec3> {
        Some(
            self.state
                .convert(self.state.goal_of(self.walker)?, self.space().map(|frame| frame.id)),
        )
    }

    /// The points of its path that are still ahead.
    pub fn route(&self) -> &'a [Vec3] {
        match self.walker.status {
            AgentStatus::Arrived | AgentStatus::Unreachable | AgentStatus::GivingWay => &[],
            AgentStatus::OnLink | AgentStatus::WaitingForHost => {
                self.walker.follower.route().get(1..).unwrap_or_default()
            }
            _ => self.walker.follower.route(),
        }
    }

    /// How many path searches have been started for it.
    pub fn searches(&self) -> u64 {
        self.walker.searches
    }

    /// Its own view of what ground and links cost.
    pub fn filter(&self) -> &'a Filter {
        &self.walker.filter
    }

    /// The influence map of its world, if there is one.
    pub fn influence(&self) -> Option<&'a InfluenceMap> {
        self.state.influence.as_ref()
    }

    /// What blocks sight, in this view's coordinates. The host's geometry stands in for the world's own.
    pub(crate) fn scenery(&self, host: Option<&'a dyn Geometry>) -> impl Geometry + use<'a> {
        Outlook { host, scenery: self.state.scenery(), from: self.space().map(|it| it.placement) }
    }

    /// The size of one that it knows of. One that is gone is taken to be of its own size.
    pub(crate) fn radius_of(&self, other: AgentId) -> f32 {
        self.state.agents.get(handle_of(other)).unwrap_or(self.walker).pedestrian.radius
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.state.tick as f32 * self.state.settings.tick_rate.seconds_per_tick()
    }

    /// Its senses, if it has any.
    pub fn senses(&self) -> Option<&'a Senses> {
        self.state.perception.senses(self.id)
    }

    /// How easy it is to see, from 0 to 1.
    pub fn visibility(&self) -> f32 {
        self.walker.visibility
    }

    /// Those that it sees or remembers, by id.
    pub fn contacts(&self) -> &'a [Contact] {
        match self.space() {
            Some(_) => self.bearings().0,
            None => self.state.perception.contacts(self.id),
        }
    }

    fn bearings(&self) -> (&'a [Contact], &'a [HeardNoise]) {
        if self.walker.has_senses { self.state.bearings.of(self.id) } else { (&[], &[]) }
    }

    /// What it knows of one other agent.
    pub fn contact(&self, other: AgentId) -> Option<&'a Contact> {
        let contacts = self.contacts();
        contacts.get(contacts.binary_search_by_key(&other, |contact| contact.id).ok()?)
    }

    /// A friend within its [`friend_range`](Senses::friend_range), as it is now.
    pub fn friend(&self, other: AgentId) -> Option<Presence> {
        let frames = &self.state.frames;
        let other = self.state.agents.get(handle_of(other))?.presence(other, frames);
        let is_tracked =
            self.state.perception.tracks(&self.walker.presence(self.id, frames), &other);
        is_tracked.then(|| self.space().map_or(other, |frame| frame.localize_body(other)))
    }

    /// Where it takes another to be, on the ground that that one is on.
    pub(crate) fn place_of(&self, other: AgentId) -> Option<FramePoint> {
        let friend = self.friend(other).map(|it| (it.aboard, it.position));
        let (aboard, position) =
            friend.or_else(|| self.contact(other).map(|it| (it.aboard, it.position)))?;
        let ashore = || self.space().map_or(position, |it| it.placement.to_world(position)).into();
        Some(aboard.map_or_else(ashore, |aboard| aboard.point()))
    }

    /// The same for one of its contacts.
    pub(crate) fn tracked(&self, contact: &Contact) -> Option<Presence> {
        (contact.relation == Relation::Friendly).then(|| self.friend(contact.id))?
    }

    /// Visits each such friend. It reads what the senses have just gathered, so it is only for
    /// while brains think.
    pub(crate) fn visit_friends(&self, mut visit: impl FnMut(&Presence)) {
        match self.space() {
            Some(frame) => {
                self.state.perception.visit_friends(self.id, |it| visit(&frame.localize_body(*it)))
            }
            None => self.state.perception.visit_friends(self.id, visit),
        }
    }

    /// Where those are that it is about to see.
    pub(crate) fn glimpses(&self) -> impl Iterator<Item = Vec3> + use<'a> {
        let space = self.space();
        let glimpses = self.state.perception.glimpses(self.id);
        glimpses.map(move |point| space.map_or(point, |frame| frame.placement.to_local(point)))
    }

    /// The noises that it remembers, the latest last.
    pub fn noises(&self) -> &'a [HeardNoise] {
        match self.space() {
            Some(_) => self.bearings().1,
            None => self.state.perception.noises(self.id),
        }
    }

    /// How near it is to noticing another agent by sight, from 0 to 1.
    pub fn awareness(&self, other: AgentId) -> f32 {
        self.state.perception.awareness(self.id, other)
    }

    #[cfg(feature = "scenario")]
    pub(crate) fn shared_name(&self) -> Option<std::sync::Arc<str>> {
        self.walker.name.clone()
    }

    /// Whether it will stay as it is until something else changes.
    #[cfg(feature = "scenario")]
    pub(crate) fn is_settled(&self) -> bool {
        use AgentStatus::{Arrived, Idle, OffMesh, Stuck, Unreachable};
        let is_still = self.walker.pose.velocity == Vec3::ZERO
            && self.walker.need == super::walker::Need::Nothing;
        // A gangway may yet open.
        let may_open = self.status() == Unreachable && self.state.frames.has_gangways();
        self.status() == OffMesh
            || !may_open
                && is_still
                && matches!(self.status(), Idle | Arrived | Unreachable | Stuck)
    }
}

impl fmt::Debug for AgentView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AgentView")
            .field("id", &self.id)
            .field("name", &self.name())
            .field("status", &self.status())
            .field("position", &self.position())
            .field("velocity", &self.velocity())
            .field("route", &self.route())
            .finish_non_exhaustive()
    }
}
