//! One tick of the battle, and the rest of what makes it a [`Game`].

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::trace::Trace;
use wits::{AgentId, Error, TickRate, state_hash};

use super::Tactics;
use super::field::Field;
use super::kit::Kit;
use super::state::Beat;
use crate::{Game, Log, LogAgent, Offer, Order, Overview, Prompt, Rules, Story};

impl Game for Tactics {
    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn tick_rate(&self) -> TickRate {
        TickRate::default()
    }

    fn is_ready(&mut self) -> bool {
        !self.is_undecided() || self.ponder() || !self.is_due()
    }

    fn think(&mut self) -> Result<(), Error> {
        self.journal.turn_page();
        if self.is_undecided() && self.is_due() {
            self.decide();
        } else if self.is_undecided() {
            self.ponder();
        }
        Ok(())
    }

    fn apply(&mut self) -> Result<(), Error> {
        self.state.tick += 1;
        if let Some(command) = self.state.command.take() {
            self.pondering = Default::default();
            self.obey(command)?;
        } else if self.state.tick >= self.state.until
            && self.state.beat != Beat::Decide
            && self.state.outcome.is_none()
        {
            self.advance();
        }
        self.show_changes();
        Ok(())
    }

    fn outcome(&self) -> Option<&'static str> {
        self.state.outcome
    }

    fn metrics(&self) -> BTreeMap<String, f64> {
        self.count()
    }

    fn state_hash(&self) -> u64 {
        state_hash(&(&self.board.characters, &self.state))
    }

    fn snapshot(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn set_tracing(&mut self, is_on: bool) {
        if is_on != self.journal.trace.is_some() {
            self.pondering = Default::default();
        }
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
        self.show_map(&mut trace);
        self.show_battle(&mut trace);
        trace
    }

    fn adopt(&mut self, rules: &Rules) -> Result<bool, Error> {
        let Some(kit) = rules.kit::<Kit>().filter(|kit| kit.follows(&self.board.kit)) else {
            return Ok(false);
        };
        for character in self.board.characters.iter_mut().flatten() {
            let (old, new) = (self.board.kit.class(character), kit.class(character));
            character.health = (character.health * new.health).div_ceil(old.health);
            character.energy = character.energy.min(new.energy);
        }
        self.board.field = Arc::new(Field::new(self.board.field.terrain.clone(), &kit));
        (self.board.kit, self.pondering) = (kit, Default::default());
        self.look();
        let outlook = self.outlook();
        self.state.command.take_if(|command| outlook.check(*command).is_err());
        Ok(true)
    }

    fn log(&self) -> Log<'_> {
        let agents = self.board.all().map(|character| {
            let pose = self.pose(character.id);
            let (name, status) = (self.name(character.id), self.status(character));
            LogAgent {
                name,
                position: pose.position,
                velocity: pose.velocity,
                rotation: pose.rotation,
                status,
                doing: None,
            }
        });
        Log {
            tick: self.state.tick,
            agents: agents.collect(),
            frames: Vec::new(),
            events: self.journal.logged(),
        }
    }

    fn story(&self) -> Story {
        self.tell()
    }

    fn overview(&self) -> Overview {
        self.chart()
    }

    fn side(&self) -> Option<&'static str> {
        Some(self.board.kit.settings.player.name())
    }

    fn set_played(&mut self, is_played: bool) {
        self.is_played = is_played;
    }

    fn prompt(&self) -> Option<Prompt> {
        self.awaits_orders().then(|| self.ask_for_orders())
    }

    fn offers(&self, agent: AgentId) -> Vec<Offer> {
        if self.awaits_orders() { self.offer(agent) } else { Vec::new() }
    }

    fn order(&mut self, order: &Order) -> Result<String, Error> {
        self.take_order(order)
    }
}

impl Tactics {
    fn is_undecided(&self) -> bool {
        self.state.beat == Beat::Decide && self.state.command.is_none()
    }

    /// Whether the AI's answer is needed in the next tick.
    fn is_due(&self) -> bool {
        self.state.tick + 1 >= self.state.until
    }

    /// If the wait ends with no order, the side's AI makes this one decision.
    pub(super) fn awaits_orders(&self) -> bool {
        self.is_played
            && self.is_undecided()
            && self.state.turn == self.board.kit.settings.player
            && self.state.tick == self.state.since
    }
}
