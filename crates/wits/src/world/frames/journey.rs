//! The way to a goal that takes gangways. Only its next leg is planned and walked: by the time that is
//! done, the frames lie otherwise.

use serde::{Deserialize, Serialize};
use wits_core::{FrameId, FramePoint, Vec3, state_hash};
use wits_nav::{Grounds, Span};

use super::{Footholds, GangwayId};
use crate::world::links::{Transit, Way};
use crate::world::walker::Walker;
use crate::world::{AgentId, AgentStatus, Event, State, handle_of};

/// The seconds between two looks at which gangways are open.
const REVIEW_SECONDS: f32 = 0.25;
/// A goal that has moved so many meters may have another best way.
const GOAL_STRIDE: f32 = 3.0;
/// An agent goes to meet a gangway that is within so many meters of its ground.
const SIGHT: f32 = 200.0;
/// An agent steps on a gangway from so near to its end.
const STEP: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::world) struct Journey {
    leg: Leg,
    /// The goal and a hash of the spans that it was chosen for.
    goal: FramePoint,
    spans: u64,
    review_at: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Leg {
    /// To the goal, or as near to it as one gets.
    Walk,
    /// To a gangway. `other` is the ground at the end that is not its start.
    Cross { gangway: GangwayId, other: Option<FrameId>, is_backward: bool },
    /// To where an open-ended gangway may come to lead to the goal's ground.
    Await { spot: Vec3 },
    /// The goal is on other ground, and nothing leads there.
    Stay,
}

impl Walker {
    /// Whether it walks to a gangway, and not to its goal.
    pub(in crate::world) fn is_bound_for_gangway(&self) -> bool {
        self.journey
            .as_ref()
            .is_some_and(|it| matches!(it.leg, Leg::Cross { .. } | Leg::Await { .. }))
    }

    pub(in crate::world) fn is_marooned(&self) -> bool {
        self.journey.as_ref().is_some_and(|it| it.leg == Leg::Stay)
    }
}

impl State {
    pub(super) fn footholds(&self, walker: &Walker) -> Footholds<'_> {
        Footholds { frames: &self.frames, still: &self.navigation, clearance: walker.clearance }
    }

    pub(super) fn spans(&self, walker: &Walker) -> Vec<(GangwayId, Span)> {
        let (grounds, mut spans) = (self.footholds(walker), Vec::new());
        for (handle, gangway) in self.frames.gangways.iter() {
            gangway.visit_spans(&grounds, &walker.filter, |it| spans.push((GangwayId(handle), it)));
        }
        spans
    }

    /// Whether [`travel`](Self::travel) could make a difference to an agent.
    #[inline]
    pub(in crate::world) fn may_travel(&self, walker: &Walker, goal: FramePoint) -> bool {
        goal.frame != walker.frame
            || walker.journey.is_some()
            || self.frames.has_gangways() && !walker.is_sure_of_route()
    }

    /// Gives the point of its own ground that an agent is to walk to, or starts it across a gangway.
    pub(in crate::world) fn travel(&mut self, id: AgentId, goal: FramePoint) -> Option<Vec3> {
        let walker = self.agents.get(handle_of(id))?;
        if walker.transit.is_some() || walker.body.is_none() || walker.controls.is_some() {
            return None;
        }
        let old = walker.journey.as_deref().copied();
        let is_current = |it: &Journey| self.tick < it.review_at && it.goal.frame == goal.frame;
        let mut journey = old.filter(is_current).unwrap_or_else(|| self.review(walker, goal, old));
        let mut span = self.span_of(walker, journey.leg);
        if span.is_none() && matches!(journey.leg, Leg::Cross { .. }) {
            journey = self.review(walker, goal, None);
            span = self.span_of(walker, journey.leg);
        }

        let walker = self.agents.get_mut(handle_of(id))?;
        if journey.leg != old.map_or(Leg::Walk, |old| old.leg) {
            walker.drop_route();
            walker.review_status();
        }
        match &mut walker.journey {
            kept if journey.leg == Leg::Walk && walker.plan.is_some_and(|it| it.reaches) => {
                *kept = None
            }
            Some(kept) => **kept = journey,
            none => *none = Some(Box::new(journey)),
        }
        match (journey.leg, span) {
            (Leg::Cross { gangway, .. }, Some(span)) => {
                self.embark(id, gangway, span);
                Some(span.from.position)
            }
            (Leg::Await { spot }, _) => Some(spot),
            (Leg::Walk, _) => Some(goal.position),
            _ => None,
        }
    }

    fn span_of(&self, walker: &Walker, leg: Leg) -> Option<Span> {
        let Leg::Cross { gangway, other, is_backward } = leg else { return None };
        let gangway = self.frames.gangways.get(gangway.0)?;
        let span = gangway.span_to(other, &self.footholds(walker), &walker.filter)?;
        Some(if is_backward { span.reversed() } else { span })
    }

    fn review(&self, walker: &Walker, goal: FramePoint, old: Option<Journey>) -> Journey {
        let review_at = self.tick.saturating_add(self.settings.tick_rate.ticks_in(REVIEW_SECONDS));
        if self.can_walk_to(walker, goal) {
            return Journey { leg: Leg::Walk, goal, spans: 0, review_at };
        }
        let (ids, spans): (Vec<GangwayId>, Vec<Span>) = self.spans(walker).into_iter().unzip();
        let lay = |hash, (id, it): (_, &Span)| state_hash(&(hash, id, it.to.frame, it.is_open));
        let hash = ids.iter().zip(&spans).fold(1, lay);
        let holds = |old: &Journey| {
            (old.spans, old.goal.frame) == (hash, goal.frame)
                && old.goal.position.distance(goal.position) <= GOAL_STRIDE
        };
        if let Some(old) = old.filter(holds) {
            let leg = match old.leg {
                Leg::Await { .. } | Leg::Stay => self.await_gangway(walker, goal, Some(old.leg)),
                leg => leg,
            };
            return Journey { leg, review_at, ..old };
        }
        let here = FramePoint { frame: walker.frame, position: walker.anchor() };
        let chain = Span::chain(&spans, [here, goal], &self.footholds(walker), &walker.filter);
        let leg = match chain.and_then(|chain| chain.first().copied()) {
            Some(first) => {
                let Span { from, to, is_backward, .. } = spans[first];
                let other = if is_backward { from.frame } else { to.frame };
                Leg::Cross { gangway: ids[first], other, is_backward }
            }
            None if goal.frame == walker.frame => Leg::Walk,
            None => self.await_gangway(walker, goal, old.map(|old| old.leg)),
        };
        Journey { leg, goal, spans: hash, review_at }
    }

    /// With no way to the goal's ground now: the place to be when the two grounds meet. That is the
    /// open-ended gangway of its own that faces the goal, or else the spot that faces one of the other's.
    fn await_gangway(&self, walker: &Walker, goal: FramePoint, old: Option<Leg>) -> Leg {
        let grounds = self.footholds(walker);
        let ways = self.frames.gangways.iter().map(|(_, way)| way);
        let ways = ways.filter(|way| way.to.is_none() && way.suits(&walker.filter));
        let gap =
            |point: FramePoint, to| self.convert(point, None).distance(self.convert(to, None));
        let own = ways.clone().filter(|way| way.from.frame == walker.frame);
        let theirs = ways.filter(|way| way.two_way && way.from.frame == goal.frame);
        let facing = theirs.filter_map(|way| {
            let start = self.convert(way.from, None);
            grounds.nearest_on(walker.frame, start, SIGHT, &walker.filter)
        });
        let mut spots: Vec<_> =
            own.map(|way| (way.from, gap(way.from, goal))).chain(facing).collect();
        spots.sort_by(|a, b| a.1.total_cmp(&b.1));
        let best = spots.into_iter().map(|it| it.0).find(|&spot| self.can_walk_to(walker, spot));
        let settled = best.and_then(|spot| {
            let (mesh, _) = grounds.ground(walker.frame)?;
            mesh.nearest_within(spot.position, mesh.snap_range(), &walker.filter)
        });
        match (settled.map(|it| it.position()), old) {
            (Some(new), Some(Leg::Await { spot })) if spot.distance(new) <= GOAL_STRIDE => {
                Leg::Await { spot }
            }
            (Some(spot), _) => Leg::Await { spot },
            (None, _) => Leg::Stay,
        }
    }

    /// A goal that is off the mesh counts, since no gangway would lead any nearer to it.
    fn can_walk_to(&self, walker: &Walker, goal: FramePoint) -> bool {
        let grounds = self.footholds(walker);
        let ground = grounds.ground(walker.frame).filter(|_| goal.frame == walker.frame);
        ground.zip(walker.body).is_some_and(|((mesh, _), body)| {
            let spot = mesh.nearest_within(goal.position, mesh.snap_range(), &walker.filter);
            let here = mesh.refresh(body.location());
            here.zip(spot).is_none_or(|(here, spot)| mesh.can_reach(here, spot, &walker.filter))
        })
    }

    /// Starts an agent across, if it is at a gangway that is open.
    fn embark(&mut self, id: AgentId, gangway: GangwayId, span: Span) -> Option<()> {
        let (walker, way) = (self.agents.get(handle_of(id))?, self.frames.gangways.get(gangway.0)?);
        let here = FramePoint { frame: walker.frame, position: walker.pose.position };
        // An open end is wherever the start is in reach, so nobody chases a moving point for it.
        let is_in_reach = way.to.is_none()
            && span.is_backward
            && self.convert(here, way.from.frame).distance(way.from.position) <= way.reach;
        let is_there = is_in_reach || here.position.distance(span.from.position) <= STEP;
        let far_end = self.convert(span.to, walker.frame);
        let seconds = way.duration.unwrap_or(here.position.distance(far_end) / walker.limits.speed);
        let ticks = self.settings.tick_rate.ticks_in(seconds);

        let walker = self.agents.get_mut(handle_of(id)).filter(|_| span.is_open)?;
        if !is_there {
            // Those who crowded it out may have gone across by now.
            if walker.status == AgentStatus::WaitingForLink {
                walker.pedestrian.reset();
            }
            return None;
        }
        let (agent, Span { from, to, .. }) = (id, span);
        if walker.is_moved_by_host || walker.hands_over_links {
            walker.drop_route();
            walker.pose.velocity *= f32::from(walker.is_moved_by_host);
            walker.transit =
                Some(Transit::new(Way::Onto(to.frame), [here.position, to.position], None));
            self.events.push(Event::HandedOverAtGangway { agent, gangway, from, to });
            return Some(());
        }
        self.change_frame(id, to.frame);
        let walker = self.agents.get_mut(handle_of(id))?;
        walker.transit =
            Some(Transit::new(Way::Leap, [walker.pose.position, to.position], Some(ticks)));
        self.events.push(Event::EnteredGangway { agent, gangway });
        Some(())
    }
}
