//! `wits explain`. Each part of an answer is plain data, which prints as text or as JSON.

mod agenda;
mod choice;
mod chronicle;
mod doing;
mod history;
mod message;
mod mind;
mod moment;
mod names;
mod page;
mod query;
mod roster;
mod senses;
mod setback;
mod story;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use wits::Error;
use wits::trace::Reader;

use self::agenda::Direction;
use self::moment::Moment;
use self::page::Page;
use self::roster::Roster;
use self::story::Story;
use crate::failure::{Failure, warn};
use crate::lines::Lines;
use crate::progress;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    /// A file from `wits run --record`, or from any game that writes traces
    trace: PathBuf,
    /// Whom to explain, by name or id; without it, the agents are listed
    #[arg(long, value_name = "NAME", group = "whom")]
    agent: Option<String>,
    /// Explain the encounter director: its load, its cooldowns, and what waits for what
    #[arg(long, group = "whom")]
    director: bool,
    /// The tick to explain, as --log counts them; without it, the agent's whole story is told
    #[arg(long, value_name = "N", requires = "whom")]
    tick: Option<u64>,
    /// The same, in seconds from the start
    #[arg(long, value_name = "SECONDS", requires = "whom", conflicts_with = "tick")]
    time: Option<f64>,
    /// Leave out no step, option, point or body
    #[arg(long)]
    all: bool,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let spinner = progress::spinner("Reading");
    let mut reader = Reader::open(&flags.trace)?;
    let mut page = Page::new(reader.header().tick_rate, flags.all);
    let answer = answer(flags, &mut reader, &mut page);
    drop(spinner);
    caveats(&reader).for_each(|caveat| warn(&caveat));

    let (answer, mut out) = (answer?, Lines::standard_output());
    match json {
        true => out.json(&answer)?,
        false => page.lines().try_for_each(|line| out.text(line))?,
    }
    Ok(out.finish()?)
}

/// What is missing from a trace that opened.
pub(crate) fn caveats(reader: &Reader) -> impl Iterator<Item = String> {
    let cut_off = reader.is_cut_off().then(|| match reader.ticks() {
        Some(ticks) => format!("the trace is cut off after tick {}", ticks.end()),
        None => "the trace is cut off before its first tick".to_owned(),
    });
    let skipped = "some records were skipped, which only a newer release of Wits can read";
    cut_off.into_iter().chain(reader.has_skipped().then(|| skipped.to_owned()))
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Roster(Roster),
    Story(Story),
    Moment(Box<Moment>),
    Direction(Direction),
}

fn answer(flags: &Flags, reader: &mut Reader, page: &mut Page) -> Result<Answer, Error> {
    if flags.agent.is_none() && !flags.director {
        let roster = Roster::read(reader)?;
        roster.write(page, &flags.trace);
        return Ok(Answer::Roster(roster));
    }
    let empty = || Error::invalid("the trace holds no ticks").in_file(&flags.trace);
    let ticks = reader.ticks().ok_or_else(empty)?;
    let tick = wanted_tick(flags, &ticks, reader.header().tick_rate.per_second().into())?;
    let Some(name) = &flags.agent else {
        let direction = Direction::read(reader, tick.unwrap_or(*ticks.end()))?;
        direction.write(page);
        return Ok(Answer::Direction(direction));
    };
    match tick {
        Some(tick) => {
            let moment = Moment::read(reader, name, tick, flags.all)?;
            moment.write(page);
            Ok(Answer::Moment(Box::new(moment)))
        }
        None => {
            let story = Story::read(reader, name)?;
            story.write(page);
            Ok(Answer::Story(story))
        }
    }
}

fn wanted_tick(
    flags: &Flags,
    ticks: &RangeInclusive<u64>,
    rate: f64,
) -> Result<Option<u64>, Error> {
    let (first, last) = (*ticks.start(), *ticks.end());
    let (tick, typed) = match (flags.tick, flags.time) {
        (Some(tick), _) => (Some(tick), format!("--tick is {tick}")),
        (None, Some(time)) => {
            // A run's first tick ends a little after 0 s.
            let nearest = ((time * rate).round() as u64).max(first.min(1));
            ((time >= 0.0).then_some(nearest), format!("--time is {time}"))
        }
        (None, None) => return Ok(None),
    };
    let [start, end] = [first, last].map(|tick| tick as f64 / rate);
    tick.filter(|tick| ticks.contains(tick)).map(Some).ok_or_else(|| {
        let span = format!("ticks {first} to {last}, from {start:.2} s to {end:.2} s");
        Error::invalid(format!("{typed}, but the trace holds {span}"))
    })
}
