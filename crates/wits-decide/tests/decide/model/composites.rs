//! The interpreter's sequences, selectors, and parallel and random nodes.

use serde_json::Value as Json;

use super::tree::Node;
use super::values::{Names, World, constant};

impl Node {
    fn condition(&self) -> Option<(&Json, &Names)> {
        match self.sort {
            "check" => Some((&self.json, &self.names)),
            "subtree" => self.children[0].condition(),
            _ => None,
        }
    }

    /// What a decorator or a subtree wraps, or a sequence's first child.
    fn first_within(&self) -> Option<&Self> {
        match self.sort {
            "result" if self.json["result"] != "failed" => None,
            "subtree" | "sequence" | "reactive_sequence" => self.children.first(),
            _ => self.children.iter().find(|child| child.role == "body"),
        }
    }

    fn aborts_lower(&self) -> bool {
        self.sort == "if" && (self.json["abort"] == "lower" || self.json["abort"] == "both")
            || self.first_within().is_some_and(Self::aborts_lower)
    }

    fn can_begin(&self, world: &World) -> bool {
        match self.sort {
            "check" => world.holds(&self.json, &self.names),
            "if" if !world.holds(&self.json["if"], &self.names) => false,
            "cooldown" if world.tick < self.state.ready_at => false,
            "sequence" | "reactive_sequence" => {
                let leading = self.children.iter().take_while(|child| child.condition().is_some());
                self.children.iter().take(leading.count() + 1).all(|child| child.can_begin(world))
            }
            "selector" | "reactive_selector" | "random" => {
                self.children.iter().any(|child| child.can_begin(world))
            }
            "utility" => !self.offers(world, None).is_empty(),
            _ => self.first_within().is_none_or(|child| child.can_begin(world)),
        }
    }

    pub(super) fn sequence(&mut self, world: &mut World, clock: u64, is_new: bool) -> Option<bool> {
        // An edit may have taken away the rest of it.
        let Some(first) = self.state.at.or(is_new.then_some(0)) else { return Some(true) };
        let mut conditions = self.children[..first].iter().filter_map(Self::condition);
        if self.sort == "reactive_sequence"
            && !conditions.all(|(json, names)| world.still_holds(json, names))
        {
            world.see("a reactive sequence that aborts");
            self.children[first].abort(world, clock);
            return Some(false);
        }
        for at in first..self.children.len() {
            self.state.at = Some(at);
            if !self.children[at].run(world, clock)? {
                return Some(false);
            }
        }
        Some(true)
    }

    pub(super) fn selector(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        let is_reactive = self.sort == "reactive_selector";
        let is_rival = |child: &Self| is_reactive || child.aborts_lower();
        let mut first = self.state.at.unwrap_or(0);
        let mut earlier = self.children[..first].iter_mut();
        let mut takes_over = |child: &mut Self| {
            let can_begin = child.can_begin(world);
            child.state.is_marked &= can_begin && clock < self.state.time;
            world.seen.extend(child.state.is_marked.then_some("a rival that rests"));
            can_begin && !child.state.is_marked
        };
        if let Some(rival) = earlier.position(|child| is_rival(child) && takes_over(child)) {
            world.see(if is_reactive { "a takeover" } else { "a guard that aborts lower" });
            self.children[first].abort(world, clock);
            first = rival;
        }
        for at in first..self.children.len() {
            self.state.at = Some(at);
            if self.children[at].run(world, clock)? {
                return Some(true);
            }
            let child = &mut self.children[at];
            child.state.is_marked = is_rival(child) && child.can_begin(world);
            if self.children.iter().position(|child| child.state.is_marked) == Some(at) {
                self.state.time = clock + self.ticks_of("retry_after", 1.0);
            }
        }
        Some(false)
    }

    pub(super) fn random(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        loop {
            if let Some(at) = self.state.at
                && self.children[at].run(world, clock)?
            {
                return Some(true);
            }
            let (places, weights): (Vec<usize>, Vec<f32>) = (0..self.children.len())
                .map(|place| (place, constant(&self.json["weights"][place], 1.0)))
                .filter(|&(place, weight)| weight > 0.0 && !self.children[place].state.is_marked)
                .unzip();
            if places.is_empty() {
                return Some(false);
            }
            let at = places[world.draw(&weights)];
            (self.state.at, self.children[at].state.is_marked) = (Some(at), true);
        }
    }

    pub(super) fn parallel(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        let (policy, count) = (&self.json["policy"], self.children.len());
        let needed = policy.as_u64().unwrap_or(if policy == "all" { count as u64 } else { 1 });
        for at in 0..count {
            let child = &mut self.children[at];
            if child.state.ending.is_none() {
                child.state.ending = child.run(world, clock);
            }
            let Some(ending) = child.state.ending else { continue };
            let tally = |wanted: fn(Option<bool>) -> bool| {
                self.children.iter().filter(|child| wanted(child.state.ending)).count() as u64
            };
            let result = match policy.as_str() {
                Some("race") => ending,
                Some("main") if at == 0 => ending,
                Some("main") => continue,
                _ if tally(|ending| ending == Some(true)) >= needed => true,
                _ if tally(|ending| ending != Some(false)) < needed => false,
                _ => continue,
            };
            self.children.iter_mut().for_each(|child| child.abort(world, clock));
            return Some(result);
        }
        None
    }
}
