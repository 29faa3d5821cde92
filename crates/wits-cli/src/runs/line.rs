//! The line of JSON that reports a run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use wits::scenario::{ExpectationSummary, Run};

use super::{Session, Timing};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RunLine {
    pub(crate) scenario: String,
    pub(crate) seed: u64,
    /// In a sweep, what `--set` gave this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) settings: Option<Map<String, Value>>,
    pub(crate) ticks: u64,
    pub(crate) outcome: String,
    pub(crate) hash: String,
    #[serde(serialize_with = "write_metrics")]
    pub(crate) metrics: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    expectations: Vec<Value>,
    pub(crate) timing: Timing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) verified: Option<Verified>,
}

/// How many replays agreed with the run.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Verified {
    pub(crate) snapshots: u32,
    pub(crate) saves: u32,
}

#[derive(Serialize)]
struct Expected<'a> {
    #[serde(flatten)]
    summary: ExpectationSummary<'a>,
    /// Its tick, in seconds.
    time: Option<f64>,
}

/// Counts print without a decimal point.
#[derive(Serialize)]
#[serde(untagged)]
enum Metric {
    Whole(i64),
    Fraction(f32),
}

impl RunLine {
    pub(crate) fn new(name: &str, seed: u64, session: &Session, timing: Timing) -> Self {
        let rate = f64::from(session.tick_rate().per_second());
        let expectations = session.scenario().into_iter().flat_map(Run::expectations);
        let expected = expectations.flat_map(|summary| {
            let time = summary.tick.map(|tick| (tick as f64 / rate * 1e4).round() / 1e4);
            serde_json::to_value(Expected { summary, time })
        });
        Self {
            scenario: name.to_owned(),
            seed,
            settings: None,
            ticks: session.tick(),
            outcome: session.outcome().to_owned(),
            hash: format!("{:016x}", session.state_hash()),
            metrics: session
                .metrics()
                .into_iter()
                .map(|(name, it)| (name, as_written(it)))
                .collect(),
            expectations: expected.collect(),
            timing,
            verified: None,
        }
    }

    /// A metric, `ticks`, or for the name of an outcome, 1 if that was its own and else 0.
    pub(crate) fn figure(&self, name: &str) -> f64 {
        match self.metrics.get(name) {
            Some(&value) => value,
            None if name == "ticks" => self.ticks as f64,
            None => f64::from(u8::from(self.outcome == name)),
        }
    }
}

/// So that a line which is read back is the same line.
fn as_written(value: f64) -> f64 {
    if value.fract() == 0.0 { value } else { (value as f32).to_string().parse().unwrap_or(value) }
}

fn write_metrics<S: Serializer>(all: &BTreeMap<String, f64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(all.iter().map(|(name, &value)| match value == (value as i64) as f64 {
        true => (name, Metric::Whole(value as i64)),
        false => (name, Metric::Fraction(value as f32)),
    }))
}
