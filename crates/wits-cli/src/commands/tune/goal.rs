//! What a tune is to reach.

use std::fmt;

use clap::Args;
use wits::Error;

use crate::runs::statistics::{self, Estimate};
use crate::runs::{RunLine, Subject};

const SCENARIO_OUTCOMES: &[&str] = &["passed", "failed", "complete", "incomplete", "timeout"];
/// A fall of a kept figure by a tenth weighs as much as this many tenths of the goal's own.
const KEEPING: f64 = 3.0;

#[derive(Args)]
pub(super) struct GoalFlags {
    /// Make this figure's mean as low as can be
    #[arg(long, value_name = "FIGURE", group = "aim")]
    minimize: Option<String>,
    /// Make it as high as can be
    #[arg(long, value_name = "FIGURE", group = "aim")]
    maximize: Option<String>,
    /// Bring it to a value, such as attackers=50%
    #[arg(long, value_name = "FIGURE=VALUE", group = "aim", value_parser = target)]
    target: Option<(String, f64)>,
    /// Do not let this figure fall below what it was, such as a win rate; may be repeated
    #[arg(long, value_name = "FIGURE")]
    keep: Vec<String>,
}

fn target(text: &str) -> Result<(String, f64), String> {
    let (name, value) =
        text.split_once('=').ok_or("expected FIGURE=VALUE, such as attackers=50%")?;
    let (digits, unit) = value.trim().strip_suffix('%').map_or((value, 1.0), |it| (it, 100.0));
    let number = digits.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    Ok((name.trim().to_owned(), number.ok_or(format!("{value:?} is no number"))? / unit))
}

/// A metric, the ticks, or an outcome's share.
pub(super) struct Figure {
    pub(super) name: String,
    is_share: bool,
}

#[derive(Clone, Copy)]
enum Aim {
    Lowest,
    Highest,
    At(f64),
}

pub(super) struct Goal {
    pub(super) figure: Figure,
    aim: Aim,
    pub(super) kept: Vec<Figure>,
}

impl Figure {
    fn new(name: &str, subject: &Subject) -> Result<Self, Error> {
        let outcomes = match subject {
            Subject::Game(title, _) => title.outcomes,
            Subject::Scenario(_) => SCENARIO_OUTCOMES,
        };
        let metrics = subject.start(0)?.metrics();
        let known =
            || metrics.keys().map(String::as_str).chain(["ticks"]).chain(outcomes.iter().copied());
        if known().all(|known| known != name) {
            let error = Error::unknown("figure", name, known());
            let all = || format!("the figures are: {}", known().collect::<Vec<_>>().join(", "));
            let help = error.help().map_or_else(all, str::to_owned);
            return Err(error.with_help(help));
        }
        Ok(Self { name: name.to_owned(), is_share: !metrics.contains_key(name) && name != "ticks" })
    }

    fn values(&self, lines: &[RunLine]) -> Vec<f64> {
        lines.iter().map(|line| line.figure(&self.name)).collect()
    }

    fn flags(&self, lines: &[RunLine]) -> Vec<bool> {
        lines.iter().map(|line| line.outcome == self.name).collect()
    }

    pub(super) fn estimate(&self, lines: &[RunLine]) -> Estimate {
        match self.is_share {
            true => statistics::share(&self.flags(lines)),
            false => statistics::mean(&self.values(lines)),
        }
    }

    /// Paired by seed.
    pub(super) fn difference(&self, lines: &[RunLine], base: &[RunLine]) -> Estimate {
        match self.is_share {
            true => statistics::share_difference(&self.flags(lines), &self.flags(base)),
            false => statistics::mean_difference(&self.values(lines), &self.values(base)),
        }
    }

    /// What a change is measured against, so that unlike figures can be added.
    fn size(&self, base: &[RunLine]) -> f64 {
        let size = self.values(base).iter().map(|it| it.abs()).sum::<f64>() / base.len() as f64;
        if self.is_share || size == 0.0 { 1.0 } else { size }
    }

    pub(super) fn words(&self, value: f64) -> String {
        match self.is_share {
            true => format!("{:.0}%", 100.0 * value),
            false => crate::wording::number(value as f32),
        }
    }
}

impl Goal {
    pub(super) fn new(flags: &GoalFlags, subject: &Subject) -> Result<Self, Error> {
        let mut kept: Vec<&str> = flags.keep.iter().map(String::as_str).collect();
        let (name, aim) = match (&flags.minimize, &flags.maximize, &flags.target) {
            (Some(name), ..) => (name.as_str(), Aim::Lowest),
            (_, Some(name), _) => (name.as_str(), Aim::Highest),
            (.., Some((name, value))) => (name.as_str(), Aim::At(*value)),
            _ if super::parameter::is_siege(subject) => {
                kept.extend(kept.is_empty().then_some("attackers"));
                ("attackers_lost", Aim::Lowest)
            }
            _ => {
                let help = "give --minimize FIGURE, --maximize FIGURE or --target FIGURE=VALUE";
                return Err(Error::invalid("there is no goal to tune for").with_help(help));
            }
        };
        let figure = Figure::new(name, subject)?;
        if let Aim::At(value) = aim
            && figure.is_share
            && !(0.0..=1.0).contains(&value)
        {
            let error =
                Error::invalid(format!("{name} is an outcome, whose share cannot be {value}"));
            return Err(error.with_help("write it as in 0.5 or 50%"));
        }
        let kept = kept.into_iter().map(|name| Figure::new(name, subject));
        Ok(Self { figure, aim, kept: kept.collect::<Result<_, _>>()? })
    }

    /// How far a mean is from the aim. Less is better.
    pub(super) fn miss(&self, mean: f64) -> f64 {
        match self.aim {
            Aim::Lowest => mean,
            Aim::Highest => -mean,
            Aim::At(value) => (mean - value).abs(),
        }
    }

    /// Whether no kept figure is lower than in `base`, the runs of the start on the same seeds.
    pub(super) fn is_kept(&self, lines: &[RunLine], base: &[RunLine]) -> bool {
        self.kept.iter().all(|figure| figure.estimate(lines).value >= figure.estimate(base).value)
    }

    /// What the search minimizes. `base` are the runs of the start on the same seeds.
    pub(super) fn loss(&self, lines: &[RunLine], base: &[RunLine]) -> f64 {
        let fall = |it: &Figure| (-it.difference(lines, base).value).max(0.0) / it.size(base);
        let own = self.miss(self.figure.estimate(lines).value) / self.figure.size(base);
        own + KEEPING * self.kept.iter().map(fall).sum::<f64>()
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.figure.name;
        match self.aim {
            Aim::Lowest => write!(f, "the lowest {name}")?,
            Aim::Highest => write!(f, "the highest {name}")?,
            Aim::At(value) => write!(f, "{name} at {}", self.figure.words(value))?,
        }
        self.kept.iter().try_for_each(|kept| write!(f, ", with no lower {}", kept.name))
    }
}
