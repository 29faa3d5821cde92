//! The asteroids and the jump gate, from a seed.

use std::f32::consts::TAU;

use rapier3d::prelude::ColliderBuilder;
use wits::flight::Craft;
use wits::steer::Blip;
use wits::{AgentId, Random, Vec3};

use super::SECONDS;
use super::physics::{Body, Layer, Physics};
use super::settings::Settings;

/// The ids of the first asteroid and of the gate. Ships' count from 1.
const ROCKS: u64 = 1 << 40;
pub(super) const GATE: AgentId = AgentId::from_bits(1 << 41);
/// The radii of the gate's ring, which faces along Z, and of its tube.
pub(super) const RING: [f32; 2] = [55.0, 9.0];
/// In tons to a cubic meter.
const DENSITY: f32 = 0.08;
/// Asteroids share so many shapes, which then stay in the processor's cache.
const SHAPES: u32 = 48;
/// Each asteroid is looked after once in so many ticks.
pub(super) const TURNS: usize = 6;

#[derive(Clone)]
pub(super) struct Field {
    pub(super) rocks: Vec<Rock>,
    pub(super) gate: Vec3,
    pub(super) yard: Vec3,
    /// Spheres that cover the gate, for pilots to avoid.
    pub(super) gate_blips: Vec<Blip>,
}

#[derive(Clone, Copy)]
pub(super) struct Rock {
    pub(super) body: Body,
    /// It can be a tenth of a second old.
    pub(super) blip: Blip,
    /// Half of its length along each of its own axes.
    pub(super) size: Vec3,
    pub(super) ore: u32,
}

/// A lumpy icosahedron, stretched unevenly.
pub(super) struct Shape {
    collider: ColliderBuilder,
    size: Vec3,
    reach: f32,
}

impl Shape {
    pub(super) fn new(radius: f32, random: &mut Random) -> Self {
        const GOLDEN: f32 = 1.618_034;
        let size = Vec3::new(1.0, random.range(0.55, 0.7), random.range(0.75, 0.9)) * radius;
        let corners = [-1.0, 1.0]
            .into_iter()
            .flat_map(|a| [-GOLDEN, GOLDEN].map(|b| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]]))
            .flatten();
        let corners: Vec<Vec3> =
            corners.map(|it| Vec3::from(it).normalize() * size * random.range(1.0, 1.12)).collect();
        let hull =
            ColliderBuilder::convex_hull(&corners).unwrap_or_else(|| ColliderBuilder::ball(radius));
        Self {
            collider: hull.density(DENSITY),
            size,
            reach: corners.iter().map(|it| it.length()).fold(0.0, f32::max),
        }
    }
}

impl Field {
    pub(super) fn generate(
        settings: &Settings,
        physics: &mut Physics,
        random: &mut Random,
    ) -> Self {
        const PIECES: u8 = 32;
        let (plan, gate) = (&settings.field, Vec3::NEG_Z * 0.55 * settings.field.radius);
        let around = |piece: u8| {
            let (sine, cosine) = libm::sincosf(TAU * f32::from(piece) / f32::from(PIECES));
            gate + Vec3::new(cosine, sine, 0.0) * RING[0]
        };
        for piece in (0..PIECES).step_by(2) {
            physics.add_fixed(ColliderBuilder::capsule_from_endpoints(
                around(piece),
                around(piece + 2),
                RING[1],
            ));
        }
        let gate_blips = (0..PIECES)
            .step_by(2)
            .map(|piece| Blip::new(GATE, around(piece), 1.5 * RING[1]))
            .collect();
        let mut field = Self { rocks: Vec::new(), gate, yard: gate + Vec3::X * 170.0, gate_blips };
        let shapes: Vec<Shape> = (0..SHAPES)
            .map(|it| {
                let share = (it as f32 + random.unit()) / SHAPES as f32;
                Shape::new(8.0 + (plan.largest - 8.0) * share * share, random)
            })
            .collect();
        for _ in 0..4 * plan.asteroids {
            let (place, shape) =
                (in_sphere(random) * plan.radius, &shapes[random.below(SHAPES) as usize]);
            let radius = shape.size.x;
            if field.rocks.len() < plan.asteroids as usize
                && field.has_room(place, radius + 12.0)
                && field.yard.distance(place) > radius + 90.0
            {
                let mut craft = Craft::at(place).facing(in_sphere(random));
                (craft.velocity, craft.spin) =
                    (in_sphere(random), in_sphere(random) * 6.0 / radius);
                field.add_rock(physics, &craft, shape, settings.mining.ore);
            }
        }
        field
    }

    pub(super) fn add_rock(
        &mut self,
        physics: &mut Physics,
        craft: &Craft,
        shape: &Shape,
        ore: u32,
    ) {
        let id = AgentId::from_bits(ROCKS + self.rocks.len() as u64);
        let body = physics.add(craft, shape.collider.clone(), Layer::Solid);
        self.rocks.push(Rock { body, blip: craft.blip(id, shape.reach), size: shape.size, ore });
    }

    pub(super) fn has_room(&self, place: Vec3, radius: f32) -> bool {
        let is_clear = |it: &Rock| {
            it.blip.position.distance_squared(place)
                > (it.blip.radius + radius) * (it.blip.radius + radius)
        };
        self.gate.distance(place) > RING[0] + RING[1] + radius && self.rocks.iter().all(is_clear)
    }

    #[inline]
    pub(super) fn place_of(&self, id: AgentId) -> Option<usize> {
        usize::try_from(id.to_bits().checked_sub(ROCKS)?)
            .ok()
            .filter(|&place| place < self.rocks.len())
    }

    #[inline]
    pub(super) fn rock(&self, id: AgentId) -> Option<&Rock> {
        self.place_of(id).map(|place| &self.rocks[place])
    }

    /// For the asteroids whose turn it is.
    pub(super) fn follow(&mut self, physics: &mut Physics, tick: u64, settling: f32) {
        for rock in self.rocks.iter_mut().skip(tick as usize % TURNS).step_by(TURNS) {
            physics.settle(rock.body, TURNS as f32 * SECONDS / settling);
            rock.blip = physics.state(rock.body).blip(rock.blip.id, rock.blip.radius);
        }
    }
}

/// A point of the sphere of radius 1.
pub(super) fn in_sphere(random: &mut Random) -> Vec3 {
    wits::aim::error(1_f32.to_degrees(), random)
}
