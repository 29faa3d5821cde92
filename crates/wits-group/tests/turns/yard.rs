//! A yard 60 m square.

use std::collections::BTreeMap;

use wits_core::{AgentId, TickRate, Vec2, Vec3};
use wits_group::{Footprint, Post, Standing, TurnRules, Turns};
use wits_nav::{BakeSettings, FeatureId, Level, NavMesh, Obstacle, Part};

pub(crate) const TARGET: AgentId = id(1000);
pub(crate) const MIDDLE: Vec3 = Vec3::new(30.0, 0.0, 30.0);

pub(crate) const fn id(number: u64) -> AgentId {
    AgentId::from_bits(number)
}

pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[derive(Clone)]
pub(crate) struct Yard {
    pub(crate) mesh: NavMesh,
    pub(crate) turns: Turns,
    pub(crate) bodies: BTreeMap<AgentId, Vec3>,
}

impl Yard {
    pub(crate) fn new(target: Footprint) -> Self {
        let mut level = Level::new();
        level.add("yard", Part::floor(Vec2::ZERO, Vec2::splat(60.0), 0.0)).unwrap();
        let mesh = NavMesh::bake(&level, &BakeSettings::for_radius(0.4)).unwrap();
        let mut turns = Turns::new(TickRate::default());
        turns.set_target(TARGET, target).unwrap();
        Self { mesh, turns, bodies: BTreeMap::new() }
    }

    pub(crate) fn with_hero() -> Self {
        Self::new(Footprint::circle(MIDDLE, 0.4))
    }

    /// A wall along the middle of the yard.
    pub(crate) fn wall(&mut self, west: f32, east: f32) -> FeatureId<Obstacle> {
        let corners = [[west, 29.0], [east, 29.0], [east, 31.0], [west, 31.0]];
        self.mesh.add(Obstacle::outline(corners.map(Vec2::from))).unwrap()
    }

    /// Adds attackers in rows of five, numbered on from the last.
    pub(crate) fn send(&mut self, count: u32, from: Vec3, rules: TurnRules) {
        for index in 0..count {
            let attacker = id(self.bodies.len() as u64);
            self.bodies
                .insert(attacker, from + at((index % 5) as f32 - 2.0, (index / 5) as f32 * 0.5));
            self.turns.join(attacker, TARGET, &rules).unwrap();
        }
    }

    pub(crate) fn step(&mut self) {
        self.turns.step(&self.mesh, |id| self.bodies.get(&id).copied(), None);
        for (id, post) in self.turns.posts() {
            self.bodies
                .entry(id)
                .and_modify(|body| *body = body.move_towards(post.next, 4.0 / 60.0));
        }
    }

    pub(crate) fn run(&mut self, seconds: u32) {
        (0..seconds * 60).for_each(|_| self.step());
    }

    pub(crate) fn posts(&self) -> Vec<Post> {
        self.turns.posts().map(|(_, post)| post).collect()
    }

    pub(crate) fn those(&self, standing: Standing) -> Vec<u64> {
        let posts = self.turns.posts().filter(|(_, post)| post.standing == standing);
        posts.map(|(id, _)| id.to_bits()).collect()
    }

    /// The least distance between two attackers.
    pub(crate) fn closest_pair(&self) -> f32 {
        let bodies: Vec<Vec3> = self.bodies.values().copied().collect();
        let pairs = (0..bodies.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| bodies[a].distance(bodies[b])).fold(f32::INFINITY, f32::min)
    }
}
