//! The points of each agent's latest spatial query.

use wits::glam::Vec3;
use wits::trace::{Fate, QueryRecord, Record};

use super::{BAD, Board, CHOSEN, COOL, GOOD, ODD};
use crate::render::{Ink, Rgb};
use crate::words;

/// The selected agent's query is shown until its next. If it has none, the others' are, for so many seconds.
const SECONDS: f64 = 10.0;
/// With no more points than this, each of the selected agent's has its verdict written on it.
const FEW: usize = 8;
const LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);

/// What became of a point, in a word and a color. In a query with a `compass` test, which runs last, one that
/// only that has rejected has passed, and one that is left is allowed.
pub(crate) fn verdict(query: &QueryRecord, fate: Fate) -> (&'static str, Rgb) {
    let is_compass = |test: &String| test.starts_with("compass");
    match fate {
        Fate::Chosen => ("chosen", CHOSEN),
        Fate::Rejected(test) if query.tests.get(test as usize).is_some_and(is_compass) => {
            ("passed", GOOD)
        }
        Fate::Rejected(_) | Fate::OffMesh => ("rejected", BAD),
        Fate::Claimed(_) => ("claimed", ODD),
        _ if query.tests.iter().any(is_compass) => ("allowed", COOL),
        _ => ("passed", GOOD),
    }
}

pub(super) fn draw(board: &mut Board<'_>) {
    let moment = board.moment;
    let mut own = board.selected.into_iter().flat_map(|agent| moment.state.of(agent));
    let (has_own, mut asked_at) = (own.any(|(_, it)| matches!(it, Record::Query(_))), None);
    for (tick, query) in board.all(|it| if let Record::Query(it) = it { Some(it) } else { None }) {
        // A fallback that is older than its query was an earlier one's.
        asked_at = if query.fallback == 0 { Some(tick) } else { asked_at };
        let is_fresh = moment.seconds(moment.tick.saturating_sub(tick)) < SECONDS && !has_own;
        if asked_at > Some(tick) || !(is_fresh || board.is_selected(query.agent)) {
            continue;
        }
        for point in &query.points {
            let (place, (word, color)) = (point.position + LIFT, verdict(query, point.fate));
            board.sketch.disc(place, 0.34, Ink([16, 20, 28], 0.55));
            board.sketch.disc(place, 0.26, Ink(color, 1.0));
            let height = if query.points.len() <= FEW { 0.5 } else { 2.0 } * point.score;
            board.sketch.line(place, place + Vec3::Y * height, 3.5, Ink(color, 1.0));
            if point.fate == Fate::Chosen
                || query.points.len() <= FEW && board.is_selected(query.agent)
            {
                board.label(place + Vec3::Y * height, word.to_owned(), color);
            }
            if point.fate == Fate::Chosen {
                board.sketch.ring(place, 0.75, 3.0, Ink(color, 1.0));
                board.sketch.dashed(query.origin + LIFT, place, 2.0, Ink(color, 0.8));
            }
            if board.pointing.ground.is_some() {
                let measured = query.tests.iter().zip(&point.values);
                let measured = measured.filter_map(|(test, value)| {
                    Some(format!("\n{test}  (measured {})", words::number((*value)?)))
                });
                board.spots.push((
                    place,
                    words::fate(query, point, moment) + &measured.collect::<String>(),
                ));
            }
        }
    }
}
