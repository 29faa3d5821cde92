//! One tick of the duel, and the rest of what makes it a [`Game`].

use std::collections::BTreeMap;

use wits::trace::Trace;
use wits::{AgentId, Controls, Error, Noise, Pose, TickRate, state_hash};

use super::Duel;
use super::fighter::Side;
use crate::{Game, Log, Overview, Rules, Story};

/// Armor clanks once in so many ticks, and is heard all over the arena.
const CLANK_TICKS: u64 = 45;
const CLANK_RANGE: f32 = 80.0;

impl Game for Duel {
    fn tick(&self) -> u64 {
        self.fight.tick
    }

    fn tick_rate(&self) -> TickRate {
        self.world.tick_rate()
    }

    fn think(&mut self) -> Result<(), Error> {
        self.journal.turn_page();
        self.world.step_with(&self.fight);
        Ok(())
    }

    fn apply(&mut self) -> Result<(), Error> {
        self.obey_controls()?;
        self.land_blows()?;
        self.tell_senses()?;
        self.fight.tick += 1;
        self.annals.follow(&self.fight);
        self.outcome = self.outcome.or_else(|| self.judge());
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
        state_hash(&(self.world.state_hash(), &self.fight, &self.annals, self.outcome))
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
        self.show_arena(&mut trace);
        self.show_fight(&mut trace);
        trace
    }

    fn set_controls(&mut self, agent: AgentId, controls: Option<Controls>) -> Result<(), Error> {
        self.fight
            .get(agent)
            .ok_or_else(|| Error::invalid("only a living fighter can be taken over"))?;
        self.world.set_controls(agent, controls)
    }

    fn adopt(&mut self, rules: &Rules) -> Result<bool, Error> {
        rules.kit().map_or(Ok(false), |kit| self.retune(kit))
    }

    fn log(&self) -> Log<'_> {
        let mut log = Log::of(&self.world);
        for (logged, agent) in log.agents.iter_mut().zip(self.world.agents()) {
            logged.status = self.fight.get(agent.id()).map_or(logged.status, |it| it.status());
        }
        Log { events: self.journal.logged(), ..log }
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn overview(&self) -> Overview {
        self.survey()
    }

    fn hero(&self) -> Option<AgentId> {
        self.fight.of(Side::Player).next().map(|it| it.id)
    }
}

impl Duel {
    /// All that the AI learns of the fight: where bodies are, for its senses, and the tells of those
    /// that it sees.
    fn tell_senses(&mut self) -> Result<(), Error> {
        let tells = self
            .fight
            .fighters
            .iter()
            .filter_map(|it| Some((it.id, it.side, it.performer.tell()?)));
        let tells: Vec<_> = tells.collect();
        for fighter in &mut self.fight.fighters {
            let (frame, body) = (fighter.frame, self.world.agent(fighter.id)?);
            let seen = tells.iter().filter(|&&(id, side, _)| {
                side != fighter.side && body.contact(id).is_some_and(|it| it.is_visible)
            });
            fighter.watcher.step(seen.map(|&(id, _, tell)| (id, tell)));
            let pose = Pose::at(frame.position).velocity(frame.velocity).rotation(frame.rotation());
            self.world.set_pose(fighter.id, pose)?;
            if self.fight.tick.is_multiple_of(CLANK_TICKS) {
                self.world
                    .make_noise(Noise::new("armor", frame.position, CLANK_RANGE).by(fighter.id))?;
            }
        }
        Ok(())
    }

    fn judge(&self) -> Option<&'static str> {
        let is_late = self.fight.tick >= self.tick_rate().ticks_in(self.kit.settings.time_limit);
        match Side::BOTH.map(|side| self.fight.of(side).next().is_some()) {
            [true, true] => is_late.then_some("draw"),
            [false, false] => Some("draw"),
            [lives, _] => Some(if lives { Side::Player } else { Side::Enemy }.name()),
        }
    }
}
