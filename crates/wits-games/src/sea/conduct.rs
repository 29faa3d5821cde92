//! Turns each person's controls into work and blows. It cannot tell who gave them.

use wits::{Controls, Error, FramePoint, Vec3};

use super::person::{ATTACK, BAIL, CLIMB, Kind, PISTOL, Person, REACH, Station, USE};
use super::ship::Owner;
use super::{SECONDS, Voyage, ticks};
use crate::journal::HELP;

/// How near one must be to a ladder or a beach to climb, and how far one jumps.
const LEAP: f32 = 3.5;

impl Voyage {
    pub(super) fn obey_controls(&mut self) -> Result<(), Error> {
        self.sea.ships.iter_mut().for_each(|ship| ship.helm = None);
        for place in 0..self.sea.people.len() {
            let person = &self.sea.people[place];
            if person.is_asleep {
                continue;
            }
            let controls = self.world.agent(person.id)?.input();
            let station =
                (controls.buttons != 0).then(|| self.station_for(person, &controls)).flatten();
            let (tick, person) = (self.sea.tick, &mut self.sea.people[place]);
            let is_new_climb = controls.is_pressed(CLIMB) && person.buttons & 1 << CLIMB == 0;
            person.working = station
                .map(|it| person.working.filter(|(old, _)| *old == it).unwrap_or((it, tick)));
            person.buttons = controls.buttons;
            match person.working {
                Some((station, since)) => self.work(place, station, tick - since, &controls)?,
                None if controls.is_pressed(ATTACK) => self.swing(place, &controls)?,
                None if controls.is_pressed(PISTOL) => self.shoot(place, &controls)?,
                None if is_new_climb => self.climb(place)?,
                None => {}
            }
        }
        Ok(())
    }

    fn station_for(&self, person: &Person, controls: &Controls) -> Option<Station> {
        let (sea, here) = (&self.sea, person.place.position);
        let Some(ship) = sea.ship_under(person).map(|place| &sea.ships[place]) else {
            let spot = sea.crews[person.crew()?].treasure(&sea.map)?;
            let is_there =
                spot.frame == person.place.frame && spot.position.distance(here) <= 2.0 * REACH;
            return (is_there && controls.is_pressed(USE)).then_some(Station::Treasure);
        };
        // Only sailors have buckets.
        if controls.is_pressed(BAIL) && person.kind == Kind::Sailor && person.is_below() {
            return Some(Station::Bilge);
        }
        // A skeleton ship answers to its captain alone.
        let may_steer = (person.kind == Kind::Captain) == matches!(ship.owner, Owner::Skeletons(_));
        let leaks = ship.leaks().filter(|_| person.planks > 0);
        let stations =
            may_steer.then_some(Station::Helm).into_iter().chain(ship.cannons()).chain(leaks);
        let gap = |station: &Station| ship.place_of(*station).distance(here);
        let nearest = stations.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        (controls.is_pressed(USE) && gap(&nearest) <= REACH).then_some(nearest)
    }

    fn work(
        &mut self,
        place: usize,
        station: Station,
        spent: u64,
        controls: &Controls,
    ) -> Result<(), Error> {
        let (person, work) = (&self.sea.people[place], &self.sea.kit.settings.work);
        let (id, is_played, crew) = (person.id, person.is_played, person.crew());
        let Some(berth) = self.sea.ship_under(person) else {
            return crew
                .filter(|_| spent >= ticks(work.dig))
                .map_or(Ok(()), |crew| self.dig_up(crew, id));
        };
        let ship = &mut self.sea.ships[berth];
        match station {
            Station::Helm if ship.helm.is_none() || is_played => ship.helm = Some((id, *controls)),
            Station::Cannon(cannon) if controls.is_pressed(ATTACK) => {
                self.fire(berth, cannon, id, controls.aim)
            }
            Station::Bilge => ship.flood = (ship.flood - SECONDS / work.bail).max(0.0),
            Station::Leak(leak) if spent >= ticks(work.mend) => {
                ship.holes[leak] = false;
                self.sea.people[place].planks -= 1;
                self.annals.count(self.sea.tick, "holes_repaired");
                self.call_out(id, || "mended".to_owned(), HELP);
                self.announce("mended", id, Some(self.sea.ships[berth].id));
            }
            _ => {}
        }
        Ok(())
    }

    fn climb(&mut self, place: usize) -> Result<(), Error> {
        let person = &self.sea.people[place];
        let to = (person.kind == Kind::Sailor && !person.is_crossing)
            .then(|| self.foothold(person))
            .flatten();
        to.map_or(Ok(()), |to| self.world.leap(person.id, to, self.sea.kit.settings.work.climb))
    }

    /// Across a gangway that is at hand, or else out of the water onto a beach, or else over the side.
    fn foothold(&self, person: &Person) -> Option<FramePoint> {
        let agent = self.world.agent(person.id).ok()?;
        let spans = agent.spans().into_iter().map(|(_, span)| span);
        let at_hand = spans
            .filter(|it| it.is_open && it.from.position.distance(person.place.position) <= LEAP);
        if let Some(span) = at_hand.max_by_key(|span| span.to.frame.is_some()) {
            return Some(span.to);
        }
        if person.is_swimming() {
            return self.sea.map.islands.iter().find_map(|island| {
                let (shape, here) = (
                    &self.sea.map.shapes[island.shape],
                    island.placement.to_local(person.position),
                );
                let beach = (here.length() < shape.radius + LEAP).then(|| shape.ground(here))?;
                (beach.distance(here) <= LEAP).then_some(island.frame.at(beach))
            });
        }
        let is_below = self.sea.ship_under(person).is_some() && person.is_below();
        let ahead = person.position + (agent.rotation() * Vec3::NEG_Z).with_y(0.0) * LEAP;
        let is_over_water = self.sea.ships.iter().all(|ship| ship.hull().distance(ahead) > 0.0);
        let landing =
            agent.ground_near(if is_over_water { ahead.with_y(0.0) } else { ahead }, 1.5)?;
        (!is_below && landing.frame != person.place.frame).then_some(landing)
    }
}
