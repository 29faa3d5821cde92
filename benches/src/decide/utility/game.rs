//! The situations to decide in: units of a skirmish, each with ten others to act on.

use glam::Vec3;
use wits_core::Random;

pub const TARGETS: usize = 10;

pub struct Unit {
    position: Vec3,
    facing: Vec3,
    health: f32,
    full_health: f32,
    mana: f32,
    stamina: f32,
    morale: f32,
    power: f32,
    armor: f32,
    speed: f32,
    cover: f32,
    allies_near: u8,
    arrows: u8,
    is_casting: bool,
    pub targets: [u32; TARGETS],
}

pub struct Game {
    pub units: Vec<Unit>,
}

impl Game {
    pub fn new(units: u32) -> Self {
        let mut random = Random::new(1);
        let unit = |_| {
            let (full_health, heading) = (random.range(50.0, 200.0), random.range(0.0, 360.0));
            let (sin, cos) = heading.to_radians().sin_cos();
            Unit {
                position: Vec3::from([30.0, 4.0, 30.0].map(|most| random.range(0.0, most))),
                facing: Vec3::new(sin, 0.0, cos),
                health: full_health * random.range(0.05, 1.0),
                full_health,
                mana: random.range(0.0, 100.0),
                stamina: random.range(0.0, 100.0),
                morale: random.unit(),
                power: random.range(5.0, 50.0),
                armor: random.range(0.0, 20.0),
                speed: random.range(0.0, 6.0),
                cover: random.unit(),
                allies_near: random.below(6) as u8,
                arrows: random.below(12) as u8,
                is_casting: random.below(5) == 0,
                targets: std::array::from_fn(|_| random.below(units)),
            }
        };
        Self { units: (0..units).map(unit).collect() }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Health,
    Mana,
    Stamina,
    Morale,
    Arrows,
    Cover,
    Distance,
    Ahead,
    Behind,
    Height,
    Threat,
    TargetHealth,
    TargetArmor,
    TargetSpeed,
    TargetCover,
    TargetAllies,
    TargetCasting,
}

impl Input {
    #[inline(always)]
    pub const fn needs_target(self) -> bool {
        self as u8 >= Self::Distance as u8
    }

    /// `target` is called only if it is needed.
    #[inline(always)]
    pub fn read<'a>(self, me: &Unit, target: impl Fn() -> &'a Unit) -> f32 {
        let toward = |other: &Unit| (other.position - me.position).normalize_or_zero();
        match self {
            Self::Health => me.health / me.full_health,
            Self::Mana => me.mana,
            Self::Stamina => me.stamina,
            Self::Morale => me.morale,
            Self::Arrows => me.arrows.into(),
            Self::Cover => me.cover,
            Self::Distance => me.position.distance(target().position),
            Self::Ahead => me.facing.dot(toward(target())),
            Self::Behind => target().facing.dot(toward(target())),
            Self::Height => me.position.y - target().position.y,
            Self::Threat => target().power / me.health,
            Self::TargetHealth => target().health / target().full_health,
            Self::TargetArmor => target().armor,
            Self::TargetSpeed => target().speed,
            Self::TargetCover => target().cover,
            Self::TargetAllies => target().allies_near.into(),
            Self::TargetCasting => target().is_casting.into(),
        }
    }
}
