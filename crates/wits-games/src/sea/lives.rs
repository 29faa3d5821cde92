//! How people enter the game, are hurt, die and come back.

use wits::{Agent, AgentId, AgentStatus, Error, Filter, FramePoint, Name};

use super::hulls::HOLD;
use super::person::{Home, Kind, Person, RADIUS};
use super::setup::CLIMB;
use super::{RATE, Voyage, ticks};
use crate::journal::HARM;

pub(super) const SKELETONS: &str = "skeletons";
pub(super) const WILDLIFE: &str = "wildlife";
pub(super) const SNAKES: &str = "snakes";
/// The seconds between two thoughts.
const THOUGHT: f32 = 0.2;
/// A sailor who has not been hurt for so many seconds heals by so much in each.
const HEALING: [f32; 2] = [10.0, 2.0];
/// What a pig or a chicken is worth in health to whoever kills it.
const MEAT: f32 = 25.0;
/// After so many seconds the dead of an island come back, once no sailor is within so many meters.
const REGROWTH: [f32; 2] = [120.0, 150.0];

impl Voyage {
    pub(super) fn enter(
        &mut self,
        kind: Kind,
        home: Home,
        place: FramePoint,
    ) -> Result<AgentId, Error> {
        let (name, team) = match (home, kind) {
            (Home::Crew(crew, rank), _) => (
                format!("sailor {}{}", crew + 1, char::from(b'a' + rank as u8)).as_str().into(),
                self.sea.crews[crew].name,
            ),
            (_, Kind::Pig | Kind::Chicken) => (self.christen(kind.name()), Name::new(WILDLIFE)),
            (_, Kind::Snake) => (self.christen(kind.name()), Name::new(SNAKES)),
            _ => (self.christen(kind.name()), Name::new(SKELETONS)),
        };
        let (kit, is_asleep) = (&self.sea.kit, matches!(home, Home::Island(_)));
        let body = kit.settings.body(kind);
        let agent = Agent::at(place.position).aboard(place.frame).name(name.as_str()).team(team);
        let agent = agent.radius(RADIUS).speed(body.speed).senses(kind.senses());
        let agent = agent.filter(if kind == Kind::Sailor {
            Filter::new()
        } else {
            Filter::new().forbid(CLIMB)
        });
        let id =
            self.world.spawn(agent.behavior(&kit.behaviors[kind as usize]).think_every(THOUGHT))?;
        let person = Person {
            id,
            name,
            kind,
            home,
            health: body.health,
            planks: body.planks,
            place,
            position: self.world.agent(id)?.position(),
            is_crossing: false,
            is_played: false,
            is_asleep: false,
            working: None,
            called: None,
            used_at: [None; 2],
            hurt_at: 0,
            wet_since: None,
            buttons: 0,
        };
        self.sea.people.insert(self.sea.people.partition_point(|it| it.id < id), person);
        self.journal.is_stale = true;
        self.set_asleep(id, is_asleep).map(|()| id)
    }

    /// A sleeper neither thinks nor senses. One that a person plays cannot sleep.
    pub(super) fn set_asleep(&mut self, id: AgentId, is_asleep: bool) -> Result<(), Error> {
        let Some(person) = self.sea.place_of(id).map(|place| &mut self.sea.people[place]) else {
            return Ok(());
        };
        person.is_asleep = is_asleep && !person.is_played;
        self.world.set_senses(id, (!person.is_asleep).then(|| person.kind.senses()))?;
        self.world.set_paused(id, person.is_asleep || person.is_played)
    }

    /// Reads where everyone has got to.
    pub(super) fn follow_people(&mut self) -> Result<(), Error> {
        for place in 0..self.sea.people.len() {
            let person = &mut self.sea.people[place];
            if person.is_asleep {
                continue;
            }
            let agent = self.world.agent(person.id)?;
            let was_wet = std::mem::replace(&mut person.place, agent.place()).frame.is_none();
            (person.position, person.is_crossing) =
                (agent.position(), agent.status() == AgentStatus::OnLink);
            person.wet_since =
                person.is_swimming().then(|| person.wet_since.unwrap_or(self.sea.tick));
            let person = &self.sea.people[place];
            if let Home::Ship(ship) = person.home
                && let Some(ship) = self.sea.ship(ship).filter(|ship| ship.is_afloat())
            {
                // Judged from where it is in the world, as an onlooker would.
                let local = ship.placement.to_local(person.position);
                let is_within =
                    local.x.abs() < 0.5 * ship.rig.beam && local.z.abs() < 0.5 * ship.rig.length;
                let is_on_deck = is_within
                    && local.y > HOLD - 0.2
                    && agent.location().is_some()
                    && person.is_on(ship.id);
                self.annals.crew_off_deck += u64::from(!is_on_deck && !person.is_played);
            }
            if was_wet != person.place.frame.is_none() {
                self.fit_stride(place)?;
            }
        }
        Ok(())
    }

    pub(super) fn fit_stride(&mut self, place: usize) -> Result<(), Error> {
        let (person, settings) = (&self.sea.people[place], &self.sea.kit.settings);
        let mut limits = self.world.agent(person.id)?.limits();
        limits.speed = settings.body(person.kind).speed
            * if person.place.frame.is_none() { settings.work.swim } else { 1.0 };
        self.world.set_limits(person.id, limits)
    }

    pub(super) fn hurt(&mut self, victim: AgentId, amount: f32, by: AgentId) -> Result<(), Error> {
        let Some(person) = self.sea.place_of(victim).map(|place| &mut self.sea.people[place])
        else {
            return Ok(());
        };
        let is_fatal = person.health > 0.0 && person.health <= amount;
        (person.health, person.hurt_at) = (person.health - amount, self.sea.tick);
        let is_meat = is_fatal && matches!(person.kind, Kind::Pig | Kind::Chicken);
        let attacker = self.sea.place_of(by);
        if let Some(eater) = attacker.filter(|_| is_meat).map(|place| &mut self.sea.people[place]) {
            eater.health = (eater.health + MEAT).min(self.sea.kit.settings.body(eater.kind).health);
        }
        self.call_out(victim, || format!("-{}", amount.round()), HARM);
        if is_fatal {
            self.announce("killed", victim, Some(by));
        }
        self.world.report_damage(victim, attacker.map(|_| by), amount)
    }

    pub(super) fn remove_person(&mut self, id: AgentId) -> Result<(), Error> {
        self.sea.people.retain(|person| person.id != id);
        self.world.forget(id);
        self.world.despawn(id)
    }

    pub(super) fn bury_and_revive(&mut self) -> Result<(), Error> {
        let (tick, kit) = (self.sea.tick, self.sea.kit.clone());
        while let Some(dead) = self.sea.people.iter().find(|person| person.health <= 0.0).cloned() {
            // On a ship, the dead would be left hanging over its wake.
            if self.sea.map.island_at(dead.place.frame).is_some() {
                self.journal.record(|| self.sea.figure_of(&dead));
            }
            self.remove_person(dead.id)?;
            self.annals.count(
                tick,
                if dead.kind == Kind::Sailor { "sailors_killed" } else { "creatures_killed" },
            );
            let wait =
                if dead.kind == Kind::Sailor { kit.settings.voyage.respawn } else { REGROWTH[0] };
            self.annals.departed.extend((!matches!(dead.home, Home::Ship(_))).then_some((
                tick + ticks(wait),
                dead.kind,
                dead.home,
            )));
        }
        if !tick.is_multiple_of(RATE) {
            return Ok(());
        }
        for sailor in self
            .sea
            .people
            .iter_mut()
            .filter(|it| it.kind == Kind::Sailor && tick > it.hurt_at + ticks(HEALING[0]))
        {
            sailor.health = (sailor.health + HEALING[1]).min(kit.settings.sailor.health);
        }
        for (due, kind, home) in std::mem::take(&mut self.annals.departed) {
            match self.birthplace(home).filter(|_| due <= tick) {
                Some(place) => drop(self.enter(kind, home, place)?),
                None => self.annals.departed.push((due, kind, home)),
            }
        }
        Ok(())
    }

    pub(super) fn birthplace(&self, home: Home) -> Option<FramePoint> {
        match home {
            Home::Crew(crew, rank) => {
                let ship =
                    self.sea.ship(self.sea.crews[crew].ship?).filter(|ship| ship.is_afloat())?;
                let side = [0.0, -1.5, 1.5][rank as usize % 3];
                Some(ship.frame.at(ship.layout.helm
                    + wits::Vec3::new(side, 0.0, -side.abs() - 1.2 * (rank / 3) as f32)))
            }
            Home::Island(post) => {
                let center = self.sea.map.island_at(post.frame)?.placement.position;
                let mut sailors = self.sea.people.iter().filter(|it| it.kind == Kind::Sailor);
                sailors.all(|it| it.position.distance(center) > REGROWTH[1]).then_some(post)
            }
            Home::Ship(_) => None,
        }
    }
}
