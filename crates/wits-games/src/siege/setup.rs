//! Lays out a siege, and puts structures and troops on the field and takes them off.

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::planar::{direction, to_world};
use wits::prelude::*;
use wits::{Bus, Commander, CommanderSetup, Target};

use super::Siege;
use super::battle::Battle;
use super::fortress;
use super::kit::{BODY_RADIUS, Kit};
use super::muster::Muster;
use super::structure::{Structure, StructureKind, structure_id};
use super::troop::{Troop, TroopKind};

/// The id by which traces know the commander. No world gives it out, and no structure has it.
const COMMANDER: u64 = 1 << 30;

impl Siege {
    pub(super) fn new(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        let settings = kit.settings.clone();
        // Streams that no agent has.
        let [mut builders, mut scouts, random] = [0, 1, 2].map(|at| Random::stream(seed, !at));
        let fortress = fortress::generate(&settings, &mut builders);
        let muster = Muster::new(&settings, &mut scouts);
        let world = open_field(muster.reach, settings.march.clearance, seed)?;

        let mut bus = Bus::new();
        let setup = CommanderSetup::new(world.navigation().meshes()[0].bounds());
        let setup = setup.clearance(settings.march.clearance).tick_rate(world.tick_rate());
        let commander =
            Commander::new(AgentId::from_bits(COMMANDER), &kit.doctrine, setup, &mut bus)?;
        let battle = Battle {
            settings: settings.clone(),
            tick: 0,
            troops: BTreeMap::new(),
            structures: Vec::new(),
            squads: Vec::new(),
        };
        let mut siege = Self {
            kit,
            muster: Arc::new(muster),
            world,
            battle,
            obstacles: Vec::new(),
            posts: BTreeMap::new(),
            arrows: Vec::new(),
            bus,
            commander,
            reserves: settings.reserves * settings.wave_size(),
            gold: settings.defense.gold,
            ordered: Vec::new(),
            is_played: false,
            random,
            annals: Default::default(),
            outcome: None,
            journal: Default::default(),
            grid: Default::default(),
            taken_over: Vec::new(),
            commands: Vec::new(),
        };
        siege.build(fortress.structures)?;
        for post in fortress.posts {
            let spot = siege.free_spot(to_world(post)).unwrap_or(to_world(post));
            siege.add_defender(spot)?;
        }
        Ok(siege)
    }

    pub(super) fn build(&mut self, structures: Vec<Structure>) -> Result<(), Error> {
        let obstacles = structures.iter().map(Structure::obstacle);
        self.obstacles.extend(self.world.navigation_mut().add_all(obstacles)?);
        for structure in structures {
            let (index, kind) = (self.battle.structures.len(), structure.kind);
            let id = structure_id(index);
            let target = Target::new(id, structure.footprint())
                .name(&structure.name)
                .kind(kind.name())
                .value(self.battle.settings.build(kind).value)
                .health(structure.full_health);
            self.commander.set_target(if kind.is_barrier() { target.barrier() } else { target })?;
            self.world.set_footprint(id, structure.footprint())?;
            if kind == StructureKind::Tower {
                let crew = self.kit.agent(TroopKind::Crew, to_world(structure.middle()));
                let crew = crew.name(&structure.name).moved_by_host();
                let crew = self.add_troop(TroopKind::Crew, index, crew)?;
                self.world.set_visibility(crew, 0.0)?;
            }
            self.battle.structures.push(structure);
            self.journal.note_change(id);
        }
        Ok(())
    }

    /// Opens the ground, and the view, where a structure has fallen.
    pub(super) fn raze(&mut self, index: usize) -> Result<(), Error> {
        self.world.navigation_mut().remove(self.obstacles[index])?;
        self.world.remove_footprint(structure_id(index));
        let is_crew = |troop: &Troop| troop.kind == TroopKind::Crew && troop.home as usize == index;
        let crew = self.battle.troops.iter().find(|(_, troop)| is_crew(troop));
        crew.map(|(&id, _)| id).map_or(Ok(()), |id| self.remove_troop(id))
    }

    pub(super) fn add_troop(
        &mut self,
        kind: TroopKind,
        home: usize,
        agent: Agent,
    ) -> Result<AgentId, Error> {
        let (id, health) = (self.world.spawn(agent)?, self.battle.settings.arms(kind).health);
        let (home, full_health) = (home as u32, health);
        let troop = Troop { kind, health, full_health, home, ready_at: 0 };
        self.battle.troops.insert(id, troop);
        self.journal.note_change(id);
        Ok(id)
    }

    pub(super) fn add_defender(&mut self, post: Vec3) -> Result<AgentId, Error> {
        let name = format!("defender {}", self.annals.defenders + 1);
        let agent = self.kit.agent(TroopKind::Defender, post).name(&name).facing(post);
        let id = self.add_troop(TroopKind::Defender, 0, agent.key("post", post))?;
        self.annals.defenders += 1;
        self.posts.insert(id, post);
        Ok(id)
    }

    pub(super) fn remove_troop(&mut self, id: AgentId) -> Result<(), Error> {
        self.show(id);
        self.posts.remove(&id);
        self.taken_over.retain(|&played| played != id);
        if let Some(squad) = self.battle.troops.remove(&id).and_then(|troop| troop.squad()) {
            self.battle.squads[squad].strength -= 1;
        }
        self.world.despawn(id)
    }

    /// A place around a point, and a walk from it, that is no other defender's post.
    pub(super) fn free_spot(&self, around: Vec3) -> Option<Vec3> {
        const GOLDEN_ANGLE: f32 = 2.4;
        const ROOM: f32 = 1.1;
        const MOST_TRIES: usize = 400;
        let (mesh, filter) = (&self.world.navigation().meshes()[0], Filter::new());
        let center = mesh.nearest(around)?;
        let spiral = (0..MOST_TRIES).map(|number| {
            let offset =
                direction(number as f32 * GOLDEN_ANGLE) * (number as f32).sqrt() * ROOM * 0.6;
            mesh.walk_ray(center, around + to_world(offset), &filter).end.position()
        });
        spiral.into_iter().find(|spot| self.posts.values().all(|post| post.distance(*spot) >= ROOM))
    }
}

/// Flat ground, with one mesh for troops and one for leaders.
fn open_field(reach: f32, clearance: f32, seed: u64) -> Result<World<Battle>, Error> {
    /// The ground is flat and walls are cut out exactly, so coarse cells lose nothing.
    const CELL: f32 = 1.0;
    let mut level = Level::new();
    level.add(
        "field",
        Part::floor(Vec2::splat(-reach), Vec2::splat(reach), 0.0).with_material("grass"),
    )?;
    let sizes = [BODY_RADIUS, clearance].map(|radius| {
        let mut bake = BakeSettings::for_radius(radius);
        (bake.cell_size, bake.tile_cells) = (CELL, 32);
        bake
    });
    let mut settings = WorldSettings::default();
    settings.seed = seed;
    let mut world = World::for_host(NavMeshSet::bake(&level, &sizes)?, &settings)?;
    world.set_level(&level);
    Ok(world)
}
