//! Keeping a place in a company, and what its agents know of it.

use wits_core::Name;
use wits_core::asset::{Form, Param};
use wits_decide::{Act, Ask, Host, Registry, Status};
use wits_group::Phase;

use crate::world::desk::{Deed, Desk};
use crate::{ActWorld, AskWorld, CompanyView};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let about = "Walks to its slot and stays with it, until it is interrupted. A leader goes on to the goal \
                 that the host gave it. It fails if the agent is in no company.";
    registry.action_fn("keep_formation", |_, act| act.keep_formation()).about(about);
    registry
        .action_fn("set_phase", |_, act| set_phase(act))
        .about("Has the agent's company march or fight. It fails if the agent is in none.")
        .param(Param::new("phase", Form::Word(&["march", "fight"]), "The new phase."));

    registry
        .input("in_formation", |_, ask| company(ask).is_some())
        .about("Whether the agent leads a company, or is a member of one.");
    registry
        .input("is_leader", |_, ask| {
            company(ask).is_some_and(|company| company.leader() == ask.me())
        })
        .about("Whether the agent leads a company.");
    registry
        .input("leader", |_, ask| Some(company(ask)?.leader()))
        .about("The leader of the agent's company.");
    registry
        .input("leader_position", |_, ask| ask.body()?.leader_position())
        .about("Where the leader of the agent's company is, which a member always knows.");
    let phases = [Phase::March, Phase::Fight].map(|phase| (phase, Name::new(phase.name())));
    registry
        .input("phase", move |_, ask| {
            let now = company(ask)?.phase();
            phases.iter().find(|(phase, _)| *phase == now).map(|&(_, name)| name)
        })
        .about("What the agent's company is about: march or fight.");
    registry
        .input("slot", |_, ask| Some(ask.body()?.slot()?.position))
        .about("The agent's place in its company. A leader has none.");
    registry
        .input("slot_distance", |_, ask| {
            let body = ask.body()?;
            Some(body.slot()?.position.distance(body.position()))
        })
        .unit("meters")
        .about("The meters to the agent's slot, in a straight line.");
}

fn company<'a>(ask: &Ask<'a>) -> Option<CompanyView<'a>> {
    ask.body()?.company()
}

fn set_phase<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some(agent) = act.body().filter(|body| body.company().is_some()).map(|body| body.id())
    else {
        return act.fail("the agent is in no company");
    };
    let phase = if act.name("phase").is_some_and(|name| name == "fight") {
        Phase::Fight
    } else {
        Phase::March
    };
    if let Some(desk) = act.requests::<Desk>() {
        desk.scratch.deeds.push(Deed::SetPhase { agent, phase });
    }
    Status::Succeeded
}
