//! The agents' brains, and what the host does to them between steps.

use std::fmt;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Bus, Error, Name, TickRate, Value, Vec3};
use wits_decide::{Behavior, Brain, Host, Hub, Library, Message, Reloaded, SavedBrain};
use wits_sense::Senses;

use super::agent::{Mind, check_vector};
use super::desk::Desk;
use super::settings::check_amount;
use super::thinking::Halt;
use super::{World, handle_of};

/// The part of a world's state that depends on its host. `B` is a brain, or a saved one.
#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "B: Serialize", deserialize = "B: Deserialize<'de>"))]
pub(crate) struct Minds<H: Host, B = Brain<H>> {
    pub(super) hub: Hub<H>,
    /// By their agents' slots.
    pub(super) seats: Vec<Option<Seat<H, B>>>,
    /// Ending an action needs the game's context, so these are stopped in the next step.
    pub(super) leaving: Vec<B>,
    /// The seat that thinks first: the first that a budget left out.
    pub(super) first: u32,
    pub(super) focus: Vec<Vec3>,
    pub(super) desk: Desk,
}

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "B: Serialize", deserialize = "B: Deserialize<'de>"))]
pub(super) struct Seat<H: Host, B = Brain<H>> {
    pub(super) brain: B,
    /// The ticks between its thoughts while it is not far.
    pub(super) interval: u32,
    /// Where it has stood since its brain's last walk ended.
    pub(super) halt: Option<Halt>,
    /// The edited behavior that it goes over to in the next step.
    #[serde(skip)]
    pub(super) edited: Option<Behavior<H>>,
}

impl<H: Host> Minds<H> {
    pub(super) fn new(rate: TickRate) -> Self {
        let (seats, leaving, focus, desk) = Default::default();
        Self { hub: Hub::new(rate), seats, leaving, first: 0, focus, desk }
    }

    pub(super) fn seat(&mut self, brain: Brain<H>, interval: u32) {
        let slot = handle_of(brain.agent()).slot();
        self.seats.resize_with(self.seats.len().max(slot + 1), || None);
        self.seats[slot] = Some(Seat { brain, interval, halt: None, edited: None });
    }

    /// Takes a living agent's brain away, and frees its claim. Gives its interval.
    pub(super) fn unseat(&mut self, id: AgentId) -> Option<u32> {
        self.desk.claims.release(id);
        self.desk.take_bookmark(id);
        let seat = self.seats.get_mut(handle_of(id).slot())?.take()?;
        self.leaving.push(seat.brain);
        Some(seat.interval)
    }

    #[cfg(feature = "scenario")]
    pub(super) fn reseed(&mut self, seed: u64) {
        self.seats.iter_mut().flatten().for_each(|seat| seat.brain.set_seed(seed));
    }
}

impl<H: Host, B> Minds<H, B> {
    fn map<C, E>(&self, mut convert: impl FnMut(&B) -> Result<C, E>) -> Result<Minds<H, C>, E> {
        let mut seat = |seat: &Seat<H, B>| {
            Ok(Seat {
                brain: convert(&seat.brain)?,
                interval: seat.interval,
                halt: seat.halt,
                edited: seat.edited.clone(),
            })
        };
        let seats = self.seats.iter().map(|place| place.as_ref().map(&mut seat).transpose());
        let seats = seats.collect::<Result<_, E>>()?;
        let leaving = self.leaving.iter().map(convert).collect::<Result<_, E>>()?;
        let (hub, focus, desk) = (self.hub.clone(), self.focus.clone(), self.desk.clone());
        Ok(Minds { hub, seats, leaving, first: self.first, focus, desk })
    }
}

impl<H: Host> Minds<H, SavedBrain> {
    /// Puts each saved brain back into the behavior of its name.
    pub(super) fn restore(&self, mut library: Option<&mut Library<H>>) -> Result<Minds<H>, Error> {
        self.map(|saved| {
            let library = library.as_mut().ok_or_else(|| {
                Error::invalid(format!(
                    "the save has an agent with the behavior {:?}",
                    saved.behavior()
                ))
                .with_help(
                    "open it with `load_with` or `from_bytes_with`, and a library that has it",
                )
            })?;
            Ok(Brain::restore(&library.load(saved.behavior())?, saved))
        })
    }
}

impl<H: Host> Clone for Minds<H> {
    fn clone(&self) -> Self {
        let Ok(minds) = self.map(|brain| Ok::<_, std::convert::Infallible>(brain.clone()));
        minds
    }
}

impl<H: Host> fmt::Debug for Minds<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.seats.iter().flatten().map(|seat| &seat.brain)).finish()
    }
}

impl<H: Host> World<H> {
    /// Gives an agent a behavior, or another one, from its start and with values for some of its
    /// [keys](crate::Agent::key). An agent with no senses gets the default ones. `None` takes its brain
    /// away. What it was doing is aborted in the next step, and its claim is freed now.
    ///
    /// # Errors
    ///
    /// If the agent is gone, or a key does not fit the behavior. Nothing has changed then.
    pub fn set_behavior<'a>(
        &mut self,
        id: AgentId,
        behavior: impl Into<Option<&'a Behavior<H>>>,
        keys: &[(&str, Value)],
    ) -> Result<(), Error> {
        let agent = self.agent(id)?;
        let keys = keys.iter().map(|(key, value)| (*key, value));
        let brain = self.new_brain(behavior.into(), keys, id, agent.team())?;
        if brain.is_some() && agent.senses().is_none() {
            self.set_senses(id, Senses::default())?;
        }
        let interval = self.minds.unseat(id).unwrap_or(1);
        brain.into_iter().for_each(|brain| self.minds.seat(brain, interval));
        Ok(())
    }

    /// The brain that an agent's definition asks for, if any.
    pub(super) fn brain_of(
        &self,
        mind: &Mind,
        id: AgentId,
        team: Option<Name>,
    ) -> Result<Option<Brain<H>>, Error> {
        let behavior = mind.behavior.as_ref().map(|behavior| {
            behavior.downcast_ref::<Behavior<H>>().ok_or_else(|| {
                Error::invalid("the behavior was loaded for another host than the world's")
                    .with_help("make the world with `World::<Host>::for_host`")
            })
        });
        let keys = mind.keys.iter().map(|(key, value)| (key.as_str(), value));
        self.new_brain(behavior.transpose()?, keys, id, team)
    }

    fn new_brain<'a>(
        &self,
        behavior: Option<&Behavior<H>>,
        mut keys: impl Iterator<Item = (&'a str, &'a Value)>,
        id: AgentId,
        team: Option<Name>,
    ) -> Result<Option<Brain<H>>, Error> {
        let Some(behavior) = behavior else {
            let stray = keys
                .next()
                .map(|(key, _)| format!("the agent has the key {key:?}, but no behavior"));
            return stray.map_or(Ok(None), |message| Err(Error::invalid(message)));
        };
        let mut brain = Brain::new(behavior, id);
        brain.set_seed(self.seed());
        team.into_iter().for_each(|team| brain.set_team(team));
        keys.try_for_each(|(key, value)| brain.set(key, value.clone()))?;
        Ok(Some(brain))
    }

    /// Hot reload: [refreshes](Library::refresh) a library, and has the agents go over to its edited
    /// behaviors in the next step. Gives what changed; a file that is broken keeps its old version. It
    /// reads every file in use, so call it about once a second.
    pub fn refresh(&mut self, library: &mut Library<H>) -> Vec<Reloaded<H>> {
        let changes = library.refresh();
        for change in &changes {
            if let Reloaded::Behavior(behavior) = change {
                self.reload(behavior);
            }
        }
        changes
    }

    /// Has every agent that runs a behavior of this one's name [go over](Brain::reload) to it in the
    /// next step. Gives how many there are.
    pub fn reload(&mut self, behavior: &Behavior<H>) -> usize {
        let seats = self.minds.seats.iter_mut().flatten();
        let seats = seats.filter(|seat| seat.brain.behavior().name() == behavior.name());
        seats.map(|seat| seat.edited = Some(behavior.clone())).count()
    }

    /// An agent's brain, to read its keys and what it is doing. `None` if it has none, or is gone.
    pub fn brain(&self, id: AgentId) -> Option<&Brain<H>> {
        let seat = self.minds.seats.get(handle_of(id).slot())?.as_ref()?;
        Some(&seat.brain).filter(|brain| brain.agent() == id)
    }

    pub(super) fn seat_mut(&mut self, id: AgentId) -> Result<&mut Seat<H>, Error> {
        self.agent(id)?;
        let seat = self.minds.seats.get_mut(handle_of(id).slot()).and_then(Option::as_mut);
        seat.ok_or_else(|| Error::invalid("the agent has no behavior"))
    }

    /// [Sets](Brain::set) a parameter or a blackboard key of an agent's behavior.
    pub fn set_key(
        &mut self,
        id: AgentId,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        let brain = &mut self.seat_mut(id)?.brain;
        brain.set(key, value).map(|()| brain.wake())
    }

    /// [Pauses](Brain::set_paused) an agent's brain, or lets it go on. It stands still meanwhile.
    pub fn set_paused(&mut self, id: AgentId, is_paused: bool) -> Result<(), Error> {
        self.seat_mut(id).map(|seat| seat.brain.set_paused(is_paused))
    }

    /// Has an agent think only every so many seconds. What it senses still wakes it at once.
    pub fn set_think_interval(&mut self, id: AgentId, seconds: f32) -> Result<(), Error> {
        let interval = self.interval_of(seconds)?;
        self.seat_mut(id).map(|seat| seat.interval = interval)
    }

    pub(super) fn interval_of(&self, seconds: f32) -> Result<u32, Error> {
        check_amount("the think interval", seconds)?;
        Ok(u32::try_from(self.tick_rate().ticks_in(seconds)).unwrap_or(u32::MAX).max(1))
    }

    /// Says where the players are. Agents that are [far](crate::WorldSettings::far_distance) from all
    /// these points think less often. With no points, none is far.
    pub fn set_focus(&mut self, points: &[Vec3]) -> Result<(), Error> {
        points.iter().try_for_each(|&point| check_vector("the focus", point))?;
        points.clone_into(&mut self.minds.focus);
        Ok(())
    }

    /// Takes the commands that the host's own actions have given, each with its agent, in order.
    pub fn drain_commands(&mut self) -> impl ExactSizeIterator<Item = (AgentId, H::Command)> {
        self.minds.hub.drain_commands()
    }

    /// Sends a message to brains. With no delay, they get it in the next step.
    pub fn send(&mut self, message: Message) {
        self.minds.hub.send(message);
    }

    /// Writes to a team's blackboard.
    pub fn set_team_value(
        &mut self,
        team: impl Into<Name>,
        key: impl Into<Name>,
        value: impl Into<Value>,
    ) {
        self.minds.hub.set_team_value(team, key, value);
    }

    /// The team blackboards, and the messages that arrived in the last step.
    pub fn hub(&self) -> &Hub<H> {
        &self.minds.hub
    }

    #[cfg(feature = "scenario")]
    pub(crate) fn keep_steps(&mut self) {
        self.minds.hub.keep_steps(true);
    }

    /// The bus that messages travel on, to subscribe to it.
    pub fn bus_mut(&mut self) -> &mut Bus<Message> {
        self.minds.hub.bus_mut()
    }
}
