//! A path as searches hand it on: places on the mesh, and the links between them.

use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::query::location::Location;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub(crate) place: Location,
    /// The link end that this is, if the way to the next waypoint is that link.
    pub(crate) link: Option<u32>,
}

impl From<Location> for Waypoint {
    fn from(place: Location) -> Self {
        Self { place, link: None }
    }
}

/// Turns a route around. Each link is then entered at its other end.
pub(crate) fn reverse(route: &mut [Waypoint]) {
    route.reverse();
    for i in 1..route.len() {
        route[i - 1].link = route[i].link.take().map(|end| end ^ 1);
    }
}

/// The cost of a route if all ground cost 1.
pub(crate) fn plain_cost(mesh: &NavMesh, route: &[Waypoint], filter: &Filter) -> f64 {
    let leg = |pair: &[Waypoint]| match pair[0].link {
        Some(end) => mesh.links.cost_from(end, filter).unwrap_or(0.0).into(),
        None => pair[0].place.point.distance(pair[1].place.point),
    };
    route.windows(2).map(leg).sum()
}

/// Whether all the ground that a route walks costs 1. Adds the polygons looked at to `work`.
pub(crate) fn is_all_plain(
    mesh: &NavMesh,
    route: &[Waypoint],
    filter: &Filter,
    work: &mut u64,
) -> bool {
    route.windows(2).all(|pair| match pair[0].link {
        Some(_) => pair.iter().all(|end| mesh.rate(end.place.polygon, filter).is_finite()),
        None => {
            let (cost, steps) = mesh.walk_between(pair[0].place, pair[1].place, filter);
            *work += u64::from(steps);
            cost.is_some_and(|cost| {
                cost <= pair[0].place.point.distance(pair[1].place.point) + 1e-6
            })
        }
    })
}
