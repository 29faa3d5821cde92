//! Tells a trace why each encounter does not start.

use wits_core::trace::{Agenda, AgendaItem};

use super::{Director, Hold, Slot};

impl Director {
    /// Its budget and cooldowns after the last step, as a record for a trace.
    pub fn agenda(&self) -> Agenda {
        let mut agenda = Agenda::default();
        (agenda.budget, agenda.encounters) = (self.repertoire.budget(), self.encounters_cost());
        (agenda.awake, agenda.asleep) = (self.awake.len() as u32, self.asleep);
        agenda.creatures = self.total_cost() - agenda.encounters;
        agenda.items.extend(self.slots.iter().map(|slot| {
            let mut item = AgendaItem::new(slot.name, slot.cooldown, self.reason(slot));
            item.running = self.running.iter().filter(|it| it.name == slot.name).count() as u32;
            item
        }));
        agenda
    }

    fn reason(&self, slot: &Slot) -> String {
        let free = self.repertoire.budget() - self.repertoire.0.reserve - self.encounters_cost();
        match slot.hold {
            Hold::Cooldown => "it is cooling down".to_owned(),
            Hold::Most => "as many run as may".to_owned(),
            Hold::NotSummoned => "nothing has summoned it".to_owned(),
            Hold::NoParty => "no party meets its conditions".to_owned(),
            Hold::NoPartyAtSite => "no party is near a free site".to_owned(),
            Hold::Overlap(kind) => format!("it may not overlap with {kind}"),
            Hold::Budget(cost) => format!("it costs {cost}, and {free} is free"),
            Hold::Queue(name) => format!("{name} waits ahead of it"),
        }
    }
}
