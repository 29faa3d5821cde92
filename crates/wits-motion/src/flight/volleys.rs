//! One side's missiles: how they leave, and whom each goes for.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, Error, Vec3};

use super::{Craft, Guidance, Missile, MissileType};
use crate::steer::Blip;

/// Missiles that leave one after another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Volley {
    /// Who fires them.
    pub owner: AgentId,
    /// At whom.
    pub target: Option<AgentId>,
    /// Of what type.
    pub kind: MissileType,
    /// How many. Default 1.
    pub count: u32,
    /// The seconds from one to the next. Default 0.1.
    pub interval: f32,
    /// A number of the game's own, which each missile keeps.
    pub tag: u32,
}

impl Volley {
    /// Of one missile.
    pub fn new(owner: AgentId, target: Option<AgentId>, kind: MissileType) -> Self {
        Self { owner, target, kind, count: 1, interval: 0.1, tag: 0 }
    }
}

/// What has become of a missile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MissileEvent {
    /// It has left its launcher.
    Launched,
    /// It has taken another target.
    Retargeted,
    /// It has gone off beside this one, and is gone.
    Hit(AgentId),
    /// Its fuel is spent, and it is gone.
    Expired,
}

/// The missiles that one side has in flight, and those that are about to leave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Missiles {
    flying: Vec<Missile>,
    /// Each with the seconds until its next missile.
    volleys: Vec<(Volley, f32)>,
    launched: u64,
}

impl Missiles {
    /// Begins a volley, whose first missile leaves in the next step.
    pub fn fire(&mut self, volley: Volley) -> Result<(), Error> {
        volley.kind.check()?;
        self.volleys.extend((volley.count > 0).then_some((volley, 0.0)));
        Ok(())
    }

    /// Runs one tick, after the craft have moved. `launcher` gives an owner's craft, and `targets` are all that the
    /// missiles can sense and hit.
    pub fn step(
        &mut self,
        launcher: impl Fn(AgentId) -> Option<Craft>,
        targets: &[Blip],
        seconds: f32,
        mut tell: impl FnMut(MissileEvent, &Missile),
    ) {
        self.launch(launcher, targets, seconds, &mut tell);
        self.spread(targets, &mut tell);
        self.flying.retain_mut(|missile| {
            let mut target = targets.iter().find(|it| Some(it.id) == missile.target);
            if let Some(own) = target {
                missile.review(own);
                let is_similar = |it: &&Blip| {
                    it.sort == missile.sort && is_in_reach(missile, it) && missile.can_hit(it)
                };
                let other = targets.iter().filter(|_| {
                    matches!(missile.guidance, Guidance::Returning | Guidance::Extending)
                });
                if let Some(other) =
                    nearest(missile, other.filter(is_similar).filter(|it| it.id != own.id))
                {
                    (missile.target, target) = (Some(other.id), Some(other));
                    missile.switch(Guidance::Homing);
                    tell(MissileEvent::Retargeted, missile);
                }
            }
            missile.fly(target, seconds);
            let hit = targets
                .iter()
                .find(|it| missile.has_reached(it, seconds))
                .map(|it| MissileEvent::Hit(it.id));
            let end = hit.or((missile.age >= missile.kind.life).then_some(MissileEvent::Expired));
            end.inspect(|&end| tell(end, missile)).is_none()
        });
    }

    /// Spreads those whose targets are gone over the ones in reach: each takes the one that has fewest after it,
    /// and of those one of the old one's type. Call it when a target has died, to have that happen in the same tick.
    pub fn spread(&mut self, targets: &[Blip], mut tell: impl FnMut(MissileEvent, &Missile)) {
        for place in 0..self.flying.len() {
            let missile = self.flying[place];
            if targets.iter().any(|it| Some(it.id) == missile.target) {
                continue;
            }
            let rank = |it: &&Blip| {
                let others = self.flying.iter().filter(|other| other.target == Some(it.id)).count();
                (others, it.sort != missile.sort, it.position.distance(missile.position).to_bits())
            };
            let new = targets.iter().filter(|it| is_in_reach(&missile, it)).min_by_key(rank);
            let missile = &mut self.flying[place];
            (missile.target, missile.sort) =
                (new.map(|it| it.id), new.map_or(missile.sort, |it| it.sort));
            missile.switch(if new.is_some() { Guidance::Acquiring } else { Guidance::Lost });
            new.into_iter().for_each(|_| tell(MissileEvent::Retargeted, missile));
        }
    }

    fn launch(
        &mut self,
        launcher: impl Fn(AgentId) -> Option<Craft>,
        targets: &[Blip],
        seconds: f32,
        tell: &mut impl FnMut(MissileEvent, &Missile),
    ) {
        const GOLDEN_ANGLE: f32 = 2.4;
        self.volleys.retain_mut(|(volley, wait)| {
            let Some(craft) = launcher(volley.owner) else { return false };
            if *wait > seconds / 2.0 {
                *wait -= seconds;
                return true;
            }
            let target = targets.iter().find(|it| Some(it.id) == volley.target);
            let is_chased =
                target.is_some_and(|it| (it.position - craft.position).dot(craft.nose()) < 0.0);
            let (sine, cosine) = libm::sincosf(GOLDEN_ANGLE * (self.launched % 1024) as f32);
            let aside = craft.rotation * Vec3::new(cosine, sine, 0.0);
            let nose = (craft.nose() + aside * if is_chased { 3.0 } else { 0.15 }).normalize();
            let missile = Missile {
                number: self.launched,
                owner: volley.owner,
                tag: volley.tag,
                position: craft.position,
                velocity: craft.velocity + nose * 0.15 * volley.kind.speed,
                nose,
                target: volley.target,
                guidance: if is_chased { Guidance::Fanning } else { Guidance::Acquiring },
                kind: volley.kind,
                sort: target.map_or(u32::MAX, |it| it.sort),
                age: 0.0,
                since: 0.0,
            };
            tell(MissileEvent::Launched, &missile);
            self.flying.push(missile);
            (self.launched, volley.count, *wait) =
                (self.launched + 1, volley.count.saturating_sub(1), volley.interval - seconds);
            volley.count > 0
        });
    }

    /// Those in flight, from the oldest.
    pub fn flying(&self) -> &[Missile] {
        &self.flying
    }

    /// Removes those for which `is_left` is false, such as those that have flown into something.
    pub fn retain(&mut self, is_left: impl FnMut(&Missile) -> bool) {
        self.flying.retain(is_left);
    }
}

fn is_in_reach(missile: &Missile, target: &Blip) -> bool {
    target.position.distance_squared(missile.position) <= missile.kind.reach * missile.kind.reach
}

fn nearest<'a>(missile: &Missile, all: impl Iterator<Item = &'a Blip>) -> Option<&'a Blip> {
    all.min_by_key(|it| it.position.distance(missile.position).to_bits())
}
