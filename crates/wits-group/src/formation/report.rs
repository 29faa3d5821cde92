//! What a company writes into a trace: its slots, and events that say what changed and why.

use wits_core::trace::{Event, RankSlot, Ranks, Record, Trace};
use wits_core::{AgentId, Value};

use super::company::{Company, Upset};
use super::{Hold, Pace, Slot};

/// What events tell the changes of.
pub(super) struct Bearing {
    gait: Gait,
    files: Option<u32>,
    lost: Vec<AgentId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Free,
    Maneuvering,
    Following,
    Slowed,
    Halted,
}

impl Company {
    pub(super) fn bearing(&self) -> Bearing {
        let gait = match self.pace {
            Pace { hold: None, .. } => Gait::Free,
            Pace { hold: Some(Hold::Maneuver), .. } => Gait::Maneuvering,
            Pace { hold: Some(Hold::Behind { .. }), .. } => Gait::Following,
            Pace { speed: 0.0, .. } => Gait::Halted,
            _ => Gait::Slowed,
        };
        let files = self.ranks.iter().map(|rank| rank.files).filter(|&files| files > 0).min();
        let lost = self.troops.iter().filter(|troop| troop.is_lost).map(|troop| troop.id).collect();
        Bearing { gait, files, lost }
    }

    pub(super) fn report(&self, before: &Bearing, upset: Option<Upset>, trace: &mut Trace) {
        let now = self.bearing();
        let mut tell = |kind: &str, other: Option<AgentId>, detail: String| {
            let mut event = Event::new(kind.into(), self.leader);
            (event.other, event.detail) = (other, detail);
            trace.push(Record::Event(event));
        };
        if let Some(upset) = upset {
            let cause = match upset {
                Upset::Regrouped => "to regroup",
                Upset::Lost => "to close up after a loss",
                Upset::Joined => "for new members",
                Upset::Reshaped => "for a new shape",
                Upset::Turned => "to face a new way",
            };
            let (members, ranks) = (self.troops.len(), self.ranks.len());
            tell("formed_ranks", None, format!("{cause}: members {members}, ranks {ranks}"));
        }
        match now.files {
            files if files == before.files => {}
            Some(files) => tell("narrowed_ranks", None, format!("to {files} abreast")),
            None => tell("widened_ranks", None, String::new()),
        }
        for troop in
            self.troops.iter().filter(|troop| troop.is_lost && !before.lost.contains(&troop.id))
        {
            let why = match troop.waited >= self.formation.0.patience {
                true => "it has taken too long",
                false => "no path leads to its slot",
            };
            tell("left_behind", Some(troop.id), why.to_owned());
        }
        match self.pace.hold {
            _ if now.gait == before.gait => {}
            Some(Hold::Straggler { member, distance }) => {
                let kind = if now.gait == Gait::Halted { "waits_for" } else { "slows_for" };
                tell(kind, Some(member), format!("{} m from its slot", Value::from(distance)));
            }
            Some(Hold::Maneuver) => {
                tell("slows", None, "for its ranks to wheel or close up".to_owned())
            }
            Some(Hold::Behind { leader }) => tell("keeps_behind", Some(leader), String::new()),
            None => tell("marches_on", None, String::new()),
        }
        self.mark_slots(trace);
    }

    fn mark_slots(&self, trace: &mut Trace) {
        let Some(leader) = self.leader.filter(|&leader| trace.samples(leader)) else { return };
        let mut slots = Vec::with_capacity(self.troops.len());
        slots.extend(self.troops.iter().filter_map(|troop| {
            let (Slot { position, velocity, .. }, agent) = (troop.slot?, troop.id);
            let (is_away, is_lost) = (troop.is_away, troop.is_lost);
            Some(RankSlot { agent, position, velocity, is_away, is_lost })
        }));
        trace.push(Record::Ranks(Ranks::new(leader, slots)));
    }
}
