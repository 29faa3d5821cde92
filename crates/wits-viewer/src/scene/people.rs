//! Poses people: they walk, strike, shoot, flinch and fall.

use std::f32::consts::{FRAC_PI_2, TAU};

use wits::glam::{Affine3A, Vec3};
use wits::trace::Figure;

use super::{CROWDED, Easel};
use crate::models::{HIP, POLE, Piece, SHOULDER, chance, moved, turned};
use crate::reel::{Actor, LINGER};

/// The size that the pieces are built at.
pub(super) const BUILT: Vec3 = Vec3::new(0.8, 1.8, 0.8);
/// In a crowd, one that is less tall than so many points is a speck.
const SPECK: f32 = 22.0;

impl Easel<'_> {
    pub(super) fn person(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (color, own) = (figure.color, chance(actor.id.to_bits(), 0));
        let place = if figure.model == "archer" { self.aimed(actor, place) } else { place };
        let mut body =
            place * Affine3A::from_scale(figure.size / BUILT) * self.collapse(actor, own);
        let (lens, model) = (self.shot.lens, figure.model.as_str());
        let points = figure.size.y / (lens.eye.distance(place.translation.into()) * lens.pixel());
        if points < SPECK && self.moment.actor_count() > CROWDED && model != "standard_bearer" {
            return self.put(Piece::Speck, body, color);
        }

        let speed =
            actor.pose.filter(|_| !actor.has_fallen()).map_or(0.0, |it| it.velocity.length());
        let (effort, phase) = ((speed / 3.0).min(1.0), (self.time() * 1.7 + own) * TAU);
        let swing = 0.75 * effort * phase.sin();
        let acted = actor.pressed.map_or(f32::MAX, |(tick, _)| self.since(tick));
        let hurt = actor.hurts.last().map_or(f32::MAX, |&(tick, _)| self.since(tick));
        self.flash = 0.7 * (1.0 - hurt / 0.18).max(0.0);
        body *=
            moved(0.0, 0.05 * effort * phase.cos().abs(), 0.0) * turned(-0.1 * effort, 0.0, 0.0);

        if self.shot.viewer == Some(actor.id) {
            // Its own arms would fill the picture where they are.
            body *= moved(0.0, 0.42, -0.5) * Affine3A::from_scale(Vec3::new(1.1, 0.7, 0.7));
        }
        let joint = |at: Vec3, side: f32, pitch: f32, yaw: f32| {
            body * moved(side * at.x, at.y, at.z) * turned(pitch, yaw, 0.0)
        };
        let trunk = match model {
            "person" => {
                self.put(Piece::Arm, joint(SHOULDER, 1.0, -swing, 0.0), color);
                self.put(Piece::Arm, joint(SHOULDER, -1.0, swing, 0.0), color);
                Piece::PersonTrunk
            }
            "archer" => {
                let raised = (3.0 - acted * 1.2).clamp(0.0, 1.0);
                let pitch = 0.5 + 0.3 * swing + (FRAC_PI_2 - 0.4 - 0.3 * swing) * raised;
                self.put(Piece::BowArm, joint(SHOULDER, -1.0, pitch, -0.25 * raised), color);
                Piece::ArcherTrunk
            }
            "mage" | "cleric" => {
                let raised = (acted / 0.15).min(1.0) * (2.5 - acted * 2.5).clamp(0.0, 1.0);
                self.put(
                    Piece::StaffArm,
                    joint(SHOULDER, 1.0, 0.65 - 0.3 * swing + 0.9 * raised, 0.0),
                    color,
                );
                if model == "mage" { Piece::MageTrunk } else { Piece::ClericTrunk }
            }
            _ => {
                // The blow has landed when it is told of, so the stroke starts from the top.
                let (down, back) =
                    ((acted / 0.14).min(1.0), ((acted - 0.25) / 0.3).clamp(0.0, 1.0));
                let pitch = (2.6 - 2.7 * down) * (1.0 - back) + (0.65 - 0.4 * swing) * back;
                self.put(
                    Piece::SwordArm,
                    joint(SHOULDER, 1.0, pitch, 0.5 * down * (1.0 - back)),
                    color,
                );
                if model == "swordsman" { Piece::SwordsmanTrunk } else { Piece::BearerTrunk }
            }
        };
        if self.shot.viewer == Some(actor.id) {
            return;
        }
        self.put(trunk, body, color);
        self.put(Piece::Leg, joint(HIP, 1.0, swing, 0.0), color);
        self.put(Piece::Leg, joint(HIP, -1.0, -swing, 0.0), color);
        if trunk == Piece::BearerTrunk {
            let top = body * Affine3A::from_translation(POLE) * turned(0.0, -FRAC_PI_2, 0.0);
            self.flag(top, [1.5, 1.0], color, own);
        }
        let bears_torch =
            trunk == Piece::BearerTrunk || trunk == Piece::SwordsmanTrunk && own < 0.2;
        if (bears_torch || trunk == Piece::PersonTrunk) && !actor.has_fallen() {
            self.torch(body * moved(-0.46, 1.8, -0.22), 7.0);
        }
    }

    /// An archer who stands still is drawn facing its last shot, since its game may not turn it.
    fn aimed(&self, actor: &Actor, place: Affine3A) -> Affine3A {
        let is_still =
            actor.plate.is_none() && actor.pose.is_some_and(|pose| pose.velocity == Vec3::ZERO);
        let shot = actor.pressed.filter(|&(tick, _)| is_still && self.since(tick) < 2.5);
        shot.and_then(|(_, controls)| controls.aim).map_or(place, |aim| {
            let back = Vec3::from(place.translation) - aim;
            Affine3A::from_translation(place.translation.into())
                * turned(0.0, back.x.atan2(back.z), 0.0)
        })
    }

    /// One that has fallen topples, lies for a while, and sinks into the ground.
    pub(super) fn collapse(&self, actor: &Actor, own: f32) -> Affine3A {
        let Some(seconds) = actor.left_at.map(|tick| self.since(tick)) else {
            return Affine3A::IDENTITY;
        };
        let (toppled, sunk) =
            ((seconds / 0.45).min(1.0).powi(2), (seconds - LINGER + 1.5).max(0.0) * 0.4);
        moved(0.0, 0.16 * toppled - sunk, 0.0)
            * turned(FRAC_PI_2 * toppled, (own - 0.5) * toppled, 0.0)
    }
}
