//! Finds who is under the pointer.

use wits::AgentId;
use wits::glam::Vec3;

use super::{Shot, figure_of};
use crate::reel::Moment;

/// A small figure counts as at least this many points across, so that it can be clicked from afar.
const LEAST_SIZE: f32 = 16.0;

/// The first agent that a ray from the eye meets. Scenery and rubble do not count.
pub(crate) fn agent_along(moment: &Moment, shot: Shot, way: Vec3) -> Option<AgentId> {
    let is_space = moment.is_space();
    let hits = moment.actors().filter(|actor| shot.viewer != Some(actor.id)).filter_map(|actor| {
        let figure =
            figure_of(actor, moment).filter(|it| it.health != Some(0.0) && !actor.is_scenery())?;
        let inward = actor.place(moment, shot.blend)?.inverse();
        let middle = if is_space { Vec3::ZERO } else { Vec3::Y * figure.size.y / 2.0 };
        let from = inward.transform_point3(shot.lens.eye) - middle;
        let half =
            figure.size.max(Vec3::splat(LEAST_SIZE * shot.lens.pixel() * from.length())) / 2.0;
        let entry = entry(from, inward.transform_vector3(way), half)?;
        // Of those in a crowd, it is the one whose middle the ray passes nearest.
        let miss =
            from.reject_from_normalized(inward.transform_vector3(way)).length() / half.length();
        // A ship is picked only where nobody on it is.
        Some((entry + 4.0 * miss + if actor.frame.is_some() { 1e4 } else { 0.0 }, actor.id))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// The meters from a point to the first standing building on the way to another.
pub(crate) fn building_between(moment: &Moment, from: Vec3, to: Vec3) -> Option<f32> {
    let hits = moment
        .actors()
        .filter(|it| it.identity.as_ref().is_some_and(|it| it.radius == 0.0))
        .filter_map(|actor| {
            let (figure, inward) = (
                actor.figure.filter(|it| it.health != Some(0.0) && it.model != "none")?,
                actor.place(moment, 1.0)?.inverse(),
            );
            let start = inward.transform_point3(from) - Vec3::Y * figure.size.y / 2.0;
            entry(
                start,
                inward.transform_vector3((to - from).normalize_or_zero()),
                figure.size / 2.0,
            )
        });
    hits.filter(|&meters| meters < from.distance(to)).reduce(f32::min)
}

/// How far a ray goes before it enters a box around the origin.
fn entry(from: Vec3, way: Vec3, half: Vec3) -> Option<f32> {
    let [low, high] = [-half, half].map(|corner| (corner - from) / way);
    let (entry, exit) = (low.min(high).max_element(), low.max(high).min_element());
    (0.0 < entry && entry <= exit).then_some(entry)
}
