//! Works out what an agent senses and misses at a tick, from the records of perception.

use std::collections::BTreeMap;

use super::{
    Appearance, Awareness, AwarenessStage, Known, KnownNoise, Pose, Record, Sensed, Sensor, State,
    Unseen, UnseenReason,
};
use crate::{AgentId, Vec3};

/// An unseen body is explained within this many times the range of sight.
const NEARBY: f32 = 2.0;

#[derive(Clone, Copy)]
struct Body<'a> {
    pose: Pose,
    appearance: &'a Appearance,
}

impl State {
    /// What an agent senses and remembers, and why it does not see each other body within twice its
    /// range. `tick` is the one that this state is of. `None` if the agent has no senses, or the
    /// trace does not follow it.
    pub fn sensed(&self, agent: AgentId, tick: u64) -> Option<Sensed> {
        let (mut sensor, mut contacts, mut glimpses) = (None, Vec::new(), BTreeMap::new());
        for (made_at, record) in self.of(agent) {
            let ticks = tick.saturating_sub(made_at);
            match record {
                Record::Sensed(whole) => return Some(whole.clone()),
                Record::Sensor(record) => sensor = Some((ticks, record)),
                Record::Contact(record) => contacts.push((ticks, &record.known)),
                Record::Awareness(record) => {
                    let level = (record.level + record.rate * ticks as f32).clamp(0.0, 1.0);
                    glimpses.insert(record.other, Awareness { level, ..*record });
                }
                _ => {}
            }
        }
        let ((ticks, sensor), body) = (sensor?, self.body(agent, tick)?);
        let is_due =
            sensor.since_look.wrapping_add(ticks).is_multiple_of(sensor.look_interval.max(1));
        let contacts: Vec<_> = contacts
            .into_iter()
            .map(|(ticks, known)| self.aged(known, [ticks, tick], sensor))
            .collect();
        let is_seen = |id| {
            contacts.binary_search_by_key(&id, |it| it.id).is_ok_and(|at| contacts[at].is_visible)
        };
        let nearby = sensor.lose_sight_range.max(NEARBY * sensor.sight_range);
        let unseen = self.records().filter_map(|(_, record)| {
            let Record::Appearance(other) = record else { return None };
            let other = self.placed(other, tick)?;
            let (id, distance) =
                (other.pose.agent, other.pose.position.distance(body.pose.position));
            (id != agent && distance <= nearby && !is_seen(id)).then(|| {
                let glimpse = glimpses.get(&id);
                let had_ray =
                    body.appearance.rays.as_ref().map_or(is_due, |rays| rays.contains(&id));
                let reason = sensor.why_unseen(body, other, glimpse.map(|it| it.stage), had_ray);
                Unseen { id, distance, awareness: glimpse.map_or(0.0, |it| it.level), reason }
            })
        });
        let aged = |noise: &KnownNoise| KnownNoise {
            age: noise.age + sensor.seconds_in(ticks),
            ..noise.clone()
        };
        Some(Sensed {
            agent,
            eye: body.pose.position + body.pose.rotation * Vec3::Y * sensor.eye_height,
            facing: body.pose.rotation * Vec3::NEG_Z,
            sight_range: sensor.sight_range,
            field_of_view: sensor.field_of_view,
            noises: sensor.noises.iter().map(aged).collect(),
            unseen: unseen.collect(),
            contacts,
        })
    }

    fn body(&self, agent: AgentId, tick: u64) -> Option<Body<'_>> {
        self.of(agent).find_map(|(_, record)| match record {
            Record::Appearance(appearance) => self.placed(appearance, tick),
            _ => None,
        })
    }

    fn placed<'a>(&self, appearance: &'a Appearance, tick: u64) -> Option<Body<'a>> {
        // Senses take a rotation to unit length.
        let mend = |pose: Pose| Pose { rotation: pose.rotation.normalize(), ..pose };
        let pose =
            appearance.pose.or_else(|| self.pose_before(appearance.agent, tick).map(mend))?;
        Some(Body { pose, appearance })
    }

    /// A contact in a tick, so many ticks after it was recorded.
    fn aged(&self, known: &Known, [ticks, tick]: [u64; 2], sensor: &Sensor) -> Known {
        let mut known = known.clone();
        if !known.is_visible {
            known.age += sensor.seconds_in(ticks);
            if known.age > 0.0 {
                known.confidence = (1.0 - known.age / sensor.memory_time).max(0.0);
            }
        } else if let Some(Body { pose, .. }) = self.body(known.id, tick) {
            (known.position, known.velocity, known.age) = (pose.position, pose.velocity, 0.0);
        }
        known
    }
}

impl Sensor {
    fn seconds_in(&self, ticks: u64) -> f32 {
        ticks as f32 / self.tick_rate.per_second() as f32
    }

    /// The first rule of sight that a body does not meet. If it meets them all, its ray was blocked.
    fn why_unseen(
        &self,
        body: Body<'_>,
        other: Body<'_>,
        stage: Option<AwarenessStage>,
        had_ray: bool,
    ) -> UnseenReason {
        let (offset, other) = (other.pose.position - body.pose.position, other.appearance);
        let (distance, facing) = (offset.length(), body.pose.rotation * Vec3::NEG_Z);
        let is_near = distance <= self.near_radius;
        let is_dim = distance > self.sight_range * other.visibility && !is_near;
        match stage {
            Some(AwarenessStage::Reacting) => UnseenReason::Reacting,
            _ if self.notices == self.exceptions.contains(&other.team) => UnseenReason::Ignored,
            _ if distance > self.sight_range || self.sight_range == 0.0 => UnseenReason::OutOfRange,
            _ if is_dim || other.visibility == 0.0 => UnseenReason::Concealed,
            _ if facing.dot(offset) < self.rim * distance && !is_near => UnseenReason::OutsideView,
            Some(AwarenessStage::Building) => UnseenReason::BuildingAwareness,
            _ if !had_ray => UnseenReason::WaitingForRay,
            _ => UnseenReason::Blocked,
        }
    }
}
