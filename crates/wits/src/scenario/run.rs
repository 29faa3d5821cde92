//! A scenario being played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::trace::{self, Trace};
use wits_core::{Controls, Error, Vec3, state_hash};
use wits_decide::Library;
use wits_nav::{FeatureId, Level, Link};
use wits_sense::SenseEvent;

use super::expect::{self, Outlines, Progress, SENSED};
use super::props::{Prop, Props};

use super::{ExpectationStatus, RunEvent, Script, stage};
use crate::world::ids::slot_of;
use crate::{AgentId, AgentStatus, Event, World};

/// One run of a [`Scenario`](super::Scenario). A clone is a cheap snapshot.
///
/// See [the module](super) for an example.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) script: Arc<Script>,
    /// The behaviors, as they were when they were last read.
    pub(super) library: Arc<Library>,
    pub(super) outlines: Arc<Outlines>,
    pub(super) world: World,
    /// Follows from the script and the changes made so far.
    pub(super) level: Option<Level>,
    pub(super) record: Record,
    pub(super) events: Vec<RunEvent>,
    /// What the timeline did in the last step, while tracing is on.
    pub(super) cues: Trace,
}

/// A run's state beside its world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    seed: u64,
    /// How many of the timeline's changes have been made.
    pub(super) cues_done: u32,
    props: Props,
    /// One for each agent, in order.
    pub(super) tallies: Vec<Tally>,
    pub(super) counts: Counts,
    /// One for each expectation, in order.
    pub(super) expectations: Vec<Progress>,
    /// For how many ticks all agents have been at rest or waiting for a gangway.
    #[serde(default)]
    waited: u64,
}

/// How often things have happened, over all agents.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Counts {
    pub(super) links_crossed: u64,
    pub(super) sightings: u64,
    pub(super) sightings_lost: u64,
    pub(super) noises_heard: u64,
    pub(super) hits: u64,
    pub(super) messages: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) distance: f64,
    pub(super) searches: u64,
    pub(super) arrived_tick: Option<u64>,
    /// Where the agent stood when the step began, if it has only walked since.
    #[serde(skip)]
    start: Option<Vec3>,
}

impl Counts {
    fn add(&mut self, event: &Event) {
        let count = match event {
            Event::LeftLink { .. } | Event::Landed { .. } => &mut self.links_crossed,
            Event::Sensed(SenseEvent::Saw { .. }) => &mut self.sightings,
            Event::Sensed(SenseEvent::LostSight { .. }) => &mut self.sightings_lost,
            Event::Sensed(SenseEvent::Heard { .. }) => &mut self.noises_heard,
            Event::Sensed(SenseEvent::Damaged { .. }) => &mut self.hits,
            _ => return,
        };
        *count = count.saturating_add(1);
    }
}

impl Run {
    pub(super) fn new(script: Arc<Script>, seed: u64) -> Self {
        let record = Record {
            seed,
            cues_done: 0,
            props: script.props.clone(),
            tallies: vec![Tally::default(); script.members.len()],
            counts: Counts::default(),
            expectations: vec![Progress::default(); script.expectations.len()],
            waited: 0,
        };
        Self {
            world: script.world.clone().with_seed(seed),
            level: script.level.clone(),
            library: script.library.clone(),
            outlines: script.outlines.clone(),
            record,
            events: Vec::new(),
            cues: Trace::new(),
            script,
        }
    }

    /// Makes the timeline's changes that are due, runs one tick, and judges it. A run that is
    /// finished may be stepped on.
    ///
    /// # Errors
    ///
    /// If a part of the level is removed and its tiles cannot be baked again.
    pub fn step(&mut self) -> Result<(), Error> {
        self.events.clear();
        self.cues.clear();
        self.events.reserve(self.record.tallies.len());
        self.make_changes()?;
        self.script.fleet.sail(&mut self.world)?;
        for agent in self.world.agents() {
            let tally = &mut self.record.tallies[slot_of(agent.id())];
            // An agent whose ground was taken away is moved in this step, but does not walk there.
            tally.start = agent
                .location()
                .and_then(|location| agent.mesh().refresh(location))
                .map(|location| location.position());
        }
        self.world.keep_steps();
        self.world.step();
        self.note_events();
        for agent in self.world.agents() {
            let tally = &mut self.record.tallies[slot_of(agent.id())];
            if let Some(start) = tally.start.filter(|_| agent.status() != AgentStatus::OffMesh) {
                tally.distance += f64::from(start.distance(agent.local_pose().position));
            }
            tally.searches = agent.searches();
        }
        let waits = |agent: crate::AgentView<'_>| {
            agent.is_settled()
                || matches!(agent.status(), AgentStatus::Unreachable | AgentStatus::WaitingForLink)
        };
        let do_all_wait = self.is_timeline_done() && self.world.agents().all(waits);
        self.record.waited = if do_all_wait { self.record.waited.saturating_add(1) } else { 0 };
        expect::judge(&self.script, &self.world, &self.outlines, &mut self.record.expectations);
        Ok(())
    }

    fn make_changes(&mut self) -> Result<(), Error> {
        let mut have_walls_moved = false;
        while let Some(cue) = self.script.timeline.get(self.record.cues_done as usize)
            && cue.tick <= self.world.tick()
        {
            cue.change.apply(&mut self.world, &mut self.record.props, &mut self.level)?;
            self.record.cues_done += 1;
            have_walls_moved |= cue.change.moves_walls();
            let (kind, name, agent) = cue.change.summary();
            if self.world.trace().is_some() {
                let mut event = trace::Event::new(kind.into(), agent);
                event.detail = name.as_deref().unwrap_or_default().to_owned();
                self.cues.push(trace::Record::Event(event));
            }
            self.events.push(RunEvent {
                kind,
                agent: agent.and_then(|agent| self.name_of(agent)),
                name,
            });
        }
        if have_walls_moved {
            stage::take_walls(&mut self.world);
        }
        Ok(())
    }

    fn note_events(&mut self) {
        for event in self.world.events() {
            let (kind, agent, link) = match *event {
                Event::Arrived { agent } => ("arrived", agent, None),
                Event::Unreachable { agent } => ("unreachable", agent, None),
                Event::Stuck { agent } => ("stuck", agent, None),
                Event::GoalLost { agent } => ("goal_lost", agent, None),
                Event::EnteredLink { agent, link } => ("entered_link", agent, Some(link)),
                Event::LeftLink { agent, link } => ("left_link", agent, Some(link)),
                Event::HandedOver { agent, link, .. } => ("handed_over", agent, Some(link)),
                Event::EnteredGangway { agent, .. } => ("entered_gangway", agent, None),
                Event::HandedOverAtGangway { agent, .. } => ("handed_over", agent, None),
                Event::Landed { agent, .. } => ("landed", agent, None),
                Event::LeftMesh { agent } => ("left_mesh", agent, None),
                Event::FoundMesh { agent } => ("found_mesh", agent, None),
                Event::TookCommand { agent, .. } => ("took_command", agent, None),
                Event::Sensed(sensed) => (sensed.name(), sensed.agent(), None),
            };
            let other = match event {
                Event::Sensed(sensed) => sensed.other().and_then(|other| self.name_of(other)),
                Event::EnteredGangway { gangway, .. } => {
                    let mut named = self.script.fleet.gangways.iter();
                    named.find(|(id, _)| id == gangway).map(|(_, name)| name.clone())
                }
                Event::Landed { frame, .. } => {
                    frame.and_then(|frame| Some(self.world.frame(frame).ok()?.name().into()))
                }
                _ => None,
            };
            self.events.push(RunEvent {
                kind,
                agent: self.name_of(agent),
                name: link.and_then(|link| self.link_name(link)).or(other),
            });
            let Some(tally) = self.record.tallies.get_mut(slot_of(agent)) else { continue };
            match event {
                Event::Arrived { .. } => tally.arrived_tick = Some(self.world.tick()),
                Event::EnteredLink { .. } | Event::EnteredGangway { .. } => tally.start = None,
                _ => self.record.counts.add(event),
            }
        }
        let messages = self.world.hub().bus().current();
        let sent = messages.filter(|message| !SENSED.contains(&message.name.as_str())).count();
        self.record.counts.messages = self.record.counts.messages.saturating_add(sent as u64);
    }

    fn name_of(&self, agent: AgentId) -> Option<Arc<str>> {
        let removed = |_| Some(self.script.members.get(slot_of(agent))?.name.clone());
        self.world.agent(agent).map_or_else(removed, |agent| agent.shared_name())
    }

    fn link_name(&self, link: FeatureId<Link>) -> Option<Arc<str>> {
        self.script
            .props
            .iter()
            .find(|(_, prop)| **prop == Prop::Link(link))
            .map(|(name, _)| name.clone())
    }

    /// The world as it is now. Its hub keeps the [steps](crate::Hub::steps) of each tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// As [`World::set_tracing`].
    pub fn set_tracing(&mut self, is_on: bool) {
        self.world.set_tracing(is_on);
    }

    /// The records of the last step, while tracing is on: the timeline's, and then the world's.
    pub fn traces(&self) -> Vec<&Trace> {
        self.world.trace().map_or(Vec::new(), |trace| vec![&self.cues, trace])
    }

    /// As [`World::set_controls`].
    pub fn set_controls(&mut self, id: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        self.world.set_controls(id, controls)
    }

    /// As [`World::set_traced_agents`].
    pub fn set_traced_agents(&mut self, agents: Option<&[AgentId]>) {
        self.world.set_traced_agents(agents);
    }

    /// The level as it is now, unless the scenario names a navmesh file.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// The seed that it was started with.
    pub fn seed(&self) -> u64 {
        self.record.seed
    }

    /// What happened in the last step. A resumed run has none until it is stepped.
    pub fn events(&self) -> &[RunEvent] {
        &self.events
    }

    /// Whether the scenario's `duration` is over. With none, whether every expectation has been met or
    /// has failed. With none of those either, whether nobody has anything left to do and no change is
    /// still to come, which is [never so](Self::is_endless) while an agent has a behavior.
    pub fn is_finished(&self) -> bool {
        match (self.script.duration, &self.record.expectations[..]) {
            (Some(last), _) => self.world.tick() >= last,
            (None, []) => {
                self.is_timeline_done()
                    && !self.has_brains()
                    && (self.world.agents().all(|agent| agent.is_settled())
                        || self.record.waited
                            > self.world.tick_rate().ticks_in(self.script.fleet.patience()))
            }
            (None, all) => all.iter().all(|progress| progress.status != ExpectationStatus::Pending),
        }
    }

    /// Whether nothing is left that could finish it: an agent has a behavior, and there is no
    /// `duration`, no expectation and no change still to come.
    pub fn is_endless(&self) -> bool {
        self.script.duration.is_none()
            && self.script.expectations.is_empty()
            && self.is_timeline_done()
            && self.has_brains()
    }

    fn is_timeline_done(&self) -> bool {
        self.record.cues_done as usize == self.script.timeline.len()
    }

    fn has_brains(&self) -> bool {
        self.script.members.iter().any(|member| self.world.brain(member.id).is_some())
    }

    /// A hash of the state, to find out whether two runs have drifted apart.
    pub fn state_hash(&self) -> u64 {
        state_hash(&(self.world.state_hash(), &self.record))
    }
}
