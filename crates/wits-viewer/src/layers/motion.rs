//! Paths, formation slots and steering.

use wits::Name;
use wits::flight::Maneuver;
use wits::glam::Vec3;
use wits::trace::{Record, Steering};

use super::{BAD, Board, CHOSEN, COOL, GOOD, ODD, PALE};
use crate::render::{Ink, Rgb};
use crate::words::spaced;

const LIFT: Vec3 = Vec3::new(0.0, 0.12, 0.0);
/// A velocity's arrow is as long as the way that it goes in so many seconds.
const ARROW_SECONDS: f32 = 0.5;

pub(super) fn paths(board: &mut Board<'_>) {
    for (_, route) in board.all(|it| if let Record::Route(it) = it { Some(it) } else { None }) {
        let (Some(feet), is_selected) =
            (board.feet_of(route.agent), board.is_selected(route.agent))
        else {
            continue;
        };
        let is_held_up = matches!(route.status.as_str(), "queuing" | "stuck" | "unreachable");
        let (color, width) =
            if is_selected { (CHOSEN, 4.0) } else { (if is_held_up { BAD } else { PALE }, 2.0) };
        let ground = board.moment.ground_of(route.agent, board.shot.blend);
        let corners = route.points.iter().map(|&point| ground.transform_point3(point));
        let points = [feet].into_iter().chain(corners.clone()).map(|point| point + LIFT);
        board.sketch.path(points.clone(), width + 2.5, Ink([16, 20, 28], 0.85));
        board.sketch.path(points, width, Ink(color, 0.95));
        corners.clone().for_each(|corner| board.sketch.disc(corner + LIFT, 0.16, Ink(color, 1.0)));
        let goal = route.goal.point().map(|point| ground.transform_point3(point));
        let goal = goal.or_else(|| board.feet_of(route.goal.agent()?));
        if let Some(goal) = goal.filter(|_| !route.points.is_empty() || is_held_up) {
            board.sketch.ring(goal + LIFT, 0.45, 2.0, Ink(color, 0.9));
            let end = corners.clone().next_back().unwrap_or(feet);
            if end.distance(goal) > 1.0 {
                board.sketch.dashed(end + LIFT, goal + LIFT, 1.5, Ink(color, 0.6));
            }
            let text = format!(
                "The goal of {}, who is {}",
                board.moment.name(route.agent),
                spaced(route.status)
            );
            board.spots.push((goal, text));
        }
    }
}

pub(super) fn slots(board: &mut Board<'_>) {
    let moment = board.moment;
    for (tick, ranks) in moment.ranks.values() {
        let ticks = moment.tick.saturating_sub(*tick) as f32 + board.shot.blend - 1.0;
        for slot in &ranks.slots {
            let place =
                slot.position + slot.velocity * ticks * moment.rate.seconds_per_tick() + LIFT;
            let Some(feet) = board.feet_of(slot.agent).filter(|_| board.is_near(place)) else {
                continue;
            };
            let (color, how) = match (slot.is_lost, slot.is_away) {
                (true, _) => (BAD, "has been left behind"),
                (_, true) => (PALE, "has broken off"),
                _ => (GOOD, "keeps it"),
            };
            let color = if board.is_selected(slot.agent) { CHOSEN } else { color };
            board.sketch.disc(place, 0.5, Ink(color, 0.25));
            board.sketch.ring(place, 0.5, 2.0, Ink(color, 0.95));
            if feet.distance(place) > 0.6 {
                board.sketch.line(feet + LIFT, place, 1.2, Ink(color, 0.6));
            }
            if board.pointing.ground.is_some_and(|it| it.distance(place) < 3.0) {
                board
                    .spots
                    .push((place, format!("The slot of {}, who {how}", moment.name(slot.agent))));
            }
        }
    }
}

pub(crate) fn request_color(name: Name) -> Rgb {
    match name.as_str() {
        "path" => COOL,
        "slot" | "separate" | "align" | "cohere" => GOOD,
        "avoidance" | "avoid" => BAD,
        "player" => CHOSEN,
        other if Maneuver::NAMES.contains(&other) => COOL,
        _ => ODD,
    }
}

/// The requests are laid end to end, so that they add up to what the body is asked.
pub(super) fn steering(board: &mut Board<'_>) {
    for (_, steering) in board.all(|it| if let Record::Steering(it) = it { Some(it) } else { None })
    {
        if let Some((winner, asked)) = &steering.contest {
            contest(board, steering, *winner, asked);
            continue;
        }
        let Some(feet) = board.feet_of(steering.agent).filter(|&feet| board.is_near(feet)) else {
            continue;
        };
        let (start, width) =
            (feet + LIFT, if board.is_selected(steering.agent) { 4.0 } else { 2.2 });
        let velocity = board
            .moment
            .actor(steering.agent)
            .and_then(|it| it.pose)
            .map_or(Vec3::ZERO, |it| it.velocity);
        board.sketch.arrow(start, start + velocity * ARROW_SECONDS, width * 0.6, Ink(PALE, 0.9));
        steering.requests.iter().fold(start, |from, &(name, velocity)| {
            let to = from + velocity * ARROW_SECONDS;
            board.sketch.arrow(from, to, width, Ink(request_color(name), 1.0));
            if board.is_selected(steering.agent) {
                board
                    .spots
                    .push((from.midpoint(to), format!("{name}: {:.2} m/s", velocity.length())));
            }
            to
        });
    }
}

/// Accelerations from a ship's middle: thin for what each asked, and thick for what it got. The winner is named.
fn contest(board: &mut Board<'_>, steering: &Steering, winner: Name, asked: &[Vec3]) {
    /// The meters of line for one meter a second each second.
    const SCALE: f32 = 0.4;
    let Some(middle) = board.feet_of(steering.agent) else { return };
    for (&(name, granted), &asked) in steering.requests.iter().zip(asked) {
        let (color, tip) = (request_color(name), middle + granted * SCALE);
        board.sketch.line(middle, middle + asked * SCALE, 1.2, Ink(color, 0.6));
        board.sketch.line(middle, tip, if name == winner { 4.5 } else { 2.5 }, Ink(color, 1.0));
        board.spots.push((
            tip,
            format!(
                "{}: {:.0} of the {:.0} m/s² that it asked for",
                spaced(name),
                granted.length(),
                asked.length()
            ),
        ));
        if name == winner
            && (board.is_selected(steering.agent) || middle.distance(board.shot.lens.eye) < 700.0)
        {
            board.label(tip, spaced(name), color);
        }
    }
}
