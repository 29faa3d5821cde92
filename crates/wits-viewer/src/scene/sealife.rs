//! Sailors, skeletons, animals, sharks and tentacles, and the wakes of ships.

use std::f32::consts::TAU;

use wits::glam::{Affine3A, Quat, Vec3};
use wits::trace::{Figure, Strand};

use super::Easel;
use super::people::BUILT;
use crate::models::{HIP, Piece, SHOULDER, chance, moved, turned};
use crate::reel::Actor;
use crate::render::{Ink, mix};

impl Easel<'_> {
    /// A point of the sea's surface.
    fn surface(&self, point: Vec3) -> Vec3 {
        let seconds = self.moment.seconds(self.moment.tick);
        point.with_y(self.moment.water().map_or(0.0, |water| water.height(point, seconds)))
    }

    fn flinch(&mut self, actor: &Actor) {
        let hurt = actor.hurts.last().map_or(f32::MAX, |&(tick, _)| self.since(tick));
        self.flash = 0.7 * (1.0 - hurt / 0.18).max(0.0);
    }

    pub(super) fn mariner(&mut self, actor: &Actor, figure: &Figure, mut place: Affine3A) {
        let (own, speed) =
            (chance(actor.id.to_bits(), 0), actor.pose.map_or(0.0, |it| it.velocity.length()));
        let is_swimming =
            actor.aboard.is_none() && self.moment.water().is_some() && place.translation.y < 0.6;
        if is_swimming {
            place.translation.y += self.surface(place.translation.into()).y - 1.15;
        }
        let body = place * Affine3A::from_scale(figure.size / BUILT) * self.collapse(actor, own);
        let beat = |pace: f32| ((self.time() * pace + own) * TAU).sin();
        let stride =
            if actor.has_fallen() { 0.0 } else { 0.75 * (speed / 3.0).min(1.0) * beat(1.7) };
        let doing = actor.stance.and_then(|it| Some((it.looks?.as_str(), self.since(it.since))));
        // The pitch of each arm, the right one first, and whether that holds a sword.
        let ([right, left], is_armed) = match doing {
            _ if is_swimming => ([1.7 + 0.7 * beat(0.9), 1.7 - 0.7 * beat(0.9)], false),
            Some(("slash", seconds)) => ([2.6 - 2.4 * (seconds / 0.14).min(1.0), stride], true),
            Some(("mending", _)) => ([1.6 + 0.6 * beat(2.5), 1.3], false),
            Some(("bailing" | "digging", _)) => ([0.9 + 0.7 * beat(1.1); 2], false),
            Some(_) => ([1.25; 2], false),
            None => ([0.5 - 0.4 * stride, stride], true),
        };
        self.flinch(actor);
        if self.shot.viewer == Some(actor.id) {
            return;
        }
        let [trunk, arm, leg] = match figure.model.as_str() {
            "sailor" => [Piece::SailorTrunk, Piece::Arm, Piece::Leg],
            _ => [Piece::Bones, Piece::BoneArm, Piece::BoneLeg],
        };
        let joint = |at: Vec3, side: f32, pitch: f32| {
            body * moved(side * at.x, at.y, at.z) * turned(pitch, 0.0, 0.0)
        };
        let limbs = [
            (arm, SHOULDER, 1.0, right),
            (arm, SHOULDER, -1.0, left),
            (leg, HIP, 1.0, stride),
            (leg, HIP, -1.0, -stride),
        ];
        limbs.into_iter().for_each(|(piece, at, side, pitch)| {
            self.put(piece, joint(at, side, pitch), figure.color)
        });
        self.put(trunk, body, figure.color);
        if is_armed {
            self.put(Piece::Cutlass, joint(SHOULDER, 1.0, right), figure.color);
        }
        if figure.model == "skeleton_captain" {
            self.put(Piece::Tricorn, body, figure.color);
        }
    }

    pub(super) fn animal(&mut self, piece: Piece, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (own, speed) =
            (chance(actor.id.to_bits(), 0), actor.pose.map_or(0.0, |it| it.velocity.length()));
        let waddle = 0.12 * speed.min(1.0) * ((self.time() * 3.0 + own) * TAU).sin();
        self.flinch(actor);
        let place = place * self.collapse(actor, own) * turned(0.0, 0.0, waddle);
        self.put(piece, place * Affine3A::from_scale(figure.size), figure.color);
    }

    /// It rides the waves, and its body shows through them as a shadow.
    pub(super) fn shark(&mut self, actor: &Actor, figure: &Figure, mut place: Affine3A) {
        let depth = -place.translation.y / figure.size.z;
        place.translation.y += self.surface(place.translation.into()).y;
        let body = place
            * turned(0.0, 0.1 * (self.time() * 14.0 / figure.size.z.sqrt()).sin(), 0.0)
            * Affine3A::from_scale(figure.size);
        self.flinch(actor);
        self.put(Piece::Shark, body, figure.color);
        let half = [(0.0, -0.5), (0.2, -0.3), (0.5, -0.02), (0.2, -0.05), (0.05, 0.36), (0.1, 0.5)];
        let lift = |x: f32, z: f32| {
            self.surface(body.transform_point3(Vec3::new(x, 0.0, z))) + Vec3::Y * 0.15
        };
        let ink = Ink(mix(figure.color, [6, 20, 34], 0.6), (0.6 - 0.7 * depth).clamp(0.0, 0.6));
        let edges = [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| half.windows(2).map(move |pair| (side, pair[0], pair[1])));
        let faces: Vec<_> = edges
            .map(|(side, a, b)| {
                [lift(0.0, a.1), lift(side * a.0, a.1), lift(side * b.0, b.1), lift(0.0, b.1)]
            })
            .collect();
        faces.into_iter().for_each(|face| self.sketch.face(face, ink));
    }

    pub(super) fn wake(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let speed = actor.pose.map_or(0.0, |pose| pose.velocity.with_y(0.0).length());
        for side in [-1.0, 1.0].into_iter().filter(|_| speed > 1.0) {
            let foam = |step: u8| {
                let along = f32::from(step) * 0.4 * speed;
                let point = Vec3::new(
                    side * (0.5 * figure.size.x + 0.1 * along),
                    0.0,
                    along - 0.2 * figure.size.z,
                );
                self.surface(place.transform_point3(point)) + Vec3::Y * 0.15
            };
            let points: Vec<Vec3> = (0..12).map(foam).collect();
            for (step, pair) in (1..12u8).rev().zip(points.windows(2)) {
                self.sketch.line(
                    pair[0],
                    pair[1],
                    3.0,
                    Ink([240, 250, 255], 0.05 * f32::from(step)),
                );
            }
        }
    }

    pub(super) fn tentacle(&mut self, strand: &Strand, points: &[Vec3]) {
        for (number, pair) in points.windows(2).enumerate() {
            let (way, width) = (pair[1] - pair[0], strand.width * 0.82f32.powi(number as i32));
            let rotation = Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y));
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::new(width, way.length(), width),
                rotation,
                pair[0],
            );
            self.put(Piece::Tentacle, place, strand.color);
        }
    }
}
