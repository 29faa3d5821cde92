//! One tick of the sea, and the rest of what makes it a [`Game`].

use std::collections::BTreeMap;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error, Quat, TickRate, Vec3, state_hash};

use super::person::Home;
use super::scene::facing;
use super::{RATE, Voyage, ticks};
use crate::{Game, Log, LogAgent, Overview, Rules, Story};

impl Game for Voyage {
    fn tick(&self) -> u64 {
        self.sea.tick
    }

    fn tick_rate(&self) -> TickRate {
        self.world.tick_rate()
    }

    /// Ships move first, so that a tick's frames and those who stand on them are of the same moment.
    fn think(&mut self) -> Result<(), Error> {
        self.journal.turn_page();
        self.sail_ships()?;
        self.think_all()
    }

    fn apply(&mut self) -> Result<(), Error> {
        self.follow_people()?;
        self.obey_controls()?;
        self.move_balls()?;
        self.swim_beasts()?;
        self.run_krakens()?;
        self.bury_and_revive()?;
        self.sea.tick += 1;
        if self.sea.tick.is_multiple_of(RATE) {
            self.shift_wind();
            self.review_voyages()?;
            self.note_wakes();
        }
        self.show_changes();
        Ok(())
    }

    fn outcome(&self) -> Option<&'static str> {
        (self.sea.tick >= ticks(self.sea.kit.settings.duration)).then_some("complete")
    }

    fn metrics(&self) -> BTreeMap<String, f64> {
        self.measure()
    }

    fn state_hash(&self) -> u64 {
        let sea = &self.sea;
        let things = (&sea.crews, &sea.ships, &sea.people, &sea.beasts, &sea.krakens, &self.balls);
        let minds = (self.world.state_hash(), &self.brains, &self.hub, &sea.director);
        state_hash(&(sea.tick, &sea.water, things, minds, self.serial, &self.random, &self.annals))
    }

    fn snapshot(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn set_tracing(&mut self, is_on: bool) {
        self.world.set_tracing(is_on);
        self.journal.set_tracing(is_on);
    }

    fn set_traced_agents(&mut self, agents: Option<&[AgentId]>) {
        self.world.set_traced_agents(agents);
        self.journal.trace.iter_mut().for_each(|trace| trace.set_agents(agents));
    }

    fn traces(&self) -> Vec<&Trace> {
        self.world.trace().into_iter().chain(&self.journal.trace).collect()
    }

    fn describe(&self) -> Trace {
        let mut trace = self.world.describe();
        self.show_all(&mut trace, true);
        trace
    }

    fn set_controls(&mut self, agent: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        let place = self
            .sea
            .place_of(agent)
            .ok_or_else(|| Error::invalid("only someone who walks can be taken over"))?;
        self.world.set_controls(agent, controls)?;
        let person = &mut self.sea.people[place];
        if std::mem::replace(&mut person.is_played, controls.is_some()) == controls.is_some() {
            return Ok(());
        }
        let is_asleep =
            matches!(person.home, Home::Island(_)) && !self.sea.director.is_awake(agent);
        self.set_asleep(agent, is_asleep)
    }

    fn adopt(&mut self, rules: &Rules) -> Result<bool, Error> {
        rules.kit().map_or(Ok(false), |kit| self.retune(kit))
    }

    fn log(&self) -> Log<'_> {
        let mut log = Log::of(&self.world);
        for (logged, agent) in log.agents.iter_mut().zip(self.world.agents()) {
            logged.status =
                self.sea.person(agent.id()).and_then(|it| it.status()).unwrap_or(logged.status);
        }
        log.agents.extend(self.brains.iter().filter_map(|brain| {
            let id = brain.agent();
            let (ship, beast) = (self.sea.ship(id), self.sea.beast(id));
            let (heading, velocity) = match (ship, beast) {
                (Some(ship), _) => (ship.vessel.heading, ship.vessel.heading * ship.vessel.speed),
                (_, Some(beast)) => (beast.fish.heading, beast.fish.velocity()),
                _ => (Vec3::NEG_Z, Vec3::ZERO),
            };
            let rotation: Quat = ship.map_or(facing(heading), |ship| ship.placement.rotation);
            let position =
                ship.map(|it| it.placement.position).or(beast.map(|it| it.fish.position));
            Some(LogAgent {
                name: self.sea.name_of(id)?.as_str(),
                position: position.or_else(|| self.sea.position_of(id))?,
                velocity,
                rotation,
                status: self.sea.status_of(id).as_str(),
                doing: Some(brain.doing().collect()),
            })
        }));
        Log { events: self.journal.logged(), ..log }
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn overview(&self) -> Overview {
        self.survey()
    }

    fn hero(&self) -> Option<AgentId> {
        self.sea
            .people
            .iter()
            .find(|person| person.home == Home::Crew(0, 0))
            .map(|person| person.id)
    }
}
