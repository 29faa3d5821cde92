//! `--record`.

use std::path::Path;

use wits::trace::{Header, Record, Trace, Writer};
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
        self.writer.write(session.tick(), session.traces().into_iter().flat_map(Trace::records))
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
