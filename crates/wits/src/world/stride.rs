//! An agent's walk in one tick. It writes only to that agent.

use wits_core::planar::from_world;
use wits_core::{AgentId, Vec2, Vec3};
use wits_motion::{Body, Crowd, Intent, Progress, Steering, Traffic};

use super::formations::Duty;
use super::frames::Frames;
use super::links::Crossings;
use super::playing::played_status;
use super::walker::{Moment, Need, Walker};
use super::{AgentStatus, Pose};

/// The velocities that an agent last asked of its body. Only traces read them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Urge {
    /// As it would go alone.
    pub(super) alone: Vec2,
    /// As it goes among the others.
    pub(super) asked: Vec2,
    /// Whether it heads straight for a slot, and does not follow a path.
    pub(super) is_led: bool,
}

impl Walker {
    /// Moves an agent that is on the ground, or says how the host should.
    pub(super) fn walk(
        &mut self,
        id: AgentId,
        moment: Moment<'_>,
        (crossings, frames): (&Crossings, &Frames),
        crowd: &Crowd,
    ) {
        let (is_heedless, lead) = (self.is_heedless(), self.lead.take());
        (self.intent, self.urge) = (Intent::STOP, Urge::default());
        if self.transit.is_some() {
            return;
        }
        let Some(mut body) = self.body else {
            self.status = AgentStatus::OffMesh;
            return;
        };
        let (mesh, seconds) = (moment.mesh, moment.rate.seconds_per_tick());
        if let Some(intent) = self.played_intent(frames) {
            self.pedestrian.reset();
            // These were checked when they were set.
            let _ = body.set_limits(self.limits);
            (self.urge.alone, self.urge.asked) = [from_world(intent.velocity); 2].into();
            self.carry_out(intent, &mut body, moment);
            self.status = played_status(&body);
            return;
        }
        let steering = self.steer(&mut body, lead, moment, crossings);
        if let Progress::AtLink { link, from, to } = steering.progress {
            if self.enter_link(link, [from, to], moment, crossings) {
                return;
            }
            self.drop_route();
        }
        let mut intent = steering.intent;
        if is_heedless {
            self.pedestrian.reset();
        } else {
            intent =
                self.pedestrian.avoid(id, crowd, &steering, &body, (mesh, &self.filter), seconds);
        }
        if let Some(point) = self.look_at {
            intent = intent.facing(point - body.position());
        }

        let [alone, asked] = [steering.intent, intent].map(|intent| from_world(intent.velocity));
        self.urge = Urge { alone, asked, is_led: lead.is_some() };
        self.carry_out(intent, &mut body, moment);
        self.status = self.status_after(steering.progress, &body, lead.is_some());
    }

    /// The one way in which a body moves, whether a player or the AI asks.
    #[inline]
    fn carry_out(&mut self, intent: Intent, body: &mut Body, moment: Moment<'_>) {
        let seconds = moment.rate.seconds_per_tick();
        if self.is_moved_by_host {
            body.accelerate(intent, seconds);
        } else if intent != Intent::STOP || body.velocity() != Vec3::ZERO {
            body.step(intent, moment.mesh, &self.filter, seconds);
            self.pose =
                Pose::at(body.position()).velocity(body.velocity()).rotation(body.rotation());
        }
        self.body = Some(*body);
        (self.intent.velocity, self.intent.facing) = (body.velocity(), intent.facing);
    }

    /// What it would do alone.
    fn steer(
        &mut self,
        body: &mut Body,
        lead: Option<Vec3>,
        moment: Moment<'_>,
        crossings: &Crossings,
    ) -> Steering {
        let mut limits = self.limits;
        limits.speed *= self.pace.unwrap_or(1.0);
        let (march, facing) = self.duty.as_ref().map_or((None, None), |it| (it.speed, it.facing));
        limits.speed = march.map_or(limits.speed, |march| limits.speed.min(march));
        if limits != body.limits() && body.set_limits(limits).is_err() {
            self.pace = None;
        }
        if let Some(velocity) = lead {
            let mut intent = Intent::moving(velocity.clamp_length_max(limits.speed));
            intent.facing = facing.or(intent.facing);
            let mut steering = Steering::from(intent);
            // With an end to its walk, it settles beside any stranger who stands there.
            if let Some(station) = self.duty.as_ref().and_then(Duty::station) {
                (steering.end, steering.straight) =
                    (Some(station), station.distance(body.position()));
            }
            return steering;
        }
        self.follower.stops_at_links = (self.is_moved_by_host
            || self.hands_over_links
            || !crossings.is_empty())
            && self.follower.links().next().is_some_and(|link| self.hands_over(link, crossings));
        self.follower.steer(body, moment.mesh, &self.filter, moment.rate.seconds_per_tick())
    }

    fn status_after(&mut self, progress: Progress, body: &Body, is_led: bool) -> AgentStatus {
        let (traffic, is_still) = (self.pedestrian.traffic(), body.velocity() == Vec3::ZERO);
        let is_at_end = progress == Progress::Finished || traffic == Traffic::CrowdedOut;
        let is_lost = !is_at_end && progress != Progress::Walking && traffic != Traffic::GivingWay;
        if is_lost && !self.is_marooned() {
            self.want(Need::Soon);
        }
        match traffic {
            Traffic::GivingWay => AgentStatus::GivingWay,
            Traffic::Queuing => AgentStatus::Queuing,
            Traffic::Stuck => AgentStatus::Stuck,
            _ if is_led && !is_at_end => AgentStatus::Moving,
            _ if self.goal.is_none() => AgentStatus::Idle,
            _ if self.is_marooned() && is_still => AgentStatus::Unreachable,
            _ if is_at_end && (is_still || self.status == AgentStatus::Arrived) => {
                self.conclude(body.position())
            }
            _ if is_still && progress != Progress::Walking => AgentStatus::WaitingForPath,
            _ => AgentStatus::Moving,
        }
    }
}
