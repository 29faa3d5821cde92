//! The table that sums a sweep up.

use std::collections::{BTreeMap, BTreeSet};

use super::statistics::{self, Estimate};
use super::{RunLine, Subject, Variant};
use crate::wording::wrapped;

const TIMES: [&str; 2] = ["ai_ms_per_tick", "total_ms_per_tick"];

/// The runs of one variant, in the order of their seeds.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    outcomes: Vec<String>,
    figures: BTreeMap<String, Vec<f64>>,
}

/// A name, an estimate and its interval, a difference and its interval, and a remark.
type Row = [String; 6];

impl Tally {
    pub(crate) fn add(&mut self, line: &RunLine) {
        self.outcomes.push(line.outcome.clone());
        let times = [line.timing.ai_ms_per_tick, line.timing.total_ms_per_tick].map(f64::from);
        let metrics = line.metrics.iter().map(|(name, &value)| (name.as_str(), value));
        let all = metrics.chain([("ticks", line.ticks as f64)]).chain(TIMES.into_iter().zip(times));
        all.for_each(|(name, value)| self.figures.entry(name.to_owned()).or_default().push(value));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    pub(crate) fn count_of(&self, outcome: &str) -> usize {
        self.outcomes.iter().filter(|&own| own == outcome).count()
    }

    fn ended_in(&self, outcome: &str) -> Vec<bool> {
        self.outcomes.iter().map(|own| own == outcome).collect()
    }

    fn figure(&self, name: &str) -> &[f64] {
        self.figures.get(name).map_or(&[], Vec::as_slice)
    }
}

/// A block for each variant. Those after the first are compared with it.
pub(crate) fn table(variants: &[Variant], tallies: &[Tally]) -> Vec<String> {
    let mut outcomes: Vec<&str> = match variants[0].subject {
        Subject::Game(title, _) => title.outcomes.to_vec(),
        Subject::Scenario(_) => Vec::new(),
    };
    let seen: BTreeSet<&str> =
        tallies.iter().flat_map(|it| it.outcomes.iter().map(String::as_str)).collect();
    outcomes.extend(seen.into_iter().filter(|it| !outcomes.contains(it)).collect::<Vec<_>>());

    let base = &tallies[0];
    let has_several = tallies.len() > 1 || base.outcomes.len() > 1;
    let is_constant = |name: &&str| {
        let mut values = tallies.iter().flat_map(|tally| tally.figure(name));
        has_several && values.all(|value| Some(value) == base.figure(name).first())
    };
    let names = base.figures.keys().map(String::as_str).filter(|name| !TIMES.contains(name));
    let (constant, varying): (Vec<&str>, Vec<&str>) = names.partition(is_constant);

    let mut blocks = Vec::new();
    for (index, (variant, tally)) in variants.iter().zip(tallies).enumerate() {
        let base = Some(base).filter(|_| index > 0);
        let against = base.map_or(["", ""], |_| ["difference", "95% interval"]);
        let head = ["", "mean", "95% interval", against[0], against[1], ""].map(str::to_owned);
        let shares = outcomes.iter().map(|outcome| share_row(outcome, tally, base));
        let means = varying.iter().chain(&TIMES).map(|name| mean_row(name, tally, base));
        let title = match base {
            Some(_) => format!("{}, against {}", variant.name, variants[0].name),
            None => variant.name.clone(),
        };
        blocks.push((title, [head].into_iter().chain(shares).chain(means).collect::<Vec<_>>()));
    }

    let mut lines = aligned(&blocks);
    let values = constant.iter().map(|name| format!("{name}={}", base.figure(name)[0] as f32));
    if !constant.is_empty() {
        let text = format!("The same in every run: {}", values.collect::<Vec<_>>().join(", "));
        lines.extend([String::new()].into_iter().chain(wrapped(&text, 100)));
    }
    if tallies.len() > 1 {
        let key = "Differences are paired by seed; * marks one whose interval leaves out 0.";
        lines.extend([String::new(), key.to_owned()]);
    }
    lines
}

fn share_row(outcome: &str, tally: &Tally, base: Option<&Tally>) -> Row {
    let own = tally.ended_in(outcome);
    let difference = base.map(|base| statistics::share_difference(&own, &base.ended_in(outcome)));
    let name = format!("outcome {outcome} ({} of {})", tally.count_of(outcome), own.len());
    row(name, statistics::share(&own), difference, None, |share| format!("{:.1}%", share * 100.0))
}

fn mean_row(name: &str, tally: &Tally, base: Option<&Tally>) -> Row {
    let (own, base) = (tally.figure(name), base.map(|base| base.figure(name)));
    let (mut mean, difference) =
        (statistics::mean(own), base.map(|base| statistics::mean_difference(own, base)));
    // Counts and times have no mean below 0, though few seeds may give such an interval.
    if own.iter().all(|&value| value >= 0.0) {
        mean.interval = mean.interval.map(|[low, high]| [low.max(0.0), high]);
    }
    let change =
        difference.zip(base).map(|(it, base)| it.value / statistics::mean(base).value.abs());
    let size = mean.value.abs().max(difference.map_or(0.0, |it| it.value.abs()));
    let decimals = [1000.0, 10.0, 1.0, 0.1].into_iter().filter(|&step| size < step).count();
    row(name.to_owned(), mean, difference, change, |value| format!("{value:.decimals$}"))
}

/// `change` is the difference as a share of the first variant's mean.
fn row(
    name: String,
    estimate: Estimate,
    difference: Option<Estimate>,
    change: Option<f64>,
    write: impl Fn(f64) -> String,
) -> Row {
    let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, write(value));
    let span = |interval: Option<[f64; 2]>, write: &dyn Fn(f64) -> String| {
        interval.map_or("-".to_owned(), |[low, high]| format!("{} to {}", write(low), write(high)))
    };
    let is_clear =
        difference.and_then(|it| it.interval).is_some_and(|[low, high]| low * high > 0.0);
    let change = change.filter(|change| change.is_finite() && *change != 0.0);
    [
        name,
        write(estimate.value),
        span(estimate.interval, &write),
        difference.map(|it| signed(it.value)).unwrap_or_default(),
        difference.map(|it| span(it.interval, &signed)).unwrap_or_default(),
        format!(
            "{} {}",
            if is_clear { '*' } else { ' ' },
            change.map(|change| format!("{:+.1}%", change * 100.0)).unwrap_or_default()
        ),
    ]
}

fn aligned(blocks: &[(String, Vec<Row>)]) -> Vec<String> {
    let rows = || blocks.iter().flat_map(|(_, rows)| rows);
    let [name, value, span, gap, gap_span] =
        std::array::from_fn(|column| rows().map(|row| row[column].len()).max().unwrap_or(0));
    let mut lines = Vec::new();
    for (title, rows) in blocks {
        lines.push(String::new());
        lines.extend((!title.is_empty()).then(|| title.clone()));
        lines.extend(rows.iter().map(|[a, b, c, d, e, f]| {
            let line =
                format!("  {a:name$}  {b:>value$}  {c:span$}   {d:>gap$}  {e:gap_span$} {f}");
            line.trim_end().to_owned()
        }));
    }
    lines
}
