//! The interpreter's utility nodes, which score everything in full.

use wits_core::Value;

use super::game;
use super::tree::Node;
use super::values::{World, constant};

#[derive(Clone)]
pub(super) struct Offer {
    option: usize,
    target: Value,
    score: f32,
    is_running: bool,
}

impl Node {
    /// The options of the highest tier, with their targets, that are near enough to the best.
    pub(super) fn offers(&self, world: &World, running: Option<usize>) -> Vec<Offer> {
        let setting = |key: &str, default| constant(&self.json[key], default);
        let mut offers = Vec::new();
        for (index, option) in self.children.iter().enumerate() {
            if running != Some(index) && world.tick < option.state.ready_at {
                continue;
            }
            let (json, names, key) = (&option.json, &option.names, option.keys.first());
            let targets: Vec<Value> = match json["for"]["folk"].as_u64() {
                Some(channel) => game::folk(channel as u32, world.tick).map(Value::from).collect(),
                None => vec![Value::Nothing],
            };
            let held: Value = key.map(|key| key.get()).into();
            let weight = json.get("weight").map_or(1.0, |json| world.number(json, &self.names));
            for target in targets {
                let mut failures = option.state.failures.iter();
                if failures.any(|(failed, until)| *failed == target && world.tick < *until) {
                    continue;
                }
                key.inspect(|key| key.set(target.clone()));
                let is_running = running == Some(index) && target == held;
                let bonus = if is_running { setting("bonus", 0.1) } else { 0.0 };
                let considerations = json["consider"].as_array().unwrap().iter();
                let inputs = considerations.map(|json| {
                    let end = |end: usize| world.number(&json["range"][end], &self.names);
                    let (low, high) = json.get("range").map_or((0.0, 1.0), |_| (end(0), end(1)));
                    (world.number(&json["input"], names) - low) * (1.0 / (high - low))
                });
                let score = option.scorer.score(inputs) * (weight * (1.0 + bonus));
                let is_allowed = json.get("if").is_none_or(|json| world.holds(json, names));
                if is_allowed && score >= setting("least", 0.0) && score > 0.0 {
                    offers.push(Offer { option: index, target, score, is_running });
                }
            }
            key.inspect(|key| key.set(held));
        }
        let tier = |offer: &Offer| self.children[offer.option].json["tier"].as_i64().unwrap_or(0);
        let highest = offers.iter().map(tier).max();
        offers.retain(|offer| Some(tier(offer)) == highest);
        let best = offers.iter().map(|offer| offer.score).fold(0.0, f32::max);
        offers.retain(|offer| offer.score >= best * (1.0 - setting("near", 0.0)));
        offers
    }

    fn pick(&mut self, world: &mut World, clock: u64) -> Option<Offer> {
        self.state.time = clock + self.ticks_of("every", 0.0);
        let offers = self.offers(world, self.state.at);
        let running = offers.iter().position(|offer| offer.is_running);
        let place = running.unwrap_or_else(|| match offers.len() {
            2.. if self.json.get("near").is_some() => {
                world.see("a draw among the best");
                world.draw(&offers.iter().map(|offer| offer.score).collect::<Vec<_>>())
            }
            _ => 0,
        });
        offers.get(place).cloned()
    }

    pub(super) fn utility(&mut self, world: &mut World, clock: u64) -> Option<bool> {
        loop {
            let may_change = |at: usize| {
                clock >= self.state.time && self.children[at].json["interruptible"] != false
            };
            if self.state.at.is_none_or(may_change) {
                let pick = self.pick(world, clock);
                if let Some(at) = self.state.at
                    && !pick.as_ref().is_some_and(|pick| pick.is_running)
                {
                    world.see(match &pick {
                        Some(pick) if pick.option == at => "a better target",
                        Some(_) => "a better option",
                        None => "no option left",
                    });
                    self.children[at].abort(world, clock);
                }
                let Some(pick) = pick else { return Some(false) };
                self.children[pick.option].keys.first().inspect(|key| key.set(pick.target));
                self.state.at = Some(pick.option);
            }
            let (at, rest) = (self.state.at?, self.ticks_of("retry_after", 1.0).max(1));
            let option = &mut self.children[at];
            if option.run(world, clock)? {
                return Some(true);
            }
            if let Some(key) = option.keys.first() {
                world.see("an option that fails with a target");
                option.state.failures.push((key.get(), world.tick + rest));
            } else {
                world.see("an option that fails");
                option.state.ready_at = option.state.ready_at.max(world.tick + rest);
            }
            self.state.at = None;
        }
    }
}
