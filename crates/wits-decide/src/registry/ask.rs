//! What inputs and actions are told when they are called.

use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;

use wits_core::{AgentId, Name, Random, Value, Vec3};

use crate::blackboard::{Memory, NOTHING, Slot};
use crate::hub::{Outbox, Stage};
use crate::{Host, Message, Status};

/// One use of an input, a list or an action in a behavior.
#[derive(Clone)]
pub(crate) struct Call {
    pub(crate) arguments: Box<[(&'static str, Slot)]>,
    /// How many of the arguments are the term's own. The rest are its asset's.
    pub(crate) own: usize,
    pub(crate) target: Slot,
    /// The expressions behind each [`Slot::Computed`].
    pub(crate) computed: Box<[u32]>,
    pub(crate) asset: Option<Arc<dyn Any + Send + Sync>>,
}

/// Who is asking, about what, and with which parameters.
///
/// A parameter is read by its name. One that was left out, or whose key holds nothing, reads as
/// `None`, 0 or false.
///
/// ```
/// use wits_core::{Kind, asset::Param};
///
/// let mut registry = wits_decide::Registry::<()>::new();
/// registry
///     .input("is_later_than", |_, ask| ask.tick() as f32 > ask.number("tick"))
///     .param(Param::value("tick", Kind::Number, "Which."));
/// ```
#[derive(Clone, Copy)]
pub struct Ask<'a> {
    pub(crate) stage: &'a Stage<'a>,
    pub(crate) memory: &'a Memory,
    pub(crate) call: &'a Call,
    pub(crate) computed: &'a [Value],
    pub(crate) row: &'a [Value],
    /// Set when the row is read. An answer that did not need it holds for every target.
    pub(crate) reads_row: &'a Cell<bool>,
}

impl<'a> Ask<'a> {
    /// The agent that is thinking.
    #[inline]
    pub fn me(&self) -> AgentId {
        self.memory.agent
    }

    /// Its team, which is empty text if it has none.
    #[inline]
    pub fn team(&self) -> Name {
        self.memory.team
    }

    /// The hub's tick.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.stage.tick
    }

    /// The value of `$target` where the call is written: the target that an option is being scored
    /// for or was chosen for, or a key of that name.
    #[inline]
    pub fn target(&self) -> &'a Value {
        // Only a row is read in line, so that an input stays small enough to be compiled into the
        // loop over the rows.
        match self.call.target {
            Slot::Row(_) => self.read(&self.call.target),
            ref slot => outside_row(slot, self.stage, self.memory, self.computed),
        }
    }

    /// The whole row that an option is being scored for, in the order of its list's
    /// [fields](crate::Entry::fields). It is empty anywhere else.
    #[inline]
    pub fn row(&self) -> &'a [Value] {
        self.reads_row.set(true);
        self.row
    }

    /// A parameter.
    #[inline]
    pub fn value(&self, param: &str) -> &'a Value {
        self.slot(param).map_or(&NOTHING, |slot| self.read(slot))
    }

    /// Whether a parameter was given or has a default, whatever it holds now.
    #[inline]
    pub fn is_given(&self, param: &str) -> bool {
        self.slot(param).is_some()
    }

    /// A parameter that is a number.
    #[inline]
    pub fn number(&self, param: &str) -> f32 {
        self.value(param).number().unwrap_or(0.0)
    }

    /// A parameter that is true or false.
    #[inline]
    pub fn flag(&self, param: &str) -> bool {
        self.value(param).is_true()
    }

    /// A parameter that is a point.
    #[inline]
    pub fn point(&self, param: &str) -> Option<Vec3> {
        self.value(param).point()
    }

    /// A parameter that is an agent.
    #[inline]
    pub fn agent(&self, param: &str) -> Option<AgentId> {
        self.value(param).agent()
    }

    /// A parameter that is a name.
    #[inline]
    pub fn name(&self, param: &str) -> Option<Name> {
        self.value(param).name()
    }

    /// What the [asset reader](crate::Entry::asset) made of its parameter.
    #[doc(hidden)]
    pub fn asset<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.call.asset.clone()?.downcast().ok()
    }

    /// The values of that asset's own parameters.
    #[doc(hidden)]
    pub fn asset_arguments(&self) -> impl Iterator<Item = (&'static str, &'a Value)> {
        self.call.arguments[self.call.own..].iter().map(|(name, slot)| (*name, self.read(slot)))
    }

    /// What a layer gave to [`Turn::within`](crate::Turn::within), if it is of this type.
    #[inline]
    #[doc(hidden)]
    pub fn view<T: Any>(&self) -> Option<&'a T> {
        self.stage.view.downcast_ref()
    }

    #[inline]
    fn slot(&self, param: &str) -> Option<&'a Slot> {
        self.call.arguments.iter().find(|(name, _)| *name == param).map(|(_, slot)| slot)
    }

    #[inline]
    pub(crate) fn read(&self, slot: &'a Slot) -> &'a Value {
        let found = if let Slot::Row(index) = slot {
            self.reads_row.set(true);
            self.row.get(usize::from(*index))
        } else if let Slot::Computed(index) = slot {
            self.computed.get(usize::from(*index))
        } else {
            return stored(slot, self.stage, self.memory);
        };
        found.unwrap_or(&NOTHING)
    }
}

#[inline(never)]
fn outside_row<'a>(
    slot: &'a Slot,
    stage: &'a Stage<'_>,
    memory: &'a Memory,
    computed: &'a [Value],
) -> &'a Value {
    match slot {
        Slot::Computed(index) => computed.get(usize::from(*index)).unwrap_or(&NOTHING),
        _ => stored(slot, stage, memory),
    }
}

#[inline]
pub(crate) fn stored<'a>(slot: &'a Slot, stage: &'a Stage<'_>, memory: &'a Memory) -> &'a Value {
    match slot {
        Slot::Constant(value) => value,
        Slot::Key(index) => memory.keys.get(usize::from(*index)).unwrap_or(&NOTHING),
        Slot::Team(key) => stage.teams.read(memory.team, key),
        Slot::Row(_) | Slot::Computed(_) => &NOTHING,
    }
}

/// An [`Ask`], and the means to act.
///
/// ```
/// use wits_decide::{Registry, Status};
///
/// Registry::<()>::new().action_fn("pick_lock", |_, act| match act.elapsed() {
///     ..2.0 => Status::Running,
///     _ if act.random().unit() < 0.7 => Status::Succeeded,
///     _ => act.fail("the pick broke"),
/// });
/// ```
pub struct Act<'a, H: Host> {
    pub(crate) ask: Ask<'a>,
    pub(crate) started_at: u64,
    pub(crate) random: &'a mut Random,
    pub(crate) commands: &'a mut Vec<(AgentId, H::Command)>,
    pub(crate) outbox: &'a mut Outbox,
    pub(crate) requests: Option<&'a mut dyn Any>,
}

impl<'a, H: Host> Deref for Act<'a, H> {
    type Target = Ask<'a>;

    #[inline]
    fn deref(&self) -> &Ask<'a> {
        &self.ask
    }
}

impl<H: Host> Act<'_, H> {
    /// Gives the game a command.
    #[inline]
    pub fn command(&mut self, command: H::Command) {
        self.commands.push((self.ask.me(), command));
    }

    /// The seconds since the action started, without those in which it was paused.
    #[inline]
    pub fn elapsed(&self) -> f32 {
        self.seconds_since(self.started_at)
    }

    /// The seconds since the action last ticked; 0 in its first tick.
    #[inline]
    pub fn delta(&self) -> f32 {
        self.seconds_since(self.started_at.max(self.memory.thought_at))
    }

    #[inline]
    fn seconds_since(&self, tick: u64) -> f32 {
        self.tick().saturating_sub(tick) as f32 / self.stage.rate.per_second() as f32
    }

    /// The agent's own random stream.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        self.random
    }

    /// Writes to the key that was given for a [`Form::Key`](wits_core::asset::Form::Key) parameter,
    /// once this call has returned.
    pub fn set(&mut self, param: &str, value: impl Into<Value>) {
        let place = self.call.arguments.iter().position(|(name, _)| *name == param);
        self.outbox().writes.extend(place.map(|place| (place, value.into())));
    }

    /// Sends a message, with this agent as its sender.
    pub fn send(&mut self, message: Message) {
        let from = Some(self.me());
        self.outbox().messages.push(Message { from, ..message });
    }

    /// Has the brain think in the next tick, whatever its interval.
    pub fn wake(&mut self) {
        self.outbox().wakes = true;
    }

    /// [`Status::Failed`], with a reason for the trace, such as "there is no path".
    pub fn fail(&mut self, reason: impl Into<Cow<'static, str>>) -> Status {
        self.outbox.reason = reason.into();
        Status::Failed
    }

    /// What a layer gave to [`Turn::within`](crate::Turn::within), if it is of this type.
    #[inline]
    #[doc(hidden)]
    pub fn requests<T: Any>(&mut self) -> Option<&mut T> {
        self.requests.as_mut()?.downcast_mut()
    }

    fn outbox(&mut self) -> &mut Outbox {
        self.outbox.is_used = true;
        self.outbox
    }
}
