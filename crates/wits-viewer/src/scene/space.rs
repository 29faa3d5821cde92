//! Ships with their limbs, asteroids, shots, beams and explosions.

use wits::glam::{Affine3A, Quat, Vec3};
use wits::trace::{Figure, Flight, Strand};

use super::Easel;
use crate::models::palette::FIRE;
use crate::models::{Piece, chance, scaled};
use crate::reel::{Actor, BURST};
use crate::render::{Ink, Rgb, mix};

const WHITE: Rgb = [255; 3];

impl Easel<'_> {
    /// Anything in space. Its place is its middle.
    pub(super) fn spaceborne(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let filling = place * Affine3A::from_scale(figure.size);
        let hurt = actor.hurts.last().map_or(1.0, |&(tick, _)| self.since(tick));
        self.flash = 0.6 * (1.0 - hurt / 0.15).max(0.0);
        match figure.model.as_str() {
            _ if self.shot.viewer == Some(actor.id) || actor.left_at.is_some() => {}
            "asteroid" => {
                let stone = mix([112, 104, 100], [150, 130, 108], chance(actor.id.to_bits(), 0));
                self.put(Piece::Asteroid, filling, stone);
                // One that has been mined out is gray.
                if figure.color[0] != figure.color[1] {
                    self.put(Piece::Ore, filling, stone);
                }
            }
            "jump_gate" => {
                self.put(Piece::JumpGate, filling, figure.color);
                let axes = [filling.x_axis, filling.y_axis].map(|it| Vec3::from(it) * 0.45);
                self.sketch.glow(place.translation.into(), axes, Ink([150, 90, 255], 0.45));
            }
            "orbital" | "crystal" => {
                // One that passes close to the eye must not hide the sights.
                let core =
                    (self.shot.lens.eye.distance(place.translation.into()) / 140.0).clamp(0.2, 0.8);
                self.put(Piece::Gem, filling * scaled(core, core, core), figure.color);
                self.halo(place.translation.into(), 0.6 * figure.size.x, Ink(figure.color, core));
            }
            "missile" => {
                self.put(Piece::Missile, filling, figure.color);
                let (tail, back) = (
                    filling.transform_point3(Vec3::Z * 0.5),
                    actor.pose.map_or(Vec3::ZERO, |it| it.velocity * -0.04),
                );
                for step in [0.0, 1.0, 2.0, 3.0] {
                    self.sketch.line(
                        tail + back * step,
                        tail + back * (step + 1.0),
                        2.0,
                        Ink(WHITE, 0.7 - 0.18 * step),
                    );
                }
                self.halo(tail, 1.2, Ink(FIRE, 1.0));
            }
            ship if ship.ends_with("_ship") => self.ship(actor, figure, filling),
            _ => self.put(Piece::Block, filling, figure.color),
        }
        self.flash = 0.0;
    }

    fn ship(&mut self, actor: &Actor, figure: &Figure, filling: Affine3A) {
        let (piece, shape) = match figure.model.as_str() {
            "fighter_ship" => (Piece::Fighter, Vec3::ONE),
            "worker_ship" => (Piece::Worker, Vec3::ONE),
            "heavy_ship" => (Piece::Warrior, Vec3::new(1.3, 1.5, 0.95)),
            "light_ship" | "elite_ship" => (Piece::Warrior, Vec3::ONE),
            "carrier_ship" => (Piece::Carrier, Vec3::ONE),
            _ => (Piece::Boss, Vec3::ONE),
        };
        self.put(piece, filling * Affine3A::from_scale(shape), figure.color);
        if figure.model == "elite_ship" {
            self.put(Piece::Blades, filling, figure.color);
        }
        let speed = actor.pose.map_or(0.0, |it| it.velocity.length());
        let engines: &[f32] = if piece == Piece::Fighter { &[-0.16, 0.16] } else { &[0.0] };
        for &x in engines {
            let (nozzle, radius) = (
                filling.transform_point3(Vec3::new(x, 0.0, 0.52)),
                figure.size.x * (0.05 + speed / 1600.0),
            );
            self.halo(nozzle, radius, Ink(mix(figure.color, WHITE, 0.45), 1.0));
        }
    }

    /// A glow that stays a few points wide, however far away it is.
    fn halo(&mut self, center: Vec3, radius: f32, ink: Ink) {
        let lens = self.shot.lens;
        let radius = radius.max(3.0 * lens.pixel() * lens.eye.distance(center));
        self.sketch.glow(center, lens.axes().map(|axis| axis * radius), ink);
    }

    pub(super) fn strands(&mut self) {
        let (moment, viewer) = (self.moment, self.shot.viewer);
        for strand in moment.strands.iter().filter(|it| it.agent.is_none() || it.agent != viewer) {
            let place = strand.agent.map_or(Some(Affine3A::IDENTITY), |it| {
                moment.actor(it)?.place(moment, self.shot.blend)
            });
            let points: Vec<Vec3> = place
                .iter()
                .flat_map(|place| strand.points.iter().map(|&it| place.transform_point3(it)))
                .collect();
            match (strand.model.as_str(), &points[..]) {
                ("lead", _) => {}
                ("tentacle", _) => self.tentacle(strand, &points),
                ("limb", _) => self.limb(strand, &points),
                ("lightning", &[from, to]) => self.lightning(from, to, strand.color),
                ("shot", &[head, tail]) => {
                    self.sketch.line(head, tail, 2.5, Ink(mix(strand.color, WHITE, 0.4), 1.0));
                    self.halo(head, 2.0 * strand.width, Ink(strand.color, 0.9));
                }
                (_, &[point]) => self.put(
                    Piece::Gem,
                    Affine3A::from_translation(point)
                        * Affine3A::from_scale(Vec3::splat(strand.width)),
                    strand.color,
                ),
                _ => {
                    self.sketch.path(points.iter().copied(), 7.0, Ink(strand.color, 0.25));
                    self.sketch.path(points, 1.5, Ink(strand.color, 0.9));
                }
            }
        }
    }

    fn limb(&mut self, strand: &Strand, points: &[Vec3]) {
        for (number, pair) in points.windows(2).enumerate() {
            let (way, width) =
                (pair[1] - pair[0], strand.width * (1.2 - number as f32 / points.len() as f32));
            let rotation = Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y));
            let place = Affine3A::from_scale_rotation_translation(
                Vec3::new(width, way.length(), width),
                rotation,
                pair[0],
            );
            self.put(
                Piece::Link,
                place,
                mix(strand.color, [70, 64, 80], if number % 2 == 0 { 0.6 } else { 0.15 }),
            );
        }
    }

    fn lightning(&mut self, from: Vec3, to: Vec3, color: Rgb) {
        const KINKS: u8 = 9;
        let (seed, size) = (self.moment.tick / 2 + to.x as u64, 0.09 * from.distance(to));
        let points = (0..=KINKS).map(|kink| {
            let stray =
                Vec3::from([0, 1, 2].map(|axis| chance(seed, u64::from(3 * kink + axis)) - 0.5));
            from.lerp(to, f32::from(kink) / f32::from(KINKS))
                + stray * if kink % KINKS == 0 { 0.0 } else { size }
        });
        self.sketch.path(points.clone(), 7.0, Ink(color, 0.3));
        self.sketch.path(points, 2.0, Ink(WHITE, 1.0));
    }

    /// `seconds` are those since it went off.
    pub(super) fn explosion(&mut self, flight: &Flight, seconds: f32) {
        let share = (seconds / BURST).min(1.0);
        let radius = flight.burst * (0.4 + share.sqrt());
        self.halo(flight.to, radius, Ink(FIRE, 1.0 - share));
        self.halo(flight.to, 0.5 * radius, Ink(WHITE, (1.0 - 2.0 * share).max(0.0)));
    }
}
