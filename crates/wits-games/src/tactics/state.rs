//! All of a battle that changes, but for its characters.

use serde::Serialize;
use wits::glam::IVec2;
use wits::{Random, Vec3};

use super::activation::Activation;
use super::annals::Annals;
use super::character::{Id, Side};
use super::field::center;
use super::knowledge::Knowledge;
use super::outlook::Command;
use super::teleporter::Teleporter;

#[derive(Clone, Serialize)]
pub(super) struct State {
    pub(super) tick: u64,
    /// From 1.
    pub(super) round: u32,
    pub(super) turn: Side,
    /// The side that begins this round.
    pub(super) first: Side,
    /// What is going on, from one tick until another.
    pub(super) beat: Beat,
    pub(super) since: u64,
    pub(super) until: u64,
    /// What the next tick carries out.
    pub(super) command: Option<Command>,
    pub(super) activation: Option<Activation>,
    /// These two are by side.
    pub(super) teleporters: [Teleporter; 2],
    pub(super) knowledge: [Knowledge; 2],
    /// By id, the fallen too.
    pub(super) roster: Vec<Member>,
    pub(super) dice: Random,
    /// What a random leader draws from.
    pub(super) whims: Random,
    /// The last round in which a skill hit an enemy.
    pub(super) last_clash: u32,
    pub(super) annals: Annals,
    pub(super) outcome: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Beat {
    /// The side whose turn it is makes up its mind.
    Decide,
    /// Something is shown, such as a step, and then the turn goes on.
    Show,
    /// The active character's skill is on its way.
    WindUp { skill: usize, aim: IVec2 },
    /// An attack of opportunity is on its way to the active character.
    FreeAttack(Id),
}

/// What a character is called, and how it is seen to move.
#[derive(Clone, Serialize)]
pub(super) struct Member {
    /// Such as `red archer 2`.
    pub(super) name: String,
    pub(super) side: Side,
    pub(super) class: usize,
    pub(super) facing: IVec2,
    pub(super) glide: Glide,
}

/// A character's last change of tile.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Glide {
    pub(super) from: IVec2,
    pub(super) to: IVec2,
    pub(super) since: u64,
    pub(super) until: u64,
    pub(super) manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(super) enum Manner {
    Walk,
    Leap,
    Slide,
}

impl Glide {
    /// Its position, and the meters that it walks in a tick.
    pub(super) fn at(&self, tick: u64) -> (Vec3, Vec3) {
        let (from, to, ticks) =
            (center(self.from), center(self.to), (self.until - self.since).max(1) as f32);
        let share = (tick - self.since) as f32 / ticks;
        match self.manner {
            _ if tick >= self.until => (to, Vec3::ZERO),
            Manner::Walk => (from.lerp(to, share), (to - from) / ticks),
            Manner::Leap => {
                (from.lerp(to, share) + Vec3::Y * 3.0 * share * (1.0 - share), Vec3::ZERO)
            }
            Manner::Slide => (from.lerp(to, share * (2.0 - share)), Vec3::ZERO),
        }
    }
}
