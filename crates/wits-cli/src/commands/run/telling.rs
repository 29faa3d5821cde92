//! A run's story and expectations, as lines for people.

use std::collections::BTreeMap;

use wits::scenario::{ExpectationStatus, ExpectationSummary, Run};

use super::story::{Deed, Moment, Story};

const MOST_LINES: usize = 40;
/// What one agent does within so many seconds shares a line.
const BREATH_SECONDS: f32 = 0.1;

pub(super) fn seconds(run: &Run, tick: u64) -> f32 {
    (tick as f64 / f64::from(run.world().tick_rate().per_second())) as f32
}

/// The story, cut off if it is long. Of the times that one agent sees another come and go, it has
/// the first sighting, the last loss, and those that were acted on.
pub(super) fn summary(story: &Story, run: &Run) -> Vec<String> {
    let (mut firsts, mut lasts) = (BTreeMap::new(), BTreeMap::new());
    for (place, moment) in story.moments.iter().enumerate() {
        match moment.deed {
            Deed::Saw { other, .. } => {
                firsts.entry((moment.agent, other)).or_insert(place);
                lasts.remove(&(moment.agent, other));
            }
            Deed::LostSight(other) => drop(lasts.insert((moment.agent, other), place)),
            _ => {}
        }
    }
    let matters = |&(place, moment): &(usize, &Moment)| match moment.deed {
        Deed::Saw { other, .. } => {
            firsts[&(moment.agent, other)] == place || story.is_acted_on(run, place)
        }
        Deed::LostSight(other) => {
            lasts.get(&(moment.agent, other)) == Some(&place) || story.is_acted_on(run, place)
        }
        _ => true,
    };
    let moments = story.moments.iter().enumerate().filter(matters).map(|(_, moment)| moment);
    let sentences = sentences(story, run, moments).into_iter();
    let mut lines: Vec<String> = sentences.map(|(tick, words)| timed(run, tick, &words)).collect();
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines.push(
            "  and more, which --log lists, and `wits explain` tells from a --record".to_owned(),
        );
    }
    lines
}

pub(super) fn timed(run: &Run, tick: u64, words: &str) -> String {
    format!("  {:>5.1} s  {words}", seconds(run, tick))
}

/// Each with its tick, such as "guard sees intruder, begins chase, sends alarm".
pub(super) fn sentences<'a>(
    story: &Story,
    run: &Run,
    moments: impl Iterator<Item = &'a Moment>,
) -> Vec<(u64, String)> {
    let breath = run.world().tick_rate().ticks_in(BREATH_SECONDS);
    let mut sentences: Vec<(u64, Option<usize>, String)> = Vec::new();
    for moment in moments {
        let (name, deed) = story.words(moment);
        let mut recent =
            sentences.iter_mut().rev().take_while(|(tick, ..)| tick + breath >= moment.tick);
        match (recent.find(|(_, agent, _)| *agent == moment.agent), name) {
            (Some((.., words)), Some(_)) => *words += &format!(", {deed}"),
            (_, Some(name)) => {
                sentences.push((moment.tick, moment.agent, format!("{name} {deed}")))
            }
            (_, None) => sentences.push((moment.tick, None, deed)),
        }
    }
    sentences.into_iter().map(|(tick, _, words)| (tick, words)).collect()
}

/// A line for each expectation, and under one that has failed, why.
pub(super) fn verdicts(run: &Run) -> Vec<String> {
    let lines = |expectation: ExpectationSummary<'_>| {
        let at =
            |word: &str| format!("{word} at {:.1} s", seconds(run, expectation.tick.unwrap_or(0)));
        let verdict = match expectation.status {
            ExpectationStatus::Met => at("met"),
            ExpectationStatus::Failed => at("FAILED"),
            _ => "not settled".to_owned(),
        };
        let reason = expectation.reason.map(|reason| format!("  {:18}{reason}", ""));
        std::iter::once(format!("  {verdict:17} {}", expectation.text)).chain(reason)
    };
    run.expectations().flat_map(lines).collect()
}

pub(super) fn tally(run: &Run, status: ExpectationStatus) -> usize {
    run.expectations().filter(|expectation| expectation.status == status).count()
}
