//! `--record`.

use std::path::Path;

use wits::Error;
use wits::scenario::{Run, RunEvent, Scenario};
use wits::trace::{Event, Header, Record, Trace, Writer};

pub(super) struct Recorder(Writer);

impl Recorder {
    pub(super) fn start(path: &Path, scenario: &Scenario, run: &mut Run) -> Result<Self, Error> {
        run.set_tracing(true);
        let header = Header::new(scenario.name(), run.seed(), run.world().tick_rate());
        Writer::create(path, &header).map(Self)
    }

    /// Call it after every tick.
    pub(super) fn follow(&mut self, run: &Run) -> Result<(), Error> {
        let records = run.world().trace().map_or(&[][..], Trace::records);
        // A run's events are the world's, which are among its records, and the scenario's own.
        let is_own = |event: &&RunEvent| {
            let is_same = |record: &Record| matches!(record, Record::Event(told) if told.kind == event.kind());
            !records.iter().any(is_same)
        };
        let own: Vec<Record> =
            run.events().iter().filter(is_own).map(|event| record_of(event, run)).collect();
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
