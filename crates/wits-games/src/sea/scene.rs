//! What the sea looks like, as records for a viewer.

use wits::sea::Course;
use wits::trace::{
    Figure, Fitting, Fittings, Identity, Pose, Record, Route, Stage, Stance, Steering, Strand,
    Trace,
};
use wits::{AgentId, Name, Quat, Value, Vec3};

use super::beasts::Beast;
use super::isles::HUT;
use super::kraken::{HEIGHT, INK, Kraken, RISING, Tentacle};
use super::person::{BUTTONS, Kind, Person};
use super::ship::{Owner, Ship};
use super::state::Sea;
use super::{RATE, SECONDS, Voyage, bearing, ticks};

/// What changes slowly is told of once in so many ticks.
const SLOWLY: u64 = 10;
const BONE: [u8; 3] = [70, 150, 110];
const WOOD: [u8; 3] = [120, 84, 48];

pub(super) fn facing(heading: Vec3) -> Quat {
    wits::planar::rotation(wits::planar::from_world(heading))
}

fn identity(id: AgentId, name: Name, team: &str, radius: f32) -> Record {
    let mut identity = Identity::new(id, name.as_str());
    (identity.team, identity.radius) = (Some(team.to_owned()), radius);
    Record::Identity(identity)
}

fn figure(id: AgentId, model: &str, color: [u8; 3], size: Vec3, health: f32) -> Record {
    let mut figure = Figure::new(id, model.into(), color, size);
    figure.health = Some(health.clamp(0.0, 1.0));
    Record::Figure(figure)
}

impl Sea {
    pub(super) fn figure_of(&self, person: &Person) -> Record {
        let (model, color, size) = match person.kind {
            Kind::Sailor => (
                "sailor",
                person.crew().map_or(BONE, |it| self.crews[it].color),
                Vec3::new(0.7, 1.8, 0.7),
            ),
            Kind::Captain => ("skeleton_captain", BONE, Vec3::new(0.75, 1.9, 0.75)),
            Kind::Deckhand | Kind::Guard => ("skeleton", BONE, Vec3::new(0.7, 1.8, 0.7)),
            Kind::Pig => ("pig", [232, 160, 156], Vec3::new(0.6, 0.7, 1.2)),
            Kind::Chicken => ("chicken", [244, 238, 224], Vec3::new(0.35, 0.55, 0.5)),
            Kind::Snake => ("snake", [200, 60, 50], Vec3::new(0.7, 0.7, 0.9)),
        };
        figure(
            person.id,
            model,
            color,
            size,
            person.health / self.kit.settings.body(person.kind).health,
        )
    }
}

impl Voyage {
    pub(super) fn show_changes(&mut self) {
        let is_stale = std::mem::take(&mut self.journal.is_stale);
        let Some(mut trace) = self.journal.trace.take() else { return };
        let is_new = !std::mem::replace(&mut self.journal.has_scenery, true);
        self.show_all(&mut trace, is_new || is_stale);
        self.journal.trace = Some(trace);
    }

    pub(super) fn show_all(&self, trace: &mut Trace, is_new: bool) {
        let (sea, is_due) = (&self.sea, is_new || self.sea.tick.is_multiple_of(SLOWLY));
        if is_due {
            let mut water = sea.water.clone();
            water.stains.extend(
                sea.krakens.iter().map(|it| (it.center, INK * self.risen(it.born_at, it.left_at))),
            );
            trace.push(Record::Water(water));
            trace.push(Record::Stage(self.stage()));
            trace.push(Record::Agenda(sea.director.agenda()));
            sea.ships.iter().for_each(|ship| self.show_ship(ship, trace));
        }
        if is_new || sea.tick.is_multiple_of(RATE) {
            self.show_islands(trace);
        }
        sea.people
            .iter()
            .filter(|it| is_new || !it.is_asleep)
            .for_each(|it| self.show_person(it, is_due, trace));
        sea.beasts.iter().for_each(|beast| self.show_beast(beast, trace));
        sea.krakens.iter().for_each(|kraken| self.show_kraken(kraken, trace));
    }

    fn stage(&self) -> Stage {
        let (sea, mut stage) = (&self.sea, Stage::default());
        let me = sea
            .people
            .iter()
            .find(|it| it.is_played)
            .or(sea.people.iter().find(|it| it.crew() == Some(0)));
        let mut readouts: Vec<(&str, String)> = Vec::new();
        if let Some((me, ship)) = me.and_then(|me| Some((me, sea.own_ship(me.id)?))) {
            readouts.push(("Water", format!("{:.0}%", 100.0 * ship.flood)));
            readouts.push(("Holes", ship.leaks().count().to_string()));
            readouts.push(("Wind", clock(ship, -sea.water.wind)));
            if let Owner::Crew(crew) = ship.owner {
                let (crew, way) =
                    (&sea.crews[crew], sea.crews[crew].anchorage - ship.vessel.position);
                let errand =
                    if sea.map.islands[crew.island].is_outpost { "Outpost" } else { "Treasure" };
                readouts.push((errand, format!("{:.0} m, {}", way.length(), clock(ship, way))));
            }
            readouts.push(("Planks", me.planks.to_string()));
            readouts.push(("Sail", format!("{:.0}%", 100.0 * ship.vessel.sail)));
            readouts
                .extend(me.crew().map(|crew| ("Sold", sea.crews[crew].chests_sold.to_string())));
        }
        stage.readouts = readouts.into_iter().map(|(name, text)| (name.into(), text)).collect();
        stage.buttons = BUTTONS.map(Name::new).into();
        stage
    }

    fn show_islands(&self, trace: &mut Trace) {
        let map = &self.sea.map;
        for (place, island) in map.islands.iter().enumerate() {
            let shape = &map.shapes[island.shape];
            let palm = |&it: &Vec3| {
                Fitting::new("palm".into(), it, Vec3::new(5.0, 7.0, 5.0), [60, 140, 60])
            };
            let mut items: Vec<Fitting> = shape.palms.iter().map(palm).collect();
            let seeker = self
                .sea
                .crews
                .iter()
                .find(|crew| crew.island == place && crew.treasure(map).is_some());
            items.extend(seeker.map(|crew| {
                Fitting::new("cross".into(), shape.heart, Vec3::new(2.0, 0.5, 2.0), crew.color)
            }));
            items.extend(
                island
                    .is_outpost
                    .then(|| Fitting::new("hut".into(), shape.heart - Vec3::Y * 0.4, HUT, WOOD)),
            );
            trace.push(Record::Fittings(Fittings::new(island.frame.as_agent(), items)));
        }
    }

    fn show_ship(&self, ship: &Ship, trace: &mut Trace) {
        let (layout, size) = (ship.layout, Vec3::new(ship.rig.beam, 4.0, ship.rig.length));
        let team = if let Owner::Crew(crew) = ship.owner {
            self.sea.crews[crew].name.as_str()
        } else {
            super::lives::SKELETONS
        };
        trace.push(identity(ship.id, ship.name, team, 0.5 * ship.rig.beam));
        trace.push(figure(
            ship.id,
            "ship",
            ship.color,
            size,
            (50.0 * (1.0 - ship.flood)).round() / 50.0,
        ));
        let outward = |model: &str, place: Vec3, by: Vec3, size: Vec3, color| {
            let side = Vec3::X * place.x.signum();
            let mut fitting =
                Fitting::new(model.into(), place + side * by.x + Vec3::Y * by.y, size, color);
            fitting.facing = side;
            fitting
        };
        let mut items = vec![Fitting::new(
            "wheel".into(),
            layout.helm + Vec3::NEG_Z * 0.7,
            Vec3::new(1.1, 1.5, 0.3),
            WOOD,
        )];
        items.extend(
            layout
                .cannons
                .iter()
                .map(|&it| outward("cannon", it, Vec3::X * 0.9, Vec3::new(0.7, 1.3, 1.5), [40; 3])),
        );
        items.extend(layout.ladders.map(|it| {
            outward("ladder", it, Vec3::new(-0.1, -3.3, 0.0), Vec3::new(0.8, 4.2, 0.12), WOOD)
        }));
        let holes = ship.leaks().map(|leak| ship.place_of(leak));
        items.extend(holes.map(|it| {
            outward("hole", it, Vec3::new(1.0, 0.4, 0.0), Vec3::new(0.9, 0.9, 0.3), [12, 14, 20])
        }));
        let (height, set) =
            (0.42 * ship.rig.length, 0.08 + 0.92 * (8.0 * ship.vessel.sail).round() / 8.0);
        items.extend(layout.masts.iter().map(|&mast| {
            let foot = mast + Vec3::new(0.0, 0.57 * ship.rig.length - height * set, -0.35);
            Fitting::new(
                "sail".into(),
                foot,
                Vec3::new(1.5 * ship.rig.beam, height * set, 2.0 * set),
                ship.color,
            )
        }));
        trace.push(Record::Fittings(Fittings::new(ship.id, items)));
        let mut route = Route::new(ship.id, ship.status());
        route.goal = match ship.helmsman.course() {
            Course::To { place, .. } => place.into(),
            Course::Broadside { target, .. } | Course::Ram(target) => target.into(),
            _ => Value::Nothing,
        };
        trace.push(Record::Route(route));
        trace.push(Record::Steering(Steering::new(ship.id, ship.advice)));
    }

    fn show_person(&self, person: &Person, is_due: bool, trace: &mut Trace) {
        if is_due || person.hurt_at + 1 == self.sea.tick {
            trace.push(self.sea.figure_of(person));
        }
        let swing = person.used_at[0].filter(|&at| self.sea.tick < at + ticks(0.4));
        let (doing, since) = match (person.working, swing) {
            (Some((station, since)), _) => (Some(station.name()), since),
            (_, Some(at)) => (Some("slash"), at),
            _ => (None, 0),
        };
        let mut stance = Stance::new(
            person.id,
            if doing.is_some() { "active" } else { "ready" }.into(),
            since,
            ticks(0.4) as u32,
        );
        (stance.ability, stance.looks) = (doing.map(Name::new), doing.map(Name::new));
        if is_due || since + 1 == self.sea.tick {
            trace.push(Record::Stance(stance));
        }
    }

    fn show_beast(&self, beast: &Beast, trace: &mut Trace) {
        let (fish, size) = (beast.fish, Vec3::new(0.45, 0.4, 1.0) * beast.length);
        trace.push(identity(beast.id, beast.name, "monsters", 0.15 * beast.length));
        trace.push(figure(
            beast.id,
            "shark",
            beast.color,
            size,
            beast.health / beast.body(&self.sea.kit).health,
        ));
        let rotation = facing(fish.heading)
            * Quat::from_rotation_x(fish.slope)
            * Quat::from_rotation_z(0.25 * fish.bend);
        trace.push(Record::Pose(Pose::new(beast.id, fish.position, fish.velocity(), rotation)));
        if self.sea.tick.is_multiple_of(SLOWLY) {
            let mut route = Route::new(beast.id, self.sea.status_of(beast.id));
            route.goal = beast.wish.0.into();
            trace.push(Record::Route(route));
        }
    }

    /// From 0 under water to 1.
    fn risen(&self, born_at: u64, sunk_at: Option<u64>) -> f32 {
        let share = |since: u64| (self.sea.seconds_since(since) / RISING).min(1.0);
        share(born_at).min(sunk_at.map_or(1.0, |at| 1.0 - share(at)))
    }

    fn show_kraken(&self, kraken: &Kraken, trace: &mut Trace) {
        let pose = |id, position| Record::Pose(Pose::new(id, position, Vec3::ZERO, Quat::IDENTITY));
        let settings = &self.sea.kit.settings.kraken;
        trace.push(identity(kraken.id, kraken.name, "monsters", 0.0));
        trace.push(figure(
            kraken.id,
            "none",
            kraken.color,
            Vec3::ONE,
            kraken.health / settings.health,
        ));
        trace.push(pose(kraken.id, kraken.center.with_y(-6.0)));
        for tentacle in &kraken.tentacles {
            let risen = self.risen(kraken.born_at, tentacle.sunk_at);
            trace.push(identity(tentacle.id, tentacle.name, "monsters", 1.5));
            trace.push(figure(
                tentacle.id,
                "none",
                kraken.color,
                Vec3::new(3.0, 0.7 * HEIGHT * risen, 3.0),
                tentacle.health / settings.tentacle_health,
            ));
            trace.push(pose(tentacle.id, tentacle.position));
            trace.push(Record::Route(Route::new(tentacle.id, self.sea.status_of(tentacle.id))));
            self.show_limb(kraken, tentacle.position, risen, self.grip(tentacle), trace);
        }
        let risen = self.risen(kraken.born_at, kraken.left_at);
        kraken
            .scenery
            .iter()
            .for_each(|&base| self.show_limb(kraken, base, 0.8 * risen, None, trace));
    }

    /// What a tentacle reaches for, and how far it has got there.
    fn grip(&self, tentacle: &Tentacle) -> Option<(Vec3, f32)> {
        let (target, since) = tentacle.target?;
        let there = self.sea.position_of(target)?
            + Vec3::Y * if self.sea.ship(target).is_some() { 2.5 } else { 1.0 };
        let poised = (there + Vec3::Y * 7.0, (self.sea.seconds_since(since) / 1.5).min(1.0));
        Some(tentacle.struck_at.map_or(poised, |at| {
            (poised.0.lerp(there, (5.0 * self.sea.seconds_since(at)).min(1.0)), 1.0)
        }))
    }

    fn show_limb(
        &self,
        kraken: &Kraken,
        base: Vec3,
        risen: f32,
        grip: Option<(Vec3, f32)>,
        trace: &mut Trace,
    ) {
        let sway = bearing((self.sea.tick % (600 * RATE)) as f32 * SECONDS / 6.0 + 0.37 * base.x);
        let resting = base
            + (kraken.center - base).normalize_or_zero() * 4.0
            + sway * 2.5
            + Vec3::Y * HEIGHT * 0.85;
        let tip = grip.map_or(resting, |(there, share)| resting.lerp(there, share));
        let (root, bend) = (base.with_y(-1.5), base - sway * 1.5 + Vec3::Y * HEIGHT * 1.1);
        let curve = |step: u8| {
            let share = f32::from(step) / 9.0;
            root.lerp(bend, share).lerp(bend.lerp(tip, share), share)
                - Vec3::Y * HEIGHT * (1.0 - risen)
        };
        if risen > 0.0 {
            trace.push(Record::Strand(Strand::new(
                "tentacle".into(),
                (0..=9).map(curve).collect(),
                2.4,
                kraken.color,
            )));
        }
    }
}

/// A direction as a lookout calls it, with the bow at twelve.
fn clock(ship: &Ship, way: Vec3) -> String {
    let (ahead, right) =
        (way.dot(ship.vessel.heading), way.dot(ship.vessel.heading.cross(Vec3::Y)));
    let hours = (libm::atan2f(right, ahead) / std::f32::consts::FRAC_PI_6).round() as i32;
    format!("{} o'clock", (hours + 11).rem_euclid(12) + 1)
}
