//! Walking a route, and taking it up again after an interruption.

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Param};
use wits_core::{Kind, Vec3};
use wits_decide::{Act, Action, Ending, Host, Registry, Status};

use super::{amount, pace};
use crate::world::desk::{Bookmark, Desk};
use crate::{ActWorld, AskWorld};

pub(super) fn register<H: Host>(registry: &mut Registry<H>) {
    let loops = "Goes round without end. It starts toward the end of the nearest leg, or where it left off if \
                 it is still there. With false it walks the points once, from the first.";
    registry
        .action::<Patrol>("patrol")
        .about("Walks from point to point. It passes over those that it cannot reach, and fails if that is all of them.")
        .param(Param::value("points", Kind::Points, "The route.").at_least(1.0))
        .param(Param::new("loop", Form::Flag, loops).default(true))
        .param(amount("pause", 0.0, "The seconds to stand at each point."))
        .param(pace(0.5));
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
            let bookmark = act.requests::<Desk>().and_then(|desk| desk.take_bookmark(body.id()));
            self.next = first_point(act.value("points").points(), body.position(), bookmark);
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

    fn end(&mut self, _: &H::Context<'_>, act: &mut Act<'_, H>, _: Ending) {
        // A pause that is cut short counts as done, or it might never be.
        let points = act.value("points").points();
        let next = self.next.saturating_add(self.arrived_at.is_some().into());
        let next = next.checked_rem(points.len() as u32).filter(|_| act.flag("loop"));
        if let (Some(next), Some(body), Some(desk)) = (next, act.body(), act.requests::<Desk>()) {
            let bookmark =
                Bookmark { next, point: points[next as usize], left_at: body.position() };
            desk.put_bookmark(body.id(), bookmark);
        }
    }
}

/// The point to head for on joining a round.
fn first_point(points: &[Vec3], here: Vec3, bookmark: Option<Bookmark>) -> u32 {
    /// Legs are equally near if they differ by so little, as where they meet or lie on one another.
    const TIE: f32 = 0.5;
    /// Within this of where it left off it goes on, since a path need not keep to its leg's line.
    const STILL_THERE: f32 = 2.0;
    let to_leg = |end: usize| {
        gap_to_segment(here, points[(end + points.len() - 1) % points.len()], points[end])
    };
    let near = (0..points.len()).map(to_leg).fold(f32::INFINITY, f32::min) + TIE;
    let holds = |mark: &Bookmark| {
        points.get(mark.next as usize) == Some(&mark.point)
            && (here.distance(mark.left_at) <= STILL_THERE || to_leg(mark.next as usize) <= near)
    };
    bookmark.filter(holds).map(|mark| mark.next).unwrap_or_else(|| {
        let ends = (0..points.len()).filter(|&end| to_leg(end) <= near);
        let to_end = |&end: &usize| here.distance(points[end]);
        ends.min_by(|a, b| to_end(a).total_cmp(&to_end(b))).unwrap_or(0) as u32
    })
}

pub(super) fn gap_to_segment(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let way = to - from;
    let share = (point - from).dot(way) / way.length_squared().max(f32::MIN_POSITIVE);
    point.distance(from + way * share.clamp(0.0, 1.0))
}
