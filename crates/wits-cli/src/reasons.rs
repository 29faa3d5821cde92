//! Why there is no way, in the words that `path` and `run` share.

use wits::{Filter, NavMesh, SnapRange, Vec3, planar};

use crate::wording::{number, point};

/// Says where the nearest ground is, to go after a subject such as "the goal".
pub(crate) fn off_ground(mesh: &NavMesh, position: Vec3, filter: &Filter) -> String {
    let ground = mesh.nearest_within(position, SnapRange::ANYWHERE, filter);
    let Some(ground) = ground.filter(|ground| ground.position().distance(position).is_finite())
    else {
        return "has no ground anywhere near it".to_owned();
    };
    let offset = ground.position() - position;
    format!(
        "is {} m from the nearest ground, at {} ({} m sideways, {} m {})",
        number(offset.length()),
        point(ground.position()),
        number(planar::from_world(offset).length()),
        number(offset.y.abs()),
        if offset.y > 0.0 { "up" } else { "down" }
    )
}
