//! Cones of sight as far as walls allow, and what the selected agent sees, remembers and has heard.

use wits::Geometry;
use wits::glam::{Quat, Vec3};
use wits::trace::{Record, Sensed};

use super::{BAD, Board, CHOSEN, COOL, GOOD, ODD};
use crate::render::Ink;

/// In a crowd, only so many cones are drawn: those nearest to the middle of the picture.
const MOST_CONES: usize = 24;
const LIFT: f32 = 0.14;

struct Cone {
    agent: wits::AgentId,
    eye: Vec3,
    floor: f32,
    facing: Vec3,
    range: f32,
    degrees: f32,
}

pub(super) fn draw(board: &mut Board<'_>) {
    let moment = board.moment;
    let cone = |(_, record): (u64, &Record)| {
        let actor = moment.actor(
            record.agent().filter(|_| matches!(record, Record::Sensor(_) | Record::Sensed(_)))?,
        )?;
        let place = actor.place(moment, board.shot.blend).filter(|_| board.features(actor.id))?;
        let (agent, floor) = (actor.id, actor.pose?.position.y);
        let (height, facing, range, degrees) = match record {
            Record::Sensor(it) => (
                floor + it.eye_height,
                place.transform_vector3(Vec3::NEG_Z),
                it.sight_range,
                it.field_of_view,
            ),
            Record::Sensed(it) => (it.eye.y, it.facing, it.sight_range, it.field_of_view),
            _ => return None,
        };
        let (eye, facing) = (
            Vec3::from(place.translation).with_y(height),
            facing.with_y(0.0).normalize_or(Vec3::NEG_Z),
        );
        Some(Cone { agent, eye, floor, facing, range, degrees })
    };
    let mut cones: Vec<Cone> = moment.state.records().filter_map(cone).collect();
    let middle = board.shot.lens.eye + board.shot.lens.forward * board.shot.lens.distance;
    cones.sort_by(|a, b| a.eye.distance(middle).total_cmp(&b.eye.distance(middle)));
    cones.truncate(MOST_CONES);
    let cover = 0.26 / (cones.len() as f32 / 4.0).max(1.0);
    cones.iter().for_each(|cone| draw_cone(board, cone, cover));
    if let Some(sensed) = board.selected.and_then(|agent| moment.state.sensed(agent, moment.tick)) {
        draw_knowledge(board, &sensed);
    }
}

fn draw_cone(board: &mut Board<'_>, cone: &Cone, cover: f32) {
    let (degrees, is_selected) = (cone.degrees.clamp(0.0, 360.0), board.is_selected(cone.agent));
    let (rays, center) = (
        (degrees / if is_selected { 1.0 } else { 2.5 }).ceil().max(1.0),
        cone.eye.with_y(cone.floor + LIFT),
    );
    let rim = (0..=rays as u16).map(|ray| {
        let way = Quat::from_rotation_y((degrees * (f32::from(ray) / rays - 0.5)).to_radians())
            * cone.facing;
        let reach = board
            .ground
            .solids()
            .cast_ray(cone.eye, cone.eye + way * cone.range)
            .unwrap_or(cone.range);
        (center + way * reach, Ink(CHOSEN, cover * (1.0 - 0.65 * reach / cone.range.max(0.01))))
    });
    let fan: Vec<_> = [(center, Ink(CHOSEN, cover))].into_iter().chain(rim).collect();
    board.sketch.shaded(&fan);
    let ends = (degrees < 360.0).then_some(center);
    let outline = ends.into_iter().chain(fan[1..].iter().map(|it| it.0)).chain(ends);
    board.sketch.path(
        outline,
        if is_selected { 2.2 } else { 1.2 },
        Ink(CHOSEN, if is_selected { 1.0 } else { 0.3 + cover }),
    );
}

fn draw_knowledge(board: &mut Board<'_>, sensed: &Sensed) {
    let up = Vec3::Y * LIFT;
    for known in &sensed.contacts {
        let name = board.moment.name(known.id);
        if known.is_visible {
            let feet = board.feet_of(known.id).unwrap_or(known.position);
            let color = if known.relation == "hostile" { BAD } else { GOOD };
            board.sketch.line(sensed.eye, feet + Vec3::Y * 1.3, 1.6, Ink(color, 0.9));
            board.sketch.ring(feet + up, 0.6, 2.0, Ink(color, 1.0));
        } else {
            let ink = Ink(ODD, 0.4 + 0.6 * known.confidence);
            board.sketch.dashed(sensed.eye, known.position + up, 1.6, ink);
            board.sketch.disc(known.position + up, 0.6, Ink(ODD, 0.4 * known.confidence));
            board.sketch.ring(known.position + up, 0.6, 2.0, ink);
            board.label(known.position, format!("{name}, {:.1} s ago", known.age), ODD);
        }
    }
    for noise in &sensed.noises {
        [0.3, 0.65, 1.0].into_iter().for_each(|radius| {
            board.sketch.ring(noise.position + up, radius, 1.6, Ink(COOL, 1.2 - radius * 0.8))
        });
        board.label(noise.position, format!("{}, {:.1} s ago", noise.kind, noise.age), COOL);
    }
    let pointed = sensed.unseen.iter().find(|unseen| Some(unseen.id) == board.pointing.agent);
    board.readings.extend(pointed.map(|unseen| format!("Not seen: {}", unseen.reason.describe())));
}
