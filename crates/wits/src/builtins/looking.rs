//! Turning to look.

use std::f32::consts::TAU;

use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_decide::{Act, Host, Registry, Status};

use super::{NO_PLACE, NO_WORLD, amount, place};
use crate::{ActWorld, AgentView, AskWorld};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action_fn("look_at", |_, act| look_at(act))
        .about("Turns toward a place, and succeeds when it faces it. Beside a walk, it looks there on the way.")
        .param(place("at", "A point, or an agent where it was last known to be."))
        .param(amount("for", 0.0, "The least seconds to keep looking."));
    registry
        .action_fn("look_around", |_, act| {
            let seconds = act.number("seconds");
            if act.elapsed() >= seconds { Status::Succeeded } else { turn_around(act, seconds) }
        })
        .about("Turns once around on the spot.")
        .param(amount("seconds", 3.0, "How long that takes."));
}

fn look_at<H: Host>(act: &mut Act<'_, H>) -> Status {
    /// In degrees.
    const NEAR_ENOUGH: f32 = 5.0;
    let Some((body, point)) = act.body().zip(act.locate(act.value("at"))) else {
        return act.fail(NO_PLACE);
    };
    act.look_at(point);
    let is_done = angle_to(&body, point) <= NEAR_ENOUGH && act.elapsed() >= act.number("for");
    if is_done { Status::Succeeded } else { Status::Running }
}

/// Goes on turning at the rate of one circle in so many seconds.
pub(super) fn turn_around<H: Host>(act: &mut Act<'_, H>, seconds: f32) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    // Past a half turn it would turn the other way.
    let (sine, cosine) = libm::sincosf((TAU * act.delta() / seconds).min(0.45 * TAU));
    let direction = Vec2::new(cosine, sine).rotate(from_world(facing(&body)));
    act.look_at(body.position() + to_world(direction) * 100.0);
    Status::Running
}

pub(super) fn facing(body: &AgentView<'_>) -> Vec3 {
    body.rotation() * Vec3::NEG_Z
}

/// The degrees between an agent's facing and a point, seen from above.
pub(super) fn angle_to(body: &AgentView<'_>, point: Vec3) -> f32 {
    let (facing, offset) = (from_world(facing(body)), from_world(point - body.position()));
    if offset.length_squared() < 1e-6 {
        return 0.0;
    }
    libm::atan2f(facing.perp_dot(offset).abs(), facing.dot(offset)).to_degrees()
}
