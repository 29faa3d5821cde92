//! What the dogfight looks like, as records for a viewer.

use wits::flight::{Craft, Missile};
use wits::trace::{Figure, Flight, Identity, Pose, Record, Route, Stage, Steering, Strand, Trace};
use wits::{AgentId, Value, Vec3};

use super::field::{GATE, RING, TURNS};
use super::kit::Kit;
use super::orbitals::ORBITAL_RADIUS;
use super::settings::Special;
use super::ship::{BUTTONS, Ship, Side};
use super::{Dogfight, SECONDS};

const CRYSTAL: [u8; 3] = [120, 255, 214];

impl Dogfight {
    pub(super) fn show_changes(&mut self) {
        let Some(mut trace) = self.journal.trace.take() else { return };
        let is_new = !std::mem::replace(&mut self.journal.has_scenery, true);
        self.show_all(&mut trace, is_new);
        self.journal.trace = Some(trace);
    }

    /// Asteroids are slow, so each is told of only in its turn.
    pub(super) fn show_all(&self, trace: &mut Trace, is_new: bool) {
        trace.push(Record::Stage(self.stage()));
        let field = &self.sky.field;
        for (place, rock) in field.rocks.iter().enumerate() {
            if is_new || (place + TURNS - self.sky.tick as usize % TURNS).is_multiple_of(TURNS) {
                let color = if rock.ore > 0 { CRYSTAL } else { [90; 3] };
                put(
                    trace,
                    rock.blip.id,
                    "asteroid",
                    color,
                    2.0 * rock.size,
                    &self.physics.state(rock.body),
                );
            }
        }
        if is_new {
            let width = 2.0 * (RING[0] + RING[1]);
            put(
                trace,
                GATE,
                "jump_gate",
                Side::Enemy.color(),
                Vec3::splat(width),
                &Craft::at(field.gate),
            );
        }
        for it in &self.debris {
            let (model, color) =
                if it.taker.is_some() { ("crystal", CRYSTAL) } else { ("wreckage", [96, 90, 92]) };
            put(trace, it.id, model, color, 2.0 * it.size, &self.physics.state(it.body));
        }
        for it in &self.orbitals {
            put(
                trace,
                it.id,
                "orbital",
                it.side.color(),
                Vec3::splat(2.0 * ORBITAL_RADIUS),
                &self.physics.state(it.body),
            );
        }
        for side in Side::BOTH {
            for missile in self.missiles[side as usize].flying() {
                let mut craft = Craft::at(missile.position).facing(missile.nose);
                craft.velocity = missile.velocity;
                put(
                    trace,
                    missile_id(side, missile),
                    "missile",
                    side.color(),
                    Vec3::splat(3.0),
                    &craft,
                );
            }
            for shot in &self.shots[side as usize] {
                let points = vec![shot.position, shot.position - shot.velocity * 2.0 * SECONDS];
                trace.push(Record::Strand(Strand::new("shot".into(), points, 0.5, side.color())));
            }
        }
        self.sky.ships.iter().for_each(|ship| self.show_ship(ship, trace));
    }

    fn show_ship(&self, ship: &Ship, trace: &mut Trace) {
        let (kit, color) = (&self.sky.kit, ship.side.color());
        let mut identity = Identity::new(ship.id, ship.name.as_str());
        (identity.team, identity.radius) = (Some(ship.side.name().to_owned()), ship.radius);
        trace.push(Record::Identity(identity));
        trace.push(pose(ship.id, &ship.craft));
        trace.push(Record::Figure(ship.figure(kit)));
        let mut own = |model: &str, points, width, color| {
            let mut strand = Strand::new(model.into(), points, width, color);
            strand.agent = Some(ship.id);
            trace.push(Record::Strand(strand));
        };
        for chain in ship.limbs.chains(&kit.model(ship.class).skeleton, ship.craft.rotation) {
            own("limb", chain, 0.24 * ship.radius, color);
        }
        if ship.has_crystal {
            own("cargo", vec![Vec3::NEG_Z * 1.3 * ship.radius], 3.0, CRYSTAL);
        }
        if let Some(way) = ship.played.and_then(|_| self.lead_for(ship)) {
            own("lead", vec![ship.craft.rotation.conjugate() * way], 0.0, color);
        }
        if trace.follows(ship.id) {
            let (order, mut route) =
                (ship.pilot.order(), Route::new(ship.id, ship.status().into()));
            route.goal = order.target.map(Value::from).or(order.place.map(Value::from)).into();
            trace.push(Record::Route(route));
            // An asteroid needs a name only once someone makes for it.
            if let Some((rock, place)) =
                order.target.and_then(|it| Some((it, self.sky.field.place_of(it)?)))
            {
                trace
                    .push(Record::Identity(Identity::new(rock, format!("asteroid {}", place + 1))));
            }
            trace.push(Record::Steering(ship.steering()));
        }
    }

    /// The sight that a person is given is the one that the AI's gunners have.
    fn lead_for(&self, ship: &Ship) -> Option<Vec3> {
        let gun = self.sky.kit.model(ship.class).gun?;
        let (own, target) =
            (ship.craft, self.sky.ship(self.lock_of(ship, 1.3 * gun.range)?)?.craft);
        let shot = wits::aim::lead(
            target.position - own.position,
            target.velocity - own.velocity,
            gun.speed,
            Vec3::ZERO,
        )?;
        Some(shot.direction * shot.seconds * gun.speed)
    }

    fn stage(&self) -> Stage {
        let (settings, mut stage) = (&self.sky.kit.settings, Stage::default());
        let ship = self
            .sky
            .ships
            .iter()
            .find(|it| it.played.is_some())
            .or(self.sky.of(Side::Player).next());
        let mut readouts = vec![("Enemies", self.sky.of(Side::Enemy).count().to_string())];
        readouts.push((
            "Crystals",
            match self.annals.bosses.len() < settings.mining.bosses.len() {
                true => format!(
                    "{} of {}",
                    self.annals.stock.min(settings.mining.cost),
                    settings.mining.cost
                ),
                false => self.annals.stock.to_string(),
            },
        ));
        readouts.extend(
            ship.map(|it| ("Missiles", format!("{} short, {} long", it.volleys[0], it.volleys[1]))),
        );
        let charged = ship.filter(|it| settings.of(it.class).special == Special::Lightning);
        readouts.extend(charged.map(|it| {
            ("Lightning", format!("{:.0}%", 100.0 * it.store / settings.lightning.charge))
        }));
        readouts.extend(self.outcome.map(|it| ("Outcome", it.to_owned())));
        stage.readouts = readouts.into_iter().map(|(name, text)| (name.into(), text)).collect();
        (stage.buttons, stage.radar) =
            (BUTTONS.iter().map(|&it| it.into()).collect(), Some(settings.radar));
        stage
    }

    pub(super) fn show_beam(&mut self, model: &str, ends: [Vec3; 2]) {
        let color = if model == "lightning" { [190, 220, 255] } else { CRYSTAL };
        self.journal.record(|| Record::Strand(Strand::new(model.into(), ends.into(), 1.0, color)));
    }

    pub(super) fn show_burst(&mut self, place: Vec3, radius: f32) {
        self.journal.record(|| {
            let mut burst = Flight::new("explosion".into(), place, place, 0);
            burst.burst = radius;
            Record::Flight(burst)
        });
    }

    pub(super) fn show_gone(&mut self, id: AgentId) {
        self.journal.record(|| Record::Removed(id));
    }

    pub(super) fn show_spent(&mut self, side: Side, missile: &Missile) {
        self.show_burst(missile.position, 7.0);
        self.show_gone(missile_id(side, missile));
    }
}

impl Ship {
    /// What a log says of it.
    pub(super) fn status(&self) -> &'static str {
        if self.played.is_some() { "played" } else { self.pilot.order().maneuver.name() }
    }

    pub(super) fn figure(&self, kit: &Kit) -> Figure {
        let model = format!("{}_ship", self.class.name());
        let mut figure = Figure::new(
            self.id,
            model.as_str().into(),
            self.side.color(),
            Vec3::splat(2.0 * self.radius),
        );
        figure.health = Some(self.hull / kit.settings.of(self.class).hull);
        figure
    }

    fn steering(&self) -> Steering {
        let (mut steering, requests) =
            (Steering::new(self.id, self.controls), self.pilot.requests());
        steering.is_played = self.played.is_some();
        if let Some(winner) = requests.winner().filter(|_| !steering.is_played) {
            steering.requests =
                requests.all().iter().map(|it| (it.name.into(), it.granted)).collect();
            steering.contest =
                Some((winner.name.into(), requests.all().iter().map(|it| it.asked).collect()));
        }
        steering
    }
}

fn missile_id(side: Side, missile: &Missile) -> AgentId {
    AgentId::from_bits((1 << 42) + 2 * missile.number + side as u64)
}

fn pose(id: AgentId, craft: &Craft) -> Record {
    Record::Pose(Pose::new(id, craft.position, craft.velocity, craft.rotation))
}

fn put(trace: &mut Trace, id: AgentId, model: &str, color: [u8; 3], size: Vec3, craft: &Craft) {
    trace.push(pose(id, craft));
    trace.push(Record::Figure(Figure::new(id, model.into(), color, size)));
}
