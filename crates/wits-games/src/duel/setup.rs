//! How a fight begins, and how it takes up edited assets.

use std::f32::consts::TAU;
use std::sync::Arc;

use wits::ability::{Performer, Watcher};
use wits::planar::{direction, to_world};
use wits::{
    Agent, Avoidance, BakeSettings, Error, NavMesh, Random, Senses, Vec2, World, WorldSettings,
};

use super::Duel;
use super::arena::Arena;
use super::fighter::{Fight, Fighter, Side};
use super::kit::Kit;
use super::movement::{ACCELERATION, Frame, RADIUS, STEP};
use super::settings::{Kind, Settings};
use super::solid::Solid;

/// Paths and dodges keep so much farther from walls than a body must.
const MARGIN: f32 = 0.1;

impl Duel {
    pub(super) fn new(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        // A stream that no agent has.
        let mut random = Random::stream(seed, u64::MAX);
        let arena = Arena::generate(&kit.settings.arena, &mut random);
        let camp = direction(random.range(0.0, TAU)) * arena.reach * 0.5;
        let mut places: Vec<Vec2> = arena.places_around(camp).take(1).collect();
        for place in arena.places_around(-camp) {
            if places.len() > kit.settings.enemies as usize {
                break;
            } else if places.iter().all(|taken| taken.distance(place) > 3.5 * RADIUS) {
                places.push(place);
            }
        }
        Self::staged(kit, arena, &places, seed)
    }

    /// The first place is the player's. All face the other side's first.
    pub(super) fn staged(
        kit: Arc<Kit>,
        arena: Arena,
        places: &[Vec2],
        seed: u64,
    ) -> Result<Self, Error> {
        let (level, mut bake) = (arena.level()?, BakeSettings::for_radius(RADIUS + MARGIN));
        (bake.cell_size, bake.cell_height, bake.climb) = (0.25, 0.05, STEP);
        let mut settings = WorldSettings::default();
        settings.seed = seed;
        let mut world = World::for_host(NavMesh::bake(&level, &bake)?, &settings)?;
        world.set_level(&level);
        world.navigation_mut().add_all(arena.solids.iter().filter_map(Solid::obstacle))?;

        let (annals, outcome, journal) = Default::default();
        let fight = Fight { tick: 0, fighters: Vec::new() };
        let mut duel = Self { kit, arena: Arc::new(arena), world, fight, annals, outcome, journal };
        for (number, &place) in places.iter().enumerate() {
            let foe = places.get(usize::from(number == 0)).copied().unwrap_or_default();
            duel.enter(number, place, (foe - place).normalize_or(Vec2::NEG_Y))?;
        }
        Ok(duel)
    }

    fn enter(&mut self, number: usize, place: Vec2, facing: Vec2) -> Result<(), Error> {
        let (kit, rate) = (&self.kit, self.world.tick_rate());
        let Settings { enemy, enemies, player, body, .. } = kit.settings;
        let title = enemy.mind().name().replace('_', " ");
        let (side, kind, mind, name) = match number {
            0 => (Side::Player, body, player, "player".to_owned()),
            _ if enemies == 1 => (Side::Enemy, enemy, enemy.mind(), title),
            _ => (Side::Enemy, enemy, enemy.mind(), format!("{title} {number}")),
        };
        // Nobody steers around an enemy, so no brain's controls depend on who holds the other side's.
        let avoidance = Avoidance::new().group(side as u8).ignoring(1 - side as u8);
        let agent =
            Agent::at(to_world(place)).name(&name).team(side.name()).facing(to_world(facing));
        let agent =
            agent.radius(RADIUS).speed(kit.settings.of(kind).speed).acceleration(ACCELERATION);
        let agent = agent.avoidance(avoidance).senses(senses()).moved_by_host();
        let id = self.world.spawn(agent.behavior(&kit.behaviors[mind as usize]))?;

        let (health, random) =
            (kit.settings.of(kind).health, Random::stream(self.world.seed(), !1 - number as u64));
        let (met, passed, dash, began_at, staggered_at) = Default::default();
        self.fight.fighters.push(Fighter {
            id,
            side,
            kind,
            mind,
            health,
            full_health: health,
            dodges: kit.dodges(mind),
            frame: Frame::new(to_world(place), facing),
            performer: Performer::new(&kit.movesets[kind as usize], rate),
            watcher: Watcher::new(kit.settings.wits_of(mind).reflexes(), rate, random)?,
            met,
            passed,
            dash,
            began_at,
            staggered_at,
        });
        self.annals.enroll(id, side, name, place);
        Ok(())
    }

    pub(super) fn retune(&mut self, kit: Arc<Kit>) -> Result<bool, Error> {
        let cast =
            |it: &Settings| -> (Kind, u32, _, Kind) { (it.enemy, it.enemies, it.player, it.body) };
        if cast(&kit.settings) != cast(&self.kit.settings)
            || kit.settings.arena != self.kit.settings.arena
        {
            return Ok(false);
        }
        for fighter in &mut self.fight.fighters {
            let (body, mut limits) =
                (kit.settings.of(fighter.kind), self.world.agent(fighter.id)?.limits());
            fighter.health *= body.health / fighter.full_health;
            (fighter.full_health, fighter.dodges, limits.speed) =
                (body.health, kit.dodges(fighter.mind), body.speed);
            fighter.performer.set_moveset(&kit.movesets[fighter.kind as usize]);
            fighter.watcher.set_reflexes(kit.settings.wits_of(fighter.mind).reflexes())?;
            self.world.set_limits(fighter.id, limits)?;
        }
        kit.behaviors.iter().for_each(|behavior| _ = self.world.reload(behavior));
        self.kit = kit;
        Ok(true)
    }
}

fn senses() -> Senses {
    let mut senses = Senses::default();
    (senses.sight_range, senses.field_of_view, senses.notice_time) = (80.0, 200.0, 0.1);
    // A player, in third person, also sees who is close behind.
    (senses.near_radius, senses.friend_range, senses.muffling) = (5.0, 80.0, 0.0);
    // The delay that counts is the watcher's. A second one would let a body come up behind it unknown.
    senses.reaction_time = 0.0;
    senses
}
