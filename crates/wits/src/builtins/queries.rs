//! Spatial queries as part of actions.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Json, Param, Reading};
use wits_core::{AgentId, Error, Handle, Kind, Name, Random, Value, Vec3};
use wits_decide::{Act, Action, Ask, Direct, Ending, Host, Registry, Status};
use wits_sense::{
    Asker, HostCall, HostNames, KnownBody, Query, QueryHost, QueryRun, Relation, Spot, Surroundings,
};

use super::NO_WORLD;
use super::looking::facing;
use crate::AskWorld;
use crate::world::desk::Desk;

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let about = "Runs a spatial query, over several ticks if the budget asks for it. It succeeds with the \
                 answer in a key, and fails if there is none. The query knows the agent's contacts, in the \
                 groups \"hostile\", \"neutral\" and \"friendly\"; as \"host\" it may name any list, and any \
                 input of \"$target\".";
    registry
        .action::<Find>("find")
        .about(about)
        .asset(
            Param::new(
                "query",
                Form::File.or(Form::Group("query")),
                "A file, or the query itself.",
            ),
            read,
        )
        .param(
            Param::new("into", Form::Key(Kind::Place), "Takes the point that was picked.")
                .optional(),
        )
        .param(
            Param::new("agent_into", Form::Key(Kind::Agent), "Takes the agent that it stands for.")
                .optional(),
        );
    registry
        .action_fn("release_claim", |_, act| {
            release_claim(act);
            Status::Succeeded
        })
        .about("Frees the spot that the agent has claimed. Leaving it after having been there does so too.");
}

pub(super) fn release_claim<H: Host>(act: &mut Act<'_, H>) {
    let me = act.me();
    act.requests::<Desk>().map(|desk| desk.claims.release(me));
}

/// A query, and the lists and inputs that it may name.
pub(super) struct Plan<H: Host> {
    pub(super) query: Query,
    pub(super) lists: Vec<Direct<H>>,
    pub(super) inputs: Vec<Direct<H>>,
}

fn read<H: Host>(
    reading: &mut Reading<'_>,
    json: &Json,
    registry: &Registry<H>,
) -> Option<(Plan<H>, Vec<Param>)> {
    let (lists, inputs): (Vec<_>, Vec<_>) = registry.direct().partition(Direct::is_list);
    let names = |all: &[Direct<H>]| all.iter().map(Direct::name).collect::<Vec<_>>();
    let query = Query::read(reading, json, &HostNames::new(&names(&lists), &names(&inputs)))?;
    let params = query.parameters().iter().map(|parameter| {
        let param = Param::value(parameter.name.as_str(), parameter.kind, "");
        if parameter.default.is_some() { param.optional() } else { param }
    });
    let params = params.collect();
    Some((Plan { query, lists, inputs }, params))
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Find(Inquiry);

impl<H: Host> Action<H> for Find {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        let (Some(plan), ask) = (act.asset::<Plan<H>>(), **act) else { return Status::Failed };
        let host = Caller { plan: &plan, game, ask, targets: RefCell::default() };
        let arguments = ask.asset_arguments().map(|(name, value)| (name, value.clone()));
        match self.0.poll(game, act, &plan.query, arguments, Some(&host)) {
            Poll::Pending => Status::Running,
            Poll::Ready(Err(error)) => act.fail(error.message().to_owned()),
            Poll::Ready(Ok(None)) => act.fail("no point passed the query's tests"),
            Poll::Ready(Ok(Some(spot))) => {
                act.set("into", spot.position);
                act.set("agent_into", spot.agent);
                Status::Succeeded
            }
        }
    }

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        self.0.cancel(act);
    }
}

/// An action's query, which the world keeps while it is under way.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Inquiry(Option<Handle<QueryRun>>);

impl Inquiry {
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
        let known = self.0.filter(|&handle| runs.contains(handle));
        let handle =
            known.unwrap_or_else(|| runs.insert(scratch.spare_runs.pop().unwrap_or_default()));
        let Some(run) = runs.get_mut(*self.0.insert(handle)) else { return Poll::Pending };

        let mut outcome = Ok(());
        if known.is_none() || !run.is_for(query) {
            let parameter = |name: &str| query.parameters().iter().find(|known| known.name == name);
            scratch.arguments.clear();
            scratch.arguments.extend(
                arguments
                    .into_iter()
                    .filter_map(|(name, value)| Some((parameter(name)?.name, value))),
            );
            let asker =
                Asker::new(body.id(), body.position()).facing(facing(&body)).radius(body.radius());
            outcome = run.start(query, &asker.arguments(&scratch.arguments), random);
        }
        scratch.bodies.clear();
        scratch.bodies.extend(body.contacts().iter().map(|contact| {
            KnownBody::new(contact.id, contact.position, body.radius_of(contact.id))
                .group(group_of(contact.relation))
        }));
        let scenery = body.scenery();
        let world =
            Surroundings::new().mesh(body.mesh()).filter(body.filter()).bodies(&scratch.bodies);
        let world = world.geometry(H::geometry(game).unwrap_or(&scenery));
        let world = body.influence().into_iter().fold(world, Surroundings::influence);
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
        if let (Some(run), Some(desk)) = (self.0.take(), act.requests::<Desk>()) {
            desk.drop_run(run);
        }
    }
}

fn group_of(relation: Relation) -> Name {
    const RELATIONS: [Relation; 3] = [Relation::Hostile, Relation::Neutral, Relation::Friendly];
    static NAMES: LazyLock<[Name; 3]> =
        LazyLock::new(|| RELATIONS.map(|relation| relation.name().into()));
    NAMES[RELATIONS.iter().position(|&other| other == relation).unwrap_or(1)]
}

/// Lets a query call the registry's lists and inputs.
struct Caller<'a, 'c, H: Host> {
    plan: &'a Plan<H>,
    game: &'a H::Context<'c>,
    ask: Ask<'a>,
    targets: RefCell<Vec<Value>>,
}

impl<H: Host> QueryHost for Caller<'_, '_, H> {
    fn generate(&self, call: &HostCall<'_>, add: &mut dyn FnMut(Vec3, Option<AgentId>)) {
        let mut targets = self.targets.borrow_mut();
        if let Some(list) = self.plan.lists.get(call.index as usize) {
            list.list(self.game, &self.ask, &mut targets);
        }
        for target in targets.drain(..) {
            self.ask.locate(&target).into_iter().for_each(|point| add(point, target.agent()));
        }
    }

    fn test(&self, call: &HostCall<'_>, spot: &Spot) -> Option<f32> {
        let target = spot.agent.map_or(spot.position.into(), Value::Agent);
        let value = self.plan.inputs.get(call.index as usize)?.read(self.game, &self.ask, target);
        Some(value).filter(|value| !value.is_nan())
    }
}
