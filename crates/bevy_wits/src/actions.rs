//! Actions that are ordinary systems.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use wits::{Act, Action, Ask, Ending, Status};

use crate::{AiCommand, AiView, Bevy};

/// The state of one run of an action that a system carries out.
///
/// ```
/// # use bevy_app::prelude::*;
/// # use bevy_ecs::prelude::*;
/// use bevy_wits::prelude::*;
///
/// struct Reload {
///     ticks_left: u32,
/// }
///
/// impl AiAction for Reload {
///     fn start(_: &AiView, _: &Ask) -> Option<Self> {
///         Some(Self { ticks_left: 90 })
///     }
/// }
///
/// fn reload(mut reloading: Query<&mut Acting<Reload>>) {
///     for mut action in &mut reloading {
///         action.ticks_left = action.ticks_left.saturating_sub(1);
///         if action.ticks_left == 0 {
///             action.succeed();
///         }
///     }
/// }
///
/// # let mut app = App::new();
/// app.add_ai_action::<Reload>("reload");
/// app.add_systems(FixedUpdate, reload.after(AiSystems::Write));
/// ```
pub trait AiAction: Sized + Send + Sync + 'static {
    /// Reads its parameters. With `None`, it fails at once.
    fn start(view: &AiView<'_>, ask: &Ask<'_>) -> Option<Self>;
}

/// An agent has this while its behavior runs the action. It is removed when that ends, also by an abort,
/// so clean up in an observer of `Remove`.
///
/// It stays until the brain next thinks, so a system that must act only once asks [`is_done`](Self::is_done).
#[derive(Component, Debug)]
pub struct Acting<A: AiAction> {
    action: A,
    started_at: u64,
    result: Option<Result<(), Cow<'static, str>>>,
    is_paused: bool,
}

impl<A: AiAction> Acting<A> {
    /// Ends it with success.
    pub fn succeed(&mut self) {
        self.result.get_or_insert(Ok(()));
    }

    /// Ends it with a failure, whose reason a trace tells.
    pub fn fail(&mut self, reason: impl Into<Cow<'static, str>>) {
        self.result.get_or_insert(Err(reason.into()));
    }

    /// Whether it has succeeded or failed. One that is removed before that was aborted.
    pub fn is_done(&self) -> bool {
        self.result.is_some()
    }

    /// Whether the brain holds it still, as in a stun.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }
}

impl<A: AiAction> Deref for Acting<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.action
    }
}

impl<A: AiAction> DerefMut for Acting<A> {
    fn deref_mut(&mut self) -> &mut A {
        &mut self.action
    }
}

/// The brain's side of an [`Acting`]. The tick tells its own from that of another run.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Bridge<A> {
    started_at: Option<u64>,
    action: PhantomData<fn() -> A>,
}

impl<A> Clone for Bridge<A> {
    fn clone(&self) -> Self {
        Self { started_at: self.started_at, action: PhantomData }
    }
}

impl<A> Default for Bridge<A> {
    fn default() -> Self {
        Self { started_at: None, action: PhantomData }
    }
}

impl<A: AiAction> Action<Bevy> for Bridge<A> {
    fn tick(&mut self, view: &AiView<'_>, act: &mut Act<'_, Bevy>) -> Status {
        let Some(started_at) = self.started_at else {
            let Some(action) = A::start(view, act) else { return act.fail("it cannot start") };
            let started_at = *self.started_at.insert(act.tick());
            let acting = Acting { action, started_at, result: None, is_paused: false };
            act.command(AiCommand::new(|mut me| {
                me.insert(acting);
            }));
            return Status::Running;
        };
        let acting = view.get::<Acting<A>>(act.me()).filter(|it| it.started_at == started_at);
        match acting.map(|it| it.result.clone()) {
            Some(None) => Status::Running,
            Some(Some(Ok(()))) => Status::Succeeded,
            Some(Some(Err(reason))) => act.fail(reason),
            None if started_at == act.tick() => Status::Running,
            None => act.fail("its component was removed, or taken by another run"),
        }
    }

    fn end(&mut self, _: &AiView<'_>, act: &mut Act<'_, Bevy>, _: Ending) {
        let own = self.started_at;
        act.command(AiCommand::new(move |mut me| {
            if me.get::<Acting<A>>().is_some_and(|it| Some(it.started_at) == own) {
                me.remove::<Acting<A>>();
            }
        }));
    }

    fn pause(&mut self, _: &AiView<'_>, act: &mut Act<'_, Bevy>, is_paused: bool) {
        act.command(AiCommand::new(move |mut me| {
            me.get_mut::<Acting<A>>().into_iter().for_each(|mut it| it.is_paused = is_paused);
        }));
    }
}
