//! The interpreter's keys, values and conditions, and the world that it runs in.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value as Json;
use wits_core::{AgentId, Random, Value};

use super::game::{self, Deed};

pub(super) struct Key {
    pub(super) name: String,
    pub(super) default: Value,
    pub(super) value: RefCell<Value>,
}

impl Key {
    pub(super) fn new(name: &str, default: Value) -> Rc<Self> {
        Rc::new(Self { name: name.into(), value: default.clone().into(), default })
    }

    pub(super) fn get(&self) -> Value {
        self.value.borrow().clone()
    }

    pub(super) fn set(&self, value: Value) {
        self.value.replace(if value == Value::Nothing { self.default.clone() } else { value });
    }
}

#[derive(Clone)]
pub(super) enum Binding {
    Key(Rc<Key>),
    /// A parameter's value, as the caller wrote it, with the caller's names.
    Passed(Json, Names),
}

/// What each `$name` stands for.
pub(super) type Names = Rc<BTreeMap<String, Binding>>;

pub(super) fn key_of(json: &Json, names: &Names) -> Option<Rc<Key>> {
    match names.get(json.as_str()?)? {
        Binding::Key(key) => Some(key.clone()),
        Binding::Passed(json, names) => key_of(json, names),
    }
}

pub(super) fn target_of(names: &Names) -> Value {
    key_of(&"$target".into(), names).map(|key| key.get()).into()
}

#[derive(Clone)]
pub(super) struct Letter {
    pub(super) topic: String,
    pub(super) value: Value,
    pub(super) from: Option<AgentId>,
}

/// A transition that is on its way to the machine that carries it out.
pub(super) enum Jump {
    To(String),
    End(bool),
}

pub(super) struct World {
    pub(super) tick: u64,
    /// The time since the last thought.
    pub(super) delta: u64,
    pub(super) random: Random,
    pub(super) inbox: Vec<Letter>,
    /// As they were sent, each with the tick in which it is due.
    pub(super) post: Vec<(u64, Letter)>,
    pub(super) log: Vec<Deed>,
    pub(super) jump: Option<Jump>,
    /// The state that is being entered from above.
    pub(super) route: Option<String>,
    /// The cases that have come up.
    pub(super) seen: BTreeSet<&'static str>,
}

pub(super) fn ticks(seconds: f32) -> u64 {
    let nearest = (f64::from(seconds) * f64::from(game::RATE)).round();
    if seconds > 0.0 { nearest.max(1.0) as u64 } else { 0 }
}

pub(super) fn constant(json: &Json, default: f32) -> f32 {
    json.as_f64().map_or(default, |number| number as f32)
}

impl World {
    pub(super) fn see(&mut self, case: &'static str) {
        self.seen.insert(case);
    }

    pub(super) fn send(&mut self, letter: Letter, delay: f32) {
        self.post.push((self.tick + ticks(delay).max(1), letter));
    }

    pub(super) fn letter(&self, topic: &Json) -> Option<&Letter> {
        self.inbox.iter().find(|letter| topic == &letter.topic)
    }

    /// Puts the parts of a message into the keys that an `await` or a transition names.
    pub(super) fn receive(&self, letter: &Letter, taker: &Json, names: &Names) {
        for (part, value) in [("into", letter.value.clone()), ("sender", letter.from.into())] {
            key_of(&taker[part], names).inspect(|key| key.set(value));
        }
    }

    /// Not a number where there is none.
    pub(super) fn number(&self, json: &Json, names: &Names) -> f32 {
        let channel = |input: &str| json[input].as_u64().map(|channel| channel as u32);
        if let Some(name) = json.as_str() {
            match &names[name] {
                Binding::Key(key) => key.get().number().unwrap(),
                Binding::Passed(json, names) => self.number(json, names),
            }
        } else if let Some(parts) = json["add"].as_array() {
            parts.iter().map(|part| self.number(part, names)).sum()
        } else if let Some(channel) = channel("wave") {
            game::wave(channel, self.tick)
        } else if let Some(channel) = channel("worth") {
            game::worth(channel, self.tick, &target_of(names)).unwrap_or(f32::NAN)
        } else if let Some(channel) = channel("lamp") {
            game::lamp(channel, self.tick).into()
        } else {
            json.as_f64().unwrap() as f32
        }
    }

    pub(super) fn holds(&self, json: &Json, names: &Names) -> bool {
        self.holds_eased(json, names, 0.0)
    }

    /// For a condition that keeps a branch running, and so has its margin.
    pub(super) fn still_holds(&self, json: &Json, names: &Names) -> bool {
        self.holds_eased(json, names, 1.0)
    }

    fn holds_eased(&self, json: &Json, names: &Names, ease: f32) -> bool {
        let part = |part: &Json| self.holds_eased(part, names, ease);
        if let Some(flag) = json.as_bool() {
            return flag;
        } else if let Some(inner) = json.get("not") {
            return !self.holds_eased(inner, names, -ease);
        } else if let Some(parts) = json["all"].as_array() {
            return parts.iter().all(part);
        } else if let Some(parts) = json["any"].as_array() {
            return parts.iter().any(part);
        } else if let Some(topic) = json.get("received") {
            return self.letter(topic).is_some();
        }
        let value = self.number(json.get("compare").unwrap_or(json), names);
        let margin = ease * constant(&json["margin"], 0.0);
        let bound = |key: &str| json.get(key).map(|bound| constant(bound, 0.0));
        None.or(bound("below").map(|bound| value < bound + margin))
            .or(bound("at_most").map(|bound| value <= bound + margin))
            .or(bound("above").map(|bound| value > bound - margin))
            .or(bound("at_least").map(|bound| value >= bound - margin))
            .unwrap_or(value == 1.0)
    }

    /// The place of one of these weights, drawn by its size.
    pub(super) fn draw(&mut self, weights: &[f32]) -> usize {
        let mut rest = self.random.unit() * weights.iter().sum::<f32>();
        let is_drawn = |weight: &f32| {
            rest -= weight;
            rest < 0.0
        };
        weights.iter().position(is_drawn).unwrap_or(weights.len() - 1)
    }
}
