//! What crews sail for: a treasure to dig up, and an outpost to sell it at.

use serde::Serialize;
use wits::sea::{Lookout, Vessel};
use wits::{AgentId, Error, FramePoint, Name, Trigger, Vec3};

use super::encounters::Sort;
use super::hulls::Class;
use super::map::Map;
use super::person::{Home, Kind};
use super::ship::{Owner, Ship};
use super::{Voyage, ticks};
use crate::journal::ALERT;

/// A ship that lies still within so many meters of its anchorage is there.
pub(super) const ROADS: f32 = 22.0;
const COLORS: [[u8; 3]; 6] = [
    [214, 64, 52],
    [52, 110, 214],
    [232, 178, 40],
    [150, 80, 200],
    [240, 130, 180],
    [240, 128, 40],
];

#[derive(Clone, Debug, Serialize)]
pub(super) struct Crew {
    pub(super) name: Name,
    pub(super) color: [u8; 3],
    pub(super) ship: Option<AgentId>,
    /// Where it is bound, and since when. With no ship, that is when it lost it.
    pub(super) island: usize,
    pub(super) anchorage: Vec3,
    since: u64,
    pub(super) has_chest: bool,
    pub(super) chests_sold: u32,
    /// Whether its bots shoot at a monster that has done no harm.
    pub(super) is_bold: bool,
}

impl Crew {
    pub(super) fn new(number: usize) -> Self {
        Self {
            name: format!("crew {}", number + 1).as_str().into(),
            color: COLORS[number % COLORS.len()],
            ship: None,
            island: 0,
            anchorage: Vec3::ZERO,
            since: 0,
            has_chest: false,
            chests_sold: 0,
            is_bold: number % 2 == 1,
        }
    }

    /// Where its map says to dig.
    pub(super) fn treasure(&self, map: &Map) -> Option<FramePoint> {
        let island = &map.islands[self.island];
        (self.ship.is_some() && !island.is_outpost).then(|| map.heart_of(island))
    }

    pub(super) fn is_moored(&self, ship: &Ship) -> bool {
        ship.vessel.speed < 0.3
            && ship.vessel.position.distance(self.anchorage) <= ROADS + 0.5 * ship.rig.length
    }

    pub(super) fn lose_ship(&mut self, tick: u64) {
        (self.ship, self.has_chest, self.since) = (None, false, tick);
    }
}

impl super::state::Sea {
    pub(super) fn is_short_of_planks(&self, ship: &Ship) -> bool {
        /// Some are kept for the way home.
        const FEWEST: u32 = 3;
        let planks = self.crew_of(ship).map(|it| it.planks).reduce(u32::saturating_add);
        planks.is_some_and(|planks| planks < FEWEST.min(self.kit.settings.sailor.planks))
    }
}

impl Voyage {
    /// Gives a crew a ship off an outpost, and puts everyone aboard who is alive.
    pub(super) fn fit_out(&mut self, crew: usize) -> Result<(), Error> {
        let (kit, map) = (self.sea.kit.clone(), self.sea.map.clone());
        let class = if kit.settings.crew_size > 3 { Class::Galleon } else { Class::Sloop };
        let outposts: Vec<_> = map.islands.iter().filter(|island| island.is_outpost).collect();
        let harbor = outposts[(crew + (self.sea.tick / super::RATE) as usize) % outposts.len()]
            .placement
            .position;
        let hulls: Vec<_> = self.sea.ships.iter().map(Ship::hull).collect();
        let hull = Vessel::new(harbor, Vec3::X).hull(AgentId::from_bits(0), &kit.rig(class));
        let lookout = Lookout::new(&map.chart, self.sea.water.wind).ships(&hulls);
        let mut berths = (1..=6).filter_map(|it| {
            lookout.surfacing(&hull, [60.0, 50.0 + 40.0 * it as f32], 22.0, 6.0, &mut self.random)
        });
        let Some(berth) = berths.next() else { return Ok(()) };
        self.put_to_sea(crew, class, Vessel::new(berth.position, berth.position - harbor))
    }

    pub(super) fn put_to_sea(
        &mut self,
        crew: usize,
        class: Class,
        vessel: Vessel,
    ) -> Result<(), Error> {
        let name = format!("ship {}", crew + 1).as_str().into();
        let berth =
            self.launch(name, class, Owner::Crew(crew), self.sea.crews[crew].color, vessel)?;
        self.sea.crews[crew].ship = Some(self.sea.ships[berth].id);
        self.set_out(crew);
        self.annals
            .departed
            .retain(|(.., home)| !matches!(home, Home::Crew(own, _) if *own == crew));
        for home in (0..self.sea.kit.settings.crew_size).map(|rank| Home::Crew(crew, rank)) {
            match (self.sea.people.iter().position(|it| it.home == home), self.birthplace(home)) {
                (Some(place), _) => self.bring_home(place)?,
                (None, Some(place)) => drop(self.enter(Kind::Sailor, home, place)?),
                (None, None) => {}
            }
        }
        Ok(())
    }

    fn bring_home(&mut self, place: usize) -> Result<(), Error> {
        let sailor = &self.sea.people[place];
        self.birthplace(sailor.home).map_or(Ok(()), |deck| self.world.warp_to(sailor.id, deck))
    }

    /// To the nearest outpost with a chest or with no planks, and otherwise to another island.
    fn set_out(&mut self, crew: usize) {
        let (map, own) = (&self.sea.map, &self.sea.crews[crew]);
        let Some(ship) = own.ship.and_then(|id| self.sea.ship(id)) else { return };
        let is_short = self.sea.is_short_of_planks(ship);
        let is_homeward = own.has_chest || is_short && !map.islands[own.island].is_outpost;
        let here = ship.vessel.position;
        let mut places: Vec<usize> = (0..map.islands.len())
            .filter(|&it| map.islands[it].is_outpost == is_homeward)
            .collect();
        places.sort_by_key(|&it| {
            (it == own.island, map.islands[it].placement.position.distance(here).to_bits())
        });
        let choice = if is_homeward {
            0
        } else {
            self.random.below(places.len().saturating_sub(1).max(1) as u32) as usize
        };
        let island = places.get(choice).copied().unwrap_or(own.island);
        let (anchorage, own) = (map.anchorage(island, here), &mut self.sea.crews[crew]);
        (own.island, own.anchorage, own.since) = (island, anchorage, self.sea.tick);
    }

    pub(super) fn dig_up(&mut self, crew: usize, digger: AgentId) -> Result<(), Error> {
        let off_the_island = self.sea.crews[crew].anchorage;
        self.sea.crews[crew].has_chest = true;
        self.set_out(crew);
        self.annals.count(self.sea.tick, "treasures_dug");
        self.announce("dug_up_treasure", digger, None);
        let is_megalodon = |name: &Name| {
            self.sea
                .kit
                .repertoire
                .variants()
                .any(|([own, kind, _], _)| own == *name && kind == Sort::Megalodon.name())
        };
        let curse = self.sea.director.triggered_by(Trigger::Summoned).find(is_megalodon);
        let is_cursed = self.random.unit() < self.sea.kit.settings.voyage.cursed;
        self.call_out(
            digger,
            || if is_cursed { "cursed treasure" } else { "treasure" }.to_owned(),
            ALERT,
        );
        let Some(curse) = curse.filter(|_| is_cursed) else { return Ok(()) };
        self.announce("summoned", digger, None);
        self.sea.director.summon(curse.as_str(), off_the_island)
    }

    /// Call it once a second.
    pub(super) fn review_voyages(&mut self) -> Result<(), Error> {
        let (kit, tick) = (self.sea.kit.clone(), self.sea.tick);
        for crew in 0..self.sea.crews.len() {
            let own = &self.sea.crews[crew];
            match own.ship.and_then(|id| self.sea.ship(id)) {
                None if tick >= own.since + ticks(kit.settings.voyage.respawn) => {
                    self.fit_out(crew)?
                }
                Some(ship)
                    if self.sea.map.islands[own.island].is_outpost && own.is_moored(ship) =>
                {
                    self.trade(crew)
                }
                Some(ship)
                    if tick >= own.since + ticks(kit.settings.voyage.patience)
                        || self.sea.is_short_of_planks(ship)
                            && !self.sea.map.islands[own.island].is_outpost =>
                {
                    self.set_out(crew)
                }
                _ => {}
            }
        }
        for place in 0..self.sea.people.len() {
            if self.sea.people[place]
                .wet_since
                .is_some_and(|since| tick >= since + ticks(kit.settings.voyage.rescue))
            {
                self.bring_home(place)?;
            }
        }
        Ok(())
    }

    fn trade(&mut self, crew: usize) {
        let sailors = self.sea.people.iter_mut().filter(|person| person.crew() == Some(crew));
        sailors.for_each(|sailor| sailor.planks = self.sea.kit.settings.sailor.planks);
        let own = &mut self.sea.crews[crew];
        if let Some(ship) = own.ship.filter(|_| std::mem::take(&mut own.has_chest)) {
            own.chests_sold += 1;
            self.annals.count(self.sea.tick, "treasures_sold");
            self.announce("sold_treasure", ship, None);
        }
        self.set_out(crew);
    }
}
