//! Keeping an opponent in front, and moving around it by the stick.

use wits_core::planar::{from_world, to_world};
use wits_core::{Controls, Vec2, Vec3};
use wits_decide::{Act, Host, Registry, Status};

use super::walking::present_position;
use super::{NO_WORLD, agent, amount, pace};
use crate::{ActWorld, AgentView, AskWorld};

/// The meters of open ground that a step needs.
const LOOKAHEAD: f32 = 0.8;
/// The degrees by which a blocked step is bent, in the order in which they are tried.
const BENDS: [f32; 7] = [0.0, 25.0, -25.0, 50.0, -50.0, 75.0, -75.0];

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action_fn("lock_on", |_, act| lock_on(act))
        .about("Faces an agent and has it as the target of its controls whenever it sees it, without end.")
        .param(agent("Whom."));
    let about = "Faces an agent, keeps a distance from it and steps around it, without end. It slides along \
                 walls and past others, and fails when it has no room or does not see the agent.";
    let side = "Its share of sideways movement: to its right above 0, and to its left below.";
    registry
        .action_fn("circle", |_, act| circle(act))
        .about(about)
        .param(agent("Whom."))
        .param(amount("distance", 3.0, "The meters to keep."))
        .param(amount("side", 1.0, side).range(-1.0, 1.0))
        .param(pace(1.0));
}

fn lock_on<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    let seen = act.agent("target").and_then(|id| Some((id, present_position(&body, id)?)));
    if let Some((id, there)) = seen {
        act.look_at(there);
        act.control(
            Controls::default().locked_on(id).facing((there - body.position()).with_y(0.0)),
        );
    }
    Status::Running
}

fn circle<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    let Some(there) = act.agent("target").and_then(|id| present_position(&body, id)) else {
        return act.fail("it does not see the target");
    };
    let gap = from_world(there - body.position());
    let ahead = gap.normalize_or(Vec2::NEG_Y);
    let closing = (gap.length() - act.number("distance")).clamp(-1.0, 1.0);
    let wanted = (ahead * closing + ahead.perp() * act.number("side")).clamp_length_max(1.0);
    let bent = BENDS.into_iter().map(|degrees| {
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        to_world(Vec2::new(cosine, sine).rotate(wanted))
    });
    let is_barely_moving = wanted.length() < 0.1;
    let Some(stick) = bent.into_iter().find(|&stick| is_barely_moving || has_room(&body, stick))
    else {
        return act.fail("it has no room to move there");
    };
    act.look_at(there);
    act.control(Controls::moving(stick * act.number("pace")).facing(to_world(ahead)));
    Status::Running
}

fn has_room(body: &AgentView<'_>, stick: Vec3) -> bool {
    let Some(here) = body.location() else { return false };
    let step = stick.normalize_or_zero() * LOOKAHEAD;
    let end = body.mesh().walk_ray(here, here.position() + step, body.filter()).end;
    let is_in_the_way = |other: Vec3| {
        let offset = (other - body.position()).with_y(0.0);
        offset.dot(step) > 0.0 && offset.distance(step) < 2.0 * body.radius()
    };
    let mut is_free = !body.contacts().iter().any(|it| it.is_visible && is_in_the_way(it.position));
    body.visit_friends(|friend| is_free &= !is_in_the_way(friend.position));
    is_free && from_world(end.position() - here.position()).length() > 0.95 * LOOKAHEAD
}
