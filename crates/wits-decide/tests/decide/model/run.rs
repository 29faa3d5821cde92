//! The interpreter's walk from the root, its leaves and its decorators.
//!
//! `clock` is the tick, less the time for which the node has been held still from above.

use wits_core::Value;
use wits_decide::Ending;

use super::game::{self, Deed, ME};
use super::tree::{Node, State};
use super::values::{Letter, World, constant, key_of, target_of, ticks};

impl Node {
    /// Starts the node or goes on with it. Gives its result if it has ended.
    pub(super) fn run(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        let is_new = !self.state.is_running;
        if is_new {
            let State { is_marked, ending, ready_at, failures, last_state, .. } =
                self.state.clone();
            self.state =
                State { is_marked, ending, ready_at, failures, last_state, ..State::default() };
            for child in &mut self.children {
                (child.state.is_marked, child.state.ending) = (false, None);
                child.state.is_due = false;
            }
            self.state.is_running = true;
            world.see(self.sort);
        }
        let result = match self.sort {
            "sequence" | "reactive_sequence" => self.sequence(world, clock, is_new),
            "selector" | "reactive_selector" => self.selector(world, clock),
            "random" => self.random(world, clock),
            "parallel" => self.parallel(world, clock),
            "utility" => self.utility(world, clock),
            "machine" => self.machine(world, clock),
            "state" => self.in_state(world, clock, is_new),
            _ if self.children.is_empty() => self.leaf(world, clock, is_new),
            _ => self.decorator(world, clock, is_new),
        };
        self.state.is_running = result.is_none();
        result
    }

    pub(super) fn run_once(&mut self, world: &mut World, clock: u64) {
        if self.run(world, clock).is_none() {
            world.see("a clean-up that is cut short");
            self.abort(world, clock);
        }
    }

    pub(super) fn abort(&mut self, world: &mut World, clock: u64) {
        self.state.is_due = false;
        if !std::mem::take(&mut self.state.is_running) {
            return;
        }
        if self.sort == "services" {
            self.children[1].abort(world, clock);
        }
        self.children.iter_mut().for_each(|child| child.abort(world, clock));
        match self.sort {
            "act" => world.log.push(Deed::End(self.id(), Ending::Aborted)),
            "finally" if self.state.result.is_none() => {
                world.see("a clean-up after an abort");
                self.children[1].run_once(world, clock);
            }
            "state" => self.child("exit").into_iter().for_each(|exit| exit.run_once(world, clock)),
            _ => self.let_go(world),
        }
    }

    /// What a node does however it ends.
    fn let_go(&mut self, world: &World) {
        match self.sort {
            "cooldown" | "option" => {
                self.state.ready_at = world.tick + self.ticks_of("cooldown", 0.0);
            }
            "subtree" if self.role != "root" => {
                self.keys.iter().for_each(|key| key.set(Value::Nothing));
            }
            _ => {}
        }
    }

    /// Tells the running actions of a pause, but not those that are paused anyway.
    pub(super) fn tell(&self, world: &mut World, is_paused: bool) {
        if self.state.is_running && self.state.paused_since.is_some() {
            world.see("a pause within a pause");
        } else if self.state.is_running {
            world.log.extend((self.sort == "act").then(|| Deed::Pause(self.id(), is_paused)));
            self.children.iter().for_each(|child| child.tell(world, is_paused));
        }
    }

    pub(super) fn id(&self) -> u32 {
        constant(&self.json["act"], 0.0) as u32
    }

    pub(super) fn ticks_of(&self, key: &str, default: f32) -> u64 {
        ticks(constant(&self.json[key], default))
    }

    fn leaf(&mut self, world: &mut World, clock: u64, is_new: bool) -> Option<bool> {
        let (id, Self { sort, json, names, state, .. }) = (self.id(), self);
        match *sort {
            "check" => Some(world.holds(json, names)),
            "wait" => {
                if is_new {
                    let most = json["vary"].as_f64().map(|most| most as f32);
                    let change = most.map_or(0.0, |most| world.random.range(-most, most));
                    state.time = clock + ticks(world.number(&json["wait"], names) + change);
                }
                (clock >= state.time).then_some(true)
            }
            "set" => {
                key_of(&json["set"], names)?.set(world.number(&json["to"], names).into());
                Some(true)
            }
            "send" => {
                let value = json.get("value").map(|value| world.number(value, names)).into();
                let letter = Letter { topic: json["send"].as_str()?.into(), value, from: Some(ME) };
                world.send(letter, constant(&json["delay"], 0.0));
                Some(true)
            }
            "await" if !is_new => {
                world.receive(world.letter(&json["await"])?, json, names);
                world.see("an awaited message");
                Some(true)
            }
            "act" => {
                if is_new {
                    state.time = clock;
                    world.log.push(Deed::Start(id));
                }
                state.count += 1;
                let (shows, target) = (world.number(&json["shows"], names), target_of(names));
                world.log.push(Deed::Tick { id, elapsed: clock - state.time, shows, target });
                key_of(&json["tally"], names).inspect(|key| key.set((state.count as f32).into()));
                let lasts = constant(&json["lasts"], 0.0) as u32;
                let result = game::outcome(id, state.count, lasts, world.tick)?;
                world
                    .log
                    .push(Deed::End(id, if result { Ending::Succeeded } else { Ending::Failed }));
                Some(result)
            }
            _ => None,
        }
    }

    fn decorator(&mut self, world: &mut World, clock: u64, is_new: bool) -> Option<bool> {
        let length = self.ticks_of(if self.sort == "services" { "every" } else { self.sort }, 0.0);
        let Self { sort, json, names, state, children, .. } = self;
        let (setting, child) = (&json[*sort], &mut children[0]);
        let is_watched = json["abort"] == "self" || json["abort"] == "both";
        let result = match *sort {
            "if" if is_new && !world.holds(setting, names) => false,
            "if" if !is_new && is_watched && !world.still_holds(setting, names) => {
                world.see("a guard that aborts");
                child.abort(world, clock);
                false
            }
            "cooldown" if is_new && world.tick < state.ready_at => {
                world.see("a node that cools down");
                return Some(false);
            }
            "timeout" if is_new => {
                state.time = clock + length;
                child.run(world, clock)?
            }
            "timeout" if clock >= state.time => {
                world.see("a time that is up");
                child.abort(world, clock);
                false
            }
            "finally" => {
                if state.result.is_none() {
                    state.result = Some(child.run(world, clock)?);
                }
                children[1].run(world, clock)?;
                state.result?
            }
            "services" => {
                if child.state.is_running || child.state.is_due {
                    child.run(world, clock);
                } else if clock >= state.time {
                    state.time = clock + length;
                    child.run(world, clock);
                }
                let result = children[1].run(world, clock)?;
                children[0].abort(world, clock);
                result
            }
            "pause_while" => {
                let is_paused = match state.paused_since {
                    Some(_) => world.still_holds(setting, names),
                    None => world.holds(setting, names),
                };
                if is_paused != state.paused_since.is_some() {
                    let last_thought = clock.saturating_sub(world.delta);
                    state.time += state.paused_since.map_or(0, |since| last_thought - since);
                    state.paused_since = is_paused.then_some(last_thought);
                    child.tell(world, is_paused);
                }
                (!is_paused).then(|| child.run(world, clock - state.time))??
            }
            "result" => {
                let result = child.run(world, clock)?;
                setting == "succeeded" || setting == "inverted" && !result
            }
            "retry" | "repeat" => loop {
                if !child.state.is_running {
                    state.time = world.tick;
                }
                let result = child.run(world, clock)?;
                state.count += 1;
                let is_over = setting.as_u64().is_some_and(|times| times <= state.count.into());
                if result != (*sort == "repeat") || is_over {
                    break result;
                } else if state.time == world.tick {
                    world.see("a round that waits for the next thought");
                    return None;
                }
            },
            _ => child.run(world, clock)?,
        };
        self.let_go(world);
        Some(result)
    }
}
