//! A pilot: from an order and a radar to a player's controls.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Controls, Error, Geometry, Random, Vec3};

use super::craft::check_positive;
use super::lookout::Lookout;
use super::plans::{Habits, Plan};
use super::{Airframe, Alerts, Autopilot, CLUTCH, Craft, FIRE, Maneuver, Order, Radar, Skill};
use crate::aim::{self, lead};
use crate::steer::{Blip, Mover, RESPONSE, Requests};

/// The meters that it keeps from obstacles, and from wingmen, beyond its own radius.
pub(super) const MARGIN: f32 = 7.0;
const ELBOW_ROOM: f32 = 20.0;
/// The share of a target's radius that its sights must be within.
const STEADINESS: f32 = 0.6;

/// A gun that is fixed along the nose. Its shots fly straight, on top of the craft's own velocity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gun {
    /// In meters a second.
    pub speed: f32,
    /// The meters that a shot flies, as seen from its shooter.
    pub range: f32,
}

impl Gun {
    /// With a shot's speed and range.
    pub fn new(speed: f32, range: f32) -> Self {
        Self { speed, range }
    }
}

/// Flies one craft. It cannot move that: all it gives is [`Controls`].
///
/// Have it [`look`](Self::look) about ten times a second, give it an [`Order`] whenever you like, and let it
/// [`steer`](Self::steer) in every tick.
///
/// See [the module](super) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    id: AgentId,
    pub(super) frame: Airframe,
    gun: Option<Gun>,
    skill: Skill,
    pub(super) random: Random,
    pub(super) order: Order,
    pub(super) habits: Habits,
    pub(super) lookout: Lookout,
    autopilot: Autopilot,
    aim_error: Vec3,
    /// The target that it last had a clear shot at.
    clear_shot: Option<AgentId>,
    #[serde(skip)]
    requests: Requests,
}

impl Pilot {
    /// One with no orders, which comes to rest. It is an error if a number is out of range.
    pub fn new(
        id: AgentId,
        frame: Airframe,
        gun: Option<Gun>,
        skill: Skill,
        random: Random,
    ) -> Result<Self, Error> {
        let (order, habits, lookout, autopilot, aim_error, clear_shot, requests) =
            Default::default();
        let mut pilot = Self {
            id,
            frame,
            gun,
            skill,
            random,
            order,
            habits,
            lookout,
            autopilot,
            aim_error,
            clear_shot,
            requests,
        };
        pilot.refit(frame, gun, skill).map(|()| pilot)
    }

    /// Changes its craft and its skill, unless a number is out of range.
    pub fn refit(&mut self, frame: Airframe, gun: Option<Gun>, skill: Skill) -> Result<(), Error> {
        frame.check().and(skill.check())?;
        check_positive(
            gun.into_iter()
                .flat_map(|it| [("the gun's speed", it.speed), ("the gun's range", it.range)]),
        )?;
        (self.frame, self.gun, self.skill) = (frame, gun, skill);
        Ok(())
    }

    /// Takes an order, unless it does not know the maneuver. The same maneuver on the same target goes on.
    pub fn set_order(&mut self, order: Order) -> bool {
        let is_sound =
            order.place.is_none_or(Vec3::is_finite) && (order.distance + order.slack).is_finite();
        if !(is_sound && self.skill.knows(order.maneuver)) {
            return false;
        }
        if (order.maneuver, order.target) != (self.order.maneuver, self.order.target) {
            self.habits = Habits::new(&mut self.random);
        }
        self.order = order;
        true
    }

    /// Looks at its sensors, and along its line of fire.
    pub fn look(&mut self, craft: &Craft, radar: &Radar<'_>, geometry: &dyn Geometry) {
        /// A new error comes about twice a second.
        const RESTLESSNESS: f32 = 2.0;
        if self.random.unit() < RESTLESSNESS * self.lookout.age {
            self.aim_error = aim::error(self.skill.aim_error, &mut self.random);
        }
        self.lookout.look(self.id, craft, self.frame.radius, &self.skill, radar);
        let target = radar.enemies.iter().find(|it| Some(it.id) == self.order.target);
        if let Some(threat) = target.filter(|_| self.order.maneuver == Maneuver::Hide) {
            self.habits.shelter = self
                .mover(craft)
                .shelter(threat, radar.obstacles.iter().copied(), 2.0 * MARGIN)
                .map(|it| it.1);
        }
        let is_clear = |target: &&Blip| {
            self.shot_at(craft, target).is_some_and(|(direction, seconds)| {
                direction.dot(craft.nose()) > 0.9
                    && geometry.is_clear(craft.position, target.after(seconds).position)
            })
        };
        self.clear_shot = target.filter(is_clear).map(|it| it.id);
    }

    /// The controls for one tick. `target` is that of its order, as the sensors show it now.
    pub fn steer(&mut self, craft: &Craft, target: Option<&Blip>, seconds: f32) -> Controls {
        let mover = self.mover(craft);
        let Plan { acceleration, facing, is_firing, is_coasting, is_grouping } =
            self.plan(&mover, craft, target, seconds);
        let (lookout, mut requests) = (&self.lookout, Requests::new(mover.acceleration));
        let swerve = mover.avoid(lookout.now(&lookout.obstacles), self.skill.foresight, MARGIN);
        requests.add("avoid", swerve);
        requests.add("separate", mover.separate(lookout.now(&lookout.wingmen), ELBOW_ROOM) * 0.5);
        requests.add(self.order.maneuver.name(), acceleration);
        if is_grouping {
            requests.add("align", mover.align(lookout.now(&lookout.wingmen)) * 0.1);
            requests.add("cohere", mover.cohere(lookout.now(&lookout.wingmen)) * 0.1);
        }

        let shot = target.filter(|_| is_firing).and_then(|it| Some((it, self.shot_at(craft, it)?)));
        let facing = shot.map_or(facing, |(_, (direction, _))| direction);
        let velocity = craft.velocity + requests.total() * RESPONSE;
        let mut controls = self.autopilot.steer(craft, &self.frame, velocity, facing, seconds);
        controls.turn /= (controls.turn.abs().max_element() / self.skill.agility).max(1.0);
        if let Some(((target, (direction, seconds)), gun)) = shot.zip(self.gun)
            && self.clear_shot == Some(target.id)
            && direction.distance(craft.nose()) * gun.speed * seconds <= STEADINESS * target.radius
        {
            controls = controls.pressing(FIRE);
        }
        if is_coasting && swerve == Vec3::ZERO {
            controls = controls.pressing(CLUTCH);
        }
        (self.requests, self.lookout.age) = (requests, self.lookout.age + seconds);
        controls
    }

    /// Where it believes that it must point to hit a target in range, and how long the shot would fly.
    #[inline]
    fn shot_at(&self, craft: &Craft, target: &Blip) -> Option<(Vec3, f32)> {
        let (gun, offset) = (self.gun?, target.position - craft.position);
        let shot = lead(offset, target.velocity - craft.velocity, gun.speed, Vec3::ZERO)?;
        (shot.seconds * gun.speed <= gun.range)
            .then(|| ((shot.direction + self.aim_error).normalize_or_zero(), shot.seconds))
    }

    #[inline]
    fn mover(&self, craft: &Craft) -> Mover {
        let speed = self.frame.speed * (1.0 - self.order.slack).clamp(0.01, 1.0);
        let mover = Mover::new(
            craft.position,
            speed,
            self.frame.thrust.z / self.frame.mass * self.skill.agility,
        );
        Mover { velocity: craft.velocity, radius: self.frame.radius, ..mover }
    }

    /// What it has made of its last look.
    pub fn alerts(&self) -> &Alerts {
        &self.lookout.alerts
    }

    /// The last order that it took.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// How good it is.
    pub fn skill(&self) -> &Skill {
        &self.skill
    }

    /// What asked for its acceleration in the last tick, and what each got.
    pub fn requests(&self) -> &Requests {
        &self.requests
    }
}
