//! One tick of the dogfight, and the rest of what makes it a [`Game`].

use std::collections::BTreeMap;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error, TickRate, state_hash};

use super::ship::Side;
use super::{Dogfight, ticks};
use crate::{Game, Log, LogAgent, Overview, Rules, Story};

impl Game for Dogfight {
    fn tick(&self) -> u64 {
        self.sky.tick
    }

    fn tick_rate(&self) -> TickRate {
        TickRate::default()
    }

    fn think(&mut self) -> Result<(), Error> {
        self.journal.turn_page();
        self.think_all();
        Ok(())
    }

    fn apply(&mut self) -> Result<(), Error> {
        self.obey_controls()?;
        self.drive_orbitals();
        self.draw_crystals_in();
        self.physics.step();
        self.follow_ships();
        self.sky.field.follow(
            &mut self.physics,
            self.sky.tick,
            self.sky.kit.settings.field.settling,
        );
        self.list_blips();
        self.move_shots();
        self.move_missiles();
        self.count_time();
        self.clear_away();
        self.build_boss()?;
        self.sky.tick += 1;
        self.outcome = self.outcome.or_else(|| self.judge());
        self.annals.ended_at = self.annals.ended_at.or(self.outcome.map(|_| self.sky.tick));
        self.show_changes();
        Ok(())
    }

    fn outcome(&self) -> Option<&'static str> {
        self.outcome
    }

    fn metrics(&self) -> BTreeMap<String, f64> {
        self.annals.metrics()
    }

    fn state_hash(&self) -> u64 {
        let ore: Vec<u32> = self.sky.field.rocks.iter().map(|it| it.ore).collect();
        let things = (
            &self.sky.ships,
            &self.shots,
            &self.missiles,
            &self.orbitals,
            &self.debris,
            self.physics.states(),
            ore,
        );
        state_hash(&(
            self.sky.tick,
            things,
            &self.brains,
            &self.hub,
            &self.random,
            &self.annals,
            self.outcome,
        ))
    }

    fn snapshot(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn set_tracing(&mut self, is_on: bool) {
        self.journal.set_tracing(is_on);
    }

    fn set_traced_agents(&mut self, agents: Option<&[AgentId]>) {
        self.journal.trace.iter_mut().for_each(|trace| trace.set_agents(agents));
    }

    fn traces(&self) -> Vec<&Trace> {
        self.journal.trace.iter().collect()
    }

    fn describe(&self) -> Trace {
        let mut trace = Trace::new();
        self.show_all(&mut trace, true);
        trace
    }

    fn set_controls(&mut self, agent: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        controls.as_ref().map_or(Ok(()), Controls::check)?;
        let place = self
            .sky
            .place_of(agent)
            .ok_or_else(|| Error::invalid("only a ship can be taken over"))?;
        self.sky.ships[place].played = controls;
        self.brains[place].set_paused(controls.is_some());
        Ok(())
    }

    fn adopt(&mut self, rules: &Rules) -> Result<bool, Error> {
        rules.kit().map_or(Ok(false), |kit| self.retune(kit))
    }

    fn log(&self) -> Log<'_> {
        let agents = self.sky.ships.iter().zip(&self.brains).map(|(ship, brain)| LogAgent {
            name: ship.name.as_str(),
            position: ship.craft.position,
            velocity: ship.craft.velocity,
            rotation: ship.craft.rotation,
            status: ship.status(),
            doing: Some(brain.doing().collect()),
        });
        Log {
            tick: self.sky.tick,
            agents: agents.collect(),
            frames: Vec::new(),
            events: self.journal.logged(),
        }
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn overview(&self) -> Overview {
        self.survey()
    }

    fn hero(&self) -> Option<AgentId> {
        self.sky.of(Side::Player).next().map(|it| it.id)
    }
}

impl Dogfight {
    fn judge(&self) -> Option<&'static str> {
        match Side::BOTH.map(|side| self.sky.of(side).next().is_some()) {
            [false, _] => Some("enemy"),
            [true, false] => Some("player"),
            [true, true] => {
                (self.sky.tick >= ticks(self.sky.kit.settings.time_limit)).then_some("timeout")
            }
        }
    }
}
