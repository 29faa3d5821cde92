//! A spatial query that an action waits for.

use std::num::NonZeroU64;
use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::{Error, Handle, Random, Value};
use wits_decide::{Act, Host};
use wits_sense::{Query, QueryHost, QueryRun, Spot, Surroundings};

use super::NO_WORLD;
use crate::AskWorld;
use crate::world::desk::Desk;

/// An action's query, which the world keeps while it is under way. It holds the handle's bits, inverted
/// so that it takes 8 bytes: an action of more than 32 allocates.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Inquiry(Option<NonZeroU64>);

impl Inquiry {
    fn handle(self) -> Option<Handle<QueryRun>> {
        self.0.map(|bits| Handle::from_bits(!bits.get()))
    }

    pub(super) fn is_under_way(self) -> bool {
        self.0.is_some()
    }

    /// Starts the query unless it is under way, and works at it with what the tick's budget has left.
    pub(super) fn poll<H: Host>(
        &mut self,
        game: &H::Context<'_>,
        act: &mut Act<'_, H>,
        query: &Query,
        arguments: impl IntoIterator<Item = (&'static str, Value)>,
        host: Option<&dyn QueryHost>,
    ) -> Poll<Result<Option<Spot>, Error>> {
        let (body, random) = (act.body(), Random::new(act.random().next_u32().into()));
        let (Some(body), Some(desk)) = (body, act.requests::<Desk>()) else {
            return Poll::Ready(Err(Error::invalid(NO_WORLD)));
        };
        let Desk { claims, runs, scratch, .. } = desk;
        let known = self.handle().filter(|&handle| runs.contains(handle));
        let handle =
            known.unwrap_or_else(|| runs.insert(scratch.spare_runs.pop().unwrap_or_default()));
        self.0 = NonZeroU64::new(!handle.to_bits());
        let Some(run) = runs.get_mut(handle) else { return Poll::Pending };

        let mut outcome = Ok(());
        if known.is_none() || !run.is_for(query) {
            let parameter = |name: &str| query.parameters().iter().find(|known| known.name == name);
            scratch.arguments.clear();
            scratch.arguments.extend(
                arguments
                    .into_iter()
                    .filter_map(|(name, value)| Some((parameter(name)?.name, value))),
            );
            outcome = run.start(query, &body.asker().arguments(&scratch.arguments), random);
        }
        body.list_bodies(&mut scratch.bodies);
        let scenery = body.scenery(H::geometry(game));
        let world = body.surroundings(&scenery, &scratch.bodies);
        let world = host.into_iter().fold(world, Surroundings::host);
        let outcome = outcome.and_then(|()| {
            run.advance(query, &world, claims, &mut scratch.budget, scratch.trace.as_mut())
        });
        if outcome == Ok(false) {
            scratch.is_short = true;
            act.wake();
            return Poll::Pending;
        }
        let answer = outcome.map(|_| run.answer().copied());
        self.cancel(act);
        Poll::Ready(answer)
    }

    pub(super) fn cancel<H: Host>(&mut self, act: &mut Act<'_, H>) {
        if let (Some(run), Some(desk)) = (std::mem::take(self).handle(), act.requests::<Desk>()) {
            desk.drop_run(run);
        }
    }
}
