//! Writes the frames into the trace.

use wits_core::trace::{self, Record, Trace};
use wits_core::{FrameId, Placement, Vec3};

use crate::world::State;

/// What the trace has been told, so that a step records only the changes.
#[derive(Debug, Default)]
pub(in crate::world) struct FrameRecorder {
    decks: Vec<u64>,
    /// In the order of their ids, each with its deck and where it was.
    frames: Vec<(FrameId, u64, Option<Placement>)>,
}

impl FrameRecorder {
    pub(in crate::world) fn record(&mut self, state: &State, trace: &mut Trace) {
        self.frames.retain(|&(id, ..)| {
            let is_there = state.frames.get(id).is_some();
            if !is_there {
                trace.push(Record::Removed(id.as_agent()));
            }
            is_there
        });
        for (place, frame) in state.frames.iter().enumerate() {
            let (deck, agent) = (state.frames.deck_of(frame), frame.id.as_agent());
            if self.frames.get(place).is_none_or(|told| told.0 != frame.id) {
                self.frames.insert(place, (frame.id, !deck.hash(), None));
            }
            let (_, told_deck, told_placement) = &mut self.frames[place];
            if std::mem::replace(told_deck, deck.hash()) != deck.hash() {
                if !self.decks.contains(&deck.hash()) {
                    self.decks.push(deck.hash());
                    trace.push(Record::Deck(deck.record()));
                }
                trace.push(Record::Frame(trace::Frame::new(agent, &*frame.name, deck.hash())));
            }
            let Placement { position, rotation } = frame.placement;
            let velocity =
                frame.stride_at(Vec3::ZERO) * state.settings.tick_rate.per_second() as f32;
            // One that has stopped is recorded once more, with no velocity.
            let resting = (velocity == Vec3::ZERO).then_some(frame.placement);
            if std::mem::replace(told_placement, resting) != Some(frame.placement) {
                trace.push(Record::Pose(trace::Pose::new(agent, position, velocity, rotation)));
            }
        }
    }
}
