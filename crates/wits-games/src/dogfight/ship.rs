//! One ship.

use serde::Serialize;
use wits::flight::{Craft, Pilot};
use wits::steer::Blip;
use wits::{AgentId, Controls, Name, Vec3};

use super::limbs::Limbs;
use super::physics::Body;
use super::settings::Class;

/// The first two are the library's.
pub(super) const BUTTONS: &[&str] =
    &["guns", "clutch", "short_missiles", "long_missiles", "special"];
pub(super) const MISSILES: [u32; 2] = [2, 3];
pub(super) const SPECIAL: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Side {
    Player,
    Enemy,
}

#[derive(Clone, Serialize)]
pub(super) struct Ship {
    pub(super) id: AgentId,
    pub(super) name: Name,
    pub(super) side: Side,
    pub(super) class: Class,
    pub(super) radius: f32,
    #[serde(skip)]
    pub(super) body: Body,
    pub(super) craft: Craft,
    /// That at the end of the last tick, before anything pushed it.
    pub(super) last_velocity: Vec3,
    pub(super) pilot: Pilot,
    /// The buttons that its brain holds, beside its pilot's.
    pub(super) pressed: u32,
    /// What a person holds, if one flies it.
    pub(super) played: Option<Controls>,
    /// What it is flown by in this tick, whoever gave that.
    pub(super) controls: Controls,
    pub(super) hull: f32,
    /// Whether it is only a target, with no weapons, that cannot die and that no enemy can push.
    pub(super) is_dummy: bool,
    /// The tick in which each button works again.
    pub(super) ready_at: [u64; 5],
    pub(super) volleys: [u32; 2],
    /// What its special has: seconds of charge or of drilling, or squadrons.
    pub(super) store: f32,
    pub(super) has_crystal: bool,
    pub(super) limbs: Limbs,
    pub(super) crashed_at: Option<u64>,
    /// Whom it escorts.
    pub(super) ward: Option<AgentId>,
    /// A point across the field.
    pub(super) waypoint: Vec3,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Player, Self::Enemy];

    pub(super) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["player", "enemy"][self as usize]
    }

    pub(super) fn color(self) -> [u8; 3] {
        [[70, 150, 255], [226, 72, 56]][self as usize]
    }
}

impl Ship {
    #[inline]
    pub(super) fn blip(&self) -> Blip {
        let mut blip = self.craft.blip(self.id, self.radius);
        blip.sort = self.class as u32;
        blip
    }

    /// Changes its velocity.
    pub(super) fn push(&mut self, change: Vec3) {
        self.craft.velocity += if self.is_dummy { Vec3::ZERO } else { change };
    }

    /// Whether a button is held and works. If so, it then rests for some ticks.
    pub(super) fn triggers(&mut self, button: u32, tick: u64, rest: u64) -> bool {
        let ready_at = &mut self.ready_at[button as usize];
        let does = self.controls.is_pressed(button) && *ready_at <= tick && !self.is_dummy;
        *ready_at = if does { tick + rest } else { *ready_at };
        does
    }
}
