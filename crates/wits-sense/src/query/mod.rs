//! Spatial queries: make points, test them, and pick.

mod builder;
mod claims;
mod generate;
mod generator;
mod grammar;
mod measure;
mod parameter;
mod paths;
mod pick;
mod question;
mod read;
mod report;
mod run;
mod shape;
mod surroundings;
mod test;

use std::sync::Arc;

use wits_core::Error;
use wits_core::asset::{Files, Reading};
use wits_decide::Scorer;

pub use self::builder::{QueryBuilder, QueryGenerator, QueryTest};
pub use self::claims::{Claim, Claims};
use self::generator::Generator;
use self::parameter::Number;
pub use self::parameter::QueryParameter;
pub use self::read::HostNames;
pub use self::report::Spot;
pub use self::run::QueryRun;
pub use self::surroundings::{Asker, HostCall, KnownBody, QueryHost, Surroundings};
use self::test::Test;

/// A question about places, such as "where is the nearest cover from that archer?". It is an
/// asset: it never changes, clones share it, and a [`QueryRun`] answers it for one asker.
///
/// ```
/// use wits_core::{AgentId, Random, Vec3};
/// use wits_sense::{Asker, Claims, Query, Surroundings};
///
/// let flee = Query::from_json(r#"{
///     "parameters": {"threat": "place"},
///     "generate": {"ring": 6, "count": 4},
///     "tests": [{"distance": "$threat", "prefer": "high"}],
/// }"#)?;
///
/// let arguments = [("threat".into(), Vec3::new(9.0, 0.0, 0.0).into())];
/// let hare = Asker::new(AgentId::from_bits(1), Vec3::ZERO).arguments(&arguments);
/// let run = flee.run(&hare, Random::new(7), &Surroundings::new(), &mut Claims::new())?;
/// assert!(run.answer().unwrap().position.distance(Vec3::new(-6.0, 0.0, 0.0)) < 1e-5);
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    /// A hash of what was written, by which a run knows its query.
    id: u64,
    name: String,
    parameters: Vec<QueryParameter>,
    /// The query itself, and then its fallbacks.
    stages: Vec<Stage>,
}

#[derive(Debug)]
struct Stage {
    generator: Generator,
    /// In the order written.
    tests: Vec<Test>,
    /// The tests' places in the order that they run.
    order: Vec<u32>,
    /// Has a response for each test that scores, in the order written.
    scorer: Scorer,
    pick: Pick,
    claim: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pick {
    Best,
    /// Any whose score is at least this share of the best.
    Random(f32),
    All,
}

impl Query {
    /// The most points that a generator may make.
    pub const MOST_POINTS: u32 = 4096;
    /// The most tests in one query.
    pub const MOST_TESTS: u32 = 32;
    /// The longest chain of fallbacks.
    pub const MOST_FALLBACKS: u32 = 8;

    /// Reads a query's file and those of its fallbacks. The error holds every fault in them.
    pub fn load(files: &Files, name: &str, host: &HostNames<'_>) -> Result<Self, Error> {
        let mut reading = Reading::new(files);
        let query = reading.open(name, |reading, json| Self::read_whole(reading, json, host));
        reading.finish(query)
    }

    /// Reads a query that uses no other file, and nothing of the host's.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::load(&Files::new().with_file("query", text), "query", &HostNames::default())
    }

    /// Its file, with its line if it is part of another asset.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether it or a fallback has `"pick": "all"`, and so may have many answers.
    pub fn picks_all(&self) -> bool {
        self.0.stages.iter().any(|stage| stage.pick == Pick::All)
    }

    /// Its parameters and those of its fallbacks, in the order written.
    pub fn parameters(&self) -> &[QueryParameter] {
        &self.0.parameters
    }
}
