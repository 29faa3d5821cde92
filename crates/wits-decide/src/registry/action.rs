//! The lifecycle of actions.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use smallbox::{SmallBox, smallbox};
use wits_core::stored;

use crate::{Act, Host};

/// How an action, or a whole behavior, stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It needs more time.
    Running,
    /// It is done.
    Succeeded,
    /// It cannot be done.
    Failed,
}

impl From<bool> for Status {
    /// True is success, and false is failure.
    #[inline]
    fn from(is_success: bool) -> Self {
        if is_success { Self::Succeeded } else { Self::Failed }
    }
}

impl Status {
    /// Whether it succeeded, if it has ended.
    #[inline]
    pub(crate) fn result(self) -> Option<bool> {
        (self != Self::Running).then_some(self == Self::Succeeded)
    }
}

/// How an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Its tick said so.
    Succeeded,
    /// Its tick said so.
    Failed,
    /// Something else ended it while it ran.
    Aborted,
}

/// Something that an agent does over time. The type is the state of one run of it.
///
/// Each run starts from `Default`, and has one [`start`](Self::start), then a [`tick`](Self::tick)
/// at once and in each thought after that, and exactly one [`end`](Self::end). An action that is
/// replaced ends before the new one starts. A state of up to 32 bytes needs no allocation.
///
/// ```
/// use wits_decide::{Act, Action, Ending, Host, Registry, Status};
///
/// struct Car;
/// impl Host for Car {
///     type Context<'a> = ();
///     type Command = &'static str;
/// }
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Honk;
///
/// impl Action<Car> for Honk {
///     fn start(&mut self, _: &(), act: &mut Act<Car>) {
///         act.command("press the horn");
///     }
///     fn tick(&mut self, _: &(), act: &mut Act<Car>) -> Status {
///         if act.elapsed() < 0.5 { Status::Running } else { Status::Succeeded }
///     }
///     fn end(&mut self, _: &(), act: &mut Act<Car>, _: Ending) {
///         act.command("let go");
///     }
/// }
///
/// Registry::<Car>::new().action::<Honk>("honk").about("Sounds the horn for half a second.");
/// ```
pub trait Action<H: Host>:
    Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Begins.
    fn start(&mut self, _game: &H::Context<'_>, _act: &mut Act<'_, H>) {}

    /// Goes on.
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status;

    /// Ends, and lets go of whatever it holds. It is not called if the brain is dropped while the
    /// action runs, so [`stop`](crate::Brain::stop) a brain first.
    fn end(&mut self, _game: &H::Context<'_>, _act: &mut Act<'_, H>, _ending: Ending) {}

    /// Is told that it will not be ticked for a while, or that it will be again. It may be ended
    /// while it is paused.
    fn pause(&mut self, _game: &H::Context<'_>, _act: &mut Act<'_, H>, _is_paused: bool) {}
}

/// A running action of any type.
pub(crate) type Running<H> = SmallBox<dyn AnyAction<H>, [u64; 4]>;

pub(crate) trait AnyAction<H: Host>: Send + Sync {
    /// Ticks, and ends if the tick says so.
    fn proceed(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status;
    fn abort(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>);
    fn set_paused(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>, is_paused: bool);
    fn duplicate(&self) -> Running<H>;
    fn pack(&self) -> Vec<u8>;
}

impl<H: Host, A: Action<H>> AnyAction<H> for A {
    #[inline]
    fn proceed(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        let status = self.tick(game, act);
        match status {
            Status::Running => {}
            Status::Succeeded => self.end(game, act, Ending::Succeeded),
            Status::Failed => self.end(game, act, Ending::Failed),
        }
        status
    }

    fn abort(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) {
        self.end(game, act, Ending::Aborted);
    }

    fn set_paused(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>, is_paused: bool) {
        self.pause(game, act, is_paused);
    }

    fn duplicate(&self) -> Running<H> {
        smallbox!(self.clone())
    }

    fn pack(&self) -> Vec<u8> {
        stored::pack(self).unwrap_or_default()
    }
}

/// Starts and restores the runs of one registered action.
pub(crate) trait Starter<H: Host>: Send + Sync {
    /// Starts a run and ticks it. If it has state and goes on, it is left in `slot`.
    fn start(
        &self,
        slot: &mut Option<Running<H>>,
        game: &H::Context<'_>,
        act: &mut Act<'_, H>,
    ) -> Status;

    /// The run that was packed into these bytes. If its type has changed too much since, it goes on
    /// from its default, so that it still has its end.
    fn unpack(&self, _bytes: &[u8]) -> Option<Running<H>> {
        None
    }
}

pub(super) struct Stateful<A>(pub(super) std::marker::PhantomData<fn() -> A>);

impl<H: Host, A: Action<H>> Starter<H> for Stateful<A> {
    fn start(
        &self,
        slot: &mut Option<Running<H>>,
        game: &H::Context<'_>,
        act: &mut Act<'_, H>,
    ) -> Status {
        let mut action = A::default();
        action.start(game, act);
        let status = action.proceed(game, act);
        if status == Status::Running {
            *slot = Some(smallbox!(action));
        }
        status
    }

    fn unpack(&self, bytes: &[u8]) -> Option<Running<H>> {
        Some(smallbox!(stored::unpack::<A>(bytes).unwrap_or_default()))
    }
}

/// An action with no state, for which every tick is like the first.
pub(super) struct Stateless<F>(pub(super) F);

impl<H: Host, F> Starter<H> for Stateless<F>
where
    F: Fn(&H::Context<'_>, &mut Act<'_, H>) -> Status + Send + Sync,
{
    fn start(
        &self,
        _: &mut Option<Running<H>>,
        game: &H::Context<'_>,
        act: &mut Act<'_, H>,
    ) -> Status {
        self.0(game, act)
    }
}
