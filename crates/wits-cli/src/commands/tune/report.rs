//! What the check on fresh seeds says of a tune's winner.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::Flags;
use super::goal::{Figure, Goal};
use super::parameter::Parameter;
use crate::runs::summary::{self, Tally};
use crate::runs::{RunLine, Variant};

pub(super) struct Verdict<'a> {
    flags: &'a Flags,
    goal: &'a Goal,
    parameters: &'a [Parameter],
    /// Before and after, and the runs of each.
    pair: &'a [Variant; 2],
    lines: &'a [Vec<RunLine>; 2],
}

impl<'a> Verdict<'a> {
    pub(super) fn new(
        flags: &'a Flags,
        goal: &'a Goal,
        parameters: &'a [Parameter],
        pair: &'a [Variant; 2],
        lines: &'a [Vec<RunLine>; 2],
    ) -> Self {
        Self { flags, goal, parameters, pair, lines }
    }

    fn after(&self, parameter: &Parameter) -> Option<f64> {
        let mut found = self.pair[1].overrides[self.pair[0].overrides.len()..].iter();
        let found = found.find(|(key, _)| *key == parameter.key);
        found.map_or(parameter.before, |(_, value)| value.parse().ok())
    }

    fn means(&self, figure: &Figure) -> [f64; 2] {
        self.lines.each_ref().map(|lines| figure.estimate(lines).value)
    }

    fn change(&self, figure: &Figure) -> String {
        let [before, after] = self.means(figure).map(|mean| figure.words(mean));
        format!("{} went from {before} to {after}", figure.name)
    }

    /// Why the winner is not better than the start, if it is not.
    pub(super) fn doubt(&self) -> Option<String> {
        const MORE: &str = "more --runs and --generations, or other ranges, may find better";
        let [before, after] = self.means(&self.goal.figure).map(|mean| self.goal.miss(mean));
        let fallen = self.goal.kept.iter().find(|it| self.means(it)[1] < self.means(it)[0]);
        if self.pair[0].overrides == self.pair[1].overrides {
            return Some(format!("no candidate beat the values at the start; {MORE}"));
        }
        let worse = fallen.or((after >= before).then_some(&self.goal.figure))?;
        Some(format!("on fresh seeds the winner is no better: {}; {MORE}", self.change(worse)))
    }

    pub(super) fn object(&self, runs: u64, files: &[PathBuf]) -> Value {
        let value = |it: &Parameter| {
            (it.key.clone(), json!({"before": it.before, "after": self.after(it)}))
        };
        let [before, after] = self.lines;
        let figure = |it: &Figure| {
            let (difference, [before, after]) =
                (it.difference(after, before), [before, after].map(|lines| it.estimate(lines)));
            (it.name.clone(), json!({"before": before, "after": after, "difference": difference}))
        };
        let figures = [&self.goal.figure].into_iter().chain(&self.goal.kept);
        json!({
            "scenario": self.pair[0].subject.name(),
            "goal": self.goal.to_string(),
            "runs": runs,
            "values": self.parameters.iter().map(value).collect::<Map<_, _>>(),
            "check_seeds": self.flags.check_seeds.to_string(),
            "figures": figures.map(figure).collect::<Map<_, _>>(),
            "is_better": self.doubt().is_none(),
            "files": files.iter().map(|it| it.display().to_string()).collect::<Vec<_>>(),
        })
    }

    pub(super) fn text(&self, files: &[PathBuf]) -> Vec<String> {
        let width = self.parameters.iter().map(|it| it.key.len()).max().unwrap_or(0);
        let shown =
            |value: Option<f64>| value.map_or("default".to_owned(), |it| (it as f32).to_string());
        let row = |key: &str, before: &str, after: &str| {
            format!("  {key:width$}  {before:>8}  {after:>8}")
        };
        let mut text = vec![String::new(), row("", "before", "after")];
        text.extend(
            self.parameters
                .iter()
                .map(|it| row(&it.key, &shown(it.before), &shown(self.after(it)))),
        );

        let changes: Vec<_> = [&self.goal.figure]
            .into_iter()
            .chain(&self.goal.kept)
            .map(|it| self.change(it))
            .collect();
        let seeds = &self.flags.check_seeds;
        text.extend([
            String::new(),
            format!("On the fresh seeds {seeds}, {}.", changes.join(", and ")),
        ]);
        let tallies = self.lines.each_ref().map(|lines| {
            let mut tally = Tally::default();
            lines.iter().for_each(|line| tally.add(line));
            tally
        });
        text.extend(summary::table(self.pair, &tallies));
        text.push(String::new());
        text.extend(files.iter().map(|file| format!("Wrote {}", file.display())));
        text.push(format!("Use the values with --assets {}", self.flags.output.display()));
        text
    }
}
