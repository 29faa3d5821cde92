//! The AI's half of a tick: lookouts, helmsmen, and all the brains.

use wits::sea::{Lookout, Waters};
use wits::trace::Record;
use wits::{AgentId, Brain, Error, Vec3};

use super::encounters::Sort;
use super::ship::{Buoyancy, Owner, Ship};
use super::state::{Command, Sea, Sighting};
use super::{RATE, SECONDS, Voyage};

/// Those without feet think once in so many ticks.
const THOUGHT: u32 = 6;

impl Voyage {
    pub(super) fn think_all(&mut self) -> Result<(), Error> {
        if self.sea.tick.is_multiple_of(RATE / 2) {
            self.direct()?;
        }
        (0..self.sea.ships.len()).for_each(|berth| self.con(berth));
        self.world.step_with(&self.sea);
        let mut turn = self.hub.next_turn(&self.sea).traced(self.journal.trace.as_mut());
        self.brains.iter_mut().for_each(|brain| _ = brain.tick(&mut turn));
        let commands: Vec<_> =
            self.world.drain_commands().chain(self.hub.drain_commands()).collect();
        commands.into_iter().try_for_each(|(id, command)| self.carry_out(id, command))
    }

    /// What the helmsman makes of the sea. Whether the ship goes by that is up to whoever has the helm.
    fn con(&mut self, berth: usize) {
        let (sea, ship, mut hulls) = (&self.sea, &self.sea.ships[berth], Vec::new());
        if ship.helmsman.is_due_to_look(SECONDS) {
            let (here, range) = (ship.vessel.position, sea.kit.settings.lookout);
            let is_in_sight =
                |it: &&Ship| it.id != ship.id && it.vessel.position.distance(here) <= range;
            hulls.extend(sea.ships.iter().filter(is_in_sight).map(Ship::hull));
            let (foe, is_there) =
                (sea.foe_of(ship), ship.waypoint.distance(here) < 2.0 * ship.rig.length);
            let (center, distance) = ship.site.map_or((here, 400.0), |site| (site, 70.0));
            let next = (is_there && ship.encounter().is_some())
                .then(|| sea.map.water_near(center, distance, 45.0, &mut self.random));
            let ship = &mut self.sea.ships[berth];
            (ship.foe, ship.waypoint) = (foe, next.unwrap_or(ship.waypoint));
        }
        let (ship, waters): (_, &dyn Waters) = (&mut self.sea.ships[berth], &self.sea.map.chart);
        let lookout = Lookout::new(waters, self.sea.water.wind).ships(&hulls);
        ship.advice = ship.helmsman.steer(&ship.vessel, &ship.rig, &lookout, SECONDS);
    }

    fn carry_out(&mut self, id: AgentId, command: Command) -> Result<(), Error> {
        let (sea, tick) = (&mut self.sea, self.world.tick());
        match command {
            Command::Course(course) => {
                let berth = sea.own_ship(id).and_then(|ship| sea.berth_of(ship.id));
                berth.into_iter().for_each(|berth| sea.ships[berth].helmsman.set_course(course));
            }
            Command::Call(station) => {
                sea.place_of(id)
                    .into_iter()
                    .for_each(|it| sea.people[it].called = Some((station, tick + RATE / 2)));
            }
            Command::Swim { goal, pace, bites } => {
                sea.beasts
                    .iter_mut()
                    .filter(|it| it.id == id)
                    .for_each(|it| it.wish = (goal, pace, bites));
            }
            Command::Leave => {
                sea.beasts.iter_mut().filter(|it| it.id == id).for_each(|it| it.is_leaving = true);
                if let Some(ship) = sea.ships.iter_mut().find(|it| it.id == id && it.is_afloat()) {
                    ship.buoyancy = Buoyancy::Sinking(sea.tick);
                    self.announce("left", id, None);
                }
                self.sink_kraken(id);
            }
            Command::Order { kind, target } => drop(self.order_attack(id, kind, target)),
            Command::Strike => self.land_blow(id)?,
            Command::Release => self.end_attack(id),
        }
        Ok(())
    }

    pub(super) fn new_id(&mut self) -> AgentId {
        self.serial += 1;
        AgentId::from_bits(1 << 31 | self.serial)
    }

    pub(super) fn adopt_brain(&mut self, mut brain: Brain<Sea>) {
        brain.set_seed(self.world.seed());
        brain.set_interval(THOUGHT);
        self.brains.push(brain);
    }

    /// Ends the brain of one without feet, and takes it out of the trace.
    pub(super) fn retire(&mut self, id: AgentId) {
        if let Some(place) = self.brains.iter().position(|brain| brain.agent() == id) {
            self.brains.remove(place).stop(&mut self.hub.turn(&self.sea));
        }
        self.journal.record(|| Record::Removed(id));
    }
}

impl Sea {
    /// The nearest enemy in sight, with a head start for the one that it has.
    fn foe_of(&self, ship: &Ship) -> Option<AgentId> {
        let here = ship.vessel.position;
        let is_enemy = |other: &&Ship| match (ship.owner, other.owner) {
            (Owner::Skeletons(own), _) => self.director.attacks(own, other.encounter()),
            // Crews leave one that is far off alone, unless it makes for them.
            (_, Owner::Skeletons(_)) => {
                other.vessel.position.distance(here) <= 1.3 * self.kit.settings.cannon.range
            }
            _ => false,
        };
        let is_threat = |it: &Sighting| {
            let is_near = it.position.distance(here) <= self.kit.settings.cannon.range;
            let beast = self.beast(it.id);
            let owner =
                beast.map(|it| it.encounter).or_else(|| Some(self.kraken(it.id)?.encounter));
            is_near
                && match (ship.owner, beast) {
                    (Owner::Skeletons(own), _) => self.director.attacks(own, owner),
                    (Owner::Crew(crew), Some(beast)) => {
                        beast.sort != Sort::Shark
                            && (beast.bit_at.is_some() || self.crews[crew].is_bold)
                    }
                    _ => true,
                }
        };
        let ships = self
            .ships
            .iter()
            .filter(is_enemy)
            .filter_map(|other| self.sighted_by(ship.id, other.id));
        let distance = |position: Vec3, id| {
            position.distance(here) * if ship.foe == Some(id) { 0.7 } else { 1.0 }
        };
        let all = ships.chain(self.monsters().filter(is_threat));
        all.min_by_key(|it| distance(it.position, it.id).to_bits()).map(|it| it.id)
    }
}
