//! `--record`.

use std::path::Path;

use wits::scenario::{Run, RunEvent};
use wits::trace::{Event, Header, Record, Trace, Writer};
use wits::{AgentId, Error, nearest_name};

use super::tale::Teller;
use crate::failure::warn;
use crate::runs::Session;

pub(super) struct Recorder {
    writer: Writer,
    /// In a game, agents come as it goes on: the names still to come, and those that have.
    awaited: Vec<String>,
    met: Vec<String>,
    followed: Vec<AgentId>,
}

impl Recorder {
    /// With no agents named, it follows all.
    pub(super) fn start(
        path: &Path,
        agents: &[String],
        teller: Teller<'_>,
        session: &mut Session,
    ) -> Result<Self, Error> {
        let mut awaited = Vec::new();
        match session {
            Session::Game(game) => {
                game.set_tracing(true);
                game.set_traced_agents((!agents.is_empty()).then_some(&[]));
                awaited = agents.to_vec();
            }
            Session::Scenario(run) => {
                let find = |name: &String| {
                    let unknown =
                        || Error::unknown("agent", name, run.summaries().map(|it| it.name));
                    run.summaries().find(|it| it.name == name).map(|it| it.id).ok_or_else(unknown)
                };
                let ids = agents.iter().map(find).collect::<Result<Vec<_>, _>>()?;
                run.set_tracing(true);
                run.set_traced_agents(Some(&ids[..]).filter(|ids| !ids.is_empty()));
            }
        }
        let writer =
            Writer::create(path, &Header::new(teller.name, teller.seed, session.tick_rate()))?;
        Ok(Self { writer, awaited, met: Vec::new(), followed: Vec::new() })
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, session: &Session) -> Result<(), Error> {
        let run = match session {
            Session::Game(game) => {
                return self
                    .writer
                    .write(game.tick(), game.traces().into_iter().flat_map(Trace::records));
            }
            Session::Scenario(run) => run,
        };
        let records = run.world().trace().map_or(&[][..], Trace::records);
        // A run's events are the timeline's, and then the world's, which it has recorded itself.
        let own = &run.events()[..run.events().len().saturating_sub(run.world().events().len())];
        let own: Vec<Record> = own.iter().map(|event| record_of(event, run)).collect();
        self.writer.write(run.world().tick(), own.iter().chain(records))
    }

    /// Has a game follow the awaited agents that came in this tick.
    pub(super) fn look_for_agents(&mut self, session: &mut Session) {
        let (Session::Game(game), [_, ..]) = (session, &self.awaited[..]) else { return };
        let before = self.followed.len();
        for record in game.traces().into_iter().flat_map(Trace::records) {
            let Record::Identity(identity) = record else { continue };
            self.met.push(identity.name.to_string());
            if self.awaited.extract_if(.., |name| *name == identity.name).count() > 0 {
                self.followed.push(identity.agent);
            }
        }
        if self.followed.len() > before {
            game.set_traced_agents(Some(&self.followed));
        }
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        for name in &self.awaited {
            let meant =
                nearest_name(name, &self.met).map(|it| format!("\nhelp: did you mean {it:?}?"));
            warn(&format!("no agent named {name:?} took part{}", meant.unwrap_or_default()));
        }
        self.writer.finish().map(drop)
    }
}

fn record_of(event: &RunEvent, run: &Run) -> Record {
    let agent = event.agent().and_then(|name| run.world().agents().find(|it| it.name() == name));
    let mut record = Event::new(event.kind().into(), agent.map(|agent| agent.id()));
    record.detail = event.name().unwrap_or_default().to_owned();
    Record::Event(record)
}
