//! Writes who is there, where they go and what happens to them into the trace.

use std::sync::{Arc, OnceLock};

use wits_core::planar::{from_world, to_world};
use wits_core::trace::{self, Identity, Lapse, Record, Route, Steering, Trace};
use wits_core::{AgentId, Controls, FrameId, Name, Value, Vec2, Vec3};
use wits_sense::Presence;

use super::agent::Target;
use super::frames::FrameRecorder;
use super::stride::Urge;
use super::tracing::record_of;
use super::walker::Walker;
use super::{AgentStatus, AgentView, State, id_of};

/// With more agents followed than this, steering and slots are sampled.
const FEW: usize = 16;
/// The seconds between two such samples.
const SAMPLE_SECONDS: f32 = 0.1;
/// A sample is left out if it differs from the last by less than this share.
const SAMPLE_SLACK: f32 = 0.1;

/// What the trace has been told of each agent, by slot, so that a step records only the changes. It
/// is not state, so after a restore the trace is told of what that changed.
#[derive(Debug)]
pub(super) struct Recorder {
    told: Vec<Option<Told>>,
    frames: FrameRecorder,
    /// What may ask for a velocity: a path, a slot, a player, a brain's own stick and avoidance.
    sources: [Name; 5],
    is_sampled: bool,
    /// Whether the host has left the agents alone before this step.
    is_untouched: bool,
}

#[derive(Debug)]
struct Told {
    agent: AgentId,
    identity: (Option<Arc<str>>, Option<Name>, f32),
    /// `None` while the trace does not follow it.
    heading: Option<(AgentStatus, Option<Target>, Option<AgentId>)>,
    frame: Option<FrameId>,
    route: Vec<Vec3>,
    steering: Option<(Urge, Controls, bool)>,
}

impl Default for Recorder {
    fn default() -> Self {
        let sources = ["path", "slot", "player", "stick", "avoidance"].map(Name::new);
        Self {
            told: Vec::new(),
            frames: FrameRecorder::default(),
            sources,
            is_sampled: false,
            is_untouched: false,
        }
    }
}

impl Recorder {
    /// Call it at the start of a step, with how many agents the trace follows.
    pub(super) fn begin(&mut self, state: &mut State, followed: usize, trace: &mut Trace) {
        (self.is_sampled, self.is_untouched) = (followed > FEW, state.is_untouched);
        if self.is_untouched && state.frames.is_empty() {
            state.perception.vouch_for_bodies();
        }
        let interval = state.settings.tick_rate.ticks_in(SAMPLE_SECONDS);
        trace.clear();
        trace.set_sampling(state.tick, if self.is_sampled { interval } else { 1 });
    }

    /// Call it at the end of a step.
    pub(super) fn record(&mut self, state: &State, trace: &mut Trace) {
        for event in &state.events {
            trace.push(Record::Event(record_of(event, state)));
        }
        self.record_state(state, trace);
    }

    pub(super) fn record_state(&mut self, state: &State, trace: &mut Trace) {
        state.navigation.describe(trace);
        self.frames.record(state, trace);
        let is_second = state.tick.is_multiple_of(state.settings.tick_rate.per_second().into());
        state.look.iter().for_each(|level| level.describe(trace));
        if let Some(map) = state.influence.as_ref().filter(|_| is_second || trace.is_new()) {
            map.describe("", trace);
        }
        let (mut next, slack) = (0, if self.is_sampled { SAMPLE_SLACK } else { 0.0 });
        for (handle, walker) in state.agents.iter() {
            let (agent, slot) =
                (AgentView { id: id_of(handle), walker, state, is_local: false }, handle.slot());
            if self.told.len() <= slot {
                self.told.resize_with(slot + 1, || None);
            }
            if next < slot {
                take_leave(&mut self.told[next..slot], trace);
            }
            next = slot + 1;
            if self.told[slot].as_ref().is_some_and(|told| told.agent != agent.id) {
                take_leave(&mut self.told[slot..next], trace);
            }
            let told = match &mut self.told[slot] {
                Some(told) if self.is_untouched || told.identifies(walker) => told,
                told => {
                    let frame = told.as_ref().and_then(|told| told.frame);
                    told.insert(Told { frame, ..Told::introduce(agent, trace) })
                }
            };
            if std::mem::replace(&mut told.frame, walker.frame) != walker.frame {
                let frame = walker.frame.map(FrameId::as_agent);
                trace.push(Record::Aboard(trace::Aboard::new(agent.id, frame)));
            }
            // As the senses find it: with its own velocity alone, by which a viewer moves its legs.
            let Presence { position, velocity, rotation, .. } =
                walker.presence(agent.id, &state.frames);
            trace.push(Record::Pose(trace::Pose::new(agent.id, position, velocity, rotation)));
            if !trace.follows(agent.id) {
                told.steering = None;
                if told.heading.take().is_some() {
                    trace.push(Record::Lapsed(agent.id, Lapse::Details));
                }
                continue;
            }
            told.tell_route(agent, trace);
            if trace.samples(agent.id)
                || told.steering.is_none()
                || told.is_played()
                || walker.held.is_some()
                || !self.is_untouched && walker.controls.is_some()
            {
                told.tell_steering(agent, &self.sources, slack, trace);
            }
        }
        take_leave(&mut self.told[next..], trace);
    }
}

#[inline]
fn take_leave(gone: &mut [Option<Told>], trace: &mut Trace) {
    for told in gone.iter_mut().filter(|told| told.is_some()) {
        told.take().into_iter().for_each(|told| trace.push(Record::Removed(told.agent)));
    }
}

impl Told {
    fn introduce(agent: AgentView<'_>, trace: &mut Trace) -> Self {
        let mut identity = Identity::new(agent.id(), agent.name());
        identity.team = agent.team().map(|team| team.to_string());
        identity.radius = agent.radius();
        trace.push(Record::Identity(identity));
        let identity = (agent.walker.name.clone(), agent.team(), agent.radius());
        Self {
            agent: agent.id,
            identity,
            heading: None,
            frame: None,
            route: Vec::new(),
            steering: None,
        }
    }

    #[inline]
    fn identifies(&self, walker: &Walker) -> bool {
        let (name, team, radius) = &self.identity;
        let address = |name: &Option<Arc<str>>| name.as_ref().map(|name| name.as_ptr());
        (address(name) == address(&walker.name) || *name == walker.name)
            && (*team, *radius) == (walker.team, walker.pedestrian.radius)
    }

    #[inline]
    fn tell_route(&mut self, agent: AgentView<'_>, trace: &mut Trace) {
        let (status, target) = (agent.status(), agent.walker.goal.map(|goal| goal.target));
        let heading = Some((status, target, agent.hindrance()));
        if self.heading == heading && self.route == agent.route() {
            return;
        }
        self.heading = heading;
        agent.route().clone_into(&mut self.route);
        let mut route = Route::new(agent.id(), name_of(status));
        route.points.clone_from(&self.route);
        route.hindrance = agent.hindrance();
        route.goal = match target {
            Some(Target::Point(point)) => {
                let goal = agent.state.goal_of(agent.walker);
                goal.map_or(point, |goal| agent.state.convert(goal, agent.walker.frame)).into()
            }
            Some(Target::Agent(leader)) => leader.into(),
            None => Value::Nothing,
        };
        trace.push(Record::Route(route));
    }

    fn is_played(&self) -> bool {
        matches!(self.steering, Some((.., true)))
    }

    fn tell_steering(
        &mut self,
        agent: AgentView<'_>,
        sources: &[Name; 5],
        slack: f32,
        trace: &mut Trace,
    ) {
        let walker = agent.walker;
        let (urge, is_played) = (walker.urge, walker.controls.is_some());
        let (controls, is_exact) = (agent.input(), is_played || walker.held.is_some());
        let is_near = |old: Vec2, new: Vec2| {
            old.distance_squared(new) <= slack * slack * new.length_squared()
        };
        let facing = |it: Controls| from_world(it.facing.unwrap_or_default());
        if self.steering.is_some_and(|(old, told, was_played)| {
            (old.is_led, was_played) == (urge.is_led, is_played)
                && (!is_exact || told == controls)
                && is_near(old.alone, urge.alone)
                && is_near(old.asked, urge.asked)
                && is_near(facing(told), facing(controls))
        }) {
            return;
        }
        self.steering = Some((urge, controls, is_played));
        let [path, slot, player, stick, avoidance] = *sources;
        let own = if is_played {
            player
        } else if walker.stick().is_some() {
            stick
        } else if urge.is_led {
            slot
        } else {
            path
        };
        let requests = [(own, urge.alone), (avoidance, urge.asked - urge.alone)].into_iter();
        let requests = requests.filter(|(_, velocity)| *velocity != Vec2::ZERO);
        let mut steering = Steering::new(self.agent, controls);
        let turn = |way: Vec3| agent.carrier().map_or(way, |frame| frame.placement.rotation * way);
        steering.requests.extend(requests.map(|(name, velocity)| (name, turn(to_world(velocity)))));
        steering.is_played = is_played;
        trace.push(Record::Steering(steering));
    }
}

/// Making a name takes a lock and a search, so each is made once.
fn name_of(status: AgentStatus) -> Name {
    static NAMES: [OnceLock<Name>; 16] = [const { OnceLock::new() }; 16];
    let make = || status.name().into();
    NAMES.get(status as usize).map_or_else(make, |name| *name.get_or_init(make))
}
