//! The interpreter's state machines. The states within a state are a machine of their own.

use serde_json::Value as Json;

use super::tree::Node;
use super::values::{Jump, World, constant, ticks};

impl Node {
    fn substates(&self) -> Option<&Self> {
        self.children.last().filter(|_| self.json.get("states").is_some())
    }

    /// Of a state: the state of a name, if that is it or lies within it.
    fn find(&self, name: &str) -> Option<&Self> {
        let within = || self.substates()?.children.iter().find_map(|state| state.find(name));
        (self.name == name).then_some(self).or_else(within)
    }

    /// Of a machine: which of its states leads to one of a name.
    fn way_to(&self, name: &str) -> Option<usize> {
        self.children.iter().position(|state| state.find(name).is_some())
    }

    pub(super) fn machine(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        let at = self.state.at.unwrap_or_else(|| {
            let last = self.state.last_state.as_deref().filter(|_| self.json["history"] != "none");
            let on_route = world.route.as_ref().and_then(|name| self.way_to(name));
            let own = |name: &str| self.children.iter().position(|state| state.name == name);
            let (last, initial) = (last.and_then(own), self.json["initial"].as_str().and_then(own));
            if on_route.is_none() && last.is_some_and(|last| last != initial.unwrap_or(0)) {
                world.see("a state from history");
            }
            on_route.or(last).or(initial).unwrap_or(0)
        });
        self.run_state(world, clock, at);
        match world.jump.take()? {
            Jump::End(result) => {
                world.see(if self.name.is_empty() { "an end of substates" } else { "an end" });
                self.children[at].abort(world, clock);
                return Some(result);
            }
            Jump::To(name) if self.way_to(&name).is_some() => self.go_to(world, clock, name),
            jump => {
                world.see("a transition out of substates");
                world.jump = Some(jump);
            }
        }
        None
    }

    fn run_state(&mut self, world: &mut World, clock: u64, at: usize) {
        (self.state.at, self.state.last_state) = (Some(at), Some(self.children[at].name.clone()));
        self.children[at].run(world, clock);
    }

    fn go_to(&mut self, world: &mut World, clock: u64, name: String) {
        let (at, way) = (self.state.at.unwrap(), self.way_to(&name).unwrap());
        let state = &mut self.children[at];
        if way == at && state.name != name && state.substates().unwrap().state.is_running {
            world.see("a transition into a state's own substates");
            return state.child("body").unwrap().go_to(world, clock, name);
        }
        world.see(if way == at { "a state that is entered again" } else { "a transition" });
        state.abort(world, clock);
        world.route = Some(name);
        self.run_state(world, clock, way);
    }

    pub(super) fn in_state(&mut self, world: &mut World, clock: u64, is_new: bool) -> Option<bool> {
        if is_new {
            self.state.time = clock;
            world.route.take_if(|name| *name == self.name);
            self.child("enter").into_iter().for_each(|enter| enter.run_once(world, clock));
        }
        self.look_for_a_way_out(world, clock);
        if world.jump.is_none() && self.state.result.is_none() {
            self.state.result = Some(self.child("body")?.run(world, clock)?);
            self.look_for_a_way_out(world, clock);
        }
        None
    }

    fn look_for_a_way_out(&self, world: &mut World, clock: u64) {
        let lasted = clock - self.state.time;
        let destination = |json: &Json| json["to"].as_str().and_then(|name| self.find(name));
        let is_ranked = |&(list, json): &(&str, &Json)| {
            list == "shared" || destination(json).is_some_and(|state| state.name != self.name)
        };
        let is_there = |way: &(&str, &Json)| {
            is_ranked(way) && destination(way.1).is_some_and(|state| state.state.is_running)
        };
        let is_open = |way: &(&str, &Json)| {
            let json = way.1;
            let has_ended = |when: &Json| {
                self.state
                    .result
                    .is_some_and(|result| when != if result { "failed" } else { "succeeded" })
            };
            lasted > 0
                && lasted >= ticks(constant(&json["after"], 0.0))
                && json.get("when").is_none_or(has_ended)
                && json.get("on").is_none_or(|topic| world.letter(topic).is_some())
                && json.get("if").is_none_or(|condition| match is_there(way) {
                    true => world.still_holds(condition, &self.names),
                    false => world.holds(condition, &self.names),
                })
        };
        let list =
            |key| self.json[key].as_array().into_iter().flatten().map(move |json| (key, json));
        let open: Vec<_> = list("shared").chain(list("transitions")).filter(is_open).collect();
        let is_held_back = |place: usize| {
            let blocks = |earlier: &(&str, &Json)| earlier.0 == open[place].0 && is_there(earlier);
            !is_there(&open[place]) && is_ranked(&open[place]) && open[..place].iter().any(blocks)
        };
        if (0..open.len()).any(is_held_back) {
            world.see("a transition that is held back");
        }
        let is_taken = |&place: &usize| !is_there(&open[place]) && !is_held_back(place);
        let Some((_, taken)) = (0..open.len()).find(is_taken).map(|place| open[place]) else {
            return;
        };
        if let Some(letter) = world.letter(&taken["on"]) {
            world.receive(letter, taken, &self.names);
            world.see("a transition on a message");
        }
        world.jump = Some(match taken["to"].as_str() {
            Some(name) => Jump::To(name.into()),
            None => Jump::End(taken["end"] == "succeeded"),
        });
    }
}
