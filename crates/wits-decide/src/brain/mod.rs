//! One agent's run of a behavior.
//!
//! A brain does not walk its tree from the root in each tick. It keeps the deepest running node of
//! each *lane*, where a lane is the root, a child of a parallel node, or a service's task. The path
//! above that node follows from the program, and so does the short list of things that must be
//! watched on it. A tick looks at those, and goes on with the node.

mod abort;
mod digest;
mod enter;
mod lanes;
mod machine;
mod matching;
mod pause;
mod report;
mod restore;
mod resume;
mod run;
mod save;
mod utility;
mod watch;

use std::fmt;

use wits_core::{AgentId, Error, Name, Random, Value};

use self::lanes::{Lanes, Tip};
use self::run::Run;
use self::save::SavedAction;
pub use self::save::SavedBrain;
use crate::blackboard::Memory;
use crate::program::{Id, Op, Program};
use crate::{Behavior, Host, Status, Turn};

/// One agent's state in a [`Behavior`]: what is running, its timers, and its blackboard.
///
/// [`tick`](Self::tick) it in every tick. A clone is a snapshot. It serializes as a [`SavedBrain`].
///
/// **Call [`stop`](Self::stop) before you drop or replace a brain.** Dropping it runs nothing, since
/// it has no game to run with: a running action never gets its [`end`](crate::Action::end), no
/// `finally` or `exit` runs, and whatever they would have released stays held.
///
/// ```
/// use wits_core::AgentId;
/// use wits_decide::{Brain, Hub, Library, Registry, Status};
///
/// let nap = Library::new(Registry::<()>::new()).parse("nap", r#"{"do": {"wait": 0.5}}"#)?;
/// let (mut hub, mut brain) = (Hub::default(), Brain::new(&nap, AgentId::from_bits(1)));
/// while brain.tick(&mut hub.next_turn(&())) == Status::Running {}
/// assert_eq!(hub.tick(), 31);
/// # Ok::<(), wits_core::Error>(())
/// ```
pub struct Brain<H: Host = ()> {
    behavior: Behavior<H>,
    mind: Mind<H>,
}

struct Mind<H: Host> {
    memory: Memory,
    lanes: Lanes<H>,
    random: Random,
    /// The ticks from one thought to the next.
    interval: u32,
    is_woken: bool,
    is_paused: bool,
    /// Whether a trace knows it as it is. It is not state.
    is_told: bool,
    rare: Option<Box<Rare>>,
}

/// What few brains have.
#[derive(Clone, Default)]
struct Rare {
    /// The tick in which its actions were told of a pause.
    paused_at: Option<u64>,
    /// The actions of a save that the behavior no longer has. They end in the next tick.
    orphans: Vec<SavedAction>,
}

impl<H: Host> Brain<H> {
    /// A brain that starts its behavior in its first tick. It has no team, and the seed 0.
    pub fn new(behavior: &Behavior<H>, agent: AgentId) -> Self {
        let mind = Mind {
            memory: behavior.0.new_memory(agent, Name::new("")),
            lanes: Lanes::new(behavior.0.lanes),
            random: Random::stream(0, agent.to_bits()),
            interval: 1,
            is_woken: true,
            is_paused: false,
            is_told: false,
            rare: None,
        };
        Self { behavior: behavior.clone(), mind }
    }

    /// Puts it on a team, whose blackboard and messages it shares.
    pub fn set_team(&mut self, team: impl Into<Name>) {
        self.mind.memory.team = team.into();
    }

    /// Starts its agent's own stream of this seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.mind.random = Random::stream(seed, self.agent().to_bits());
    }

    /// Has it think only in every so many ticks, as a far or idle agent may. Timers keep their
    /// length, agents take turns, and a message that it listens for wakes it at once.
    pub fn set_interval(&mut self, ticks: u32) {
        self.mind.interval = ticks.max(1);
    }

    /// Has it think in its next tick, whatever its interval.
    pub fn wake(&mut self) {
        self.mind.is_woken = true;
    }

    /// Holds it still from its next tick, as when its agent is stunned, or lets it go on from where
    /// it was. Waits and timeouts stand still meanwhile, cooldowns run on, and messages are kept.
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.mind.is_paused, self.mind.is_told) = (is_paused, false);
    }

    /// Sets a parameter or a blackboard key. It is an error if the behavior has no such key, or one
    /// of another type.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (program, value) = (&self.behavior.0, value.into());
        let place = program.key_for(key, &value)?;
        self.mind.memory.keys[place] = program.keys[place].admit(value);
        self.mind.is_told = false;
        Ok(())
    }

    /// A parameter or a blackboard key, if the behavior has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let place = self.behavior.keys().position(|(name, _)| name == key)?;
        self.mind.memory.keys.get(place)
    }

    /// Whose it is.
    pub fn agent(&self) -> AgentId {
        self.mind.memory.agent
    }

    /// What it runs.
    pub fn behavior(&self) -> &Behavior<H> {
        &self.behavior
    }

    /// Whether it is [paused](Self::set_paused).
    pub fn is_paused(&self) -> bool {
        self.mind.is_paused
    }

    /// The hub's tick in which it last thought.
    pub fn thought_at(&self) -> u64 {
        self.mind.memory.thought_at
    }

    /// The names of what is running, from the root down: named nodes, states, options, actions,
    /// and `wait`, `await` and `idle`.
    pub fn doing(&self) -> impl Iterator<Item = &str> {
        let program = &*self.behavior.0;
        self.mind.running(program, 0).filter_map(|id| {
            let action = match &program.node(id).op {
                Op::Action(deed) => Some(deed.name),
                Op::Wait { .. } => Some("wait"),
                Op::Await(_) => Some("await"),
                Op::Idle => Some("idle"),
                _ => None,
            };
            program.detail(id).name.map(Name::as_str).into_iter().chain(action).next()
        })
    }

    /// Collects its messages, and thinks if it is due to. When the behavior ends, this says how, and
    /// the behavior starts again in the next thought.
    #[inline]
    pub fn tick(&mut self, turn: &mut Turn<'_, '_, H>) -> Status {
        Run::new(self, turn).tick()
    }

    /// Aborts whatever is running, and runs the clean-ups. If it is ticked again, it starts over.
    ///
    /// Call this when its agent is removed, and then drain the hub's commands. A brain that is only
    /// dropped does not [`end`](crate::Action::end) its actions.
    pub fn stop(&mut self, turn: &mut Turn<'_, '_, H>) {
        Run::new(self, turn).stop();
    }
}

impl<H: Host> Mind<H> {
    fn is_running(&self, program: &Program<H>, id: Id) -> bool {
        match self.lanes[usize::from(program.node(id).lane)].tip {
            Tip::At(tip) => program.contains(id, tip),
            Tip::Before(tip) => tip != id && program.contains(id, tip),
            Tip::Unused | Tip::Ended(_) => false,
        }
    }

    /// The first running node from `from` on and before `end`, whose parent must be running.
    fn next_running(&self, program: &Program<H>, mut from: Id, end: Id) -> Option<Id> {
        while from < end && !self.is_running(program, from) {
            from = program.node(from).end;
        }
        (from < end).then_some(from)
    }

    /// A node and those below it that are running, each before its children.
    fn running<'a>(&'a self, program: &'a Program<H>, top: Id) -> impl Iterator<Item = Id> {
        let next = move |from: Id| self.next_running(program, from, program.node(top).end);
        std::iter::successors(next(top), move |&id| next(id + 1))
    }
}

impl<H: Host> Clone for Brain<H> {
    fn clone(&self) -> Self {
        let Mind { memory, lanes, random, rare, .. } = &self.mind;
        let (memory, random, rare) = (memory.clone(), random.clone(), rare.clone());
        let mind = Mind { memory, lanes: lanes.clone(), random, rare, is_told: false, ..self.mind };
        Self { behavior: self.behavior.clone(), mind }
    }
}

impl<H: Host> fmt::Debug for Brain<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Brain")
            .field("agent", &self.agent())
            .field("behavior", &self.behavior.name())
            .field("doing", &self.doing().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
