//! Carries noises to those who hear them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Geometry, Vec3};

use super::contact::Fix;
use super::crowd::Crowd;
use super::observer::{News, Now, Observer};
use super::{HeardNoise, Noise};

/// A noise is heard from this far above where it is made, so that the ground does not muffle steps.
const LIFT: f32 = 0.25;
/// A noise this near to its source is on the frame that its source is on.
const AT_HAND: f32 = 2.0;
/// A noise that has had no ray after this many seconds counts as behind a wall.
const LONGEST_WAIT: f32 = 1.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Hearing {
    /// Made since the last step.
    pub(super) noises: Vec<Noise>,
    /// Waiting for a ray, the oldest first.
    waiting: VecDeque<Sound>,
}

/// One noise on its way to one listener.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Sound {
    listener: AgentId,
    ear: Vec3,
    origin: Vec3,
    /// With its strength in the open.
    noise: HeardNoise,
    muffled_strength: Option<f32>,
    source: Option<Fix>,
}

impl Hearing {
    pub(super) fn clear(&mut self) {
        self.noises.clear();
        self.waiting.clear();
    }

    /// Keeps the sounds on their way from making a body a contact again.
    pub(super) fn forget(&mut self, body: AgentId) {
        for sound in &mut self.waiting {
            sound.source.take_if(|fix| fix.id == body);
        }
    }

    /// Finds who is near enough to each new noise.
    pub(super) fn spread(&mut self, crowd: &Crowd, observers: &mut [Observer], now: Now<'_>) {
        let earlier = self.waiting.len();
        for Noise { kind, position, aboard, range, source } in self.noises.drain(..) {
            let maker = source.and_then(|id| crowd.body(id));
            let beside = maker.filter(|body| body.position.distance(position) <= AT_HAND);
            let aboard = aboard.or_else(|| Some(beside?.aboard?.at_rest()));
            let fix = source.map(|id| {
                let team = maker.and_then(|body| body.team);
                Fix { id, team, position, velocity: Vec3::ZERO, aboard, tick: now.tick }
            });
            crowd.grid.visit(position, range * crowd.keenest_hearing, |index, offset| {
                let Some(place) = crowd.observer_of(index) else { return };
                let (listener, body) = (&mut observers[place], &crowd.bodies[index as usize]);
                let (senses, distance) = (&listener.senses, offset.length());
                let strength_at = |reach: f32| {
                    (distance <= reach && reach > 0.0).then(|| (1.0 - distance / reach).max(0.0))
                };
                let reach = range * senses.hearing;
                let Some(strength) = strength_at(reach).filter(|_| source != Some(body.id)) else {
                    return;
                };
                let (age, confidence, made_at) = (0.0, 1.0, now.tick);
                let noise = HeardNoise {
                    kind,
                    position,
                    aboard,
                    source,
                    strength,
                    age,
                    confidence,
                    made_at,
                };
                if senses.muffling == 0.0 {
                    return listener.post(News::Noise { noise, source: fix }, 0.0, now);
                }
                self.waiting.push_back(Sound {
                    listener: body.id,
                    ear: body.above(senses.eye_height),
                    origin: position + body.rotation * Vec3::Y * senses.eye_height.min(LIFT),
                    noise,
                    muffled_strength: strength_at(reach * (1.0 - senses.muffling)),
                    source: fix,
                });
            });
        }
        // If there are always more sounds than rays, it must not always be the same that get none.
        let count = (self.waiting.len() - earlier) as u64;
        if count > 1 {
            let turn = ((now.tick.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * count) >> 32;
            self.waiting.make_contiguous()[earlier..].rotate_left(turn as usize);
        }
    }

    /// Finds which sounds a wall muffles, and returns how many rays that took.
    pub(super) fn deliver(
        &mut self,
        observers: &mut [Observer],
        geometry: &dyn Geometry,
        budget: u32,
        now: Now<'_>,
    ) -> u32 {
        let mut rays = 0;
        while let Some(&Sound { listener, ear, origin, noise, muffled_strength, source }) =
            self.waiting.front()
            && (rays < budget || now.seconds_since(noise.made_at) >= LONGEST_WAIT)
        {
            self.waiting.pop_front();
            let Ok(place) = observers.binary_search_by_key(&listener, |observer| observer.id)
            else {
                continue;
            };
            let has_ray = rays < budget;
            rays += u32::from(has_ray);
            let is_clear = has_ray && geometry.is_clear(ear, origin);
            if let Some(strength) = if is_clear { Some(noise.strength) } else { muffled_strength } {
                let noise = HeardNoise { strength, ..noise };
                observers[place].post(News::Noise { noise, source }, 0.0, now);
            }
        }
        rays
    }
}
