//! The points of each agent's latest spatial query.

use wits::glam::Vec3;
use wits::trace::{Fate, Record};

use super::{BAD, Board, CHOSEN, GOOD, ODD};
use crate::render::{Ink, Rgb};
use crate::words;

/// Another's query is shown for so many seconds, and the selected agent's until its next.
const SECONDS: f64 = 10.0;
const LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);

pub(crate) fn fate_color(fate: Fate) -> Rgb {
    match fate {
        Fate::Chosen => CHOSEN,
        Fate::Rejected(_) | Fate::OffMesh => BAD,
        Fate::Claimed(_) => ODD,
        _ => GOOD,
    }
}

pub(super) fn draw(board: &mut Board<'_>) {
    let moment = board.moment;
    let mut asked_at = None;
    for (tick, query) in board.all(|it| if let Record::Query(it) = it { Some(it) } else { None }) {
        // A fallback that is older than its query was an earlier one's.
        asked_at = if query.fallback == 0 { Some(tick) } else { asked_at };
        let is_fresh =
            moment.seconds(moment.tick.saturating_sub(tick)) < SECONDS && board.selected.is_none();
        if asked_at > Some(tick) || !(is_fresh || board.is_selected(query.agent)) {
            continue;
        }
        for point in &query.points {
            let (place, color) = (point.position + LIFT, fate_color(point.fate));
            board.sketch.disc(place, 0.34, Ink([16, 20, 28], 0.55));
            board.sketch.disc(place, 0.26, Ink(color, 1.0));
            board.sketch.line(place, place + Vec3::Y * 2.0 * point.score, 3.5, Ink(color, 1.0));
            if point.fate == Fate::Chosen {
                board.label(place + Vec3::Y * 2.0 * point.score, "chosen".to_owned(), color);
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
