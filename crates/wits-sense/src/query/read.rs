//! Checks a query and its fallbacks, and compiles them.

use std::sync::Arc;

use wits_core::asset::{Data, Fields, Json, Reading};
use wits_core::{Error, ErrorKind, state_hash};
use wits_decide::{Combine, Scorer};

use super::generator::Generator;
use super::measure::Measure;
use super::parameter::{Scope, Values};
use super::test::Test;
use super::{Compiled, Pick, Query, Stage, grammar};

const VERSION: u32 = 1;

/// The generators and tests that a game supplies through its [`QueryHost`](crate::QueryHost).
#[derive(Clone, Copy, Debug, Default)]
pub struct HostNames<'a> {
    generators: &'a [&'a str],
    tests: &'a [&'a str],
}

impl<'a> HostNames<'a> {
    /// The names that `{"host": NAME}` may have as a generator, and as a test.
    pub fn new(generators: &'a [&'a str], tests: &'a [&'a str]) -> Self {
        Self { generators, tests }
    }
}

struct Reader<'a> {
    host: &'a HostNames<'a>,
    scope: Scope,
    /// `None` for each that has a fault.
    stages: Vec<Option<Stage>>,
    id: u64,
}

impl Query {
    /// Reads a query that is part of another asset: an object, or the name of a file.
    pub fn read(reading: &mut Reading<'_>, json: &Json, host: &HostNames<'_>) -> Option<Self> {
        match (&json.data, json.line()) {
            (Data::Text(_), _) => {
                reading.include(json, |reading, json| Self::read_whole(reading, json, host))
            }
            (_, 0) => Self::read_whole(reading, json, host),
            (_, line) => {
                let name = format!("{}:{line}", reading.file_name());
                Self::compile(reading, json, host, name)
            }
        }
    }

    pub(super) fn read_whole(
        reading: &mut Reading<'_>,
        json: &Json,
        host: &HostNames<'_>,
    ) -> Option<Self> {
        Self::compile(reading, json, host, reading.file_name().to_owned())
    }

    fn compile(
        reading: &mut Reading<'_>,
        json: &Json,
        host: &HostNames<'_>,
        name: String,
    ) -> Option<Self> {
        let mut reader = Reader { host, scope: Scope::default(), stages: Vec::new(), id: 0 };
        reader.chain(reading, json)?;
        let stages = reader.stages.into_iter().collect::<Option<_>>()?;
        Some(Self(Arc::new(Compiled { id: reader.id, name, parameters: reader.scope.0, stages })))
    }
}

impl Reader<'_> {
    /// Reads a query, and then its fallback.
    fn chain(&mut self, reading: &mut Reading<'_>, json: &Json) -> Option<()> {
        reading.check_version(json, VERSION).then_some(())?;
        let grammar = grammar::query();
        let fields = reading.fields(json, &grammar)?;
        self.id = state_hash(&(self.id, json.to_string()));
        if let Some(declarations) = json.get("parameters") {
            self.scope.declare(reading, declarations);
        }
        let stage = self.stage(reading, &fields);
        self.stages.push(stage);

        let Some(fallback) = fields.given("fallback") else { return Some(()) };
        if self.stages.len() > Query::MOST_FALLBACKS as usize {
            let message = format!("a query has at most {} fallbacks", Query::MOST_FALLBACKS);
            return reading.fail(fallback, Error::new(ErrorKind::TooLarge, message));
        }
        match fallback.text() {
            Some(_) => reading.include(fallback, |reading, json| self.chain(reading, json)),
            None => self.chain(reading, fallback),
        }
    }

    fn stage(&self, reading: &mut Reading<'_>, fields: &Fields<'_>) -> Option<Stage> {
        let (scope, HostNames { generators, tests }) = (&self.scope, self.host);
        let generator = fields
            .get("generate")
            .and_then(|json| Generator::read(reading, json, scope, generators));
        let written = fields.items("tests");
        let tests: Vec<_> =
            written.iter().map(|json| Test::read(reading, json, fields, scope, tests)).collect();
        if let Some(extra) = written.get(Query::MOST_TESTS as usize) {
            let message = format!("a query has at most {} tests", Query::MOST_TESTS);
            reading.fault(extra, Error::new(ErrorKind::TooLarge, message));
        }
        let pick = match fields.text("pick") {
            Some("random") => Pick::Random(1.0 - fields.number("tolerance").unwrap_or(0.0)),
            Some("all") => Pick::All,
            _ => Pick::Best,
        };
        let is_random = fields.json.get("pick").is_some() && fields.given("pick").is_none()
            || matches!(pick, Pick::Random(_));
        if let Some(tolerance) = fields.given("tolerance").filter(|_| !is_random) {
            let error = Error::invalid("\"tolerance\" has no effect here");
            reading.fault_at_key(tolerance, error.with_help("add \"pick\": \"random\""));
        }
        let claim = Values { reading, scope, fields }.optional("claim");

        let tests: Vec<Test> = tests.into_iter().collect::<Option<_>>()?;
        // A test that only scores waits for all that reject, since it can spare them no work.
        let mut order: Vec<u32> = (0..tests.len() as u32).collect();
        order.sort_by_key(|&index| {
            let test = &tests[index as usize];
            (
                test.limits.is_none(),
                matches!(test.measure, Measure::Compass(_)),
                test.measure.work(),
            )
        });
        let responses =
            tests.iter().filter_map(|test| Some(test.liking.as_ref()?.response.clone()));
        let scorer = Scorer::new(Combine::read(fields), responses);
        Some(Stage { generator: generator?, tests, order, scorer, pick, claim })
    }
}
