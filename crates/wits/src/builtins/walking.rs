//! Going to places, and after agents.

use wits_core::{AgentId, Vec3};
use wits_decide::{Act, Host, Registry, Status};

use super::{NO_PLACE, NO_TARGET, NO_WORLD, agent, amount, pace, place};
use crate::{ActWorld, AgentView, AskWorld, Contact};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action_fn("go_to", |_, act| match act.find(act.value("to")) {
            Some(to) => act.walk_to(to, act.number("within"), act.number("pace")),
            None => act.fail(NO_PLACE),
        })
        .about("Walks to a place. If no path leads there, it goes as near as it can, and fails.")
        .param(place("to", "A point, or an agent where it was last known to be."))
        .param(amount("within", 0.0, "How near is near enough, in meters."))
        .param(pace(1.0));
    let about = "Runs after an agent, and succeeds when it is near and in sight. Out of sight, it runs to \
                 where the agent was heading, and fails if it is not found there.";
    registry
        .action_fn("chase", |_, act| chase(act))
        .about(about)
        .param(agent("Whom."))
        .param(amount("within", 1.5, "How near is caught, in meters."))
        .param(pace(1.0));
    let about = "Keeps near an agent, without end. It knows where a friend is within the \"friend_range\" of \
                 its senses, and anyone else must be kept in sight. It fails when it has lost the agent, or no \
                 path leads there.";
    registry
        .action_fn("follow", |_, act| match go_after(act, act.number("within")) {
            Status::Succeeded => Status::Running,
            status => status,
        })
        .about(about)
        .param(agent("Whom."))
        .param(amount("within", 2.0, "How near to keep, in meters."))
        .param(pace(1.0));
}

fn chase<H: Host>(act: &mut Act<'_, H>) -> Status {
    let within = act.number("within");
    // It aims nearer than it needs to be, so that it does not brake just short of a runner.
    let status = go_after(act, within * 0.5);
    let gap = || {
        let body = act.body()?;
        Some(present_position(&body, act.agent("target")?)?.distance(body.position()))
    };
    if gap().is_some_and(|gap| gap <= within) { Status::Succeeded } else { status }
}

/// Walks toward the target, and succeeds while it is near and not merely remembered.
pub(super) fn go_after<H: Host>(act: &mut Act<'_, H>, within: f32) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    let (target, pace) = (act.agent("target"), act.number("pace"));
    let Some((target, mut place)) = target.and_then(|it| Some((it, body.place_of(it)?))) else {
        return act.fail(NO_TARGET);
    };
    let Some(contact) = body.contact(target).filter(|_| present_position(&body, target).is_none())
    else {
        return act.walk_to(place, within, pace);
    };
    if place.frame == body.place().frame {
        place.position = trail_end(&body, contact);
    }
    match act.walk_to(place, 0.5, pace) {
        Status::Succeeded => act.fail("the trail has gone cold"),
        status => status,
    }
}

/// Where another is, if the agent sees it or keeps track of it as a friend.
pub(super) fn present_position(body: &AgentView<'_>, other: AgentId) -> Option<Vec3> {
    let seen = || body.contact(other).filter(|contact| contact.is_visible);
    body.friend(other).map(|friend| friend.position).or_else(|| Some(seen()?.position))
}

/// Where an agent that has gone out of sight would be a moment later, had it kept going.
fn trail_end(body: &AgentView<'_>, contact: &Contact) -> Vec3 {
    const SECONDS: f32 = 1.0;
    let mesh = body.mesh();
    let last = mesh.nearest_within(contact.position, mesh.snap_range(), body.filter());
    last.map_or(contact.position, |last| {
        mesh.slide(last, contact.velocity * SECONDS, body.filter()).position()
    })
}
