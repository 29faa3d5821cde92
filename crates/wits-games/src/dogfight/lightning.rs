//! The lightning gun. Its arcs are the minimum spanning tree of the ship and its targets, anew in each tick.

use wits::Vec3;

use super::{Dogfight, SECONDS};

impl Dogfight {
    pub(super) fn run_lightning(&mut self, place: usize, is_held: bool) {
        let (gun, ship) = (self.sky.kit.settings.lightning.clone(), &mut self.sky.ships[place]);
        let (id, foes) = (ship.id, &self.scopes.blips[ship.side.other() as usize]);
        let arcs = match is_held && ship.store >= SECONDS {
            true => tree(
                ship.craft.position,
                foes.iter().map(|it| it.position).collect(),
                gun.arc,
                gun.targets,
            ),
            false => Vec::new(),
        };
        // Holding the button on an empty gun does not charge it.
        let change = if !arcs.is_empty() {
            -1.0
        } else if is_held {
            0.0
        } else {
            gun.charge / gun.recharge
        };
        ship.store = (ship.store + change * SECONDS).min(gun.charge);
        let strikes: Vec<_> = arcs.into_iter().map(|(from, to)| (from, foes[to])).collect();
        for (from, victim) in strikes {
            self.hurt(victim.id, Some(id), gun.damage * SECONDS);
            self.show_beam("lightning", [from, victim.position]);
        }
    }
}

/// Prim's method: the tree grows by its shortest arc to a point outside it. Each arc is where it starts, and the
/// place of the point that it strikes.
pub(super) fn tree(root: Vec3, points: Vec<Vec3>, longest: f32, most: u32) -> Vec<(Vec3, usize)> {
    let (mut outside, mut arcs): (Vec<_>, Vec<_>) =
        ((0..points.len()).map(|to| (root, to)).collect(), Vec::new());
    let length = |&(from, to): &(Vec3, usize)| from.distance(points[to]);
    while arcs.len() < most as usize {
        let shortest = (0..outside.len()).min_by_key(|&it| length(&outside[it]).to_bits());
        let Some(place) = shortest.filter(|&it| length(&outside[it]) <= longest) else { break };
        let (from, struck) = outside.swap_remove(place);
        arcs.push((from, struck));
        for arc in outside.iter_mut().filter(|arc| length(&(points[struck], arc.1)) < length(arc)) {
            arc.0 = points[struck];
        }
    }
    arcs
}
