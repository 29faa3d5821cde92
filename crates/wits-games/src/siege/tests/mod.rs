//! The rules, one by one, in small scenes.

mod combat;
mod defense;
mod fortress;
mod playing;
mod troops;
mod waves;

use std::sync::Arc;

use wits::planar::{from_world, to_world};
use wits::{AgentId, Vec2};

use super::kit::Kit;
use super::structure::{Ring, StructureKind};
use super::troop::TroopKind;
use super::{Siege, TITLE};
use crate::{Assets, Game};

/// No towers and no defenders.
const UNDEFENDED: &str = "defenders=0 fortress.outer.towers=0 fortress.inner.towers=0";

/// With settings as `key=value key=value`.
fn siege(seed: u64, settings: &str) -> Siege {
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let pairs: Vec<_> = pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let assets = Assets::gather(TITLE.files, None, &pairs).unwrap();
    assert!(assets.faults.is_empty(), "{:?}", assets.faults);
    Siege::new(Arc::new(Kit::load(&assets).unwrap()), seed).unwrap()
}

impl Siege {
    fn run(&mut self, seconds: f32) {
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.step().unwrap());
    }

    #[track_caller]
    fn run_until(&mut self, seconds: u64, is_done: impl Fn(&Self) -> bool) {
        let end = self.tick() + seconds * 60;
        while !is_done(self) {
            assert!(self.tick() < end, "not within {seconds} s: {:#?}", self.story());
            self.step().unwrap();
        }
    }

    fn metric(&self, name: &str) -> u32 {
        self.metrics()[name] as u32
    }

    fn place_of(&self, id: AgentId) -> Vec2 {
        from_world(self.world.agent(id).unwrap().position())
    }

    fn all(&self, kind: TroopKind) -> Vec<AgentId> {
        self.battle.troops.iter().filter(|(_, it)| it.kind == kind).map(|(&id, _)| id).collect()
    }

    fn first(&self, kind: StructureKind, ring: Option<Ring>) -> usize {
        self.battle.structures.iter().position(|it| it.kind == kind && it.ring == ring).unwrap()
    }

    /// The ground so far in front of a segment, or behind it.
    fn before(&self, segment: usize, meters: f32) -> Vec2 {
        let segment = &self.battle.structures[segment];
        segment.middle() + segment.outward() * meters
    }

    fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        let mesh = &self.world.navigation().meshes()[0];
        let [from, to] = [from, to].map(|point| mesh.nearest(to_world(point)).unwrap());
        mesh.same_island(from, to)
    }

    /// Takes a troop's brain away, and stands it somewhere.
    fn puppet(&mut self, kind: TroopKind, number: usize, place: Vec2) -> AgentId {
        let id = self.all(kind)[number];
        self.world.set_paused(id, true).unwrap();
        self.world.warp(id, to_world(place)).unwrap();
        id
    }

    /// One attacker's blows, with no regard for reach or cooldown.
    fn batter_down(&mut self, structure: usize) {
        let attacker = self.all(TroopKind::Melee)[0];
        self.battle.troops.get_mut(&attacker).unwrap().ready_at = 0;
        let blow = self.spend_blow(attacker).unwrap();
        while self.battle.structures[structure].stands() {
            self.hurt(super::structure::structure_id(structure), &blow).unwrap();
        }
    }
}
