//! Generates a fortress from a seed. It knows nothing of where the attackers will camp.

use std::f32::consts::TAU;

use wits::planar::direction;
use wits::{Random, Vec2};

use super::settings::{RingPlan, Settings};
use super::structure::{Ring, Structure, StructureKind};

/// How far inside its wall a post is.
const POST_DEPTH: f32 = 4.5;

/// The runestone stands at the origin.
pub(super) struct Fortress {
    pub(super) structures: Vec<Structure>,
    /// Where each defender stands.
    pub(super) posts: Vec<Vec2>,
}

pub(super) fn generate(settings: &Settings, random: &mut Random) -> Fortress {
    let plan = &settings.fortress;
    let mut structures = Vec::new();
    let favor = Favor::new(plan.unevenness, random);
    for (ring, plan) in [(Ring::Outer, &plan.outer), (Ring::Inner, &plan.inner)] {
        let segments = segments(&corners(plan, settings, random), plan, settings, random);
        let joints = segments.iter().zip(segments.iter().cycle().skip(1));
        let joints = joints.filter(|(a, b)| [a.0, b.0] == [StructureKind::Wall; 2]);
        let towers = favor.pick(joints.map(|(a, _)| a.1[1]).collect(), plan.towers, random);
        let towers = towers.into_iter().map(|joint| (StructureKind::Tower, [joint; 2]));
        for (kind, ends) in segments.iter().copied().chain(towers) {
            let mut built = Structure::new(kind, Some(ring), ends, settings, &structures);
            if kind.is_barrier() {
                built.full_health *= 1.0 + random.range(-1.0, 1.0) * settings.fortress.wear;
                built.health = built.full_health;
            }
            structures.push(built);
        }
    }
    structures.push(Structure::new(StructureKind::Runestone, None, [Vec2::ZERO; 2], settings, &[]));

    let guards = (settings.defenders as f32 * plan.guard_share).round() as u32;
    let mut posts = Vec::new();
    for (ring, count) in [(Ring::Outer, settings.defenders - guards), (Ring::Inner, guards)] {
        let walls = structures.iter().filter(|it| it.ring == Some(ring) && it.kind.is_barrier());
        let places = walls.map(|wall| wall.middle() - wall.outward() * POST_DEPTH).collect();
        let places = favor.pick(places, count.div_ceil(plan.post_size), random);
        posts.extend(places.iter().cycle().take(count as usize));
    }
    Fortress { structures, posts }
}

/// They go around the origin once, so the ring never crosses itself.
fn corners(ring: &RingPlan, settings: &Settings, random: &mut Random) -> Vec<Vec2> {
    let [least, most] = ring.corners;
    let count = least + random.below(most - least + 1);
    let (start, stray) = (random.range(0.0, TAU), settings.fortress.irregularity);
    let corner = |number: u32| {
        let turn = (number as f32 + random.range(-stray, stray)) / count as f32;
        direction(start + turn * TAU) * ring.radius * (1.0 + random.range(-stray, stray))
    };
    (0..count).map(corner).collect()
}

/// Cuts the sides into walls and gates, in order around the ring.
fn segments(
    corners: &[Vec2],
    ring: &RingPlan,
    settings: &Settings,
    random: &mut Random,
) -> Vec<(StructureKind, [Vec2; 2])> {
    let plan = &settings.fortress;
    let mut ungated: Vec<usize> = (0..corners.len()).collect();
    for _ in 0..corners.len().min(ring.gates as usize) {
        ungated.remove(random.below(ungated.len() as u32) as usize);
    }
    let mut segments = Vec::new();
    for (side, &from) in corners.iter().enumerate() {
        let to = corners[(side + 1) % corners.len()];
        let length = from.distance(to);
        let gate = if ungated.contains(&side) { 0.0 } else { plan.gate_width.min(length / 2.0) };
        let walls = ((length - gate) / plan.segment).floor().max(1.0);
        let mut pieces = vec![(StructureKind::Wall, (length - gate) / walls); walls as usize];
        if gate > 0.0 {
            pieces.insert(pieces.len() / 2, (StructureKind::Gate, gate));
        }
        let mut done = 0.0;
        for (kind, piece) in pieces {
            segments.push((kind, [done, done + piece].map(|along| from.lerp(to, along / length))));
            done += piece;
        }
    }
    segments
}

/// How much the builders cared for each side: two waves around the compass, at random phases.
struct Favor {
    strength: f32,
    phases: [f32; 2],
}

impl Favor {
    fn new(strength: f32, random: &mut Random) -> Self {
        Self { strength, phases: [(); 2].map(|()| random.range(0.0, TAU)) }
    }

    fn weight(&self, place: Vec2) -> f32 {
        let bearing = wits::planar::angle(place);
        let [once, twice] = self.phases;
        let favor = libm::cosf(bearing - once) + 0.4 * libm::cosf(2.0 * bearing - twice);
        libm::expf(self.strength * favor)
    }

    /// Draws places by weight, each at most once.
    fn pick(&self, mut places: Vec<Vec2>, count: u32, random: &mut Random) -> Vec<Vec2> {
        let count = places.len().min(count as usize);
        let draw = |_| {
            let mut left = random.unit() * places.iter().map(|&at| self.weight(at)).sum::<f32>();
            let drawn = places.iter().position(|&at| {
                left -= self.weight(at);
                left <= 0.0
            });
            places.remove(drawn.unwrap_or(0))
        };
        (0..count).map(draw).collect()
    }
}
