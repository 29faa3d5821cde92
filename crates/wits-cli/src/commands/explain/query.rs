//! A spatial query: what each test rejected, and the best of what was left.

use serde::Serialize;
use wits::trace::{Fate, QueryPoint, QueryRecord, Record, State};
use wits::{AgentId, Vec3};

use super::names::{Names, point};
use super::page::Page;
use crate::wording::{count, number};

const MOST_POINTS: usize = 5;

#[derive(Serialize)]
pub(super) struct Query {
    tick: u64,
    name: String,
    fallback: u32,
    origin: Vec3,
    generator: String,
    tests: Vec<Test>,
    /// The chosen first, then the others that passed by score, then the rest.
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Test {
    label: String,
    rejected: usize,
}

#[derive(Serialize)]
struct Point {
    position: Vec3,
    agent: Option<String>,
    score: f32,
    values: Vec<Option<f32>>,
    fate: &'static str,
    /// The test that rejected it, or the agent that had claimed it.
    by: Option<String>,
}

impl Query {
    /// The agent's latest query, and the fallbacks that it tried.
    pub(super) fn read_latest(state: &State, names: &Names, agent: AgentId) -> Vec<Self> {
        let mut tried: Vec<Self> = Vec::new();
        for (tick, record) in state.of(agent) {
            if let Record::Query(query) = record
                && tried.last().is_none_or(|last| last.falls_back_to(tick, query))
            {
                tried.push(Self::new(tick, query, names));
            }
        }
        tried
    }

    fn falls_back_to(&self, tick: u64, next: &QueryRecord) -> bool {
        let is_next = self.name == next.name && next.fallback.checked_sub(1) == Some(self.fallback);
        is_next && self.tick <= tick && self.having("chosen") == 0
    }

    fn new(tick: u64, query: &QueryRecord, names: &Names) -> Self {
        let test = |(index, label): (u32, &String)| {
            let rejected =
                query.points.iter().filter(|it| it.fate == Fate::Rejected(index)).count();
            Test { label: label.clone(), rejected }
        };
        let point = |point: &QueryPoint| {
            let (fate, by) = match point.fate {
                Fate::Chosen => ("chosen", None),
                Fate::Passed => ("passed", None),
                Fate::Claimed(agent) => ("claimed", Some(names.of(agent))),
                Fate::Rejected(test) => ("rejected", query.tests.get(test as usize).cloned()),
                Fate::OffMesh => ("off_mesh", None),
                _ => ("rejected", None),
            };
            let (agent, values) = (point.agent.map(|it| names.of(it)), point.values.clone());
            Point { position: point.position, agent, score: point.score, values, fate, by }
        };
        let mut points: Vec<Point> = query.points.iter().map(point).collect();
        points.sort_by(|a, b| b.standing().cmp(&a.standing()).then(b.score.total_cmp(&a.score)));
        Self {
            tick,
            name: query.name.clone(),
            fallback: query.fallback,
            origin: query.origin,
            generator: query.generator.clone(),
            tests: (0..).zip(&query.tests).map(test).collect(),
            points,
        }
    }

    fn having(&self, fate: &str) -> usize {
        self.points.iter().filter(|point| point.fate == fate).count()
    }

    pub(super) fn write(&self, page: &mut Page) {
        let when = page.when(self.tick);
        page.heading(&match self.fallback {
            0 => format!("Asked {} at {when}, from {}", self.name, point(self.origin)),
            fallback => format!("Then asked its fallback {fallback}, at {when}"),
        });
        let row = |count: usize, what: String| [count.to_string(), what];
        let mut funnel = vec![row(self.points.len(), format!("made by {}", self.generator))];
        let some = |fate: &str, what: &str| {
            Some(self.having(fate)).filter(|&it| it > 0).map(|it| row(it, what.to_owned()))
        };
        funnel.extend(some("off_mesh", "off the mesh"));
        let test = |(index, test): (usize, &Test)| {
            row(test.rejected, format!("rejected by test {index}, {}", test.label))
        };
        funnel.extend((1..).zip(&self.tests).map(test));
        funnel.extend(some("claimed", "claimed by others"));
        let left = self.having("chosen") + self.having("passed");
        funnel.push(row(
            left,
            if left == 0 { "left, so there is no answer" } else { "left" }.to_owned(),
        ));
        page.table(2, "><", funnel);

        let points = page.first(MOST_POINTS.min(left + self.having("claimed")), &self.points);
        if points.is_empty() {
            return;
        }
        let tests = (1..=self.tests.len()).map(|index| format!("test {index}"));
        let best = format!("the best {}", count(points.len(), "point").trim_start_matches("1 "));
        let head = [best].into_iter().chain(tests).chain(["score".to_owned()]).collect();
        let sides = format!("<{}<", ">".repeat(self.tests.len() + 1));
        page.table(2, &sides, [head].into_iter().chain(points.iter().map(Point::row)));
    }
}

impl Point {
    fn standing(&self) -> (bool, bool) {
        (self.fate == "chosen", matches!(self.fate, "passed" | "claimed"))
    }

    fn row(&self) -> Vec<String> {
        let place = self.agent.clone().unwrap_or_else(|| point(self.position));
        let values = self.values.iter().map(|value| value.map_or("-".to_owned(), number));
        let by = self.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
        let end = [format!("{:.3}", self.score), self.fate.replace('_', " ") + &by];
        [format!("  {place}")].into_iter().chain(values).chain(end).collect()
    }
}
