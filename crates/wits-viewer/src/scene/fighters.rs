//! Poses fighters by their stance, and marks each swing on the ground and in the air.

use std::f32::consts::TAU;

use wits::glam::{Affine3A, Vec3};
use wits::trace::{Figure, Stance};

use super::Easel;
use super::people::BUILT;
use super::postures::Posture;
use crate::models::{HIP, Piece, SHOULDER, chance, moved, turned};
use crate::reel::Actor;
use crate::render::{Ink, Rgb, mix};

/// From the shoulder to the grip, and from that to a weapon's tip.
const ARM: f32 = 0.5;
const BLADE: f32 = 1.1;
/// The seconds of a swing that its trail shows.
const TRAIL: f32 = 0.11;

impl Easel<'_> {
    pub(super) fn fighter(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (color, own) = (figure.color, chance(actor.id.to_bits(), 0));
        let stance = actor.stance.filter(|_| actor.left_at.is_none());
        let seconds = stance.map_or(0.0, |it| self.since(it.since));
        let length =
            stance.map_or(1, |it| it.ticks.max(1)) as f32 * self.moment.rate.seconds_per_tick();
        let (phase, is_strike) =
            stance.map_or(("", false), |it| (it.phase.as_str(), it.swing.is_some()));
        let looks = stance.and_then(|it| it.looks).map_or("", |it| it.as_str());
        let share = (seconds / length).min(1.0);
        let posture = Posture::of(looks, is_strike, phase, share);

        let velocity = actor
            .pose
            .filter(|_| stance.is_some())
            .map_or(Vec3::ZERO, |it| it.velocity.with_y(0.0));
        let way = place.inverse().transform_vector3(velocity).clamp_length_max(3.0) / 3.0;
        let tilt = if looks == "dodge" { 0.35 } else { 0.06 };
        let body = place
            * Affine3A::from_scale(figure.size / BUILT)
            * self.collapse(actor, own)
            * turned(tilt * way.z, 0.0, -tilt * way.x);
        let hurt = actor.hurts.last().map_or(f32::MAX, |&(tick, _)| self.since(tick));
        self.flash = 0.6 * (1.0 - hurt / 0.15).max(0.0);

        let (trunk, weapon) = match figure.model.as_str() {
            "sword_knight" => (Piece::KnightTrunk, Piece::Sword),
            "axe_knight" => (Piece::BruteTrunk, Piece::Axe),
            _ => (Piece::RuffianTrunk, Piece::Club),
        };
        if self.shot.viewer != Some(actor.id) {
            self.put(trunk, chest(body, posture), color);
            self.legs(body, posture.trunk.z, way * ((self.time() * 2.0 + own) * TAU).sin(), color);
        }
        let (rise, turn) = (0.25 + 1.05 * posture.guard, -0.65 * posture.guard);
        let left =
            chest(body, posture) * moved(-SHOULDER.x, SHOULDER.y, 0.0) * turned(rise, turn, 0.0);
        self.put(Piece::Arm, left, color);
        if weapon == Piece::Sword {
            self.put(
                Piece::Shield,
                left * moved(0.0, -ARM, 0.0)
                    * turned(-rise, 0.0, 0.0)
                    * turned(0.0, 0.9 - 0.25 * posture.guard, 0.0),
                color,
            );
        }
        self.put(Piece::Arm, arm(body, posture), color);
        if is_strike && phase == "wind_up" {
            self.flash = self.flash.max(0.8 * share);
        }
        self.put(weapon, grip(body, posture), color);

        if is_strike && phase == "active" || is_strike && phase == "recovery" && seconds < TRAIL {
            let (to, back) = if phase == "active" {
                (share, TRAIL / length)
            } else {
                (1.0, 1.0 - seconds / TRAIL)
            };
            self.trail(
                |share| grip(body, Posture::of(looks, true, "active", share)),
                [(to - back).max(0.0), to],
            );
        }
        stance.into_iter().for_each(|stance| self.warning(&stance, place, share, color));
    }

    /// They spread as the fighter crouches, and swing along `stride`.
    fn legs(&mut self, body: Affine3A, crouch: f32, stride: Vec3, color: Rgb) {
        let spread = (1.0 - crouch / HIP.y).acos();
        for side in [-1.0, 1.0] {
            let hip = body * moved(side * HIP.x, HIP.y - crouch, 0.0);
            let swing =
                turned(-side * (spread + 0.6 * stride.z), 0.0, side * (0.08 + 0.35 * stride.x));
            self.put(Piece::Leg, hip * swing, color);
        }
    }

    fn trail(&mut self, grip_at: impl Fn(f32) -> Affine3A, [from, to]: [f32; 2]) {
        const STRIPS: u8 = 8;
        let edge = |strip: u8| {
            let share = f32::from(strip) / f32::from(STRIPS);
            let grip = grip_at(from + (to - from) * share);
            [(0.3, 0.0), (BLADE, 0.8 * share)].map(|(along, cover)| {
                (grip.transform_point3(Vec3::NEG_Z * along), Ink([255; 3], cover))
            })
        };
        for ([a, b], [c, d]) in (0..STRIPS).map(|strip| (edge(strip), edge(strip + 1))) {
            self.sketch.shaded(&[a, b, d, c]);
        }
    }

    /// The ground that a blow will cover. It fills up in the wind-up.
    fn warning(&mut self, stance: &Stance, place: Affine3A, share: f32, color: Rgb) {
        let (filled, cover) = match stance.phase.as_str() {
            "wind_up" => (share, 0.3),
            "active" => (1.0, 0.5),
            _ => return,
        };
        let Some([reach, arc]) = stance.swing else { return };
        let feet = place.transform_point3(Vec3::Y * 0.04);
        let rim = |radius: f32| {
            (0..=16_u8).map(move |step| {
                let turn = turned(0.0, arc.to_radians() * (f32::from(step) / 16.0 - 0.5), 0.0);
                feet + (place * turn).transform_vector3(Vec3::NEG_Z * radius)
            })
        };
        let color = mix(color, [255; 3], 0.15);
        self.sketch.face([feet].into_iter().chain(rim(reach * filled)), Ink(color, cover));
        self.sketch.path([feet].into_iter().chain(rim(reach)).chain([feet]), 2.0, Ink(color, 0.8));
    }
}

fn chest(body: Affine3A, posture: Posture) -> Affine3A {
    let Vec3 { x: twist, y: lean, z: crouch } = posture.trunk;
    body * moved(0.0, HIP.y - crouch, 0.0)
        * turned(lean, 0.0, 0.0)
        * turned(0.0, twist, 0.0)
        * moved(0.0, -HIP.y, 0.0)
}

fn arm(body: Affine3A, posture: Posture) -> Affine3A {
    chest(body, posture)
        * Affine3A::from_translation(SHOULDER)
        * turned(posture.arm.x, posture.arm.y, 0.0)
}

fn grip(body: Affine3A, posture: Posture) -> Affine3A {
    arm(body, posture) * moved(0.0, -ARM, 0.0) * turned(posture.arm.z, 0.0, 0.0)
}
