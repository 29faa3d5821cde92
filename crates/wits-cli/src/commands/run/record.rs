//! `--record`.

use std::path::Path;

use wits::Error;
use wits::scenario::{Run, RunEvent, Scenario};
use wits::trace::{Event, Header, Record, Trace, Writer};

pub(super) struct Recorder(Writer);

impl Recorder {
    /// With no agents named, it follows all.
    pub(super) fn start(
        path: &Path,
        agents: &[String],
        scenario: &Scenario,
        run: &mut Run,
    ) -> Result<Self, Error> {
        let find = |name: &String| {
            let unknown = || Error::unknown("agent", name, run.summaries().map(|it| it.name));
            run.summaries().find(|it| it.name == name).map(|it| it.id).ok_or_else(unknown)
        };
        let ids = agents.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        run.set_tracing(true);
        run.set_traced_agents(Some(&ids[..]).filter(|ids| !ids.is_empty()));
        let header = Header::new(scenario.name(), run.seed(), run.world().tick_rate());
        Writer::create(path, &header).map(Self)
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, run: &Run) -> Result<(), Error> {
        let records = run.world().trace().map_or(&[][..], Trace::records);
        // A run's events are the timeline's, and then the world's, which it has recorded itself.
        let own = &run.events()[..run.events().len().saturating_sub(run.world().events().len())];
        let own: Vec<Record> = own.iter().map(|event| record_of(event, run)).collect();
        self.0.write(run.world().tick(), own.iter().chain(records))
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.0.finish().map(drop)
    }
}

fn record_of(event: &RunEvent, run: &Run) -> Record {
    let agent = event.agent().and_then(|name| run.world().agents().find(|it| it.name() == name));
    let mut record = Event::new(event.kind().into(), agent.map(|agent| agent.id()));
    record.detail = event.name().unwrap_or_default().to_owned();
    Record::Event(record)
}
