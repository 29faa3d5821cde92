//! The values that a tune varies.

use wits::Error;
use wits::asset::{Data, Json};
use wits_games::Source;

use crate::failure::Failure;
use crate::runs::{Subject, SubjectFlags, Variant};

/// One `--vary`.
#[derive(Clone)]
pub(super) struct Range {
    key: String,
    ends: [f64; 2],
}

impl Range {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let number = |it: &str| it.trim().parse::<f64>().ok().filter(|it| it.abs() < 1e15);
        let read = || {
            let (key, range) = text.split_once('=')?;
            let (low, high) = range.split_once("..")?;
            let ends = [number(low)?, number(high.trim_start_matches('='))?];
            Some(Self { key: key.trim().to_owned(), ends })
        };
        match read() {
            Some(range) if range.ends[0] < range.ends[1] => Ok(range),
            Some(_) => Err("LOW must be less than HIGH".to_owned()),
            None => Err("expected KEY=LOW..HIGH, such as squad_size=10..60".to_owned()),
        }
    }
}

pub(super) struct Parameter {
    pub(super) key: String,
    ends: [f64; 2],
    is_whole: bool,
    /// What it is at the start, unless a scenario leaves it to its default.
    pub(super) before: Option<f64>,
}

pub(super) fn is_siege(subject: &Subject) -> bool {
    matches!(subject, Subject::Game(title, _) if title.name == "siege")
}

impl Parameter {
    pub(super) fn all(
        ranges: &[Range],
        source: &Source,
        start: &Variant,
    ) -> Result<Vec<Self>, Error> {
        let weights = [Range { key: "commander.weights.*".to_owned(), ends: [0.0, 3.0] }];
        let ranges = match ranges {
            [] if is_siege(&start.subject) => &weights,
            [] => {
                let help = "give --vary KEY=LOW..HIGH; `wits settings GAME` lists a game's keys";
                return Err(Error::invalid("there is nothing to tune").with_help(help));
            }
            given => given,
        };
        let mut all: Vec<Self> = Vec::new();
        for range in ranges {
            for key in matching(&range.key, &start.subject)? {
                // A later one holds, so that one key of a pattern can have a range of its own.
                all.retain(|earlier| earlier.key != key);
                all.push(Self::new(key, range.ends, source, start)?);
            }
        }
        Ok(all)
    }

    /// Only loading tells what a key takes.
    fn new(key: String, ends: [f64; 2], source: &Source, start: &Variant) -> Result<Self, Error> {
        let load = |value: f64| {
            source.load(&[&start.overrides[..], &[(key.clone(), value.to_string())]].concat())
        };
        ends.into_iter().try_for_each(|end| load(end).map(drop))?;
        let is_whole = ends.iter().all(|end| end.fract() == 0.0) && load(ends[0] + 0.5).is_err();
        Ok(Self { before: value_of(&key, &start.subject), key, ends, is_whole })
    }

    /// Where the search starts, from 0 for the low end to 1 for the high one.
    pub(super) fn start(&self) -> f64 {
        let [low, high] = self.ends;
        self.before.map_or(0.5, |value| ((value - low) / (high - low)).clamp(0.0, 1.0))
    }

    /// The value at such a place, to about a thousandth of the range.
    pub(super) fn value_at(&self, place: f64) -> String {
        let [low, high] = self.ends;
        let value = low + (high - low) * place.clamp(0.0, 1.0);
        let decimals = (3.0 - libm::log10(high - low).round()).max(0.0) as usize;
        let rounded = format!("{value:.0$}", if self.is_whole { 0 } else { decimals });
        (rounded.parse().unwrap_or(value).clamp(low, high) + 0.0).to_string()
    }
}

/// The overrides of `--set`, with each key that a pattern stands for.
pub(super) fn spelled_out(flags: &SubjectFlags) -> Result<Vec<(String, String)>, Failure> {
    let (patterns, plain): (Vec<_>, Vec<_>) =
        flags.set.iter().cloned().partition(|it| it.0.contains('*'));
    if patterns.is_empty() {
        return Ok(plain);
    }
    let (subject, mut all) = (flags.load_with(&plain)?, Vec::new());
    for (pattern, value) in &flags.set {
        all.extend(matching(pattern, &subject)?.into_iter().map(|key| (key, value.clone())));
    }
    Ok(all)
}

fn matching(pattern: &str, subject: &Subject) -> Result<Vec<String>, Error> {
    let keys: Vec<String> = match subject {
        _ if !pattern.contains('*') => return Ok(vec![pattern.to_owned()]),
        Subject::Game(_, rules) => {
            let numbers = rules.settings().into_iter().filter(|it| it.value.number().is_some());
            numbers.map(|it| it.key).filter(|key| matches(pattern, key)).collect()
        }
        Subject::Scenario(_) => {
            return Err(Error::invalid(format!(
                "{pattern} has a *, but a scenario's keys are written out"
            )));
        }
    };
    let error = || Error::invalid(format!("no number among the settings has a key like {pattern}"));
    if keys.is_empty() {
        Err(error().with_help("`wits settings GAME` lists them"))
    } else {
        Ok(keys)
    }
}

fn matches(pattern: &str, key: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == key };
    let Some(tail) = key.strip_prefix(start) else { return false };
    (0..=tail.len()).filter_map(|at| tail.get(at..)).any(|tail| matches(rest, tail))
}

fn value_of(key: &str, subject: &Subject) -> Option<f64> {
    fn step<'a>(json: &'a Json, part: &str) -> Option<&'a Json> {
        let named =
            || json.items().iter().find(|it| it.get("name").and_then(Json::text) == Some(part));
        json.get(part).or_else(named).or_else(|| json.items().get(part.parse::<usize>().ok()?))
    }
    let found = match subject {
        Subject::Game(_, rules) => rules.settings().into_iter().find_map(|it| {
            let rest =
                key.strip_prefix(&it.key).filter(|it| it.is_empty() || it.starts_with('.'))?;
            rest.split('.').skip(1).try_fold(&it.value, step).cloned()
        })?,
        Subject::Scenario(scenario) => {
            let file = Json::parse(scenario.text().as_bytes()).ok()?;
            key.split('.').try_fold(&file, step)?.clone()
        }
    };
    if let Data::Number(number) = found.data { Some(number) } else { None }
}
