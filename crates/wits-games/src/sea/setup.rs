//! A new game, and one whose rules have been edited.

use std::sync::Arc;

use wits::trace::Water;
use wits::{Director, Error, Gangway, Hub, Random, Relation, Trigger, Vec3, World, WorldSettings};

use super::kit::Kit;
use super::lives::{SKELETONS, SNAKES, WILDLIFE};
use super::map::Map;
use super::person::{Home, Kind};
use super::state::Sea;
use super::voyages::Crew;
use super::{Voyage, bearing};

/// The kind of every gangway. Only sailors take them.
pub(super) const CLIMB: &str = "climb";
const NATIVES: [Kind; 6] =
    [Kind::Guard, Kind::Guard, Kind::Pig, Kind::Chicken, Kind::Chicken, Kind::Snake];

impl Voyage {
    pub(super) fn new(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        let mut voyage = Self::deserted(kit, seed)?;
        let map = voyage.sea.map.clone();
        for island in map.islands.iter().filter(|island| !island.is_outpost) {
            let shape = &map.shapes[island.shape];
            for kind in NATIVES {
                let (center, spread) = if kind == Kind::Guard {
                    (shape.heart, 3.0)
                } else {
                    (Vec3::ZERO, 0.5 * shape.radius)
                };
                let post =
                    island.frame.at(shape.ground(center + bearing(voyage.random.unit()) * spread));
                voyage.enter(kind, Home::Island(post), post)?;
            }
        }
        for name in voyage.sea.director.triggered_by(Trigger::Site).collect::<Vec<_>>() {
            map.sites
                .iter()
                .try_for_each(|&site| voyage.sea.director.add_site(name.as_str(), site))?;
        }
        for crew in 0..voyage.sea.crews.len() {
            voyage.fit_out(crew)?;
        }
        Ok(voyage)
    }

    /// The map, with nobody on it.
    pub(super) fn deserted(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        let (mut random, mut settings) = (Random::stream(seed, !0), WorldSettings::default());
        let map = Arc::new(Map::generate(&kit.settings.map, &mut random)?);
        settings.seed = seed;
        let mut world = World::for_host(map.surface()?, &settings)?;
        world.set_level(&map.rocks);
        for island in &map.islands {
            let shape = &map.shapes[island.shape];
            let frame = world.add_frame(&island.name, &shape.deck, island.placement)?;
            for &corner in shape.shore.iter().step_by(3) {
                let (beach, shallows) = (shape.ground(corner), corner + corner.normalize() * 1.2);
                let landing =
                    Gangway::between(frame.at(beach), island.placement.to_world(shallows), 9.0);
                world.add_gangway(landing.kind(CLIMB).timed(kit.settings.work.climb))?;
            }
        }
        let crews: Vec<Crew> = (0..kit.settings.crews as usize).map(Crew::new).collect();
        let teams: Vec<_> = crews.iter().map(|crew| crew.name).collect();
        for (place, &team) in teams.iter().enumerate() {
            teams[..place]
                .iter()
                .for_each(|&other| world.set_relation(team, other, Relation::Neutral));
            world.set_relation(team, WILDLIFE, Relation::Neutral);
        }
        for [a, b] in [[SKELETONS, WILDLIFE], [SKELETONS, SNAKES], [SNAKES, WILDLIFE]] {
            world.set_relation(a, b, Relation::Neutral);
        }

        let director = Director::new(
            &kit.repertoire,
            world.tick_rate(),
            Random::stream(seed, !1).next_u32().into(),
        );
        let (ships, people, beasts, krakens) = Default::default();
        let sea = Sea {
            kit,
            map,
            tick: 0,
            water: Water::default(),
            director,
            crews,
            ships,
            people,
            beasts,
            krakens,
        };
        let (brains, balls, annals, journal) = Default::default();
        let hub = Hub::new(world.tick_rate());
        let mut voyage =
            Self { sea, world, brains, hub, balls, serial: 0, random, annals, journal };
        voyage.raise_waves();
        voyage.shift_wind();
        Ok(voyage)
    }

    pub(super) fn retune(&mut self, kit: Arc<Kit>) -> Result<bool, Error> {
        let (old, new) = (&self.sea.kit.settings, &kit.settings);
        if (old.crews, old.crew_size, &old.map) != (new.crews, new.crew_size, &new.map) {
            return Ok(false);
        }
        self.sea.director.set_repertoire(&kit.repertoire);
        self.sea.ships.iter_mut().for_each(|ship| ship.rig = kit.rig(ship.class));
        self.sea.kit = kit.clone();
        self.raise_waves();
        (0..self.sea.people.len()).try_for_each(|place| self.fit_stride(place))?;
        let mut turn = self.hub.turn(&self.sea);
        for behavior in &kit.behaviors {
            self.world.reload(behavior);
            let own =
                self.brains.iter_mut().filter(|brain| brain.behavior().name() == behavior.name());
            own.for_each(|brain| brain.reload(behavior, &mut turn));
        }
        Ok(true)
    }
}
