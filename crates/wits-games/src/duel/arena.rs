//! Generates an arena from a seed.

use std::f32::consts::TAU;

use wits::planar::{direction, from_world};
use wits::{Error, Level, Part, Random, Vec2, Vec3};

use super::settings::Plan;
use super::solid::{Solid, Sort};

/// The height and the depth of a stair.
const STAIR: Vec2 = Vec2::new(0.225, 0.6);
/// The least room between two things, so that fighters get through everywhere.
const AISLE: f32 = 2.2;
const TRIES: u32 = 60;

pub(super) struct Arena {
    /// Half its side. Its middle is the origin.
    pub(super) reach: f32,
    pub(super) solids: Vec<Solid>,
}

impl Arena {
    /// With only its outer walls.
    pub(super) fn bare(reach: f32) -> Self {
        const RAMPART: Vec2 = Vec2::new(0.8, 2.2);
        let rampart = |out: Vec2| {
            let size = Vec2::new(2.0 * (reach + RAMPART.x), RAMPART.x);
            Solid::slab(Sort::Rampart, out * (reach + RAMPART.x / 2.0), out.perp(), size, RAMPART.y)
        };
        Self { reach, solids: [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(rampart).into() }
    }

    pub(super) fn generate(plan: &Plan, random: &mut Random) -> Self {
        let mut arena = Self::bare(plan.size / 2.0);
        arena.add_ledge(plan.steps, random);
        for _ in 0..plan.walls {
            arena.scatter(random, |center, random| {
                let size = Vec2::new(random.range(3.0, 5.5), 0.7);
                Solid::slab(Sort::Wall, center, direction(random.range(0.0, TAU)), size, 2.4)
            });
        }
        for _ in 0..plan.pillars {
            arena.scatter(random, |center, random| {
                Solid::pillar(center, random.range(0.45, 0.75), 3.6)
            });
        }
        arena
    }

    /// It lies along one of the outer walls, with stairs at both ends.
    fn add_ledge(&mut self, steps: u32, random: &mut Random) {
        let (out, depth) = (
            self.solids[random.below(4) as usize].center.normalize().round(),
            random.range(3.5, 4.5),
        );
        let longest = self.reach - AISLE - STAIR.y * steps as f32;
        let half = random.range(0.55, 0.85) * longest;
        let center = out * (self.reach - depth / 2.0)
            + out.perp() * random.range(-1.0, 1.0) * (longest - half);
        self.solids.extend((1..=steps).map(|step| {
            let size = Vec2::new(2.0 * (half + STAIR.y * (steps - step) as f32), depth);
            Solid::slab(Sort::Terrace, center, out.perp(), size, STAIR.x * step as f32)
        }));
    }

    fn scatter(&mut self, random: &mut Random, make: fn(Vec2, &mut Random) -> Solid) {
        let tries = (0..TRIES).map(|_| {
            let center = Vec2::from([(); 2].map(|()| random.range(-self.reach, self.reach)));
            make(center, random)
        });
        let fitting =
            { tries }.find(|new| self.solids.iter().all(|old| old.distance(new) >= AISLE));
        self.solids.extend(fitting);
    }

    /// Open places on the floor, from the nearest to a point.
    pub(super) fn places_around(&self, point: Vec2) -> impl Iterator<Item = Vec2> {
        const GOLDEN_ANGLE: f32 = 2.4;
        let spiral = (0..20_000)
            .map(move |at| point + direction(at as f32 * GOLDEN_ANGLE) * 0.35 * (at as f32).sqrt());
        spiral.filter(|&place| {
            place.abs().max_element() < self.reach
                && self.solids.iter().all(|it| it.gap(place).0 > 0.8)
        })
    }

    /// The height of what is under a point, of all that is no higher than `highest`.
    pub(super) fn ground(&self, point: Vec3, highest: f32) -> f32 {
        let under =
            self.solids.iter().filter(|it| it.top <= highest && it.gap(from_world(point)).0 <= 0.0);
        under.map(|it| it.top).fold(0.0, f32::max)
    }

    /// Whether nothing stands between the chests of two who stand at these points.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        const CHEST: Vec3 = Vec3::new(0.0, 1.3, 0.0);
        !self.solids.iter().any(|it| it.hides(from + CHEST, to + CHEST))
    }

    /// All that can be walked on.
    pub(super) fn level(&self) -> Result<Level, Error> {
        let (mut level, corner) = (Level::new(), Vec2::splat(self.reach + 0.8));
        level.add("floor", Part::floor(-corner, corner, 0.0).with_material("sand"))?;
        for part in self.solids.iter().filter_map(Solid::part) {
            level.add("ledge", part.with_material("stone"))?;
        }
        Ok(level)
    }
}
