//! A scenario being played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::stored::Format;
use wits_core::{Error, ErrorKind, Vec3, state_hash};
use wits_nav::{FeatureId, Level, Link};

use super::props::{Prop, Props};
use super::timeline::Change;
use super::{RunEvent, Script};
use crate::world::Loaded;
use crate::world::ids::slot_of;
use crate::{AgentId, AgentStatus, Event, World};

const FORMAT: Format = Format { name: "scenario save", magic: *b"WITSSAVE", version: 1 };

/// One run of a [`Scenario`](super::Scenario). A clone is a cheap snapshot.
#[derive(Clone, Debug)]
pub struct Run {
    script: Arc<Script>,
    pub(super) world: World,
    /// Follows from the script and the changes made so far.
    level: Option<Level>,
    pub(super) record: Record,
    events: Vec<RunEvent>,
}

/// A run's state beside its world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    seed: u64,
    /// How many of the timeline's changes have been made.
    cues_done: u32,
    props: Props,
    /// One for each agent, in order.
    pub(super) tallies: Vec<Tally>,
    pub(super) links_crossed: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) distance: f64,
    pub(super) arrived_tick: Option<u64>,
    /// Where the agent stood when the step began, if it has only walked since.
    #[serde(skip)]
    start: Option<Vec3>,
}

/// The body of a save, borrowed to write it and owned to read it.
#[derive(Serialize, Deserialize)]
struct Saved<Name, R, W> {
    scenario: Name,
    fingerprint: u64,
    record: R,
    world: W,
}

impl Run {
    pub(super) fn new(script: Arc<Script>, seed: u64) -> Self {
        let tallies = vec![Tally::default(); script.world.agents().count()];
        let record =
            Record { seed, cues_done: 0, props: script.props.clone(), tallies, links_crossed: 0 };
        Self {
            world: script.world.clone().with_seed(seed),
            level: script.level.clone(),
            record,
            events: Vec::new(),
            script,
        }
    }

    pub(super) fn resume(script: Arc<Script>, bytes: &[u8]) -> Result<Self, Error> {
        let Saved::<String, Record, Loaded<()>> { scenario, fingerprint, record, world } =
            FORMAT.decode(bytes)?;
        if fingerprint != script.fingerprint {
            let message = match scenario == script.name {
                true => format!(
                    "the save is from another scenario named {scenario:?}, or this one has changed since"
                ),
                false => format!(
                    "the save is from the scenario {scenario:?}, not from {:?}",
                    script.name
                ),
            };
            return Err(Error::invalid(message).with_help(
                "resume it with the scenario file, level and overrides that it was saved with",
            ));
        }
        let world = World::from_stored(world, None)?;
        let has_cast = world
            .agents()
            .map(|agent| agent.id())
            .eq(script.world.agents().map(|agent| agent.id()));
        let done = script.timeline.get(..record.cues_done as usize);
        let Some(done) =
            done.filter(|_| has_cast && record.tallies.len() == world.agents().count())
        else {
            return Err(Error::new(ErrorKind::Damaged, "the save does not match its own scenario"));
        };
        let mut level = script.level.clone();
        for cue in done {
            if let (Change::RemovePart(name), Some(level)) = (&cue.change, &mut level) {
                level.remove(name)?;
            }
        }
        Ok(Self { script, world, level, record, events: Vec::new() })
    }

    /// What can be checked of a save without its scenario.
    pub(crate) fn check_save(bytes: &[u8]) -> Result<(), Error> {
        World::from_stored(FORMAT.decode::<Saved<String, Record, State>>(bytes)?.world).map(drop)
    }

    /// Makes the timeline's changes that are due, and runs one tick.
    ///
    /// # Errors
    ///
    /// If a part of the level is removed and its tiles cannot be baked again.
    pub fn step(&mut self) -> Result<(), Error> {
        self.events.clear();
        self.events.reserve(self.record.tallies.len());
        self.make_changes()?;
        for (agent, tally) in self.world.agents().zip(&mut self.record.tallies) {
            // An agent whose ground was taken away is moved in this step, but does not walk there.
            let mesh = self
                .world
                .navigation()
                .size_for(agent.radius())
                .map(|size| &self.world.navigation().meshes()[size]);
            tally.start = agent
                .location()
                .and_then(|location| mesh?.refresh(location))
                .map(|location| location.position());
        }
        self.world.step();
        self.note_events();
        for (agent, tally) in self.world.agents().zip(&mut self.record.tallies) {
            if let Some(start) = tally.start.filter(|_| agent.status() != AgentStatus::OffMesh) {
                tally.distance += f64::from(start.distance(agent.position()));
            }
        }
        Ok(())
    }

    fn make_changes(&mut self) -> Result<(), Error> {
        while let Some(cue) = self.script.timeline.get(self.record.cues_done as usize)
            && cue.tick <= self.world.tick()
        {
            cue.change.apply(&mut self.world, &mut self.record.props, &mut self.level)?;
            self.record.cues_done += 1;
            let (kind, name, agent) = cue.change.summary();
            self.events.push(RunEvent {
                kind,
                agent: agent.and_then(|agent| self.name_of(agent)),
                name: name.cloned(),
            });
        }
        Ok(())
    }

    fn note_events(&mut self) {
        for event in self.world.events() {
            let (kind, agent, link) = match *event {
                Event::Arrived { agent } => ("arrived", agent, None),
                Event::Unreachable { agent } => ("unreachable", agent, None),
                Event::GoalLost { agent } => ("goal_lost", agent, None),
                Event::EnteredLink { agent, link } => ("entered_link", agent, Some(link)),
                Event::LeftLink { agent, link } => ("left_link", agent, Some(link)),
                Event::HandedOver { agent, link, .. } => ("handed_over", agent, Some(link)),
                Event::LeftMesh { agent } => ("left_mesh", agent, None),
                Event::FoundMesh { agent } => ("found_mesh", agent, None),
                Event::Sensed(sensed) => (sensed.name(), sensed.agent(), None),
            };
            let other = match event {
                Event::Sensed(sensed) => sensed.other().and_then(|other| self.name_of(other)),
                _ => None,
            };
            self.events.push(RunEvent {
                kind,
                agent: self.name_of(agent),
                name: link.and_then(|link| self.link_name(link)).or(other),
            });
            // Nobody is despawned, so an agent's slot is its place in the file.
            let Some(tally) = self.record.tallies.get_mut(slot_of(agent)) else { continue };
            match event {
                Event::Arrived { .. } => tally.arrived_tick = Some(self.world.tick()),
                Event::EnteredLink { .. } => tally.start = None,
                Event::LeftLink { .. } => {
                    self.record.links_crossed = self.record.links_crossed.saturating_add(1)
                }
                _ => {}
            }
        }
    }

    fn name_of(&self, agent: AgentId) -> Option<Arc<str>> {
        self.world.agent(agent).ok()?.shared_name()
    }

    fn link_name(&self, link: FeatureId<Link>) -> Option<Arc<str>> {
        self.script
            .props
            .iter()
            .find(|(_, prop)| **prop == Prop::Link(link))
            .map(|(name, _)| name.clone())
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// As [`World::set_tracing`].
    pub fn set_tracing(&mut self, is_on: bool) {
        self.world.set_tracing(is_on);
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

    /// Whether nobody has anything left to do, and no change is still to come.
    pub fn is_finished(&self) -> bool {
        self.record.cues_done as usize == self.script.timeline.len()
            && self.world.agents().all(|agent| agent.is_settled())
    }

    /// A hash of the state, to find out whether two runs have drifted apart.
    pub fn state_hash(&self) -> u64 {
        state_hash(&(self.world.state_hash(), &self.record))
    }

    /// The bytes of a save, for [`Scenario::resume`](super::Scenario::resume).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let Script { name, fingerprint, .. } = &*self.script;
        FORMAT.encode(&Saved {
            scenario: name,
            fingerprint: *fingerprint,
            record: &self.record,
            world: self.world.stored(),
        })
    }
}
