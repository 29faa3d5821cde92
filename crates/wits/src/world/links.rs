//! Getting an agent across a link.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{FrameId, Vec3};
use wits_motion::Intent;
use wits_nav::{FeatureId, Link, NavMesh};

use super::walker::{Moment, Need, Walker};
use super::{AgentId, AgentStatus, Event};

/// The kind of link that is crossed at once unless it is told otherwise.
const TELEPORTER: &str = "teleporter";
/// How long an agent waits before it searches after a failed crossing.
const RETRY_SECONDS: f32 = 0.5;

/// How agents get across a link. See [`World::set_crossing`](crate::World::set_crossing).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Crossing {
    /// The world carries them in a straight line at their own speed. This is the default.
    AtSpeed,
    /// The world carries them in a straight line in this many seconds. For a link of kind
    /// `teleporter`, the default is 0: at once.
    Timed(f32),
    /// They stop at the link with an [`Event::HandedOver`], and wait for the host to report back.
    ByHost,
}

pub(super) type Crossings = BTreeMap<FeatureId<Link>, Crossing>;

/// What an agent crosses by.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Way {
    Link(FeatureId<Link>),
    /// It is on the frame that it lands on already.
    Leap,
    /// The host takes it to this ground, which the far end is a point of.
    Onto(Option<FrameId>),
}

/// A crossing under way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Transit {
    pub(super) way: Way,
    from: Vec3,
    to: Vec3,
    /// How many ticks it takes. `None` is until the host reports back.
    ticks: Option<u64>,
    elapsed: u64,
    /// The link's near end, until an event has told of the crossing.
    entrance: Option<Vec3>,
}

impl Transit {
    pub(super) fn new(way: Way, [from, to]: [Vec3; 2], ticks: Option<u64>) -> Self {
        Self { way, from, to, ticks, elapsed: 0, entrance: None }
    }

    pub(super) fn status(&self) -> AgentStatus {
        if self.ticks.is_some() { AgentStatus::OnLink } else { AgentStatus::WaitingForHost }
    }

    /// The end where the agent is sure to be next.
    pub(super) fn anchor(&self) -> Vec3 {
        if self.ticks.is_some() { self.to } else { self.from }
    }
}

impl Walker {
    pub(super) fn hands_over(&self, link: FeatureId<Link>, crossings: &Crossings) -> bool {
        self.is_moved_by_host
            || self.hands_over_links
            || crossings.get(&link) == Some(&Crossing::ByHost)
    }

    pub(super) fn is_with_host(&self) -> bool {
        self.transit.is_some_and(|transit| transit.ticks.is_none())
    }

    /// Starts a crossing, unless the link has closed or moved since the route was made.
    pub(super) fn enter_link(
        &mut self,
        link: FeatureId<Link>,
        [from, to]: [Vec3; 2],
        moment: Moment<'_>,
        crossings: &Crossings,
    ) -> bool {
        let Some(feature) = open_link(moment.mesh, link, [from, to]) else { return false };
        let start = self.pose.position;
        let ticks = match crossings.get(&link) {
            _ if self.hands_over(link, crossings) => None,
            Some(&Crossing::Timed(seconds)) => Some(moment.rate.ticks_in(seconds)),
            None if feature.kind.as_deref() == Some(TELEPORTER) => Some(0),
            _ => Some(
                (start.distance(to) / (self.limits.speed * moment.rate.seconds_per_tick())).ceil()
                    as u64,
            ),
        };
        if ticks.is_none() && !self.is_moved_by_host {
            self.pose.velocity = Vec3::ZERO;
        }
        self.transit = Some(Transit {
            entrance: Some(from),
            ..Transit::new(Way::Link(link), [start, to], ticks)
        });
        self.pedestrian.reset();
        // A search from this side would be of no use on the other.
        self.need = self.need.min(Need::Now);
        true
    }

    /// Carries the agent on by one tick, if that is the world's job.
    pub(super) fn cross(
        &mut self,
        agent: AgentId,
        moment: Moment<'_>,
        events: &mut Vec<Event>,
    ) -> AgentStatus {
        let Some(transit) = &mut self.transit else { return self.status };
        let Transit { way, to, .. } = *transit;
        if let (Way::Link(link), Some(from)) = (way, transit.entrance.take()) {
            events.push(match transit.ticks {
                Some(_) => Event::EnteredLink { agent, link },
                None => Event::HandedOver { agent, link, from, to },
            });
        }
        let Some(ticks) = transit.ticks else { return AgentStatus::WaitingForHost };
        transit.elapsed = transit.elapsed.saturating_add(1);
        let (span, seconds) = (transit.to - transit.from, moment.rate.seconds_per_tick());
        if transit.elapsed >= ticks {
            events.push(match way {
                Way::Link(link) => Event::LeftLink { agent, link },
                _ => Event::Landed { agent, frame: self.frame },
            });
            self.land(self.pose.velocity.length(), moment);
            return self.status;
        }
        self.pose.position = transit.from + span * (transit.elapsed as f32 / ticks as f32);
        self.pose.velocity = span / (ticks as f32 * seconds);
        self.intent = Intent::moving(self.pose.velocity);
        if let Some(body) = &mut self.body {
            body.accelerate(self.intent, seconds);
            self.pose.rotation = body.rotation();
        }
        AgentStatus::OnLink
    }

    /// Sets the agent down at the far end, with as much of `speed` as the way on allows.
    pub(super) fn land(&mut self, speed: f32, moment: Moment<'_>) {
        let Some(transit) = self.transit.take() else { return };
        if matches!(transit.way, Way::Link(_)) {
            self.follower.leave_link();
        }
        (self.pose.position, self.may_drop) = (transit.to, false);
        self.find_footing(moment.mesh);
        if let Some(body) = &mut self.body {
            let onward = self.follower.route().get(1).map_or(Vec3::ZERO, |&next| next - transit.to);
            body.set_facing(self.pose.facing());
            body.set_velocity(to_world(from_world(onward).normalize_or_zero()) * speed);
            let steering = self.follower.steer(
                body,
                moment.mesh,
                &self.filter,
                moment.rate.seconds_per_tick(),
            );
            body.set_velocity(body.velocity().clamp_length_max(steering.heading.length()));
            self.pose.velocity = body.velocity();
            self.intent = Intent::moving(body.velocity());
        }
        self.status = AgentStatus::Moving;
        self.review_status();
    }

    /// Ends a crossing where the agent now is.
    pub(super) fn abandon_link(&mut self, moment: Moment<'_>) {
        self.restart_at(self.pose.position, moment.mesh);
        self.rested_at = moment.tick.saturating_add(moment.rate.ticks_in(RETRY_SECONDS));
        self.need = if self.goal.is_some() { Need::Soon } else { Need::Nothing };
    }

    /// Puts the agent at rest somewhere, with its goal but no route.
    pub(super) fn restart_at(&mut self, position: Vec3, mesh: &NavMesh) {
        (self.pose.position, self.pose.velocity, self.intent) =
            (position, Vec3::ZERO, Intent::STOP);
        (self.transit, self.body, self.may_drop) = (None, None, true);
        self.pedestrian.reset();
        self.drop_route();
        self.find_footing(mesh);
        self.review_status();
    }
}

fn open_link(mesh: &NavMesh, id: FeatureId<Link>, [from, to]: [Vec3; 2]) -> Option<&Link> {
    const SAME_END: f32 = 0.1;
    let (link, [start, end]) = (mesh.get(id)?, mesh.link_ends(id)?);
    let joins = |start: Vec3, end: Vec3| start.distance(from).max(end.distance(to)) <= SAME_END;
    (link.enabled && (joins(start, end) || link.two_way && joins(end, start))).then_some(link)
}
