//! What a pilot keeps of a look at its sensors.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Vec3};

use super::{Craft, Skill};
use crate::steer::Blip;

/// How many obstacles and wingmen it keeps in mind until its next look.
const OBSTACLES: usize = 6;
const WINGMEN: usize = 3;
/// In meters.
const WING: f32 = 150.0;
/// An enemy whose nose is within 15 degrees of it, and that is this near, is aiming at it.
const AIMING: (f32, f32) = (0.966, 700.0);

/// What a pilot's sensors show. The game decides what that is, and should give it no more than a player gets.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Radar<'a> {
    /// All that it could fly into nearby, but for friends.
    pub obstacles: &'a [Blip],
    /// Those of its side nearby. It may be among them.
    pub friends: &'a [Blip],
    /// The other side's craft.
    pub enemies: &'a [Blip],
    /// Their shots.
    pub shots: &'a [Blip],
    /// Their missiles.
    pub missiles: &'a [Blip],
}

/// What a pilot has made of its last look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alerts {
    /// The nearest enemy.
    pub enemy: Option<AgentId>,
    /// The nearest that has its nose on the pilot.
    pub hunter: Option<AgentId>,
    /// The seconds until the first shot that would hit it.
    pub shot_in: Option<f32>,
    /// The same for a missile that is coming at it.
    pub missile_in: Option<f32>,
    /// The friends within 150 m.
    pub wingmen: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lookout {
    pub(super) alerts: Alerts,
    /// The seconds since the look, which all blips are from.
    pub(super) age: f32,
    pub(super) obstacles: Vec<Blip>,
    pub(super) wingmen: Vec<Blip>,
    pub(super) shot: Option<Blip>,
    pub(super) missile: Option<Blip>,
    /// For how long a shot and a missile have been showing.
    showing: [Option<f32>; 2],
}

impl Lookout {
    pub(super) fn look(
        &mut self,
        me: AgentId,
        craft: &Craft,
        radius: f32,
        skill: &Skill,
        radar: &Radar<'_>,
    ) {
        let (here, is_other) = (craft.position, |it: &&Blip| it.id != me);
        // How near it will come. What is later counts as farther.
        let danger = |it: &Blip| {
            let (way, velocity) = (it.position - here, craft.velocity - it.velocity);
            let seconds = (way.dot(velocity) / velocity.length_squared().max(1e-3))
                .clamp(0.0, skill.foresight);
            (way - velocity * seconds).length() - it.radius + 12.0 * seconds
        };
        keep_least::<OBSTACLES>(
            &mut self.obstacles,
            radar.obstacles.iter().chain(radar.friends).filter(is_other),
            danger,
        );
        let distance = |it: &Blip| it.position.distance_squared(here);
        let wingmen = radar.friends.iter().filter(is_other).filter(|it| distance(it) < WING * WING);
        self.alerts.wingmen = wingmen.clone().count() as u32;
        keep_least::<WINGMEN>(&mut self.wingmen, wingmen, distance);

        let nearest = |all: &mut dyn Iterator<Item = &Blip>| {
            all.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|it| it.id)
        };
        let is_aiming = |it: &&Blip| {
            let way = here - it.position;
            way.dot(it.facing) > AIMING.0 * way.length() && way.length() < AIMING.1
        };
        self.alerts.enemy = nearest(&mut radar.enemies.iter());
        self.alerts.hunter = nearest(&mut radar.enemies.iter().filter(is_aiming));

        let coming = [
            first(radar.shots, craft, |_| 1.5 * radius),
            first(radar.missiles, craft, |way| 0.7 * way + radius),
        ];
        let mut known = [None; 2];
        for ((coming, showing), known) in coming.into_iter().zip(&mut self.showing).zip(&mut known)
        {
            *showing = coming.map(|_| showing.map_or(0.0, |it| it + self.age));
            *known = coming.filter(|_| *showing >= Some(skill.reaction - 1e-3));
        }
        [self.shot, self.missile] = known.map(|it| it.map(|(blip, _)| blip));
        [self.alerts.shot_in, self.alerts.missile_in] =
            known.map(|it| it.map(|(_, seconds)| seconds));
        self.age = 0.0;
    }

    pub(super) fn now<'a>(&self, all: &'a [Blip]) -> impl Iterator<Item = Blip> + use<'a> {
        let age = self.age;
        all.iter().map(move |it| it.after(age))
    }
}

/// The seconds until something is nearest to a craft, and the way from it to the craft then.
pub(super) fn passing(thing: &Blip, craft: &Craft) -> (f32, Vec3) {
    let (way, velocity) = (craft.position - thing.position, thing.velocity - craft.velocity);
    let seconds = way.dot(velocity) / velocity.length_squared().max(1e-6);
    (seconds, way - velocity * seconds)
}

/// The first to come as near as `near` gives for its distance.
fn first(all: &[Blip], craft: &Craft, near: impl Fn(f32) -> f32) -> Option<(Blip, f32)> {
    let coming = all.iter().filter_map(|it| {
        let (seconds, miss) = passing(it, craft);
        (seconds > 0.0 && miss.length() < near(it.position.distance(craft.position)))
            .then_some((*it, seconds))
    });
    coming.min_by(|a, b| a.1.total_cmp(&b.1))
}

fn keep_least<'a, const MOST: usize>(
    kept: &mut Vec<Blip>,
    all: impl Iterator<Item = &'a Blip>,
    rank: impl Fn(&Blip) -> f32,
) {
    let mut best: [(f32, Option<&Blip>); MOST] = [(f32::INFINITY, None); MOST];
    for blip in all {
        let rank = rank(blip);
        if rank < best[MOST - 1].0 {
            let place = best.partition_point(|it| it.0 <= rank);
            best.copy_within(place..MOST - 1, place + 1);
            best[place] = (rank, Some(blip));
        }
    }
    kept.clear();
    kept.extend(best.iter().filter_map(|it| it.1));
}
