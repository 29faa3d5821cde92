//! Spells in flight, their bursts, and the tile that someone is teleported to.

use wits::glam::{Affine3A, Vec3};
use wits::trace::{Figure, Flight};

use super::Easel;
use crate::models::palette::FIRE;
use crate::reel::BURST;
use crate::render::{Ink, Rgb, mix};

const WHITE: Rgb = [255; 3];

/// Of a flight that is a spell.
pub(super) fn color_of(model: &str) -> Option<Rgb> {
    let all = [
        ("fire", FIRE),
        ("frost", [130, 220, 255]),
        ("spark", [200, 130, 255]),
        ("light", [255, 240, 150]),
    ];
    all.into_iter().find(|(name, _)| *name == model).map(|(_, color)| color)
}

impl Easel<'_> {
    /// `ticks` are those since it set out.
    pub(super) fn spell(&mut self, flight: &Flight, color: Rgb, ticks: f32) {
        let rate = self.moment.rate.per_second() as f32;
        let (axes, burst) = (self.shot.lens.axes(), (ticks - flight.ticks as f32) / (BURST * rate));
        if burst < 0.0 {
            for back in [4.0, 3.0, 2.0, 1.0, 0.0] {
                let (at, size) = (flight.position(ticks - back * rate / 50.0), 0.55 - 0.08 * back);
                self.sketch.glow(at, axes.map(|axis| axis * size), Ink(color, 1.0 - 0.15 * back));
            }
            self.sketch.glow(flight.position(ticks), axes.map(|axis| axis * 0.25), Ink(WHITE, 1.0));
        } else if burst < 1.0 {
            let (radius, left) = (flight.burst * (0.4 + 0.6 * burst.sqrt()), 1.0 - burst);
            let ground = flight.to.with_y(0.06);
            self.sketch.disc(ground, radius, Ink(color, 0.6 * left));
            self.sketch.ring(ground, radius, 4.0, Ink(mix(color, WHITE, 0.5), left));
            self.sketch.glow(flight.to, axes.map(|axis| axis * 1.3 * radius), Ink(color, left));
        }
        if self.shot.is_night && burst < 1.0 {
            self.shine(flight.position(ticks), 4.0);
        }
    }

    /// A marked tile, with a column of light.
    pub(super) fn arrival(&mut self, figure: &Figure, place: Affine3A) {
        let color = mix(figure.color, WHITE, 0.25);
        let corners = [[-0.47, -0.47], [-0.47, 0.47], [0.47, 0.47], [0.47, -0.47], [-0.47, -0.47]];
        let corners = corners.map(|[x, z]| {
            place.transform_point3(Vec3::new(x * figure.size.x, 0.05, z * figure.size.z))
        });
        self.sketch.face(corners, Ink(color, 0.45));
        self.sketch.path(corners, 3.0, Ink(color, 1.0));
        for pair in corners.windows(2) {
            let [low, high] = [0.5, 0.0].map(|cover| Ink(color, cover));
            let up = 1.6 * Vec3::Y;
            self.sketch.shaded(&[
                (pair[0], low),
                (pair[1], low),
                (pair[1] + up, high),
                (pair[0] + up, high),
            ]);
        }
        for offset in [0.0, 0.5] {
            let rise = (0.7 * self.time() + offset).fract();
            let center = Vec3::from(place.translation) + Vec3::Y * (0.06 + 1.2 * rise);
            self.sketch.ring(center, 0.36 * figure.size.x, 2.0, Ink(WHITE, 1.0 - rise));
        }
    }
}
