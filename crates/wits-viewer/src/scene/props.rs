//! Flags, torches, tents, and what flies.

use std::f32::consts::FRAC_PI_2;

use wits::glam::{Affine3A, Quat, Vec3};
use wits::trace::Figure;

use super::Easel;
use crate::models::palette::{FIRE, IRON, LINEN};
use crate::models::{Piece, moved, scaled, turned};

use crate::render::{Ink, Rgb};

impl Easel<'_> {
    /// It flies along X from its top corner.
    pub(super) fn flag(&mut self, top: Affine3A, [length, height]: [f32; 2], color: Rgb, own: f32) {
        const STRIPS: f32 = 4.0;
        let mut hinge = top;
        for strip in [0.0, 1.0, 2.0, 3.0] {
            let wave = (self.time() * 5.0 + own * 9.0 - strip * 1.4).sin();
            hinge *= turned(0.0, (0.22 + 0.12 * strip) * wave, 0.0);
            let taper = 0.07 * strip * height;
            let size = scaled(length / STRIPS, height - 2.0 * taper, 1.0);
            self.put(Piece::Cloth, hinge * moved(0.0, -taper, 0.0) * size, color);
            hinge *= moved(length / STRIPS, 0.0, 0.0);
        }
    }

    /// A banner that hangs flat from the middle of its top.
    pub(super) fn hanging(&mut self, top: Affine3A, [width, length]: [f32; 2], color: Rgb) {
        let place = top * moved(width / 2.0, 0.0, 0.0) * turned(0.0, 0.0, -FRAC_PI_2);
        self.put(Piece::Cloth, place * scaled(length, width, 1.0), color);
    }

    /// By day there is none.
    pub(super) fn torch(&mut self, place: Affine3A, reach: f32) {
        if !self.shot.is_night {
            return;
        }
        let flame = Vec3::from(place.translation);
        let own = reach + place.matrix3.x_axis.x * 7.0;
        let flicker =
            1.0 + 0.05 * (self.time() * 11.0 + own).sin() + 0.03 * (self.time() * 23.0 - own).sin();
        self.put(Piece::Torch, place, FIRE);
        self.put(Piece::Flame, place * scaled(1.0, flicker.powi(3), 1.0), FIRE);
        self.shine(flame + Vec3::Y * 0.2, reach * flicker);
    }

    pub(super) fn shine(&mut self, flame: Vec3, reach: f32) {
        self.torches.push((flame, reach));
        self.sketch.glow(
            flame,
            self.shot.lens.axes().map(|axis| axis * (0.3 + 0.06 * reach)),
            Ink(FIRE, 0.4),
        );
    }

    pub(super) fn tent(&mut self, figure: &Figure, place: Affine3A) {
        self.put(Piece::Tent, place * Affine3A::from_scale(figure.size), figure.color);
        self.torch(place * moved(0.3 * figure.size.x, 0.9, -0.6 * figure.size.z), 8.0);
    }

    pub(super) fn flights(&mut self) {
        let rate = self.moment.rate.per_second() as f32;
        for (tick, flight) in self.moment.flights() {
            let (ticks, length) = (self.since(*tick) * rate, flight.ticks.max(1) as f32);
            let head = flight.position(ticks);
            let behind = |back: f32| flight.position(ticks.min(length) - back);
            if self.moment.fog().is_some_and(|fog| !fog.sees(head)) {
                continue;
            } else if flight.model == "explosion" {
                self.explosion(flight, ticks / rate);
                continue;
            } else if let Some(color) = super::magic::color_of(flight.model.as_str()) {
                self.spell(flight, color, ticks);
                continue;
            } else if ticks - length > 0.1 * rate {
                continue;
            }
            let way = (head - behind(1.0))
                .normalize_or(flight.to - flight.from)
                .normalize_or(Vec3::NEG_Y);
            let place = Affine3A::from_rotation_translation(
                Quat::from_rotation_arc(Vec3::NEG_Z, way),
                head,
            );
            match flight.model.as_str() {
                "arrow" => self.put(Piece::Arrow, place, LINEN),
                "bullet" => {}
                "cannonball" => self.block(place, Vec3::splat(0.45), IRON),
                _ => self.block(place, Vec3::splat(0.25), IRON),
            }
            let color = if self.shot.is_night { FIRE } else { [255; 3] };
            for step in [1.0, 2.0, 3.0, 4.0] {
                let [from, to] = [step - 1.0, step].map(|step| behind(step * rate / 30.0));
                self.sketch.line(from, to, 1.6, Ink(color, 0.75 / step));
            }
            if self.shot.is_night {
                self.shine(head, 3.0);
            }
        }
    }
}
