//! What the director is told, and how what it starts is spawned.

use serde::Serialize;
use wits::sea::{Fish, Lookout, Swimmer, Vessel, Waters};
use wits::{AgentId, Creature, Cue, Encounter, Error, Name, Party, Trigger, Value, Vec3};

use super::beasts::Beast;
use super::kit::{class_of, color_of};
use super::person::{Home, Kind};
use super::ship::{Owner, Ship};
use super::{Voyage, bearing};

/// What `director.json` may ask of a crew.
pub(super) const FACTS: [&str; 5] = ["open_water", "aboard", "on_land", "swim_time", "has_chest"];
/// A ship surfaces with so many meters of water around it, for so many seconds.
pub(super) const SEA_ROOM: (f32, f32) = (15.0, 12.0);

/// The types of encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Sort {
    Shark,
    Megalodon,
    Kraken,
    SkeletonShip,
}

impl Sort {
    pub(super) const ALL: [Self; 4] =
        [Self::Shark, Self::Megalodon, Self::Kraken, Self::SkeletonShip];

    pub(super) fn name(self) -> &'static str {
        ["shark", "megalodon", "kraken", "skeleton_ship"][self as usize]
    }

    /// The name of its behavior.
    pub(super) fn mind(self) -> &'static str {
        ["hunter", "hunter", "overlord", "skeleton_ship"][self as usize]
    }

    pub(super) fn named(name: Name) -> Option<Self> {
        Self::ALL.into_iter().find(|sort| name == sort.name())
    }
}

type Facts = [(Name, f32); FACTS.len()];

impl Voyage {
    pub(super) fn direct(&mut self) -> Result<(), Error> {
        let sea = &mut self.sea;
        let ships = sea.ships.iter().filter_map(|it| Some((it.encounter()?, it.vessel.position)));
        let beasts = sea.beasts.iter().map(|it| (it.encounter, it.fish.position));
        let krakens = sea.krakens.iter().map(|it| (it.encounter, it.center));
        ships
            .chain(beasts)
            .chain(krakens)
            .try_for_each(|(id, position)| sea.director.place(id, position))?;

        let facts: Vec<_> =
            (0..self.sea.crews.len()).filter_map(|crew| self.facts_of(crew)).collect();
        let parties: Vec<_> =
            facts.iter().map(|(id, position, facts)| Party::new(*id, *position, facts)).collect();
        let (people, settings) = (&self.sea.people, &self.sea.kit.settings);
        let players: Vec<Vec3> = people
            .iter()
            .filter(|it| it.kind == Kind::Sailor || it.is_played)
            .map(|it| it.position)
            .collect();
        let natives =
            people.iter().filter(|it| matches!(it.home, Home::Island(_)) && !it.is_played);
        let creatures: Vec<_> = natives
            .map(|it| Creature::new(it.id, it.position, settings.body(it.kind).cost))
            .collect();
        for cue in self.sea.director.step(self.sea.tick, &parties, &players, &creatures) {
            match cue {
                Cue::Sleep(id) => self.set_asleep(id, true)?,
                Cue::Wake(id) => self.set_asleep(id, false)?,
                Cue::Start(encounter) => self.stage_encounter(&encounter)?,
                _ => {}
            }
        }
        self.take_stock();
        Ok(())
    }

    /// A crew goes by its number, and is where its ship is.
    fn facts_of(&self, crew: usize) -> Option<(AgentId, Vec3, Facts)> {
        let (sea, own) = (&self.sea, &self.sea.crews[crew]);
        let sailors = sea.people.iter().filter(|person| person.crew() == Some(crew));
        let ship = own.ship.and_then(|id| sea.ship(id)).filter(|ship| ship.is_afloat());
        let position =
            ship.map(|it| it.vessel.position).or_else(|| Some(sailors.clone().next()?.position))?;
        let open = sea.kit.settings.open_water;
        let values = [
            f32::from(ship.is_some() && sea.map.chart.clearance(position, open) >= open),
            sailors.clone().filter(|it| ship.is_some_and(|ship| it.is_on(ship.id))).count() as f32,
            sailors.clone().filter(|it| sea.map.island_at(it.place.frame).is_some()).count() as f32,
            sailors.filter_map(|it| Some(sea.seconds_since(it.wet_since?))).fold(0.0, f32::max),
            f32::from(own.has_chest),
        ];
        Some((
            AgentId::from_bits(crew as u64),
            position,
            std::array::from_fn(|it| (FACTS[it].into(), values[it])),
        ))
    }

    /// One that finds no place ends at once.
    fn stage_encounter(&mut self, encounter: &Encounter) -> Result<(), Error> {
        let (kit, keys) = (self.sea.kit.clone(), self.sea.director.keys(encounter).to_vec());
        let crew = encounter.party.map(|party| party.to_bits() as usize);
        let berth = crew.and_then(|crew| self.sea.berth_of(self.sea.crews[crew].ship?));
        let sort = Sort::named(encounter.kind).unwrap_or(Sort::Shark);
        let id = match (sort, berth) {
            (Sort::SkeletonShip, _) => self.raise_ship(encounter, &keys)?,
            (Sort::Kraken, None) => None,
            (Sort::Kraken, Some(berth)) => {
                let id = self.new_id();
                self.raise_kraken(encounter, berth, id, color_of(&keys)?).map(|()| Some(id))?
            }
            _ => Some(self.loose_beast(encounter, sort, crew, color_of(&keys)?)),
        };
        let Some(id) = id else { return self.sea.director.end(encounter.id).map(drop) };
        self.adopt_brain(kit.brain(sort, id, &keys)?);
        self.annals.note_encounter(self.sea.tick, sort, encounter);
        self.announce("appeared", id, berth.map(|berth| self.sea.ships[berth].id));
        Ok(())
    }

    fn loose_beast(
        &mut self,
        encounter: &Encounter,
        sort: Sort,
        crew: Option<usize>,
        color: [u8; 3],
    ) -> AgentId {
        let (id, settings) = (self.new_id(), &self.sea.kit.settings);
        let body = if sort == Sort::Shark { settings.shark } else { settings.megalodon };
        let swimmers = self
            .sea
            .people
            .iter()
            .filter(|it| sort == Sort::Shark && it.crew() == crew && it.wet_since.is_some());
        let center =
            swimmers.min_by_key(|it| it.wet_since).map_or(encounter.position, |it| it.position);
        let room = 2.0 * body.turn_radius + body.speed;
        let start = self
            .sea
            .map
            .water_near(center, 0.4 * body.scent, room, &mut self.random)
            .with_y(-0.5 * body.length);
        let name = self.christen(sort.name());
        self.sea.beasts.push(Beast {
            id,
            name,
            sort,
            encounter: encounter.id,
            color,
            length: body.length,
            fish: Fish::new(start, center - start),
            swimmer: Swimmer::new(),
            wish: (center, 1.0, false),
            health: body.health,
            born_at: self.sea.tick,
            bit_at: None,
            bitten: None,
            provoked_by: None,
            is_leaving: false,
        });
        id
    }

    fn raise_ship(
        &mut self,
        encounter: &Encounter,
        keys: &[(Name, Value)],
    ) -> Result<Option<AgentId>, Error> {
        let (kit, map, class) = (self.sea.kit.clone(), self.sea.map.clone(), class_of(keys)?);
        let (site, heading) = (
            (encounter.trigger == Trigger::Site).then_some(encounter.position),
            bearing(self.random.unit()),
        );
        let hull =
            Vessel::new(encounter.position, heading).hull(AgentId::from_bits(0), &kit.rig(class));
        let hulls: Vec<_> = self.sea.ships.iter().map(Ship::hull).collect();
        let lookout = Lookout::new(&map.chart, self.sea.water.wind).ships(&hulls);
        let distances =
            if encounter.trigger == Trigger::Roaming { [80.0, 150.0] } else { [0.0, 70.0] };
        let Some(risen) =
            lookout.surfacing(&hull, distances, SEA_ROOM.0, SEA_ROOM.1, &mut self.random)
        else {
            return Ok(None);
        };

        let name = self.christen(["skeleton sloop", "skeleton galleon"][class as usize]);
        let berth = self.launch(
            name,
            class,
            Owner::Skeletons(encounter.id),
            color_of(keys)?,
            Vessel::new(risen.position, heading),
        )?;
        let ship = &mut self.sea.ships[berth];
        ship.site = site;
        let (id, frame, layout) = (ship.id, ship.frame, ship.layout);
        self.enter(Kind::Captain, Home::Ship(id), frame.at(layout.helm))?;
        for &post in
            layout.cannons.iter().chain(&layout.leaks).take(kit.ship_type(class).skeletons as usize)
        {
            self.enter(Kind::Deckhand, Home::Ship(id), frame.at(post))?;
        }
        Ok(Some(id))
    }

    /// Measures the load from what really runs, and notes which encounters have met.
    fn take_stock(&mut self) {
        let (sea, director) = (&self.sea, &self.sea.director);
        let natives = sea.people.iter().filter(|it| matches!(it.home, Home::Island(_)));
        let thinking =
            natives.filter(|it| self.world.brain(it.id).is_some_and(|brain| !brain.is_paused()));
        let costs = director
            .encounters()
            .iter()
            .map(|it| it.cost)
            .chain(thinking.map(|it| sea.kit.settings.body(it.kind).cost));
        self.annals.peak_load = self.annals.peak_load.max(costs.sum());

        let is_large = |it: &&Encounter| it.kind != Sort::Shark.name();
        self.annals.overlapped.retain(|id| director.encounters().iter().any(|it| it.id == *id));
        for encounter in director.encounters().iter().filter(is_large) {
            if director.overlapping(encounter).any(|it| is_large(&it))
                && !self.annals.overlapped.contains(&encounter.id)
            {
                self.annals.overlapped.push(encounter.id);
                self.annals.count(sea.tick, "overlapping_encounters");
            }
        }
    }
}
