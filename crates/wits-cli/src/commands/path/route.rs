//! A path as a picture shows it.

use wits::{NavMesh, Path, PathStatus, Vec3};

use super::report::status_name;
use crate::picture::{Ending, Route};
use crate::queries::Query;
use crate::wording::number;

pub(super) fn of(mesh: &NavMesh, name: String, query: Query, path: &Path) -> Route {
    let is_complete = path.status() == PathStatus::Complete;
    Route {
        name,
        remark: if is_complete {
            format!("{} m", number(path.length()))
        } else {
            status_name(path.status()).to_owned()
        },
        start: path.points().first().copied().unwrap_or(query.from),
        legs: legs(mesh, path),
        ending: if is_complete { Ending::Arrived } else { Ending::ShortOf(query.to) },
    }
}

/// The path laid on the ground, and cut at its links.
fn legs(mesh: &NavMesh, path: &Path) -> Vec<Vec<Vec3>> {
    let mut links =
        path.links().iter().map(|link| &path.points()[link.segment as usize..][..2]).peekable();
    let draped = mesh.drape(path);
    draped
        .chunk_by(|&a, &b| links.next_if(|ends| **ends == [a, b]).is_none())
        .map(<[Vec3]>::to_vec)
        .collect()
}
