//! A quick hash of what a trace was told of a brain. Most thoughts change none of that.

use std::cell::Cell;

use wits_core::{AgentId, Value, Vec3, state_hash};

pub(super) struct Digest(Cell<u64>);

/// By the low bits of an id. Two agents that share a place are only told of more often.
#[derive(Default)]
pub(super) struct Digests(Vec<(u64, u64)>);

impl Digest {
    pub(super) fn new(outline: u64) -> Self {
        Self(Cell::new(outline))
    }

    pub(super) fn add(&self, word: u64) {
        let mixed = (self.0.get() ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0.set((mixed ^ mixed >> 32).wrapping_add(1));
    }

    pub(super) fn add_value(&self, value: &Value) {
        let point = |point: &Vec3| {
            point.to_array().into_iter().for_each(|it| self.add(it.to_bits().into()))
        };
        self.add(value.kind() as u64);
        match value {
            Value::Nothing => {}
            Value::Flag(flag) => self.add((*flag).into()),
            Value::Number(number) => self.add(number.to_bits().into()),
            Value::Agent(agent) => self.add(agent.to_bits()),
            Value::Point(it) => point(it),
            Value::Points(points) => points.iter().for_each(point),
            other => self.add(state_hash(other)),
        }
    }
}

impl Digests {
    /// Gives whether it differs from the last one.
    pub(super) fn replace(&mut self, agent: AgentId, digest: &Digest) -> bool {
        let (place, new) = (usize::from(agent.to_bits() as u16), (agent.to_bits(), digest.0.get()));
        self.0.resize(self.0.len().max(place + 1), (0, 0));
        std::mem::replace(&mut self.0[place], new) != new
    }
}
