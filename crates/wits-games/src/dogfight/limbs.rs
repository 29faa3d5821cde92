//! Arms, legs, tails, spikes and tentacles: chains of springy links, far lighter than jointed bodies.
//!
//! They are kept as seen from the hull's middle, in the world's axes. So the hull's acceleration is all that they
//! feel of its motion, and a collision rocks them as hard as it stops the ship.

use serde::Serialize;
use wits::glam::{Mat3A, Vec3A};
use wits::{Quat, Vec3};

use super::settings::Limb;
use super::ship::SPECIAL;
use super::{Dogfight, SECONDS, ticks};

/// The share of the hull's acceleration that they feel, and of their speed that they keep in a tick.
const LAG: f32 = 0.35;
const KEPT: f32 = 0.95;
/// The ticks for which they writhe after a hit.
const WRITHING: u8 = 45;
/// The ticks in which a tentacle rears back, and in which its whole strike is over.
const STRIKE: [u8; 2] = [36, 90];
const STRIKE_DAMAGE: f32 = 45.0;

/// A ship type's links, chain after chain.
pub(super) struct Skeleton(Vec<Link>);

struct Link {
    chain: u8,
    /// Where it hangs from the hull, if it is its chain's first.
    root: Option<Vec3A>,
    /// From its start to its end, at rest.
    rest: Vec3A,
    length: f32,
    stiffness: f32,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Limbs {
    /// Each link's end, and its velocity.
    ends: Vec<[Vec3A; 2]>,
    writhing: u8,
    strike: Option<Strike>,
}

#[derive(Clone, Copy, Serialize)]
struct Strike {
    chain: u8,
    age: u8,
    /// As seen from the hull.
    aim: Vec3A,
    has_hit: bool,
}

impl Skeleton {
    pub(super) fn new(limbs: &[Limb], radius: f32) -> Self {
        let twins = limbs.iter().flat_map(|limb| {
            let way = Vec3A::from(limb.way).normalize_or(Vec3A::Z);
            [way]
                .into_iter()
                .chain((way.x != 0.0).then(|| way.with_x(-way.x)))
                .map(move |way| (limb, way))
        });
        let links = (0..).zip(twins).flat_map(|(chain, (limb, way))| {
            let (length, stiffness) = (limb.length * radius / limb.links as f32, limb.stiffness);
            (0..limb.links).map(move |it| Link {
                chain,
                root: (it == 0).then(|| way * 0.6 * radius),
                rest: way * length,
                length,
                stiffness,
            })
        });
        Self(links.collect())
    }

    /// How far the longest chain reaches from the hull's middle.
    fn reach(&self) -> f32 {
        let tips = self.0.iter().scan(0.0, |reach, link| {
            *reach = link.root.map_or(*reach, Vec3A::length) + link.length;
            Some(*reach)
        });
        tips.fold(0.0, f32::max)
    }
}

impl Limbs {
    pub(super) fn at_rest(skeleton: &Skeleton, rotation: Quat) -> Self {
        let ends = skeleton.0.iter().scan(Vec3A::ZERO, |end, link| {
            *end = link.root.unwrap_or(*end) + link.rest;
            Some([rotation * *end, Vec3A::ZERO])
        });
        Self { ends: ends.collect(), ..Self::default() }
    }

    pub(super) fn writhe(&mut self) {
        self.writhing = WRITHING - (WRITHING - self.writhing) % 16;
    }

    /// `jolt` is how the hull's velocity has changed in this tick.
    pub(super) fn step(&mut self, skeleton: &Skeleton, rotation: Quat, jolt: Vec3) {
        let (axes, jolt) = (Mat3A::from_quat(rotation), Vec3A::from(jolt) * LAG);
        let mut start = Vec3A::ZERO;
        for (number, (link, [end, velocity])) in skeleton.0.iter().zip(&mut self.ends).enumerate() {
            start = link.root.map_or(start, |root| axes * root);
            let (mut rest, mut stiffness) = (axes * link.rest, link.stiffness);
            if let Some(Strike { age, aim, .. }) = self.strike.filter(|it| it.chain == link.chain) {
                let way = (aim - start).normalize_or_zero() * link.length;
                (rest, stiffness) =
                    if age < STRIKE[0] { (rest - way * 0.8, 60.0) } else { (way, 300.0) };
            }
            if self.writhing > 0 {
                // A wave runs along the links, and dies away.
                let wave = |period: usize| {
                    ((usize::from(self.writhing) + 3 * number) % period) as f32 / period as f32
                        - 0.5
                };
                let strength = 4.0 * link.length * f32::from(self.writhing) / f32::from(WRITHING);
                rest += Vec3A::new(wave(16), wave(11), wave(8)) * strength;
            }
            let free = *end
                + (*velocity * KEPT + (start + rest - *end) * stiffness * SECONDS - jolt) * SECONDS;
            let tied = start + (free - start) * (link.length / (free - start).length().max(1e-6));
            (*velocity, *end, start) = ((tied - *end) / SECONDS, tied, tied);
        }
        self.writhing = self.writhing.saturating_sub(1);
    }

    /// Each chain's points from its root, in the hull's own axes.
    pub(super) fn chains(&self, skeleton: &Skeleton, rotation: Quat) -> Vec<Vec<Vec3>> {
        let mut chains: Vec<Vec<Vec3>> = Vec::new();
        for (link, [end, _]) in skeleton.0.iter().zip(&self.ends) {
            chains.extend(link.root.map(|root| vec![root.into()]));
            chains
                .last_mut()
                .into_iter()
                .for_each(|it| it.push((rotation.conjugate() * *end).into()));
        }
        chains
    }
}

impl Dogfight {
    /// A press has the tentacle that is nearest to the target rear back, and lash at where that is then headed.
    pub(super) fn run_tentacles(&mut self, place: usize) {
        let (kit, ship) = (self.sky.kit.clone(), &self.sky.ships[place]);
        let skeleton = &kit.model(ship.class).skeleton;
        let victim = self
            .lock_of(ship, 2.0 * skeleton.reach())
            .and_then(|it| self.sky.ship(it))
            .map(|it| it.blip());
        let ship = &mut self.sky.ships[place];
        let (here, drift) = (ship.craft.position, ship.craft.velocity);
        let aim = victim.map(|it| Vec3A::from(it.position - here + (it.velocity - drift) * 0.3));
        if let Some(aim) = aim.filter(|_| {
            ship.limbs.strike.is_none() && ship.triggers(SPECIAL, self.sky.tick, ticks(2.0))
        }) {
            let nearest = skeleton
                .0
                .iter()
                .zip(&ship.limbs.ends)
                .min_by_key(|(_, [end, _])| end.distance(aim).to_bits());
            ship.limbs.strike =
                nearest.map(|(link, _)| Strike { chain: link.chain, age: 0, aim, has_hit: false });
        }
        ship.limbs.strike.take_if(|strike| strike.age >= STRIKE[1]);
        let Some(strike) = &mut ship.limbs.strike else { return };
        strike.age += 1;
        strike.aim = aim.filter(|_| strike.age <= STRIKE[0]).unwrap_or(strike.aim);
        let Some(victim) = victim.filter(|_| strike.age > STRIKE[0] && !strike.has_hit) else {
            return;
        };
        let own =
            skeleton.0.iter().zip(&ship.limbs.ends).filter(|(link, _)| link.chain == strike.chain);
        let mut touching = own.filter(|(link, [end, _])| {
            end.distance((victim.position - here).into()) < victim.radius + link.length
        });
        if let Some((_, [_, velocity])) = touching.next() {
            strike.has_hit = true;
            let (id, push) = (ship.id, Vec3::from(*velocity).clamp_length_max(40.0));
            self.sky.place_of(victim.id).into_iter().for_each(|it| self.sky.ships[it].push(push));
            self.announce("lashed", id, Some(victim.id));
            self.hurt(victim.id, Some(id), STRIKE_DAMAGE);
        }
    }
}
