//! Answers a query for one asker, at once or in slices.

use std::task::Poll;

use serde::{Deserialize, Serialize};
use wits_core::trace::{Fate, Trace};
use wits_core::{Error, ErrorKind, Random};

use super::measure::Scene;
use super::paths::Paths;
use super::question::Question;
use super::{Asker, Claims, Query, Spot, Stage, Surroundings};

/// One answering of a [`Query`]. It is plain state that does not hold the query: it can be cloned
/// or saved between any two slices. Once its buffers have grown, starting it again allocates nothing.
///
/// ```
/// use wits_core::{AgentId, Random, Vec3};
/// use wits_sense::{Asker, Claims, Query, QueryRun, Surroundings};
///
/// let query = Query::from_json(r#"{"generate": {"grid": 10}, "tests": [{"distance": [3, 0, 4]}]}"#)?;
/// let (mut run, mut claims) = (QueryRun::new(), Claims::new());
/// run.start(&query, &Asker::new(AgentId::from_bits(1), Vec3::ZERO), Random::new(7))?;
/// while !run.advance(&query, &Surroundings::new(), &mut claims, &mut 250, None)? {
///     // The rest of a tick.
/// }
/// assert_eq!(run.answer().unwrap().position, Vec3::new(3.0, 0.0, 4.0));
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QueryRun {
    /// The id of its query.
    pub(super) query: u64,
    pub(super) question: Question,
    pub(super) random: Random,
    pub(super) stage: u32,
    pub(super) phase: Phase,
    pub(super) spots: Vec<Spot>,
    /// For each spot, each test's value in the order written.
    pub(super) values: Vec<Option<f32>>,
    /// The chosen spots, best first.
    pub(super) chosen: Vec<u32>,
    paths: Paths,
}

/// The next step. Each `spot` is the first that has not had it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Generate,
    Settle { spot: u32 },
    Test { turn: u32, spot: u32 },
    Pick,
    Done,
}

impl Default for QueryRun {
    fn default() -> Self {
        Self {
            query: 0,
            question: Question::default(),
            random: Random::new(0),
            stage: 0,
            phase: Phase::Done,
            spots: Vec::new(),
            values: Vec::new(),
            chosen: Vec::new(),
            paths: Paths::default(),
        }
    }
}

impl Query {
    /// Answers at once. To work in slices, to trace, or to allocate nothing, keep a [`QueryRun`].
    pub fn run(
        &self,
        asker: &Asker<'_>,
        random: Random,
        world: &Surroundings<'_>,
        claims: &mut Claims,
    ) -> Result<QueryRun, Error> {
        let mut run = QueryRun::new();
        run.start(self, asker, random)?;
        while !run.advance(self, world, claims, &mut { u32::MAX }, None)? {}
        Ok(run)
    }
}

impl QueryRun {
    /// A run that is done, and has no answer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops what it was doing, and takes up a query. An argument that is unknown, missing or of the
    /// wrong type is an error, which leaves the run done, with no answer.
    pub fn start(&mut self, query: &Query, asker: &Asker<'_>, random: Random) -> Result<(), Error> {
        (self.query, self.random, self.stage) = (query.0.id, random, 0);
        self.clear(Phase::Done);
        self.question.set(query, asker).map_err(|error| error.in_file(query.name()))?;
        self.phase = Phase::Generate;
        Ok(())
    }

    /// Whether it was started with this query, or with one that says just the same.
    pub fn is_for(&self, query: &Query) -> bool {
        self.query == query.0.id
    }

    /// Whether it has finished.
    pub fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    /// Works on for about `budget` units of 40 ns, takes from the budget what it used, and returns
    /// whether it is done. Any budget above 0 gets at least one step done.
    ///
    /// It is an error if the query is not the one that it was started with, if the surroundings
    /// lack something, or if there are too many points. The run is then done, with no answer.
    pub fn advance(
        &mut self,
        query: &Query,
        world: &Surroundings<'_>,
        claims: &mut Claims,
        budget: &mut u32,
        mut trace: Option<&mut Trace>,
    ) -> Result<bool, Error> {
        let mut work = || {
            if !self.is_done() && *budget > 0 {
                world.check(query)?;
            }
            while !self.is_done() && *budget > 0 {
                let stage = self.stage_of(query)?;
                match self.phase {
                    Phase::Generate => self.generate(stage, world, budget)?,
                    Phase::Settle { spot } => self.settle(stage, world, spot, budget),
                    Phase::Test { turn, spot } => self.test(stage, world, [turn, spot], budget),
                    Phase::Pick | Phase::Done => {
                        let frame = world.frame.map(|(frame, _)| frame);
                        *budget = budget.saturating_sub(self.pick(stage, claims, frame));
                        if let Some(trace) = &mut trace {
                            self.record(query, stage, world, trace);
                        }
                        self.finish_stage(query);
                    }
                }
            }
            Ok(self.is_done())
        };
        work().map_err(|error: Error| {
            self.clear(Phase::Done);
            error.in_file(query.name())
        })
    }

    fn clear(&mut self, next: Phase) {
        self.spots.clear();
        self.values.clear();
        self.chosen.clear();
        self.paths.reset();
        self.phase = next;
    }

    /// The query or the fallback that it has come to, which its buffers then fit.
    pub(super) fn stage_of<'a>(&self, query: &'a Query) -> Result<&'a Stage, Error> {
        if !self.is_for(query) {
            let error = Error::new(ErrorKind::StaleHandle, "the run is of another query");
            return Err(error.with_help("start it again after the query is reloaded"));
        }
        let fits = |stage: &&Stage| self.values.len() == self.spots.len() * stage.tests.len();
        let damaged = || Error::new(ErrorKind::Damaged, "the saved run does not fit its query");
        query.0.stages.get(self.stage as usize).filter(fits).ok_or_else(damaged)
    }

    fn generate(
        &mut self,
        stage: &Stage,
        world: &Surroundings<'_>,
        budget: &mut u32,
    ) -> Result<(), Error> {
        if self.stage == 0 {
            self.question.locate(world.bodies);
        }
        self.clear(Phase::Settle { spot: 0 });
        if let Some(scene) = scene(&self.question, stage, world) {
            *budget = budget.saturating_sub(stage.generator.list(&scene, &mut self.spots)?);
        }
        self.values.resize(self.spots.len() * stage.tests.len(), None);
        Ok(())
    }

    fn settle(&mut self, stage: &Stage, world: &Surroundings<'_>, first: u32, budget: &mut u32) {
        self.phase = Phase::Test { turn: 0, spot: 0 };
        let scene = scene(&self.question, stage, world).filter(|_| stage.generator.uses_ground());
        let Some(scene) = scene else { return };
        for (index, spot) in (0..).zip(&mut self.spots).skip(first as usize) {
            if *budget == 0 {
                self.phase = Phase::Settle { spot: index };
                return;
            }
            *budget = budget.saturating_sub(stage.generator.settle(&scene, spot, &mut self.random));
        }
    }

    /// Runs one test over the points that are left.
    fn test(&mut self, stage: &Stage, world: &Surroundings<'_>, at: [u32; 2], budget: &mut u32) {
        let [turn, first] = at;
        let (Some(&which), Some(scene)) =
            (stage.order.get(turn as usize), scene(&self.question, stage, world))
        else {
            self.phase = Phase::Pick;
            return;
        };
        let test = &stage.tests[which as usize];
        let waiting = self.spots.iter_mut().enumerate().skip(first as usize);
        for (index, spot) in waiting.filter(|(_, spot)| spot.fate == Fate::Passed) {
            let step =
                (*budget > 0).then(|| self.paths.measure(&scene, &test.measure, spot, budget));
            let Some(Poll::Ready(value)) = step else {
                self.phase = Phase::Test { turn, spot: index as u32 };
                return;
            };
            self.values[index * stage.tests.len() + which as usize] = value;
            if test.limits.is_some_and(|it| !value.is_some_and(|x| self.question.allows(&it, x))) {
                spot.fate = Fate::Rejected(which);
            }
        }
        self.paths.reset();
        self.phase = Phase::Test { turn: turn + 1, spot: 0 };
    }

    fn finish_stage(&mut self, query: &Query) {
        self.phase = Phase::Done;
        if self.chosen.is_empty() && self.stage as usize + 1 < query.0.stages.len() {
            self.stage += 1;
            self.clear(Phase::Generate);
        }
    }
}

/// `None` if the asker does not know where the generator's center is.
fn scene<'a>(
    question: &'a Question,
    stage: &Stage,
    world: &'a Surroundings<'a>,
) -> Option<Scene<'a>> {
    let center = question.place(stage.generator.around)?;
    Some(Scene { question, world, center })
}
