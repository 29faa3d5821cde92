//! What the brains of one game share.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};
use wits_core::trace::{Record, Sent, StepKind, Trace};
use wits_core::{AgentId, Bus, Name, TickRate, Value};

use crate::blackboard::{Teams, storable};
use crate::utility::Weighing;
use crate::{Audience, Host, Message};

/// The clock, the team blackboards and the message bus that brains share, and the commands that
/// they have given. Save it beside the brains; commands are not part of it then.
///
/// ```
/// use wits_core::AgentId;
/// use wits_decide::{Brain, Hub, Library, Registry};
///
/// let sentry = Library::new(Registry::<()>::new())
///     .parse("sentry", r#"{"team": {"awake": false}, "do": {"set": "$team.awake", "to": true}}"#)?;
/// let (mut hub, mut brain) = (Hub::default(), Brain::new(&sentry, AgentId::from_bits(0)));
/// brain.set_team("keep");
/// brain.tick(&mut hub.next_turn(&()));
/// assert_eq!(hub.team_value("keep", "awake"), Some(&true.into()));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Hub<H: Host = ()> {
    tick: u64,
    rate: TickRate,
    teams: Teams,
    bus: Bus<Message>,
    #[serde(skip)]
    commands: Vec<(AgentId, H::Command)>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) weighing: Weighing,
    pub(crate) outbox: Outbox,
    /// Why the node that has just ended failed, for the trace.
    pub(crate) failure: String,
    pub(crate) steps: Option<Vec<(AgentId, u32, StepKind)>>,
    /// The audience of each of this tick's messages, and its place among them. Sorted.
    mail: Vec<(Audience, u32)>,
}

/// What an action has asked for, until its call returns.
#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) is_used: bool,
    /// Each with the place of its key among the arguments of the call.
    pub(crate) writes: Vec<(usize, Value)>,
    pub(crate) messages: Vec<Message>,
    pub(crate) reason: Cow<'static, str>,
    pub(crate) wakes: bool,
}

impl<H: Host> Hub<H> {
    /// A hub at tick 0, for a game that ticks at this rate.
    pub fn new(rate: TickRate) -> Self {
        let (teams, bus, scratch) = Default::default();
        Self { tick: 0, rate, teams, bus, commands: Vec::new(), scratch }
    }

    /// Starts the next tick, and delivers the messages that are due. Tick each brain with the turn.
    pub fn next_turn<'a, 'c>(&'a mut self, game: &'a H::Context<'c>) -> Turn<'a, 'c, H> {
        self.tick = self.tick.saturating_add(1);
        self.bus.advance();
        self.scratch.steps.iter_mut().for_each(Vec::clear);
        self.turn(game)
    }

    /// Another turn in the same tick, as for stopping a brain between ticks.
    pub fn turn<'a, 'c>(&'a mut self, game: &'a H::Context<'c>) -> Turn<'a, 'c, H> {
        let mail = &mut self.scratch.mail;
        mail.clear();
        mail.extend(self.bus.current().map(|message| message.to).zip(0..));
        mail.sort_unstable();
        Turn {
            game,
            has_mail: !mail.is_empty(),
            stage: Stage { tick: self.tick, rate: self.rate, teams: &mut self.teams, view: &() },
            bus: &mut self.bus,
            commands: &mut self.commands,
            scratch: &mut self.scratch,
            requests: None,
            trace: None,
            work_left: i64::MAX,
        }
    }

    /// How many ticks have been started.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Takes the commands that actions have given, each with its agent, in order.
    pub fn drain_commands(&mut self) -> impl ExactSizeIterator<Item = (AgentId, H::Command)> {
        self.commands.drain(..)
    }

    /// Has it list each tick's [`steps`](Self::steps), or stop that. Clones go on doing so, but the
    /// setting is not saved.
    #[doc(hidden)]
    pub fn keep_steps(&mut self, is_kept: bool) {
        self.scratch.steps = is_kept.then(|| self.scratch.steps.take().unwrap_or_default());
    }

    /// Each node that has begun or ended in this tick, in order, if they are [kept](Self::keep_steps):
    /// the agent, and the node's place in its behavior's [outline](crate::Behavior::outline).
    #[doc(hidden)]
    pub fn steps(&self) -> &[(AgentId, u32, StepKind)] {
        self.scratch.steps.as_deref().unwrap_or_default()
    }

    /// Sends a message to brains.
    pub fn send(&mut self, message: Message) {
        self.bus.send_after(self.rate.ticks_in(message.delay), message.made_storable());
    }

    /// The bus that messages travel on, to see what has arrived.
    pub fn bus(&self) -> &Bus<Message> {
        &self.bus
    }

    /// The bus, to subscribe to it.
    pub fn bus_mut(&mut self) -> &mut Bus<Message> {
        &mut self.bus
    }

    /// A value of a team's blackboard, if anyone has written it.
    pub fn team_value(&self, team: impl Into<Name>, key: impl Into<Name>) -> Option<&Value> {
        self.teams.get(team.into(), key.into())
    }

    /// Writes to a team's blackboard. A behavior that declares the key with another type goes on
    /// seeing its default.
    pub fn set_team_value(
        &mut self,
        team: impl Into<Name>,
        key: impl Into<Name>,
        value: impl Into<Value>,
    ) {
        self.teams.set(team.into(), key.into(), storable(value.into()));
    }
}

impl<H: Host> Default for Hub<H> {
    fn default() -> Self {
        Self::new(TickRate::default())
    }
}

impl<H: Host> Clone for Hub<H> {
    fn clone(&self) -> Self {
        let (teams, bus) = (self.teams.clone(), self.bus.clone());
        let scratch = Scratch { steps: self.scratch.steps.clone(), ..Scratch::default() };
        Self { tick: self.tick, teams, bus, scratch, ..Self::new(self.rate) }
    }
}

impl<H: Host> fmt::Debug for Hub<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut hub = f.debug_struct("Hub");
        hub.field("tick", &self.tick).field("teams", &self.teams).finish_non_exhaustive()
    }
}

/// One tick of a [`Hub`], with the game's context: all that a brain needs to think.
pub struct Turn<'a, 'c, H: Host> {
    pub(crate) game: &'a H::Context<'c>,
    pub(crate) stage: Stage<'a>,
    pub(crate) has_mail: bool,
    bus: &'a mut Bus<Message>,
    pub(crate) commands: &'a mut Vec<(AgentId, H::Command)>,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) requests: Option<&'a mut dyn Any>,
    pub(crate) trace: Option<&'a mut Trace>,
    pub(crate) work_left: i64,
}

/// The part of a turn that inputs may read.
pub(crate) struct Stage<'a> {
    pub(crate) tick: u64,
    pub(crate) rate: TickRate,
    pub(crate) teams: &'a mut Teams,
    pub(crate) view: &'a dyn Any,
}

impl<'a, H: Host> Turn<'a, '_, H> {
    /// Brains write to this trace what they do, and why.
    #[must_use]
    pub fn traced(self, trace: impl Into<Option<&'a mut Trace>>) -> Self {
        Self { trace: trace.into(), ..self }
    }

    /// Once brains have done so many units of work, of about 40 ns each, the others only collect
    /// their messages, and think when they are next ticked. Start with those then.
    #[must_use]
    pub fn budget(self, units: u32) -> Self {
        Self { work_left: units.into(), ..self }
    }

    /// For a layer between brains and the game, such as `World`: its own inputs and actions get the
    /// first from [`Ask::view`](crate::Ask::view), and the second from
    /// [`Act::requests`](crate::Act::requests).
    #[must_use]
    #[doc(hidden)]
    pub fn within(mut self, view: &'a dyn Any, requests: &'a mut dyn Any) -> Self {
        (self.stage.view, self.requests) = (view, Some(requests));
        self
    }

    /// Whether the [`budget`](Self::budget) is used up.
    pub fn is_spent(&self) -> bool {
        self.work_left <= 0
    }

    /// What a layer gave to [`within`](Self::within), to look at between two brains.
    #[doc(hidden)]
    pub fn requests<T: Any>(&mut self) -> Option<&mut T> {
        self.requests.as_mut()?.downcast_mut()
    }

    /// Adds this tick's messages for an agent to its inbox, in the order in which they were sent.
    pub(crate) fn collect(&self, agent: AgentId, team: Name, mut take: impl FnMut(&Message)) {
        let mail = &self.scratch.mail;
        let mut runs =
            [Audience::Agent(agent), Audience::Team(team), Audience::Everyone].map(|to| {
                let rest = &mail[mail.partition_point(|(other, _)| *other < to)..];
                &rest[..rest.partition_point(|(other, _)| *other == to)]
            });
        while let Some(run) =
            runs.iter_mut().filter(|run| !run.is_empty()).min_by_key(|run| run[0].1)
        {
            self.bus.current().nth(run[0].1 as usize).map(&mut take);
            *run = &run[1..];
        }
    }

    pub(crate) fn send(&mut self, message: Message) {
        let message = message.made_storable();
        if let Some(trace) = &mut self.trace {
            let to = match message.to {
                Audience::Agent(agent) => Value::Agent(agent).to_string(),
                Audience::Team(team) => format!("team {team}"),
                Audience::Everyone => "everyone".to_owned(),
            };
            let Message { name, from, delay, ref value, .. } = message;
            trace.push(Record::Sent(Sent { name, from, to, value: value.clone(), delay }));
        }
        self.bus.send_after(self.stage.rate.ticks_in(message.delay), message);
    }
}
