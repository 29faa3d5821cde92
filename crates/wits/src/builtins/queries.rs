//! A behavior's own spatial queries.

use std::cell::RefCell;
use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Json, Param, Reading};
use wits_core::{AgentId, Error, Kind, Name, Value, Vec3};
use wits_decide::{Act, Action, Ask, Direct, Ending, Host, Registry, Status};
use wits_sense::{HostCall, HostNames, Query, QueryHost, Spot};

use super::inquiry::Inquiry;
use super::vetting::{vet, without_strays};
use crate::AskWorld;
use crate::world::desk::Desk;

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let about = "Runs a spatial query, over several ticks if the budget asks for it. It succeeds with the \
                 answer in a key, and fails if there is none. The query knows the agent's contacts and friends, in the \
                 groups \"hostile\", \"neutral\" and \"friendly\"; as \"host\" it may name any list, and any \
                 input of \"$target\".";
    registry
        .action::<Find>("find")
        .about(about)
        .asset(
            Param::new(
                "query",
                Form::File.or(Form::Group("query")),
                "A file, or the query itself. Either way, its parameters get their values from `with`.",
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
    /// `None` if it has faults, and then the behavior does not load.
    pub(super) query: Option<Query>,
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
    let declared = vet(reading, json, 0);
    let json = declared.as_ref().map_or(json.clone(), |known| without_strays(reading, json, known));
    let query = Query::read(reading, &json, &HostNames::new(&names(&lists), &names(&inputs)));
    let query = query.filter(|query| {
        let is_declared = |name| declared.as_ref().is_some_and(|known| known.contains(&name));
        query.parameters().iter().all(|parameter| is_declared(parameter.name))
    });
    if query.as_ref().is_some_and(Query::picks_all) {
        let error =
            Error::invalid("\"find\" takes one answer, so \"pick\": \"all\" has nowhere to go");
        let help = "write \"best\" or \"random\"; all the answers are for a game that runs the query itself";
        reading.fault(json.get("pick").unwrap_or(&json), error.with_help(help));
    }
    let param = |name: Name, kind, is_optional| {
        let param = Param::value(name.as_str(), kind, "");
        if is_optional { param.optional() } else { param }
    };
    // The names under `with` can be checked even while the query has faults.
    let params = match &query {
        Some(query) => query
            .parameters()
            .iter()
            .map(|it| param(it.name, it.kind, it.default.is_some()))
            .collect(),
        None => declared?.into_iter().map(|name| param(name, Kind::Any, true)).collect(),
    };
    Some((Plan { query, lists, inputs }, params))
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Find(Inquiry);

impl<H: Host> Action<H> for Find {
    fn tick(&mut self, game: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        let (Some(plan), ask) = (act.asset::<Plan<H>>(), **act) else { return Status::Failed };
        let Some(query) = &plan.query else { return Status::Failed };
        let host = Caller { plan: &plan, game, ask, targets: RefCell::default() };
        let arguments = ask.asset_arguments().map(|(name, value)| (name, value.clone()));
        match self.0.poll(game, act, query, arguments, Some(&host)) {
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
