//! Where a squad could stand to attack each target, from one search.

use std::collections::BTreeMap;

use wits_core::{AgentId, Vec3};
use wits_nav::{Filter, Location, NavMesh, SnapRange};

use super::Commander;
use crate::Footprint;

/// The meters between the places that are tried around a target.
const SPACING: f32 = 3.0;

/// The cheapest place beside a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    pub(super) place: Vec3,
    pub(super) cost: f32,
    /// Whether some ground beside the target cannot be reached.
    pub(super) closes_ground: bool,
}

/// The ground that a squad starts from. It may stand where its leader's wide mesh does not reach.
pub(super) fn footing(mesh: &NavMesh, position: Vec3, filter: &Filter) -> Option<Location> {
    let range = mesh.snap_range();
    mesh.nearest_within(position, SnapRange { horizontal: 2.0 * range.horizontal, ..range }, filter)
}

/// The ground just outside a footprint. A wider look would find that behind a wall next to it.
fn places(mesh: &NavMesh, footprint: &Footprint, filter: &Filter, found: &mut Vec<Location>) {
    let slop = mesh.snap_range().horizontal - 2.0 * mesh.radius();
    let range = SnapRange { horizontal: 0.5 * slop, vertical: mesh.settings().height };
    found.clear();
    footprint.around(mesh.radius() + 0.5 * slop, SPACING, |beside| {
        found.extend(mesh.nearest_within(footprint.at(beside.point), range, filter));
    });
}

impl Commander {
    /// The approach to each standing target that can be reached.
    pub(super) fn approaches(&self, mesh: &NavMesh, from: Location) -> BTreeMap<AgentId, Approach> {
        let (mut beside, mut goals, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, known) in self.targets.iter().filter(|(_, known)| !known.has_fallen) {
            places(mesh, &known.target.footprint, &self.filter, &mut beside);
            goals.extend_from_slice(&beside);
            owners.push((id, goals.len() - beside.len()..goals.len()));
        }
        let costs = mesh.costs_to(from, &goals, &self.filter);
        let approach = |(id, span): (AgentId, std::ops::Range<usize>)| {
            let reached =
                span.clone().filter_map(|index| Some((goals[index].position(), costs[index]?)));
            let (place, cost) = reached.min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((id, Approach { place, cost, closes_ground: costs[span].contains(&None) }))
        };
        owners.into_iter().filter_map(approach).collect()
    }
}
