//! Walls, gates and towers, laid stone by stone. Battlements go first as health falls, and the rest at 0.

use std::f32::consts::TAU;

use wits::glam::{Affine3A, Vec3};
use wits::trace::Figure;

use super::Easel;
use crate::models::palette::{DARK_STONE, GOLD, IRON, STONE, TIMBER};
use crate::models::{Piece, chance, moved, scaled, turned};
use crate::reel::Actor;
use crate::render::{Rgb, mix};

/// The usual height and length of a stone.
const COURSE: f32 = 0.8;
const STRETCH: f32 = 1.5;
const MERLON: f32 = 0.75;

/// One structure being laid.
struct Mason<'a, 'b> {
    easel: &'a mut Easel<'b>,
    actor: &'a Actor,
    place: Affine3A,
    health: f32,
    laid: u64,
}

impl<'b> Easel<'b> {
    fn mason<'a>(
        &'a mut self,
        actor: &'a Actor,
        figure: &Figure,
        place: Affine3A,
    ) -> Mason<'a, 'b> {
        Mason { easel: self, actor, place, health: figure.health.unwrap_or(1.0), laid: 0 }
    }

    pub(super) fn wall(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (Vec3 { x: width, y: height, z: depth }, mut mason) =
            (figure.size, self.mason(actor, figure, place));
        let courses = count(height, COURSE);
        for course in 0..courses {
            // The top courses break up, but while it stands enough is left to look like a barrier.
            let frailty =
                [0.55, 0.28].get(usize::from(courses - course - 1)).copied().unwrap_or(0.0);
            let (thickness, rise) =
                (depth * if course == 0 { 1.14 } else { 1.0 }, height / f32::from(courses));
            mason.course(
                width,
                [f32::from(course) * rise, rise],
                thickness,
                course % 2 == 1,
                frailty,
            );
        }
        mason.battlements(figure.size);
        // A buttress closes the wedge between two lengths that meet at an angle.
        for course in 0..courses {
            let (rise, side) = ((height + 0.2) / f32::from(courses), depth * 1.22);
            let center = moved(width / 2.0, (f32::from(course) + 0.5) * rise, 0.0);
            mason.stone(center, Vec3::new(side * 0.8, rise, side), 0.0);
        }
        if mason.health > 0.3 && chance(actor.id.to_bits(), 1) < 0.6 {
            self.torch(place * moved(0.0, height * 0.7, depth / 2.0 + 0.25), 9.0);
        }
    }

    /// A wall with a flat top, and nothing that stands out from its box.
    pub(super) fn parapet(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (size, mut mason) = (figure.size, self.mason(actor, figure, place));
        let courses = count(size.y, 0.7 * COURSE);
        for course in 0..courses {
            let rise = size.y / f32::from(courses);
            mason.course(
                size.x,
                [f32::from(course) * rise, rise],
                size.z - 0.07,
                course % 2 == 1,
                0.0,
            );
        }
        for side in [-0.35, 0.35] {
            self.torch(place * moved(side * size.x, size.y + 0.4, 0.0), 11.0);
        }
    }

    pub(super) fn gate(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        const POST: f32 = 0.8;
        let (Vec3 { x: width, y: height, z: depth }, mut mason) =
            (figure.size, self.mason(actor, figure, place));
        let (opening, door, courses) = (width - 2.0 * POST, height * 0.85, count(height, COURSE));
        for (course, side) in (0..courses).flat_map(|course| [(course, -0.5), (course, 0.5)]) {
            let rise = door / f32::from(courses);
            let center = moved(side * (width - POST), (f32::from(course) + 0.5) * rise, 0.0);
            mason.stone(center, Vec3::new(POST, rise, depth * 1.7), 0.0);
        }
        mason.course(width, [door, height * 0.3], depth * 1.7, false, 0.0);
        mason.battlements(Vec3::new(width, door + height * 0.3, depth * 1.7));
        let planks = count(opening, 0.42);
        for plank in 0..planks {
            let size = Vec3::new(opening / f32::from(planks), door, depth * 0.4);
            let center = moved((f32::from(plank) + 0.5) * size.x - opening / 2.0, door / 2.0, 0.0);
            let color = mix(TIMBER, IRON, 0.35 * chance(plank.into(), 2));
            mason.piece(center, size, color, if plank % 3 == 1 { 0.5 } else { 0.0 });
        }
        for share in [0.22, 0.7] {
            mason.piece(
                moved(0.0, door * share, 0.0),
                Vec3::new(opening, 0.16, depth * 0.5),
                IRON,
                0.0,
            );
        }
        for side in [-0.5, 0.5].into_iter().filter(|_| figure.health != Some(0.0)) {
            let front = place * moved(side * (width - POST), 0.0, -depth * 0.85 - 0.04);
            self.hanging(front * moved(0.0, height * 1.05, 0.0), [0.62, 1.5], figure.color);
            self.torch(front * moved(0.0, height * 0.55, -0.2), 9.0);
        }
    }

    pub(super) fn tower(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        const AROUND: u8 = 10;
        let (radius, height, mut mason) =
            (figure.size.x / 2.0, figure.size.y, self.mason(actor, figure, place));
        let courses = count(height, COURSE);
        let rise = height / f32::from(courses);
        for course in 0..=courses {
            let (widening, frailty) = match courses - course {
                0 => (1.16, 0.97),
                1 => (1.16, 0.3),
                _ => (if course == 0 { 1.08 } else { 1.0 }, 0.0),
            };
            let (outer, is_merlon) = (radius * widening, course == courses);
            let length = 2.0
                * outer
                * (TAU / f32::from(2 * AROUND)).tan()
                * if is_merlon { 0.56 } else { 1.0 };
            let size = Vec3::new(
                length,
                if is_merlon { MERLON } else { rise },
                outer * if is_merlon { 0.18 } else { 0.5 },
            );
            for stone in 0..AROUND {
                let angle =
                    TAU * (f32::from(stone) + f32::from(course % 2) / 2.0) / f32::from(AROUND);
                let center =
                    moved(0.0, f32::from(course) * rise + size.y / 2.0, size.z / 2.0 - outer);
                mason.stone(turned(0.0, angle, 0.0) * center, size, frailty);
            }
        }
        let floor = Vec3::new(radius * 1.45, 0.3, radius * 1.45);
        mason.piece(moved(0.0, height - 0.12, 0.0), floor, TIMBER, 0.0);
        if mason.health > 0.0 {
            let staff = place * moved(0.45 * radius, height, 0.55 * radius);
            self.block(staff * moved(0.0, 1.6, 0.0), Vec3::new(0.08, 3.2, 0.08), TIMBER);
            self.block(staff * moved(0.0, 3.25, 0.0), Vec3::splat(0.16), GOLD);
            let top = Affine3A::from_translation(staff.transform_point3(Vec3::Y * 3.1));
            self.flag(
                top * turned(0.0, self.moment.bearing() + 0.1, 0.0),
                [1.7, 0.95],
                figure.color,
                chance(actor.id.to_bits(), 0),
            );
            self.block(place * moved(0.0, height * 0.66, -radius), Vec3::new(0.2, 1.0, 0.2), IRON);
            self.torch(place * moved(0.0, height * 0.45, -radius - 0.25), 12.0);
        }
    }

    pub(super) fn runestone(&mut self, actor: &Actor, figure: &Figure, place: Affine3A) {
        let (Vec3 { x: width, y: height, z: depth }, mut mason) =
            (figure.size, self.mason(actor, figure, place));
        for stone in 0..9u8 {
            let center =
                turned(0.0, TAU * f32::from(stone) / 9.0, 0.0) * moved(0.0, 0.22, -0.38 * width);
            mason.stone(center, Vec3::new(0.3 * width, 0.44, 0.22 * width), 0.9);
        }
        let toppled = match mason.health {
            0.0 => (mason.seconds_below(f32::MIN_POSITIVE) / 1.1).min(1.0).powi(2),
            health => 0.06 * (1.0 - health),
        };
        let stone = moved(0.0, 0.2 * depth * toppled, 0.0)
            * turned(1.5 * toppled, self.moment.bearing(), 0.0);
        self.put(Piece::Runestone, place * stone * scaled(width, height, depth), figure.color);
        for corner in 0..4u8 {
            let around = turned(0.0, TAU * f32::from(corner) / 4.0, 0.0);
            self.torch(place * around * moved(0.0, 1.2, -0.48 * width), 8.0);
        }
    }
}

/// How many stones of about a size make up a length.
fn count(length: f32, size: f32) -> u8 {
    (length / size).round().clamp(1.0, 40.0) as u8
}

impl Mason<'_, '_> {
    fn course(
        &mut self,
        width: f32,
        [bottom, rise]: [f32; 2],
        depth: f32,
        is_offset: bool,
        frailty: f32,
    ) {
        let stones = count(width, STRETCH);
        let joint = |number: u8| {
            let share = (f32::from(number) - if is_offset { 0.5 } else { 0.0 }) / f32::from(stones);
            (share.clamp(0.0, 1.0) - 0.5) * width
        };
        for (left, right) in (0..stones + u8::from(is_offset)).map(|it| (joint(it), joint(it + 1)))
        {
            let center = moved(left.midpoint(right), bottom + rise / 2.0, 0.0);
            // Under the top course, some hold to the end, which leaves a jagged edge.
            let frailty = if frailty < 0.5 && self.roll(7) < 0.4 { 0.0 } else { frailty };
            self.stone(center, Vec3::new(right - left, rise, depth), frailty);
        }
    }

    /// Along the front edge of the top of a box.
    fn battlements(&mut self, Vec3 { x: width, y: height, z: depth }: Vec3) {
        let merlons = count(width, STRETCH);
        for merlon in 0..merlons {
            let (spacing, thickness) = (width / f32::from(merlons), depth.min(0.5));
            let along = (f32::from(merlon) + 0.5) * spacing - width / 2.0;
            let center = moved(along, height + MERLON / 2.0, (thickness - depth) / 2.0);
            self.stone(center, Vec3::new(spacing * 0.58, MERLON, thickness), 0.99);
        }
    }

    fn stone(&mut self, center: Affine3A, size: Vec3, frailty: f32) {
        let shade = 0.42 * self.roll(0).powi(2) + 0.3 * (1.0 - center.translation.y / 2.0).max(0.0);
        let proud = Vec3::new(0.0, 0.0, 0.07 * self.roll(1));
        self.piece(center, size + proud, mix(STONE, DARK_STONE, shade), frailty);
    }

    /// A piece falls when health is down to somewhere between a little over half its frailty and all of it.
    fn piece(&mut self, center: Affine3A, size: Vec3, color: Rgb, frailty: f32) {
        let rolls = [2, 3, 4, 5, 6].map(|what| self.roll(what));
        self.laid += 1;
        let limit = frailty * (0.56 + 0.44 * rolls[0]);
        if self.health > limit {
            return self.easel.block(self.place * center, size, color);
        }
        let from = Vec3::from(center.translation);
        let share =
            (self.seconds_below(limit + f32::MIN_POSITIVE) / (0.3 + 0.14 * from.y)).min(1.0);
        // Rubble lies low and scattered, since troops walk through it.
        if share < 1.0 || rolls[1] < 0.55 {
            let away = (rolls[2] - 0.5).signum() * (0.9 + 0.4 * from.y * rolls[3]);
            let rest = Vec3::new(from.x + rolls[4] * 2.0 - 1.0, 0.06, from.z + away);
            let middle = from.lerp(rest, share).with_y(from.y + (rest.y - from.y) * share * share);
            let tumble =
                turned(share * (rolls[3] - 0.5), share * TAU * rolls[4], share * (rolls[2] - 0.5));
            let place = Affine3A::from_translation(middle - from) * center * tumble;
            let broken = size.min(Vec3::new(1.4, 0.8, 1.1)) * (0.4 + 0.35 * rolls[0]);
            self.easel.block(self.place * place, size.lerp(broken, share), color);
        }
    }

    /// How long health has been under a share. It is long if the moment does not remember.
    fn seconds_below(&self, share: f32) -> f32 {
        let hurt = self.actor.hurts.iter().rev().find(|(_, before)| *before >= share);
        hurt.map_or(f32::MAX, |&(tick, _)| self.easel.since(tick))
    }

    fn roll(&self, what: u64) -> f32 {
        chance(self.actor.id.to_bits(), self.laid * 8 + what)
    }
}
