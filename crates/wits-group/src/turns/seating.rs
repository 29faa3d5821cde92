//! Who gets which place.

use wits_core::{Vec2, planar};

use super::places::{Place, Site};
use super::ring::{Ring, Turn};
use crate::Footprint;

/// How far one who waits will walk to move up a row, in spacings.
const MOVE_UP: f32 = 1.6;

/// So many slots make a front that is worth keeping to.
const FRONT: usize = 3;

/// Reused between rings. It never affects a result.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// The members, in the order of their tickets.
    line: Vec<usize>,
    /// The waiting places that have ground and no one.
    free: Vec<usize>,
}

impl PartialEq for Scratch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A member, as places are chosen for it.
#[derive(Clone, Copy)]
struct Seeker {
    at: Vec2,
    side: u32,
    /// It takes only places along the edges that it is in front of.
    minds_edges: bool,
}

impl Seeker {
    /// How far it is to a place that it may use.
    fn distance_to(self, place: &Place) -> Option<f32> {
        let ground = place.ground.filter(|ground| ground.side == self.side)?;
        (!self.minds_edges || place.faces(self.at))
            .then(|| planar::from_world(ground.offset).distance(self.at))
    }
}

impl Ring {
    pub(super) fn settle(
        &mut self,
        site: Site<'_>,
        is_surveyed: bool,
        tick: u64,
        scratch: &mut Scratch,
    ) {
        self.find_sides(site, is_surveyed);
        scratch.line.clear();
        scratch.line.extend(0..self.members.len());
        scratch.line.sort_unstable_by_key(|&index| self.members[index].ticket);
        self.admit(site.footprint, &scratch.line, tick);
        self.untangle(site.footprint, &mut scratch.free);
        self.seat_the_rest(site, scratch);
        self.is_unsettled = false;
    }

    /// Takes away the places that have lost their ground, or that are now across a wall.
    fn find_sides(&mut self, site: Site<'_>, is_surveyed: bool) {
        for index in 0..self.members.len() {
            let member = &self.members[index];
            let Some(position) = member.position else { continue };
            let ground = member.place.and_then(|place| self.places.all.get(place as usize)?.ground);
            if is_surveyed || ground.is_none() {
                let side = self.places.side_of(site, position);
                if ground.is_none_or(|ground| Some(ground.side) != side) {
                    self.unseat(index);
                }
                self.members[index].side = side;
            }
        }
    }

    fn seeker(&self, footprint: &Footprint, index: usize) -> Option<Seeker> {
        let member = &self.members[index];
        let (at, side) = (footprint.offset_of(member.position?), member.side?);
        let strict = Seeker { at, side, minds_edges: true };
        // One who is in front of no slot, or only of the tip of a wall, has to walk around a corner.
        let faced = self.places.slots().iter().filter(|it| strict.distance_to(it).is_some());
        let minds_edges = !footprint.is_round() && faced.take(FRONT).count() == FRONT;
        Some(Seeker { minds_edges, ..strict })
    }

    /// How many of those who wait could take a member's slot.
    pub(super) fn heirs(&self, footprint: &Footprint, holder: usize) -> usize {
        let slot = self.members[holder].place.and_then(|place| self.places.all.get(place as usize));
        let could_take = |&index: &usize| {
            self.members[index].turn.is_none()
                && self
                    .seeker(footprint, index)
                    .zip(slot)
                    .is_some_and(|(it, slot)| it.distance_to(slot).is_some())
        };
        (0..self.members.len()).filter(could_take).count()
    }

    fn nearest_free_slot(&self, seeker: Seeker) -> Option<(usize, f32)> {
        let free = self.places.slots().iter().enumerate().filter(|(_, slot)| !slot.is_taken);
        free.filter_map(|(index, slot)| Some((index, seeker.distance_to(slot)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn seat(&mut self, index: usize, place: usize) {
        let turn = self.members[index].turn;
        self.unseat(index);
        (self.members[index].place, self.members[index].turn) = (Some(place as u32), turn);
        self.places.all[place].is_taken = true;
    }

    /// Gives the first in line the nearest free slots, up to the limit.
    fn admit(&mut self, footprint: &Footprint, line: &[usize], tick: u64) {
        let slots = self.places.slots().iter().filter(|slot| slot.ground.is_some()).count();
        let most = slots.min(self.rules.limit as usize);
        let mut holders = self.members.iter().filter(|member| member.turn.is_some()).count();
        for &index in line {
            if holders >= most || self.members[index].turn.is_some() {
                continue;
            }
            if let Some((slot, _)) =
                self.seeker(footprint, index).and_then(|it| self.nearest_free_slot(it))
            {
                self.seat(index, slot);
                let turn = Turn { given: tick, arrived: None, is_there: false };
                (self.members[index].turn, self.members[index].ahead) = (Some(turn), 0);
                holders += 1;
            }
        }
    }

    /// Those on their way to a slot take a nearer one that is free, and trade while that lowers the
    /// sum of their squared distances. Then no two of them meet on the way.
    fn untangle(&mut self, footprint: &Footprint, walking: &mut Vec<usize>) {
        walking.clear();
        let is_walking =
            |&index: &usize| self.members[index].turn.is_some_and(|turn| !turn.is_there);
        walking.extend((0..self.members.len()).filter(is_walking));
        // A gain must be worth a change of course.
        let margin = 0.25 * self.rules.spacing;
        for (number, &first) in walking.iter().enumerate() {
            let Some(seeker) = self.seeker(footprint, first) else { continue };
            let own = self.distance(seeker, first).unwrap_or(f32::INFINITY);
            if let Some((slot, _)) =
                self.nearest_free_slot(seeker).filter(|(_, it)| it + margin < own)
            {
                self.seat(first, slot);
            }
            for &second in &walking[..number] {
                let Some(other) = self.seeker(footprint, second) else { continue };
                let sum = |a, b| {
                    Some(
                        Vec2::new(self.distance(seeker, a)?, self.distance(other, b)?)
                            .length_squared(),
                    )
                };
                let (kept, traded) = (sum(first, second), sum(second, first));
                if kept.zip(traded).is_some_and(|(kept, traded)| traded + margin * margin < kept) {
                    let place = self.members[first].place;
                    self.members[first].place =
                        std::mem::replace(&mut self.members[second].place, place);
                }
            }
        }
    }

    /// From a seeker to a member's place.
    fn distance(&self, seeker: Seeker, member: usize) -> Option<f32> {
        seeker.distance_to(self.places.all.get(self.members[member].place? as usize)?)
    }

    /// The earlier in line get the nearer rows, and move up as those come free.
    fn seat_the_rest(&mut self, site: Site<'_>, Scratch { line, free }: &mut Scratch) {
        free.clear();
        self.list_free(self.places.slots().len(), free);
        let mut ahead = 0;
        for &index in line.iter() {
            let waits = self.members[index].turn.is_none();
            let Some(seeker) = waits.then(|| self.seeker(site.footprint, index)).flatten() else {
                continue;
            };
            self.members[index].ahead = ahead;
            ahead += 1;
            let old = self.members[index].place.map(|place| place as usize);
            let mut better = self.better_place(seeker, old, free);
            while better.or(old).is_none() {
                let first = self.places.all.len();
                if !self.places.grow(site) {
                    break;
                }
                self.list_free(first, free);
                better = self.better_place(seeker, old, free);
            }
            if let Some(entry) = better {
                self.seat(index, free.swap_remove(entry));
                free.extend(old);
            }
        }
    }

    fn list_free(&self, first: usize, free: &mut Vec<usize>) {
        let is_free = |place: &Place| !place.is_taken && place.ground.is_some();
        free.extend(
            (first..self.places.all.len()).filter(|&index| is_free(&self.places.all[index])),
        );
    }

    /// The entry of `free` that is nearest in the first row, among those worth leaving `old` for.
    fn better_place(&self, seeker: Seeker, old: Option<usize>, free: &[usize]) -> Option<usize> {
        let (old, spacing) = (old.and_then(|old| self.places.all.get(old)), self.rules.row(1).1);
        let own = old.and_then(|old| seeker.distance_to(old)).unwrap_or(f32::INFINITY);
        let rank = |(entry, &index): (usize, &usize)| {
            let place = self.places.all.get(index)?;
            let distance = seeker.distance_to(place)?;
            let is_better = old.is_none_or(|old| match place.row.cmp(&old.row) {
                std::cmp::Ordering::Less => distance <= own.max(MOVE_UP * spacing),
                std::cmp::Ordering::Equal => distance + spacing < own,
                std::cmp::Ordering::Greater => false,
            });
            is_better.then_some((place.row, distance.to_bits(), index, entry))
        };
        free.iter().enumerate().filter_map(rank).min().map(|(.., entry)| entry)
    }
}
