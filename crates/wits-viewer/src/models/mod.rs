//! The pieces that figures are made of, each built once from simple shapes.

mod casters;
pub(crate) mod countryside;
mod duelists;
mod fittings;
mod fortress;
mod mariners;
pub(crate) mod palette;
mod ruins;
mod soldier;
mod spacecraft;

use std::rc::Rc;

use wits::glam::{Affine3A, Quat, Vec3};

pub(crate) use self::soldier::{HIP, POLE, SHOULDER};
use crate::render::Mesh;

/// A piece's front is -Z. It stands on the origin, or if it is a limb, hangs from there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Piece {
    SwordsmanTrunk,
    ArcherTrunk,
    BearerTrunk,
    PersonTrunk,
    MageTrunk,
    ClericTrunk,
    Leg,
    Arm,
    SwordArm,
    BowArm,
    StaffArm,
    /// A whole person in few faces, for far away.
    Speck,
    /// A meter each way, in its instance's color.
    Block,
    /// A strip of a flag, a meter each way, along X from the origin.
    Cloth,
    Arrow,
    Torch,
    Flame,
    Runestone,
    Tent,
    Earth,
    Paving,
    Ruin,
    Barricade,
    Teleporter,
    KnightTrunk,
    BruteTrunk,
    RuffianTrunk,
    Sword,
    Axe,
    Club,
    Shield,
    Pillar,
    Fighter,
    Worker,
    Warrior,
    Blades,
    Carrier,
    Boss,
    Asteroid,
    Ore,
    Gem,
    JumpGate,
    Missile,
    Link,
    SailorTrunk,
    Bones,
    BoneArm,
    BoneLeg,
    Tricorn,
    Cutlass,
    Pig,
    Chicken,
    Snake,
    Shark,
    Tentacle,
    Crate,
    Cannon,
    Wheel,
    Ladder,
    Sail,
    Hole,
    Palm,
    Hut,
    Cross,
}

type Build = fn(&mut Mesh);

/// In the order of [`Piece`].
const BUILDS: [Build; 64] = [
    soldier::swordsman,
    soldier::archer,
    soldier::bearer,
    soldier::person,
    casters::mage,
    casters::cleric,
    soldier::leg,
    soldier::arm,
    soldier::sword_arm,
    soldier::bow_arm,
    casters::staff_arm,
    soldier::speck,
    fortress::block,
    fortress::cloth,
    soldier::arrow,
    fortress::torch,
    fortress::flame,
    fortress::runestone,
    fortress::tent,
    fortress::earth,
    fortress::paving,
    ruins::ruin,
    ruins::barricade,
    ruins::teleporter,
    duelists::knight,
    duelists::brute,
    duelists::ruffian,
    duelists::sword,
    duelists::axe,
    duelists::club,
    duelists::shield,
    ruins::pillar,
    spacecraft::fighter,
    spacecraft::worker,
    spacecraft::warrior,
    spacecraft::blades,
    spacecraft::carrier,
    spacecraft::boss,
    spacecraft::asteroid,
    spacecraft::ore,
    spacecraft::gem,
    spacecraft::gate,
    spacecraft::missile,
    spacecraft::link,
    mariners::sailor,
    mariners::bones,
    mariners::bone_arm,
    mariners::bone_leg,
    mariners::tricorn,
    mariners::cutlass,
    mariners::pig,
    mariners::chicken,
    mariners::snake,
    mariners::shark,
    mariners::tentacle,
    fittings::boxed,
    fittings::cannon,
    fittings::wheel,
    fittings::ladder,
    fittings::sail,
    fittings::hole,
    fittings::palm,
    fittings::hut,
    fittings::cross,
];

/// How far an outline stands off a piece.
const OUTLINE: f32 = 0.085;

/// Every piece's mesh by the piece's number, and then every piece's outline.
pub(crate) fn build_all() -> Vec<Rc<Mesh>> {
    let pieces = BUILDS.map(Mesh::built);
    let outlines: Vec<Mesh> = pieces.iter().map(|it| it.outline(OUTLINE, palette::READY)).collect();
    pieces.into_iter().chain(outlines).map(Rc::new).collect()
}

pub(crate) fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

pub(crate) fn scaled(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::new(x, y, z))
}

/// Rolled about Z, then pitched about X, then turned about Y, in radians.
pub(crate) fn turned(pitch: f32, yaw: f32, roll: f32) -> Affine3A {
    Affine3A::from_quat(Quat::from_euler(wits::glam::EulerRot::YXZ, yaw, pitch, roll))
}

/// A number from 0 to 1 that looks random, and is always the same for the same two.
pub(crate) fn chance(seed: u64, number: u64) -> f32 {
    let bits =
        (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number).wrapping_mul(0xd6e8_feb8_6659_fd93);
    ((bits ^ bits >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 40) as f32 / (1 << 24) as f32
}
