//! Turning to look.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{Vec2, Vec3};
use wits_decide::{Act, Action, Host, Registry, Status};

use super::{NO_PLACE, NO_WORLD, amount, place};
use crate::{ActWorld, AgentView, AskWorld};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action_fn("look_at", |_, act| look_at(act))
        .about("Turns toward a place, and succeeds when it faces it. Beside a walk, it looks there on the way.")
        .param(place("at", "A point, or an agent where it was last known to be."))
        .param(amount("for", 0.0, "The least seconds to keep looking."));
    registry
        .action::<Sweep>("look_around")
        .about("Turns once around on the spot. Whenever it faces someone that it is growing aware of, it holds still until it has seen them.")
        .param(amount("seconds", 3.0, "How long the turning takes."));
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

/// One turn all the way round.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sweep {
    /// The action's age when it began.
    start: f32,
    /// The seconds for which it has held still.
    held: f32,
}

impl Sweep {
    pub(super) fn starting_at(start: f32) -> Self {
        Self { start, held: 0.0 }
    }

    /// Goes on turning at the rate of one circle in so many seconds.
    pub(super) fn turn<H: Host>(&mut self, act: &mut Act<'_, H>, seconds: f32) -> Status {
        /// So that a passing crowd, or senses that never notice, cannot hold it for good.
        const LONGEST_HOLD: f32 = 10.0;
        let Some(body) = act.body() else { return act.fail(NO_WORLD) };
        let ahead = from_world(facing(&body));
        let is_over = act.elapsed() - self.start - self.held >= seconds;
        // Turning on brings one that is still to come toward the middle, where it is noticed soonest.
        let is_passing = |point| ahead.perp_dot(from_world(point - body.position())) <= 0.0;
        if self.held < LONGEST_HOLD && body.glimpses().any(|point| is_over || is_passing(point)) {
            self.held += act.delta();
            return Status::Running;
        } else if is_over {
            return Status::Succeeded;
        }
        // Past a half turn it would turn the other way.
        let (sine, cosine) = libm::sincosf((TAU * act.delta() / seconds).min(0.45 * TAU));
        act.look_at(body.position() + to_world(Vec2::new(cosine, sine).rotate(ahead)) * 100.0);
        Status::Running
    }
}

impl<H: Host> Action<H> for Sweep {
    fn tick(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        self.turn(act, act.number("seconds"))
    }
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
