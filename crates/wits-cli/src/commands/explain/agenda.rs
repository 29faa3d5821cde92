//! With `--director`: what an encounter director had running at one tick, and why nothing more.

use serde::Serialize;
use wits::Error;
use wits::trace::{Agenda, AgendaItem, Reader, Record};

use super::page::{Page, titles};
use crate::wording::number;

#[derive(Serialize)]
pub(super) struct Direction {
    tick: u64,
    #[serde(flatten)]
    agenda: Agenda,
}

impl Direction {
    pub(super) fn read(reader: &mut Reader, tick: u64) -> Result<Self, Error> {
        let agenda = reader.state_at(tick)?.shared().find_map(|(_, record)| match record {
            Record::Agenda(agenda) => Some(Agenda::clone(agenda)),
            _ => None,
        });
        let missing = || Error::invalid(format!("the trace holds no director at tick {tick}"));
        Ok(Self { tick, agenda: agenda.ok_or_else(missing)? })
    }

    pub(super) fn write(&self, page: &mut Page) {
        let agenda = &self.agenda;
        page.heading(&format!("The director at {}", page.when(self.tick)));
        let [budget, encounters, creatures] =
            [agenda.budget, agenda.encounters, agenda.creatures].map(number);
        let load = format!(
            "Of a budget of {budget}, encounters take {encounters} and small creatures {creatures}: {} \
             awake, {} asleep.",
            agenda.awake, agenda.asleep
        );
        page.text(2, &load);
        let row = |item: &AgendaItem| {
            let until = Some(item.cooldown[1]).filter(|&end| end > self.tick);
            let until = until.map(|end| page.time(end)).unwrap_or_default();
            [item.name.to_string(), item.running.to_string(), until, item.reason.clone()]
        };
        let rows: Vec<_> = agenda.items.iter().map(row).collect();
        let heads = titles(["encounter", "running", "cools until", "why no more starts"]);
        page.table(2, "<>>", [heads].into_iter().chain(rows));
    }
}
