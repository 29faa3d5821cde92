//! The navmeshes of moving frames: where they are, and at rest beside that, as their agents know them.

use wits::Bounds;
use wits::glam::{Affine3A, Vec3};
use wits::trace::{Deck, Record};

use super::navmesh::sides;
use super::{Board, CHOSEN, COOL, ODD, PALE};
use crate::reel::Actor;
use crate::render::{Ink, mix};
use crate::scene::deck_of;

const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);
/// At rest, heights count so many times, so that one story does not hide another.
const STRETCH: f32 = 2.5;

fn near_frames<'a>(board: &Board<'a>) -> Vec<(&'a Actor, &'a Deck, Affine3A)> {
    let (moment, shot) = (board.moment, board.shot);
    let frames = moment
        .actors()
        .filter_map(|it| Some((it, deck_of(it, moment)?, it.place(moment, shot.blend)?)));
    frames
        .filter(|(.., place)| {
            shot.lens.eye.distance(place.translation.into()) < 150.0 + shot.lens.distance
        })
        .collect()
}

fn bounds_of(deck: &Deck) -> Bounds {
    Bounds::of(deck.polygons.iter().flat_map(|polygon| polygon.points.iter().copied()))
}

fn draw(board: &mut Board<'_>, deck: &Deck, place: Affine3A, ink: impl Fn(f32) -> Ink) {
    for polygon in deck.polygons.iter().filter(|polygon| !polygon.points.is_empty()) {
        let height =
            polygon.points.iter().map(|point| point.y).sum::<f32>() / polygon.points.len() as f32;
        let shown = |point: Vec3| place.transform_point3(point + LIFT);
        board.sketch.face(polygon.points.iter().copied().map(shown), ink(height));
        let walls = (0..=u16::MAX).zip(sides(polygon)).filter(|(at, _)| polygon.walls.contains(at));
        walls.for_each(|(_, (a, b))| {
            board.sketch.line(shown(a), shown(b), 1.5, Ink(mix(ink(height).0, PALE, 0.6), 0.9))
        });
    }
}

pub(super) fn under_foot(board: &mut Board<'_>) {
    near_frames(board)
        .into_iter()
        .for_each(|(_, deck, place)| draw(board, deck, place, |_| Ink(COOL, 0.42)));
}

/// A frame that is only scenery and does not move, such as an island, is at rest already.
pub(super) fn at_rest(board: &mut Board<'_>) {
    let (moment, moves) = (board.moment, |it: &Actor| {
        it.identity.is_some() || it.pose.is_some_and(|it| it.velocity != Vec3::ZERO)
    });
    for (frame, deck, place) in near_frames(board)
        .into_iter()
        .filter(|(it, deck, _)| moves(it) && !deck.polygons.is_empty())
    {
        let bounds = bounds_of(deck);
        // To the left, since the director's panel is on the right.
        let aside = -board.shot.lens.axes()[0] * (0.6 * bounds.size().length() + 1.0);
        let middle =
            Vec3::from(place.translation).with_y(0.0) + aside - bounds.center().with_y(0.0);
        let level = if moment.water().is_some() { 1.5 } else { place.translation.y };
        let rest = Affine3A::from_translation(middle.with_y(level))
            * Affine3A::from_scale(Vec3::new(1.0, STRETCH, 1.0));
        draw(board, deck, rest, |y| {
            Ink(
                mix(ODD, COOL, ((y - bounds.min.y + 0.01) / (bounds.size().y + 0.01)).min(1.0)),
                0.6,
            )
        });
        board.label(
            rest.transform_point3(bounds.center().with_z(bounds.min.z - 2.0)),
            format!("{} at rest", frame.name()),
            PALE,
        );

        for rider in moment.actors().filter(|it| it.aboard == Some(frame.id)) {
            let Some(feet) = board.feet_of(rider.id) else { continue };
            let twin = rest.transform_point3(place.inverse().transform_point3(feet));
            board.sketch.dashed(feet, twin, 1.2, Ink(CHOSEN, 0.55));
            board.sketch.ring(feet + LIFT, 0.5, 2.0, Ink(CHOSEN, 1.0));
            board.sketch.disc(twin + LIFT * 4.0, 0.45, Ink(CHOSEN, 1.0));
            board.sketch.line(twin, twin + Vec3::Y * 1.7, 5.0, Ink(CHOSEN, 1.0));
            board.spots.push((twin, rider.name()));
            for (_, record) in moment.state.of(rider.id) {
                let Record::Route(route) = record else { continue };
                let points = route.points.iter().map(|&point| rest.transform_point3(point + LIFT));
                board.sketch.path([twin].into_iter().chain(points), 2.5, Ink(PALE, 1.0));
            }
        }
    }
}
