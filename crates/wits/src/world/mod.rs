//! The world: navigation, senses, brains and bodies, stepped in order.

pub(crate) mod agent;
pub(crate) mod asking;
mod crowding;
pub(crate) mod desk;
mod embodied;
pub(crate) mod engagements;
mod footing;
mod formations;
mod frames;
pub(crate) mod ids;
mod links;
mod minds;
mod orders;
mod plan;
mod playing;
mod record;
mod round;
mod save;
mod scenery;
mod searches;
mod sensing;
pub(crate) mod settings;
mod status;
mod step;
mod stride;
mod thinking;
mod tracing;
mod view;
mod walker;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Arena, Error, ErrorKind, FramePoint, TickRate};
use wits_decide::Host;
use wits_motion::Intent;
use wits_nav::{Level, NavMeshSet};
use wits_sense::{InfluenceMap, LevelGeometry, Perception};

pub use self::agent::{Agent, Goal, Pose};
use self::agent::{Ground, Target};
pub use self::embodied::{ActWorld, AskWorld};
use self::engagements::Engagements;
pub use self::formations::{CompanyId, CompanyView};
use self::frames::{Bearings, Frames};
pub use self::frames::{Deck, FrameView, GangwayId};
use self::ids::{handle_of, id_of};
pub use self::links::Crossing;
use self::links::Crossings;
use self::minds::Minds;
#[cfg(feature = "scenario")]
pub(crate) use self::save::Loaded;
pub use self::save::Snapshot;
pub use self::searches::SearchStats;
use self::searches::{Searches, Spares};
pub use self::settings::WorldSettings;
pub use self::status::{AgentStatus, Event};
pub use self::view::AgentView;
use self::walker::Walker;

/// Navigation, senses, brains and bodies, wired up: the host gives it goals, poses and events, steps
/// it, and reads poses, intents, commands and events. The same calls always give the same
/// [`state_hash`](Self::state_hash).
///
/// `H` is the [`Host`] whose inputs and actions its behaviors use. With the built-in ones alone there
/// is none to name; otherwise see [`for_host`](Self::for_host).
///
/// ```
/// use wits::prelude::*;
///
/// let mut level = Level::new();
/// level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(20.0), 0.0))?;
/// let mut world = World::new(NavMesh::bake(&level, &BakeSettings::default())?);
///
/// // The host moves the hero, and the world moves the dog after him.
/// let hero = world.spawn(Agent::at(Vec3::new(5.0, 0.0, 5.0)).moved_by_host())?;
/// let dog = world.spawn(Agent::at(Vec3::new(2.0, 0.0, 2.0)).goal(Goal::agent(hero).within(1.0)))?;
/// for tick in 0..600 {
///     world.set_pose(hero, Pose::at(Vec3::new(5.0 + tick.min(300) as f32 * 0.04, 0.0, 5.0)))?;
///     world.step();
/// }
/// assert_eq!(world.agent(dog)?.status(), AgentStatus::Arrived);
/// assert_eq!(world.agent(dog)?.searches(), 1);
/// # Ok::<(), Error>(())
/// ```
pub struct World<H: Host = ()> {
    state: State,
    minds: Minds<H>,
    scratch: Scratch,
}

/// With the minds, everything that bears on what happens next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    settings: WorldSettings,
    tick: u64,
    /// Shared with snapshots until it is written.
    navigation: Arc<NavMeshSet>,
    /// The sum of the meshes' revisions, and the tick in which it last changed.
    revisions: u64,
    changed_at: u64,
    crossings: Crossings,
    frames: Frames,
    agents: Arena<Walker>,
    companies: formations::Units,
    engagements: Engagements,
    searches: Searches,
    /// What blocks sight. Without it, the edges of the mesh do.
    level: Option<LevelGeometry>,
    perception: Perception,
    influence: Option<InfluenceMap>,
    events: Vec<Event>,
    /// Whether no agent has been added, removed or handed to the host since the last step. Only traces
    /// read it.
    #[serde(skip)]
    is_untouched: bool,
    /// The level as it was given. Only traces read it.
    #[serde(skip)]
    look: Option<Arc<Level>>,
    /// Follows from the agents.
    #[serde(skip)]
    tags: Arc<BTreeMap<u64, AgentId>>,
    #[serde(skip)]
    bearings: Bearings,
}

#[derive(Debug, Default)]
struct Scratch {
    spares: Spares,
    attackers: Vec<AgentId>,
    ahead: Vec<Option<formations::Ahead>>,
    crowds: crowding::Crowds,
    round: round::Round,
    /// `None` while tracing is off.
    trace: Option<Trace>,
    /// Whom the trace follows, unless that is everyone.
    traced_agents: Option<Vec<AgentId>>,
    recorder: record::Recorder,
}

impl World {
    /// A world with default settings and no agents, on one [`NavMesh`](crate::NavMesh) or on a
    /// [`NavMeshSet`] for agents of several sizes.
    pub fn new(navigation: impl Into<NavMeshSet>) -> Self {
        Self::assemble(navigation.into(), WorldSettings::default(), Perception::new())
    }

    /// As [`new`](Self::new), with these settings. It is an error if one is out of range.
    pub fn with_settings(
        navigation: impl Into<NavMeshSet>,
        settings: &WorldSettings,
    ) -> Result<Self, Error> {
        Self::for_host(navigation, settings)
    }
}

impl<H: Host> World<H> {
    /// A world whose behaviors use a game's own inputs and actions. Step it with
    /// [`step_with`](Self::step_with). It is an error if a setting is out of range.
    pub fn for_host(
        navigation: impl Into<NavMeshSet>,
        settings: &WorldSettings,
    ) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self::assemble(navigation.into(), settings.clone(), settings.perception()?))
    }

    fn assemble(navigation: NavMeshSet, settings: WorldSettings, perception: Perception) -> Self {
        let minds = Minds::new(settings.tick_rate);
        let state = State {
            engagements: Engagements::new(settings.tick_rate),
            settings,
            tick: 0,
            navigation: Arc::new(navigation),
            revisions: 0,
            changed_at: 0,
            crossings: Crossings::new(),
            frames: Frames::default(),
            agents: Arena::new(),
            companies: Arena::new(),
            searches: Searches::default(),
            level: None,
            perception,
            influence: None,
            events: Vec::new(),
            is_untouched: false,
            look: None,
            tags: Arc::default(),
            bearings: Bearings::default(),
        };
        Self { state, minds, scratch: Scratch::default() }
    }

    /// How many steps have been run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How many steps make a second.
    pub fn tick_rate(&self) -> TickRate {
        self.state.settings.tick_rate
    }

    /// The seed that its random streams start from.
    pub fn seed(&self) -> u64 {
        self.state.settings.seed
    }

    /// For a world that has not been stepped.
    #[cfg(feature = "scenario")]
    pub(crate) fn with_seed(mut self, seed: u64) -> Self {
        self.state.settings.seed = seed;
        self.minds.reseed(seed);
        self
    }

    /// The meshes of the still ground, for queries.
    pub fn navigation(&self) -> &NavMeshSet {
        &self.state.navigation
    }

    /// The meshes, to add and remove areas, obstacles, links and tiles, or to rebake. Agents react
    /// in the next step.
    pub fn navigation_mut(&mut self) -> &mut NavMeshSet {
        Arc::make_mut(&mut self.state.navigation)
    }

    /// One agent. It is an error if it has been despawned.
    pub fn agent(&self, id: AgentId) -> Result<AgentView<'_>, Error> {
        self.state.agent(id)
    }

    /// Every agent. Until one is despawned, they come in the order in which they were spawned.
    pub fn agents(&self) -> impl Iterator<Item = AgentView<'_>> + Clone {
        self.state.agents.iter().map(|(handle, walker)| AgentView {
            id: id_of(handle),
            walker,
            state: &self.state,
            is_local: false,
        })
    }

    /// The agent that was spawned with this [tag](Agent::tag).
    pub fn tagged(&self, tag: u64) -> Option<AgentId> {
        self.state.tags.get(&tag).copied()
    }

    /// How an agent wanted to move in the last step. The velocity keeps to the agent's limits, so a
    /// host can apply it as it is. On a frame, it is in that frame's axes.
    pub fn intent(&self, id: AgentId) -> Result<Intent, Error> {
        Ok(self.agent(id)?.walker.intent)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// How the search queue is doing.
    pub fn search_stats(&self) -> SearchStats {
        self.state.searches.stats()
    }
}

impl<H: Host> fmt::Debug for World<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("state", &self.state).field("minds", &self.minds).finish()
    }
}

impl State {
    fn agent(&self, id: AgentId) -> Result<AgentView<'_>, Error> {
        let walker = self.agents.get(handle_of(id)).ok_or_else(|| stale(id))?;
        Ok(AgentView { id, walker, state: self, is_local: false })
    }

    /// `None` if the agent has no goal, or if whom it follows or the frame of its goal is gone.
    #[inline]
    fn goal_of(&self, walker: &Walker) -> Option<FramePoint> {
        let goal = walker.goal?;
        match (goal.target, goal.frame) {
            (Target::Point(position), None) => Some(FramePoint { frame: walker.frame, position }),
            (Target::Point(position), Some(Ground(frame))) => {
                self.frames.require(frame).ok().map(|()| FramePoint { frame, position })
            }
            (Target::Agent(leader), _) => {
                let leader = self.agents.get(handle_of(leader))?;
                Some(FramePoint { frame: leader.frame, position: leader.anchor() })
            }
        }
    }
}

fn stale(id: AgentId) -> Error {
    Error::new(ErrorKind::StaleHandle, format!("there is no agent with id {}", id.to_bits()))
        .with_help("it was despawned, or belongs to another world")
}
