//! Going to places, and after agents.

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Param};
use wits_core::{Kind, Vec3};
use wits_decide::{Act, Action, Host, Registry, Status};

use super::{NO_PLACE, NO_WORLD, agent, amount, pace, place};
use crate::{ActWorld, AgentView, AskWorld, Contact};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    registry
        .action_fn("go_to", |_, act| match act.locate(act.value("to")) {
            Some(to) => act.walk(to, act.number("within"), act.number("pace")),
            None => act.fail(NO_PLACE),
        })
        .about("Walks to a place. If no path leads there, it goes as near as it can, and fails.")
        .param(place("to", "A point, or an agent where it was last known to be."))
        .param(amount("within", 0.0, "How near is near enough, in meters."))
        .param(pace(1.0));
    let loops = "Goes round without end, from the nearest point. With false it walks them once, from the first.";
    registry
        .action::<Patrol>("patrol")
        .about("Walks from point to point. It passes over those that it cannot reach, and fails if that is all of them.")
        .param(Param::value("points", Kind::Points, "The route."))
        .param(Param::new("loop", Form::Flag, loops).default(true))
        .param(amount("pause", 0.0, "The seconds to stand at each point."))
        .param(pace(0.5));
    let about = "Runs after an agent, and succeeds when it is near and in sight. Out of sight, it runs to \
                 where the agent was heading, and fails if it is not found there.";
    registry
        .action_fn("chase", |_, act| chase(act))
        .about(about)
        .param(agent("Whom."))
        .param(amount("within", 1.5, "How near is caught, in meters."))
        .param(pace(1.0));
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Patrol {
    next: u32,
    /// How many points in a row could not be reached.
    misses: u32,
    /// While it stands at a point, the action's age when it got there.
    arrived_at: Option<f32>,
}

impl<H: Host> Action<H> for Patrol {
    fn start(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>) {
        if let Some(body) = act.body().filter(|_| act.flag("loop")) {
            let distances =
                act.value("points").points().iter().map(|point| point.distance(body.position()));
            self.next = (0..)
                .zip(distances)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or(0, |(place, _)| place);
        }
    }

    fn tick(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>) -> Status {
        /// A point that it does not stop at is passed from this far, so that it need not brake.
        const CORNER: f32 = 0.5;
        let (points, pause) = (act.value("points").points(), act.number("pause"));
        let count = points.len() as u32;
        for _ in 0..count {
            let is_last = !act.flag("loop") && self.next.saturating_add(1) >= count;
            if self.arrived_at.is_none() {
                let within = if pause > 0.0 || is_last { 0.0 } else { CORNER };
                match act.walk(points[(self.next % count) as usize], within, act.number("pace")) {
                    Status::Running => return Status::Running,
                    Status::Succeeded => (self.misses, self.arrived_at) = (0, Some(act.elapsed())),
                    Status::Failed => self.misses = self.misses.saturating_add(1),
                }
            }
            if self.misses >= count {
                return act.fail("none of its points can be reached");
            } else if self.arrived_at.is_some_and(|arrived_at| act.elapsed() - arrived_at < pause) {
                return Status::Running;
            } else if is_last {
                return Status::Succeeded;
            }
            (self.next, self.arrived_at) = ((self.next % count + 1) % count, None);
        }
        if count == 0 { act.fail("it has no points") } else { Status::Running }
    }
}

fn chase<H: Host>(act: &mut Act<'_, H>) -> Status {
    let Some(body) = act.body() else { return act.fail(NO_WORLD) };
    let Some(contact) = act.agent("target").and_then(|target| body.contact(target)) else {
        return act.fail("it does not know where the target is");
    };
    let (within, pace) = (act.number("within"), act.number("pace"));
    if contact.is_visible {
        // It aims nearer than it needs to be, so that it does not brake just short of a runner.
        let status = act.walk(contact.position, within * 0.5, pace);
        let is_caught = contact.position.distance(body.position()) <= within;
        return if is_caught { Status::Succeeded } else { status };
    }
    match act.walk(trail_end(&body, contact), 0.5, pace) {
        Status::Succeeded => act.fail("the trail has gone cold"),
        status => status,
    }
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
