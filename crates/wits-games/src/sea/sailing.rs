//! Wind and waves, and how ships sail, float, collide, flood and sink.

use wits::planar::from_world;
use wits::sea::{self, Helmsman, Vessel};
use wits::trace::Wave;
use wits::{AgentId, Controls, Error, Gangway, Name, Placement, Quat, Random, Vec3, glam::Mat3};

use super::hulls::Class;
use super::person::{ANCHOR, Home};
use super::setup::CLIMB;
use super::ship::{Buoyancy, Owner, SURFACING, Ship};
use super::{RATE, SECONDS, Voyage, bearing, ticks};

/// How far from the top of a ladder the water or another deck may be.
const LADDER: f32 = 5.0;
/// A ship that strikes land or another at more meters a second is holed.
const CRASH: f32 = 2.5;
/// How hard black water brakes a ship.
pub(super) const INK_DRAG: f32 = 6.0;
/// How deep a ship is when it begins to rise, and how much lower it lies just before it sinks.
const DEPTHS: [f32; 2] = [16.0, 1.5];

impl Voyage {
    pub(super) fn raise_waves(&mut self) {
        let (mut random, height) =
            (Random::stream(self.world.seed(), !2), self.sea.kit.settings.weather.waves);
        let swell = random.unit();
        let mut wave = |(length, share): (f32, f32)| {
            Wave::new(
                from_world(bearing(swell + random.range(-0.2, 0.2))),
                length * random.range(0.85, 1.15),
                height * share,
            )
        };
        self.sea.water.waves = [(70.0, 0.6), (41.0, 0.3), (23.0, 0.1)].map(&mut wave).into();
    }

    /// Three slow swings add up to a wind that never repeats.
    pub(super) fn shift_wind(&mut self) {
        let (mut random, weather) =
            (Random::stream(self.world.seed(), !3), &self.sea.kit.settings.weather);
        let time = (self.sea.tick / RATE) as f32 / weather.shift;
        let [a, b, c] = [0.07, 0.19, 0.31].map(|pace| bearing(pace * time + random.unit()).x);
        self.sea.water.wind =
            bearing(random.unit() + 0.6 * a + 0.15 * b) * weather.wind * (1.0 + 0.2 * c);
    }

    pub(super) fn launch(
        &mut self,
        name: Name,
        class: Class,
        owner: Owner,
        color: [u8; 3],
        vessel: Vessel,
    ) -> Result<usize, Error> {
        let (kit, tick) = (&self.sea.kit, self.sea.tick);
        let layout = kit.layout(class);
        let frame = self.world.add_frame(name.as_str(), &layout.deck, vessel.position)?;
        for top in layout.ladders {
            self.world.add_gangway(
                Gangway::open_ended(frame.at(top), LADDER)
                    .kind(CLIMB)
                    .timed(kit.settings.work.climb),
            )?;
        }
        self.sea.ships.push(Ship {
            id: frame.as_agent(),
            frame,
            name,
            class,
            layout,
            rig: kit.rig(class),
            owner,
            color,
            vessel,
            placement: vessel.position.into(),
            buoyancy: if matches!(owner, Owner::Crew(_)) {
                Buoyancy::Afloat
            } else {
                Buoyancy::Rising(tick)
            },
            launched_at: tick,
            holes: vec![false; layout.leaks.len()],
            flood: 0.0,
            loaded_at: vec![0; layout.cannons.len()],
            helm: None,
            is_aground: false,
            is_held: false,
            rammed_at: None,
            helmsman: Helmsman::new(),
            advice: Controls::default(),
            foe: None,
            site: None,
            waypoint: vessel.position,
        });
        self.journal.is_stale = true;
        self.float(self.sea.ships.len() - 1).map(|()| self.sea.ships.len() - 1)
    }

    pub(super) fn sail_ships(&mut self) -> Result<(), Error> {
        for berth in 0..self.sea.ships.len() {
            self.sail(berth);
            self.keep_off_land(berth);
            (0..berth).for_each(|other| self.collide([berth, other]));
            self.flood(berth);
        }
        (0..self.sea.ships.len()).try_for_each(|berth| self.float(berth))?;
        let tick = self.sea.tick;
        let is_under = |ship: &Ship| matches!(ship.buoyancy, Buoyancy::Sinking(since) if tick >= since + ticks(SURFACING));
        self.sea.ships.iter().position(is_under).map_or(Ok(()), |berth| self.remove_ship(berth))
    }

    /// With nobody at the helm, a ship takes its sail in and drops its anchor.
    fn sail(&mut self, berth: usize) {
        let is_bot =
            |(id, _): (AgentId, Controls)| self.sea.person(id).is_some_and(|it| !it.is_played);
        let is_ai_steered = self.sea.ships[berth].helm.is_none_or(is_bot);
        let ship = &mut self.sea.ships[berth];
        let controls = match (ship.helm.filter(|_| ship.is_afloat()), ship.owner) {
            (None, _) => Controls::default().turning(Vec3::NEG_X).pressing(sea::ANCHOR),
            (Some(_), Owner::Skeletons(_)) if is_ai_steered => ship.advice,
            (Some((_, held)), _) if held.is_pressed(ANCHOR) => {
                Controls::default().turning(held.turn).pressing(sea::ANCHOR)
            }
            (Some((_, held)), _) => Controls::default().turning(held.turn),
        };
        ship.is_held = self.sea.krakens.iter().any(|kraken| kraken.holds(ship.vessel.position));
        let wind = if ship.is_held { Vec3::ZERO } else { self.sea.water.wind };
        ship.vessel.step(&controls, &ship.rig, wind, SECONDS);
        ship.vessel.speed =
            (ship.vessel.speed - f32::from(ship.is_held) * INK_DRAG * SECONDS).max(0.0);
        self.annals.ship_ticks += u64::from(is_ai_steered && ship.vessel.speed > 0.5);
    }

    fn keep_off_land(&mut self, berth: usize) {
        /// A ship must get so many meters clear before it can run aground anew.
        const CLEAR: f32 = 2.0;
        let (chart, ship) = (&self.sea.map.chart, &mut self.sea.ships[berth]);
        let (water, point) = ship.hull().sounding(chart, CLEAR);
        let was_aground = ship.is_aground;
        ship.is_aground = water < if was_aground { CLEAR } else { 0.0 };
        if water >= 0.0 {
            return;
        }
        ship.vessel.position -= chart.seaward(point) * water;
        let (id, helm, speed) = (ship.id, ship.helm, std::mem::take(&mut ship.vessel.speed));
        if !was_aground {
            if !helm.and_then(|(id, _)| self.sea.person(id)).is_some_and(|it| it.is_played) {
                self.annals.count(self.sea.tick, "groundings");
            }
            self.annals.mark("aground", point);
            self.announce("ran_aground", id, None);
        }
        if speed > CRASH {
            self.hole(berth, point, id);
        }
    }

    fn collide(&mut self, berths: [usize; 2]) {
        let [a, b] = berths.map(|berth| &self.sea.ships[berth]);
        if a.vessel.position.distance_squared(b.vessel.position) > 40.0 * 40.0
            || !a.is_afloat()
            || !b.is_afloat()
        {
            return;
        }
        let (hulls, tick) = ([a.hull(), b.hull()], self.sea.tick);
        let (gap, apart) = hulls[0].gap(&hulls[1]);
        if gap >= 0.0 {
            return;
        }
        let closing =
            (hulls[1].heading * hulls[1].speed - hulls[0].heading * hulls[0].speed).dot(apart);
        let is_crash = closing > CRASH
            && [a, b].iter().all(|it| it.rammed_at.is_none_or(|at| tick > at + 5 * RATE));
        for (own, away) in [(0, apart), (1, -apart)] {
            let ship = &mut self.sea.ships[berths[own]];
            ship.vessel.position -= away * 0.5 * gap;
            ship.vessel.speed *= 1.0 - 0.1 * (-ship.vessel.heading.dot(away)).max(0.0);
            if is_crash {
                ship.rammed_at = Some(tick);
                self.hole(berths[own], hulls[1 - own].position, hulls[1 - own].id);
            }
        }
        if is_crash {
            self.annals.count(tick, "collisions");
            self.announce("collided", hulls[0].id, Some(hulls[1].id));
        }
    }

    /// Opens the sound plank that is nearest to a point of the world.
    pub(super) fn hole(&mut self, berth: usize, point: Vec3, by: AgentId) {
        let ship = &mut self.sea.ships[berth];
        let gap = |&leak: &usize| {
            ship.placement.to_world(ship.layout.leaks[leak]).distance(point).to_bits()
        };
        if let Some(leak) = (0..ship.holes.len()).filter(|&leak| !ship.holes[leak]).min_by_key(gap)
        {
            ship.holes[leak] = true;
            let id = ship.id;
            self.announce("holed_by", id, Some(by).filter(|&by| by != id));
        }
    }

    fn flood(&mut self, berth: usize) {
        let (tick, ship) = (self.sea.tick, &mut self.sea.ships[berth]);
        match ship.buoyancy {
            Buoyancy::Rising(since) if tick >= since + ticks(SURFACING) => {
                ship.buoyancy = Buoyancy::Afloat
            }
            Buoyancy::Afloat if ship.flood >= 1.0 => {
                ship.buoyancy = Buoyancy::Sinking(tick);
                let (id, position, is_crews) =
                    (ship.id, ship.vessel.position, ship.encounter().is_none());
                self.annals
                    .count(tick, if is_crews { "crew_ships_sunk" } else { "skeleton_ships_sunk" });
                self.annals.mark("sunk", position);
                self.announce("sank", id, None);
            }
            Buoyancy::Afloat => {
                ship.flood += ship.leaks().count() as f32 * SECONDS
                    / self.sea.kit.ship_type(ship.class).flooding;
            }
            _ => {}
        }
    }

    /// Lays a ship on the waves, and heels it before the wind.
    fn float(&mut self, berth: usize) -> Result<(), Error> {
        let (water, ship) = (&self.sea.water, &mut self.sea.ships[berth]);
        let (Vessel { position, heading, sail, .. }, time) =
            (ship.vessel, self.sea.tick as f64 / RATE as f64);
        let (ahead, right) =
            (heading * 0.4 * ship.rig.length, heading.cross(Vec3::Y) * 0.7 * ship.rig.beam);
        let [bow, stern, starboard, port] =
            [ahead, -ahead, right, -right].map(|it| water.height(position + it, time));
        let heel = 0.008 * sail * water.wind.dot(right);
        let back = -ahead.with_y(0.5 * (bow - stern)).normalize();
        let up = back.cross(right.with_y(0.5 * (starboard - port) - heel)).normalize();
        let share = |since: u64| ((self.sea.tick - since) as f32 * SECONDS / SURFACING).min(1.0);
        let under = match ship.buoyancy {
            Buoyancy::Rising(since) => 1.0 - share(since),
            Buoyancy::Afloat => 0.0,
            Buoyancy::Sinking(since) => share(since),
        };
        let y = 0.25 * (bow + stern + starboard + port)
            - DEPTHS[0] * under * under
            - DEPTHS[1] * ship.flood;
        ship.placement = Placement::new(
            position.with_y(y),
            Quat::from_mat3(&Mat3::from_cols(up.cross(back), up, back)).normalize(),
        );
        self.world.place_frame(ship.frame, ship.placement)?;

        // Sailors float off as the deck goes under.
        let frame = Some(ship.frame)
            .filter(|_| matches!(ship.buoyancy, Buoyancy::Sinking(_)) && y < -super::hulls::DECK);
        let awash = self
            .sea
            .people
            .iter()
            .filter(|it| frame.is_some() && it.place.frame == frame && it.crew().is_some());
        awash
            .into_iter()
            .try_for_each(|sailor| self.world.warp_to(sailor.id, sailor.position.with_y(0.0)))
    }

    fn remove_ship(&mut self, berth: usize) -> Result<(), Error> {
        let ship = self.sea.ships.remove(berth);
        let crew = self.sea.people.iter().filter(|person| person.home == Home::Ship(ship.id));
        crew.map(|it| it.id)
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|id| self.remove_person(id))?;
        self.world.remove_frame(ship.frame)?;
        self.retire(ship.id);
        match ship.owner {
            Owner::Skeletons(encounter) => self.sea.director.end(encounter).map(drop),
            Owner::Crew(crew) => {
                self.sea.crews[crew].lose_ship(self.sea.tick);
                Ok(())
            }
        }
    }
}
