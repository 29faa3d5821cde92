//! A game whose inputs and actions are scripted by the tick.

use serde::{Deserialize, Serialize};
use wits_core::asset::{Form, Param};
use wits_core::{AgentId, Kind, Random, Value};
use wits_decide::{Act, Action, Ending, Host, Registry, Status};

pub(super) const RATE: u32 = 10;
pub(super) const ME: AgentId = AgentId::from_bits(5);
pub(super) const SEED: u64 = 11;
pub(super) const TEAM: &str = "red";

/// What an action, known by its number, tells the game.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Deed {
    Start(u32),
    Tick { id: u32, elapsed: u64, shows: f32, target: Value },
    Pause(u32, bool),
    End(u32, Ending),
}

fn noise(channel: u32, moment: u64, count: u32) -> u32 {
    Random::stream(moment, channel.into()).below(count)
}

/// A number in quarters from 0 to 1, so that ties are common. Each channel has its own pace.
pub(super) fn wave(channel: u32, tick: u64) -> f32 {
    noise(channel, tick / u64::from(1 + channel % 9), 5) as f32 / 4.0
}

pub(super) fn lamp(channel: u32, tick: u64) -> bool {
    wave(channel, tick) > 0.3
}

pub(super) fn worth(channel: u32, tick: u64, target: &Value) -> Option<f32> {
    target
        .agent()
        .map(|agent| wave(channel.wrapping_add((agent.to_bits() as u32).wrapping_mul(9)), tick))
}

pub(super) fn folk(channel: u32, tick: u64) -> impl Iterator<Item = AgentId> {
    let is_there = move |id: &u32| lamp(channel.wrapping_add(9 * id), tick / 3);
    (20..23).filter(is_there).map(|id| AgentId::from_bits(id.into()))
}

/// How an action stands after so many ticks of its own.
pub(super) fn outcome(id: u32, ticks: u32, lasts: u32, tick: u64) -> Option<bool> {
    (ticks > lasts).then(|| noise(id, tick, 4) >= id % 4)
}

pub(super) struct Game;

impl Host for Game {
    type Context<'a> = ();
    type Command = Deed;
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Scripted {
    id: u32,
    ticks: u32,
}

impl Action<Game> for Scripted {
    fn start(&mut self, _: &(), act: &mut Act<Game>) {
        self.id = act.number("id") as u32;
        act.command(Deed::Start(self.id));
    }

    fn tick(&mut self, _: &(), act: &mut Act<Game>) -> Status {
        self.ticks = self.ticks.saturating_add(1);
        let (id, elapsed) = (self.id, (act.elapsed() * RATE as f32).round() as u64);
        let (shows, target) = (act.number("shows"), act.target().clone());
        act.command(Deed::Tick { id, elapsed, shows, target });
        act.set("tally", self.ticks as f32);
        let lasts = act.number("lasts") as u32;
        outcome(id, self.ticks, lasts, act.tick()).map_or(Status::Running, Status::from)
    }

    fn end(&mut self, _: &(), act: &mut Act<Game>, ending: Ending) {
        act.command(Deed::End(self.id, ending));
    }

    fn pause(&mut self, _: &(), act: &mut Act<Game>, is_paused: bool) {
        act.command(Deed::Pause(self.id, is_paused));
    }
}

pub(super) fn registry() -> Registry<Game> {
    let number = |name| Param::value(name, Kind::Number, "");
    let channel = |ask: &wits_decide::Ask| ask.number("channel") as u32;
    let mut registry = Registry::new();
    registry.input("wave", move |_, ask| wave(channel(ask), ask.tick())).param(number("channel"));
    registry.input("lamp", move |_, ask| lamp(channel(ask), ask.tick())).param(number("channel"));
    registry
        .input("worth", move |_, ask| worth(channel(ask), ask.tick(), ask.target()))
        .param(number("channel"));
    registry
        .list("folk", move |_, ask, targets| {
            folk(channel(ask), ask.tick()).for_each(|agent| targets.add(agent));
        })
        .param(number("channel"));
    registry
        .action::<Scripted>("act")
        .param(number("id"))
        .param(number("lasts"))
        .param(number("shows"))
        .param(Param::new("tally", Form::Key(Kind::Number), "").optional());
    registry
}
