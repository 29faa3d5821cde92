//! One tick of the siege, and the rest of what makes it a [`Game`].

use std::collections::BTreeMap;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error, TickRate, state_hash};

use super::structure::StructureKind;
use super::{REVIEW_TICKS, Siege};
use crate::{Game, Log, LogEvent, Order, Overview, Prompt, Rules, Story};

impl Game for Siege {
    fn tick(&self) -> u64 {
        self.battle.tick
    }

    fn tick_rate(&self) -> TickRate {
        self.world.tick_rate()
    }

    fn think(&mut self) -> Result<(), Error> {
        self.turn_page();
        // Before the commander's step, so that a wave sets out only after a tick with a prompt.
        if self.is_wave_due() {
            self.launch_wave()?;
        }
        self.bus.advance();
        let trace = self.journal.trace.as_mut();
        self.commander.step(&mut self.bus, self.world.navigation_mut(), trace)?;
        if self.battle.tick.is_multiple_of(REVIEW_TICKS.into()) {
            self.review_squads()?;
        }
        self.world.step_with(&self.battle);
        Ok(())
    }

    fn apply(&mut self) -> Result<(), Error> {
        self.read_players()?;
        let mut commands = std::mem::take(&mut self.commands);
        commands.extend(self.world.drain_commands());
        commands.drain(..).try_for_each(|(troop, command)| self.obey(troop, command))?;
        self.commands = commands;
        self.land_arrows()?;
        self.battle.tick += 1;
        self.outcome = self.outcome.or_else(|| self.judge());
        self.show_changes();
        Ok(())
    }

    fn outcome(&self) -> Option<&'static str> {
        self.outcome
    }

    fn metrics(&self) -> BTreeMap<String, f64> {
        let annals = &self.annals;
        let counts = [
            ("attackers_lost", annals.total(|wave| wave.lost)),
            ("attackers_shot", annals.total(|wave| wave.shot)),
            ("attackers_withdrawn", annals.total(|wave| wave.withdrawn)),
            ("defenders_lost", annals.defenders_lost),
            ("structures_destroyed", annals.total(|wave| wave.destroyed.len() as u32)),
            ("waves", annals.waves.len() as u32),
        ];
        counts.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect()
    }

    fn state_hash(&self) -> u64 {
        let rules = (&self.battle, &self.posts, &self.arrows, &self.random, &self.annals);
        let stores = (self.reserves, self.gold, &self.ordered, self.outcome);
        state_hash(&(self.world.state_hash(), &self.commander, &self.bus, rules, stores))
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
    }

    fn traces(&self) -> Vec<&Trace> {
        self.world.trace().into_iter().chain(&self.journal.trace).collect()
    }

    fn describe(&self) -> Trace {
        let mut trace = self.world.describe();
        self.commander.describe(&mut trace);
        self.show_all(&mut trace);
        trace
    }

    fn set_controls(&mut self, agent: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        self.take_over(agent, controls)
    }

    fn adopt(&mut self, rules: &Rules) -> Result<bool, Error> {
        rules.kit().map_or(Ok(false), |kit| self.retune(kit))
    }

    fn log(&self) -> Log<'_> {
        let mut log = Log::of(&self.world);
        log.events.extend(self.journal.events.iter().map(|(kind, whom, by)| {
            by.iter().fold(LogEvent::new(kind).agent(whom), LogEvent::name)
        }));
        log
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn overview(&self) -> Overview {
        self.survey()
    }

    fn side(&self) -> Option<&'static str> {
        Some("the defense")
    }

    fn set_played(&mut self, is_played: bool) {
        self.is_played = is_played;
    }

    fn prompt(&self) -> Option<Prompt> {
        (self.is_played && self.is_wave_due()).then(|| self.ask_for_orders())
    }

    fn order(&mut self, order: &Order) -> Result<String, Error> {
        self.carry_out(order)
    }
}

impl Siege {
    fn judge(&self) -> Option<&'static str> {
        let mut stones =
            self.battle.structures.iter().filter(|it| it.kind == StructureKind::Runestone);
        if !stones.any(|stone| stone.stands()) {
            Some("attackers")
        } else if self.reserves == 0 && self.attackers() == 0 && self.arrows.is_empty() {
            Some("defenders")
        } else {
            let limit = self.tick_rate().ticks_in(self.battle.settings.time_limit);
            (self.battle.tick >= limit).then_some("timeout")
        }
    }
}
