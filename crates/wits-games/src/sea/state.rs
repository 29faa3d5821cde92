//! All that brains are lent, and what can be seen of it from where.

use std::sync::Arc;

use wits::sea::Course;
use wits::trace::Water;
use wits::{AgentId, Director, Host, Name, Vec3};

use super::beasts::Beast;
use super::kit::Kit;
use super::kraken::{Kraken, Tentacle};
use super::map::Map;
use super::person::{Home, Person, Station};
use super::ship::{Owner, Ship};
use super::voyages::Crew;

#[derive(Clone)]
pub(super) struct Sea {
    pub(super) kit: Arc<Kit>,
    pub(super) map: Arc<Map>,
    pub(super) tick: u64,
    pub(super) water: Water,
    pub(super) director: Director,
    pub(super) crews: Vec<Crew>,
    /// These two are by id.
    pub(super) ships: Vec<Ship>,
    pub(super) people: Vec<Person>,
    pub(super) beasts: Vec<Beast>,
    pub(super) krakens: Vec<Kraken>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    /// For the ship that it is, or belongs to.
    Course(Course),
    /// Tells its mates which station it takes.
    Call(Station),
    Swim {
        goal: Vec3,
        pace: f32,
        bites: bool,
    },
    /// Goes under, for good.
    Leave,
    /// An overlord has a tentacle attack.
    Order {
        kind: Name,
        target: AgentId,
    },
    /// A tentacle lands its blow, or ends its attack.
    Strike,
    Release,
}

impl Host for Sea {
    type Context<'a> = Self;
    type Command = Command;
}

/// Something on the water, as anyone sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub(super) id: AgentId,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    pub(super) radius: f32,
}

impl Sea {
    pub(super) fn place_of(&self, person: AgentId) -> Option<usize> {
        self.people.binary_search_by_key(&person, |it| it.id).ok()
    }

    pub(super) fn person(&self, id: AgentId) -> Option<&Person> {
        self.place_of(id).map(|place| &self.people[place])
    }

    pub(super) fn berth_of(&self, ship: AgentId) -> Option<usize> {
        self.ships.binary_search_by_key(&ship, |it| it.id).ok()
    }

    pub(super) fn ship(&self, id: AgentId) -> Option<&Ship> {
        self.berth_of(id).map(|place| &self.ships[place])
    }

    pub(super) fn ship_under(&self, person: &Person) -> Option<usize> {
        self.berth_of(person.place.frame.filter(|_| !person.is_crossing)?.as_agent())
    }

    /// The ship that someone is, or belongs to.
    pub(super) fn own_ship(&self, id: AgentId) -> Option<&Ship> {
        self.ship(match self.person(id).map(|person| person.home) {
            Some(Home::Crew(crew, _)) => self.crews[crew].ship?,
            Some(Home::Ship(ship)) => ship,
            _ => id,
        })
    }

    pub(super) fn crew_of(&self, ship: &Ship) -> impl Iterator<Item = &Person> + Clone {
        let (id, owner) = (ship.id, ship.owner);
        self.people.iter().filter(move |person| match person.home {
            Home::Crew(crew, _) => owner == Owner::Crew(crew),
            home => home == Home::Ship(id),
        })
    }

    pub(super) fn beast(&self, id: AgentId) -> Option<&Beast> {
        self.beasts.iter().find(|beast| beast.id == id)
    }

    /// The kraken that someone is, or is a tentacle of.
    pub(super) fn kraken(&self, id: AgentId) -> Option<&Kraken> {
        self.krakens.iter().find(|it| it.id == id || it.tentacle(id).is_some())
    }

    pub(super) fn position_of(&self, id: AgentId) -> Option<Vec3> {
        let unseen = || Some(self.kraken(id)?.center);
        let below = || self.beast(id).map(|beast| beast.fish.position).or_else(unseen);
        self.sighting(id)
            .map(|it| it.position)
            .or_else(|| Some(self.person(id)?.position))
            .or_else(below)
    }

    /// A ship, a swimmer, or a monster that shows above the water.
    pub(super) fn sighting(&self, id: AgentId) -> Option<Sighting> {
        if let Some(ship) = self.ship(id) {
            let (position, velocity) =
                (ship.vessel.position.with_y(1.5), ship.vessel.heading * ship.vessel.speed);
            return ship.is_afloat().then_some(Sighting {
                id,
                position,
                velocity,
                radius: 0.5 * ship.rig.beam,
            });
        }
        if let Some(person) = self.person(id) {
            let swimmer =
                Sighting { id, position: person.position, velocity: Vec3::ZERO, radius: 0.4 };
            return person.is_swimming().then_some(swimmer);
        }
        self.monsters().find(|it| it.id == id)
    }

    /// The same, if it is within the lookout's range of someone.
    pub(super) fn sighted_by(&self, watcher: AgentId, id: AgentId) -> Option<Sighting> {
        let range = self
            .beast(watcher)
            .map_or(self.kit.settings.lookout, |beast| beast.body(&self.kit).scent);
        let here = self.position_of(watcher)?;
        self.sighting(id).filter(|it| it.position.distance(here) <= range)
    }

    /// All of them that can be shot at.
    pub(super) fn monsters(&self) -> impl Iterator<Item = Sighting> {
        let tentacles =
            self.krakens.iter().flat_map(|kraken| &kraken.tentacles).filter_map(Tentacle::sighting);
        self.beasts.iter().filter_map(Beast::sighting).chain(tentacles)
    }

    pub(super) fn name_of(&self, id: AgentId) -> Option<Name> {
        let monster = || {
            let kraken = || {
                self.kraken(id).map(|it| it.tentacle(id).map_or(it.name, |tentacle| tentacle.name))
            };
            self.beast(id).map(|beast| beast.name).or_else(kraken)
        };
        self.person(id).map(|it| it.name).or_else(|| Some(self.ship(id)?.name)).or_else(monster)
    }

    /// That of one without feet.
    pub(super) fn status_of(&self, id: AgentId) -> Name {
        let tentacle = self.kraken(id).and_then(|kraken| kraken.tentacle(id));
        self.ship(id).map_or_else(
            || match (self.sighting(id), tentacle) {
                (None, _) => "submerged".into(),
                (_, Some(tentacle)) => {
                    if tentacle.target.is_some() { "attacking" } else { "idle" }.into()
                }
                _ => "surfaced".into(),
            },
            Ship::status,
        )
    }

    pub(super) fn seconds_since(&self, tick: u64) -> f32 {
        self.tick.saturating_sub(tick) as f32 * super::SECONDS
    }
}
