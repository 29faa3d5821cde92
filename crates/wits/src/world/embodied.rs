//! What inputs and actions may know and do in a world.

use wits_core::planar::from_world;
use wits_core::{Controls, FramePoint, Value, Vec3};
use wits_decide::{Act, Ask, Host, Status};

use super::agent::{Ground, Target, check_vector};
use super::desk::{Desk, Walk};
use super::{AgentStatus, AgentView, State, handle_of};

/// A goal that has moved no farther than this is still the one that the agent's status is about.
const SAME_GOAL: f32 = 0.3;

/// What an input or an action in a [`World`](crate::World) may know: its own body, and of others
/// only what its senses hold.
pub trait AskWorld<'a> {
    /// The agent that is thinking. `None` outside a world, and once it has been despawned. On a moving
    /// frame, all points and directions that a brain reads or gives are in that frame's coordinates.
    fn body(&self) -> Option<AgentView<'a>>;

    /// Where a place is: a point itself, a [friend](AgentView::friend) where it is, and any other agent
    /// where it was last known to be.
    fn locate(&self, place: &Value) -> Option<Vec3> {
        let (Value::Agent(other), Some(body)) = (place, self.body()) else { return place.point() };
        if *other == body.id() {
            Some(body.position())
        } else {
            let friend = body.friend(*other).map(|friend| friend.position);
            friend.or_else(|| Some(body.contact(*other)?.position))
        }
    }

    /// The same with the ground that it is on, which for a point is the agent's own.
    fn find(&self, place: &Value) -> Option<FramePoint> {
        let body = self.body()?;
        match *place {
            Value::Agent(other) if other != body.id() => body.place_of(other),
            _ => Some(FramePoint { position: self.locate(place)?, ..body.place() }),
        }
    }
}

impl<'a> AskWorld<'a> for Ask<'a> {
    fn body(&self) -> Option<AgentView<'a>> {
        let state = self.view::<State>()?;
        let walker = state.agents.get(handle_of(self.me()))?;
        Some(AgentView { id: self.me(), walker, state, is_local: true })
    }
}

/// How an action in a [`World`](crate::World) moves its agent. A wish holds until the agent's next
/// thought, so an action makes it in each tick, and has nothing to undo when it ends. Of two in one
/// thought, the later holds.
///
/// ```
/// use wits::prelude::*;
///
/// let mut registry = Registry::<()>::with_builtins();
/// registry.action_fn("back_off", |_, act| match act.locate(act.target()).zip(act.body()) {
///     Some((threat, body)) => {
///         act.look_at(threat);
///         act.walk(threat + (body.position() - threat).normalize_or_zero() * 5.0, 0.2, 0.5)
///     }
///     None => act.fail("the target is forgotten"),
/// });
/// ```
pub trait ActWorld {
    /// Walks to within so many meters of a point, at a share of the agent's top speed. Gives success
    /// once it is there, and failure once it has come as near as it can, or is stuck.
    fn walk(&mut self, to: Vec3, within: f32, pace: f32) -> Status;

    /// The same to a point of any frame or of the still ground, over gangways if need be.
    fn walk_to(&mut self, to: FramePoint, within: f32, pace: f32) -> Status;

    /// Turns toward a point, whichever way the agent walks.
    fn look_at(&mut self, point: Vec3);

    /// Keeps the agent's slot in its company, unless it also walks. Gives failure if it is in none.
    fn keep_formation(&mut self) -> Status;

    /// Holds controls as a player would, for the game to read from [`AgentView::input`]. A stick that is
    /// not centered moves the agent in place of any walk. Several calls in one thought add up.
    fn control(&mut self, controls: Controls);
}

impl<H: Host> ActWorld for Act<'_, H> {
    fn walk(&mut self, to: Vec3, within: f32, pace: f32) -> Status {
        let frame = self.body().and_then(|body| body.walker.frame);
        self.walk_to(FramePoint { frame, position: to }, within, pace)
    }

    fn walk_to(&mut self, to: FramePoint, within: f32, pace: f32) -> Status {
        let Some(body) = self.body() else { return self.fail("the agent is not in a world") };
        let FramePoint { frame, position: to } = to;
        if body.state.frames.require(frame).is_err() {
            return self.fail("the frame of the place is gone");
        }
        let is_here = frame == body.walker.frame;
        if check_vector("the goal", to).is_err() {
            return self.fail("the place is not finite");
        }
        let within = if within.is_finite() { within.max(0.0) } else { 0.0 };
        let pace = if pace.is_nan() { 1.0 } else { pace.clamp(0.01, 1.0) };
        let current = body.walker.goal.map(|goal| goal.pinned(body.walker.frame));
        let current =
            current.filter(|it| (it.within, it.frame) == (Some(within), Some(Ground(frame))));
        let current = current.and_then(|goal| match goal.target {
            Target::Point(point) => Some(point).filter(|point| point.distance(to) <= SAME_GOAL),
            Target::Agent(_) => None,
        });
        match (body.status(), current) {
            (status @ (AgentStatus::Arrived | AgentStatus::Unreachable), Some(to)) => {
                // The goal stands for one more thought, so that asking again takes no new search.
                if let Some(desk) = self.requests::<Desk>() {
                    desk.scratch.wish.walk.get_or_insert(Walk { to, frame, within, pace });
                }
                match status {
                    AgentStatus::Arrived => Status::Succeeded,
                    _ => self.fail("no path leads there"),
                }
            }
            (AgentStatus::Stuck, Some(_)) => self.fail("it is stuck"),
            (AgentStatus::OffMesh, _) => self.fail("the agent is off the navmesh"),
            _ if is_here && to.distance(body.position()) <= within && is_open(&body, to) => {
                Status::Succeeded
            }
            _ => {
                if let Some(desk) = self.requests::<Desk>() {
                    desk.scratch.wish.walk = Some(Walk { to, frame, within, pace });
                }
                Status::Running
            }
        }
    }

    fn keep_formation(&mut self) -> Status {
        if self.body().and_then(|body| body.company()).is_none() {
            return self.fail("the agent is in no company");
        }
        if let Some(desk) = self.requests::<Desk>() {
            desk.scratch.wish.keeps_formation = true;
        }
        Status::Running
    }

    fn control(&mut self, controls: Controls) {
        let me = self.me();
        if let Some(desk) = self.requests::<Desk>().filter(|_| controls.check().is_ok()) {
            desk.scratch.held.push((me, controls));
        }
    }

    fn look_at(&mut self, point: Vec3) {
        if let Some(desk) = self.requests::<Desk>() {
            desk.scratch.wish.look_at = Some(point).filter(|point| point.is_finite());
        }
    }
}

/// Whether a point that is near is not behind a wall. The mesh ends a radius short of one.
fn is_open(body: &AgentView<'_>, to: Vec3) -> bool {
    body.location().is_some_and(|here| {
        let end = body.mesh().walk_ray(here, to, body.filter()).end;
        from_world(end.offset_to(to)).length() <= body.mesh().radius() + 0.05
    })
}
