//! One agent's part in a crowd, from tick to tick.

use serde::{Deserialize, Serialize};
use wits_core::planar::{from_world, to_world};
use wits_core::{AgentId, Vec2, Vec3};
use wits_nav::{Filter, NavMesh};

use super::aside::Aside;
use super::brakes::PLANNED_SHARE;
use super::headway::Headway;
use super::passerby::Signals;
use super::rank::Rank;
use super::settling::Settling;
use super::skirt::Skirt;
use super::step::Step;
use super::view::View;
use super::wish::facing;
use super::{Avoidance, Crowd, Passerby};
use crate::{Body, Intent, Limits, Steering};

/// A wish slower than this is none.
const STANDING: f32 = 0.01;
/// After this many seconds of getting nowhere, a walker steps into mud to get by.
const WADE_AFTER: f32 = 2.0;
/// How much room one who is pressed asks of the next.
const PRESSED_STRETCH: f32 = 0.3;

/// How the crowd bears on an agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Traffic {
    /// It walks or stands as it likes, but for a dodge.
    #[default]
    Clear,
    /// It waits for other walkers.
    Queuing,
    /// It had nowhere to go and has stepped aside. It will step back.
    GivingWay,
    /// Others stand at its goal, and it is as near as they allow.
    CrowdedOut,
    /// It has got nowhere for 5 seconds, or for 60 in a queue. It goes on if a way opens.
    Stuck,
}

/// Turns what an agent would do alone into what it does in a [`Crowd`]. It is plain state.
///
/// See [`Crowd`](crate::Crowd) for an example.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pedestrian {
    /// Its size in meters.
    pub radius: f32,
    /// Whom it avoids.
    pub avoidance: Avoidance,
    /// A number that it shares with its companions, or 0 for none, which is the default.
    pub party: u32,
    /// Whether it avoids those of its own party. Default false.
    pub minds_party: bool,
    pub(super) signals: Signals,
    pub(super) headway: Headway,
    aside: Option<Aside>,
    pub(super) skirt: Option<Skirt>,
    settling: Settling,
    hindrance: Option<AgentId>,
}

impl Pedestrian {
    /// One of this size, who avoids everyone.
    pub fn new(radius: f32) -> Self {
        Self {
            radius,
            avoidance: Avoidance::new(),
            party: 0,
            minds_party: false,
            signals: Signals::default(),
            headway: Headway::default(),
            aside: None,
            skirt: None,
            settling: Settling::default(),
            hindrance: None,
        }
    }

    /// Forgets its place and its wait, as after a teleport.
    pub fn reset(&mut self) {
        let Self { avoidance, party, minds_party, .. } = *self;
        *self = Self { avoidance, party, minds_party, ..Self::new(self.radius) };
    }

    /// How the crowd bore on it in the last tick.
    pub fn traffic(&self) -> Traffic {
        match self {
            Self { aside: Some(_), .. } => Traffic::GivingWay,
            _ if self.settling.is_crowded_out => Traffic::CrowdedOut,
            _ if self.headway.is_stuck => Traffic::Stuck,
            _ if self.headway.is_queuing() => Traffic::Queuing,
            _ => Traffic::Clear,
        }
    }

    /// The agent that most held it up or made it give way in the last tick.
    pub fn hindrance(&self) -> Option<AgentId> {
        self.hindrance
    }

    /// What to give [`Crowd::gather`]. No two agents may have the same id.
    #[inline]
    pub fn passerby(
        &self,
        id: AgentId,
        position: Vec3,
        velocity: Vec3,
        limits: Limits,
    ) -> Passerby {
        let mut signals = self.signals;
        if signals == Signals::default() {
            signals.spot = from_world(position);
        }
        Passerby {
            id: id.to_bits(),
            position: from_world(position),
            height: position.y,
            velocity: from_world(velocity),
            radius: self.radius,
            sluggishness: 0.5 / (PLANNED_SHARE * limits.acceleration),
            avoidance: self.avoidance,
            party: self.party,
            minds_party: self.minds_party,
            signals,
        }
    }

    /// The intent for this tick. With nobody in the way it is exactly that of `steering`.
    pub fn avoid(
        &mut self,
        id: AgentId,
        crowd: &Crowd,
        steering: &Steering,
        body: &Body,
        (mesh, filter): (&NavMesh, &Filter),
        seconds: f32,
    ) -> Intent {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return steering.intent;
        }
        let mut me = self.passerby(id, body.position(), body.velocity(), body.limits());
        me.signals = self.intend(&me, steering, body.limits().speed, seconds);
        let view = View::of(&me, &crowd.grid, self.foresight(&me));
        let alone = match me.signals.heading == from_world(steering.heading) {
            true => steering.intent,
            false => Intent { velocity: to_world(me.signals.heading), facing: None },
        };
        (self.signals, self.hindrance) = (me.signals, None);
        self.settling.tire(&me, &view, self.aside.is_some(), seconds);
        if self.aside.is_none() && (self.settling.is_crowded_out || me.signals.is_walking) {
            self.settling.review(&me, &view, self.headway.stalled_for, seconds);
        }
        if me.signals.is_firm || view.near().is_empty() && view.dodge == Vec2::ZERO {
            self.conclude(&me, None, seconds);
            return alone;
        }

        let press = view.press(&me);
        let rank = press.map_or(me.signals.rank, |press| press.rank);
        let wish = self.wish(&me, &view, rank, seconds).clamp_length_max(body.limits().speed);
        let wades = self.headway.stalled_for > WADE_AFTER;
        let step = Step { me: &me, view: &view, press, rank, body, mesh, filter, wades, seconds };
        let choice = step.choose(wish, from_world(alone.velocity));

        self.signals.drive = choice.drive;
        self.hindrance = choice.hindrance.map(|other| AgentId::from_bits(other.id));
        self.headway.insist(press.is_none(), seconds);
        self.conclude(&me, choice.hindrance, seconds);
        if let Some(press) = press {
            (self.signals.rank, self.signals.stretch) = (press.rank.older(), PRESSED_STRETCH);
        }
        if !me.signals.is_walking && (press.is_some() || view.dodge != Vec2::ZERO) {
            let end = steering.end.map(from_world);
            self.aside.get_or_insert(Aside::new(me.position, end)).disturb();
        }
        let Some(velocity) = choice.velocity else { return alone };
        Intent { velocity: to_world(velocity), facing: facing(alone, &me, velocity) }
    }

    /// What it wants in this tick, before it has looked at anyone.
    fn intend(&mut self, me: &Passerby, steering: &Steering, speed: f32, seconds: f32) -> Signals {
        let (wanted, end) = (from_world(steering.heading), steering.end.map(from_world));
        let wants_to_walk = wanted.length_squared() > STANDING * STANDING;
        let has_new_errand = |old: Option<Vec2>| {
            wants_to_walk && old.zip(end).is_none_or(|(old, end)| old.distance(end) > 0.1)
        };
        self.aside.take_if(|aside| has_new_errand(aside.end));
        self.settling.is_crowded_out &= wants_to_walk && !has_new_errand(Some(self.signals.spot));
        let is_resigned = self.settling.is_resigned;
        let back = self
            .aside
            .as_mut()
            .and_then(|aside| aside.step_back(me.position, speed, is_resigned, seconds));
        self.aside.take_if(|_| back.is_none());

        let is_walking = self
            .aside
            .map_or(wants_to_walk && !self.settling.is_crowded_out, |aside| aside.insists);
        if is_walking {
            self.headway.record(me.position, self.signals.heading, seconds);
        } else {
            (self.headway, self.skirt) = (Headway::default(), None);
        }
        let heading =
            back.unwrap_or(if self.settling.is_crowded_out { Vec2::ZERO } else { wanted });
        let place = match self.aside {
            Some(aside) => aside.home,
            None if is_walking => me.position + heading * 1e3,
            None => me.position,
        };
        let is_firm = speed == 0.0 || !is_walking && self.avoidance.holds_ground;
        let rank = self.own_rank(me.id, is_walking);
        let stretch =
            self.aside.map_or(steering.straight, |aside| aside.home.distance(me.position));
        let (spot, drive) = (end.unwrap_or(place), heading);
        let opposition = (self.signals.opposition - seconds).max(0.0);
        let is_displaced = self.settling.is_crowded_out || is_resigned;
        Signals {
            heading,
            drive,
            spot,
            stretch,
            opposition,
            rank,
            is_walking,
            is_firm,
            is_displaced,
        }
    }

    fn own_rank(&self, id: u64, is_walking: bool) -> Rank {
        let age = if is_walking { self.headway.age.saturating_add(1) } else { 0 };
        Rank::new(self.avoidance.priority, age, id)
    }

    fn conclude(&mut self, me: &Passerby, hindrance: Option<&Passerby>, seconds: f32) {
        if me.signals.is_walking {
            let is_by_walker = hindrance
                .is_some_and(|other| other.signals.is_walking || other.signals.drive != Vec2::ZERO);
            self.headway.note(hindrance.is_some(), is_by_walker, seconds);
            self.signals.rank = self.own_rank(me.id, true);
        }
    }
}
