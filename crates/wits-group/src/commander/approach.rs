//! Where a squad could stand to attack each target, from one search.

use std::collections::BTreeMap;

use wits_core::{AgentId, Vec3};
use wits_nav::{Filter, Location, NavMesh, SnapRange};

use super::{Appraisal, Commander, Factor};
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
    /// If it is a barrier whose fall would be a shortcut to the best target, that one's value.
    pub(super) leads_to: Option<f32>,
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
            Some((
                id,
                Approach {
                    place,
                    cost,
                    closes_ground: costs[span].contains(&None),
                    leads_to: None,
                },
            ))
        };
        owners.into_iter().filter_map(approach).collect()
    }

    /// Of the barriers that close nothing off, marks the one whose fall would most cheapen the way to
    /// a target, if that is worth its health. So a breach under fire is not the only way in for good.
    pub(super) fn mark_shortcut(
        &self,
        mesh: &NavMesh,
        best: &Appraisal,
        approaches: &mut BTreeMap<AgentId, Approach>,
    ) -> Option<()> {
        let Approach { place, cost: whole, .. } = *approaches.get(&best.target)?;
        let (mut beside, mut goals, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (id, approach) in approaches.iter().filter(|(_, it)| !it.closes_ground) {
            let known =
                self.targets.get(id).filter(|it| it.target.is_barrier && *id != best.target);
            let Some(known) = known else { continue };
            let before = approach.cost + self.doctrine.0.numbers.shortcut * (1.0 - known.damage);
            if before < whole {
                places(mesh, &known.target.footprint, &self.filter, &mut beside);
                goals.extend_from_slice(&beside);
                owners.resize(goals.len(), (*id, before));
            }
        }
        let from = footing(mesh, place, &self.filter).filter(|_| !goals.is_empty())?;
        let onward = mesh.costs_to(from, &goals, &self.filter);
        let ways =
            owners.iter().zip(onward).filter_map(|(&(id, before), on)| Some((id, before + on?)));
        let (id, _) = ways.filter(|way| way.1 < whole).min_by(|a, b| a.1.total_cmp(&b.1))?;
        approaches.get_mut(&id)?.leads_to = Some(best.inputs[Factor::Value as usize]);
        Some(())
    }
}
