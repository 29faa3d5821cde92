//! What the battle looks like, as records for a viewer.

use wits::glam::IVec2;
use wits::grid::Tile;
use wits::planar::to_world;
use wits::trace::{
    Figure, Flight, Fog, Identity, Known, Plate, Pose, Pressed, Record, Route, Sensed, Stage,
    Surface, Terrain, Trace,
};
use wits::{AgentId, Controls, Quat, TickRate, Vec2, Vec3};

use super::Tactics;
use super::character::{Character, Id, Side, agent_of};
use super::content::Skill;
use super::field::{center, corners};
use super::knowledge::Sighting;
use super::state::Beat;
use super::terrain::MUD;

/// Characters are drawn small, like pieces, so that they hide few tiles.
const BODY: Vec3 = Vec3::new(0.6, 1.35, 0.6);
const CHEST: Vec3 = Vec3::new(0.0, 0.9, 0.0);
/// The ids of red's arrival tile, and of the first piece of scenery.
const ARRIVALS: u64 = 1010;
const SCENERY: u64 = 2000;
/// The meters of grass between the map and the woods.
const VERGE: f32 = 1.0;

impl Tactics {
    /// Tells the trace what has come to look different in this tick.
    pub(super) fn show_changes(&mut self) {
        let is_stale = std::mem::take(&mut self.journal.is_stale);
        let Some(mut trace) = self.journal.trace.take() else { return };
        let is_new = !std::mem::replace(&mut self.journal.has_scenery, true);
        if is_new {
            self.show_map(&mut trace);
        }
        match is_new || is_stale {
            true => self.show_battle(&mut trace),
            false => self.board.all().for_each(|it| trace.push(Record::Pose(self.pose(it.id)))),
        }
        self.journal.trace = Some(trace);
    }

    pub(super) fn show_map(&self, trace: &mut Trace) {
        let (terrain, size) = (&self.board.field.terrain, self.board.field.grid().size().as_vec2());
        let (middle, reach) = (size / 2.0 - 0.5, size.max_element() / 2.0 + VERGE);
        let mut ids = (SCENERY..).map(AgentId::from_bits);
        let mut put = |model: &str, place: Vec2, size: Vec3| {
            ids.next()
                .into_iter()
                .for_each(|id| stand(trace, Figure::new(id, model.into(), [200; 3], size), place));
        };
        put("countryside", middle, Vec3::new(2.0 * reach, 0.0, 2.0 * reach));
        for cell in terrain.grid.cells().filter(|cell| !terrain.teleporters.contains(cell)) {
            match terrain.grid.tile(cell) {
                Tile::WALL => put("ruin", cell.as_vec2(), Vec3::new(1.0, 1.3, 1.0)),
                Tile::LOW_WALL => put("barricade", cell.as_vec2(), Vec3::new(1.0, 0.6, 1.0)),
                _ => {}
            }
        }

        let surface = |material: &str, quads: &mut dyn Iterator<Item = [Vec2; 4]>| {
            let mut surface = Surface::default();
            let halves =
                quads.map(|it| it.map(to_world)).flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
            (surface.material, surface.triangles) = (material.to_owned(), halves.collect());
            surface
        };
        let tiles = |is_mud| {
            terrain
                .grid
                .cells()
                .filter(move |&it| (terrain.grid.tile(it) == MUD) == is_mud)
                .map(corners)
        };
        let ring = |half: Vec2| corners(IVec2::ZERO).map(|corner| middle + 2.0 * corner * half);
        let (inner, outer) = (ring(size / 2.0), ring(Vec2::splat(reach)));
        let verge =
            &mut (0..4).map(|at| [outer[at], outer[(at + 1) % 4], inner[(at + 1) % 4], inner[at]]);
        let mut ground = Terrain::default();
        ground.surfaces = [
            surface("grass", verge),
            surface("sand", &mut tiles(false)),
            surface("mud", &mut tiles(true)),
        ]
        .into();
        trace.push(Record::Terrain(ground));
    }

    pub(super) fn show_battle(&self, trace: &mut Trace) {
        trace.push(Record::Stage(self.stage()));
        for side in Side::BOTH {
            self.show_teleporter(side, trace);
            trace.push(Record::Fog(self.fog(side)));
        }
        for character in self.board.all() {
            let agent = agent_of(character.id);
            let mut identity = Identity::new(agent, self.name(character.id));
            (identity.team, identity.radius) =
                (Some(character.side.name().to_owned()), BODY.x / 2.0);
            trace.push(Record::Identity(identity));
            trace.push(Record::Pose(self.pose(character.id)));
            trace.push(Record::Figure(self.figure(character)));
            trace.push(Record::Plate(self.plate(character)));
            trace.push(Record::Route(self.route(character)));
            if self.state.beat == Beat::Decide && character.side == self.state.turn {
                trace.push(Record::Sensed(self.sensed(character)));
            }
        }
    }

    fn stage(&self) -> Stage {
        let turn = self
            .state
            .outcome
            .map_or(("Turn", self.state.turn.name()), |outcome| ("Outcome", outcome));
        let readouts = [("Round", self.state.round.to_string()), (turn.0, turn.1.to_owned())];
        let mut stage = Stage::default();
        (stage.front, stage.readouts) =
            (Vec3::Z, readouts.map(|(name, text)| (name.into(), text)).into());
        stage.buttons = vec!["use a skill".into()];
        stage
    }

    fn fog(&self, side: Side) -> Fog {
        let (grid, knowledge) = (self.board.field.grid(), &self.state.knowledge[side as usize]);
        // When it is over, the fog lifts.
        let is_over = self.state.outcome.is_some();
        let cells = grid
            .cells()
            .map(|cell| u8::from(is_over || knowledge.visible.contains(cell)))
            .collect();
        let mut fog = Fog::new(
            side.name().into(),
            Vec3::new(-0.5, 0.0, -0.5),
            1.0,
            grid.size().x as u32,
            cells,
        );
        let seen =
            self.board.of(side.other()).filter(|it| is_over || knowledge.visible.contains(it.tile));
        (fog.color, fog.seen) = (side.color(), seen.map(|enemy| agent_of(enemy.id)).collect());
        fog.remembered = knowledge
            .remembered()
            .filter(|_| !is_over)
            .map(|it| (agent_of(it.id), center(it.tile)))
            .collect();
        fog
    }

    fn show_teleporter(&self, side: Side, trace: &mut Trace) {
        let (teleporter, agent) = (&self.state.teleporters[side as usize], side.teleporter());
        let tile = self.board.field.terrain.teleporters[side as usize];
        trace.push(Record::Identity(Identity::new(agent, format!("{} teleporter", side.name()))));
        stand(
            trace,
            Figure::new(agent, "teleporter".into(), side.color(), Vec3::new(1.0, 1.7, 1.0)),
            tile.as_vec2(),
        );
        let mut plate = Plate::new(agent);
        (plate.is_ready, plate.details) = (teleporter.is_open, vec![self.teleporter_state(side)]);
        trace.push(Record::Plate(plate));

        if let Some(arrival) = teleporter.arrival {
            let agent = AgentId::from_bits(ARRIVALS + side as u64);
            let class = self.board.kit.classes[arrival.class].name;
            trace.push(Record::Identity(Identity::new(agent, format!("{} arrival", side.name()))));
            stand(
                trace,
                Figure::new(agent, "arrival".into(), side.color(), Vec3::new(1.0, 0.1, 1.0)),
                arrival.tile.as_vec2(),
            );
            let mut plate = Plate::new(agent);
            plate.marks = vec![format!("{class} next round").as_str().into()];
            plate.details = vec!["If this tile is taken then, it arrives beside it.".to_owned()];
            trace.push(Record::Plate(plate));
        }
    }

    pub(super) fn teleporter_state(&self, side: Side) -> String {
        let teleporter = &self.state.teleporters[side as usize];
        let when = match teleporter.is_open {
            _ if teleporter.charges == 0 => {
                return "The teleporter has no charges left.".to_owned();
            }
            true => "now, before anyone acts".to_owned(),
            false => format!("in round {}", teleporter.ready_in.max(self.state.round + 1)),
        };
        format!("The teleporter can call {} more, the next {when}.", teleporter.charges)
    }

    pub(super) fn pose(&self, id: Id) -> Pose {
        let member = &self.state.roster[usize::from(id)];
        let ((position, stride), facing) =
            (member.glide.at(self.state.tick), member.facing.as_vec2());

        let velocity = stride * TickRate::default().per_second() as f32;
        Pose::new(agent_of(id), position, velocity, wits::planar::rotation(facing))
    }

    pub(super) fn status(&self, character: &Character) -> &'static str {
        match &self.state.activation {
            Some(it)
                if it.active.id == character.id
                    && self.pose(character.id).velocity != Vec3::ZERO =>
            {
                "moving"
            }
            Some(it) if it.active.id == character.id => "acting",
            _ if character.has_acted => "done",
            _ => "ready",
        }
    }

    fn figure(&self, character: &Character) -> Figure {
        let class = self.board.kit.class(character);
        let mut figure =
            Figure::new(agent_of(character.id), class.model, character.side.color(), BODY);
        figure.health = Some(character.health as f32 / class.health as f32);
        figure
    }

    fn plate(&self, character: &Character) -> Plate {
        let (kit, mut plate) = (&self.board.kit, Plate::new(agent_of(character.id)));
        let (class, movement) = (kit.class(character), kit.condition(character).movement);
        plate.health = Some([character.health, class.health]);
        plate.is_ready = !character.has_acted && self.state.outcome.is_none();
        plate.details.extend(Some(class.about.clone()).filter(|about| !about.is_empty()));
        plate
            .details
            .push(format!("Energy {} of {}, movement {movement}", character.energy, class.energy));
        plate.details.push(format!("Skills: {}", self.skill_list(character)));
        for (status, turns) in kit.statuses_of(character) {
            plate.marks.push(status.name);
            plate.details.push(format!("{} for {turns} more: {}", status.name, status.about));
        }
        plate
    }

    /// Those that it cannot use yet are in brackets.
    pub(super) fn skill_list(&self, character: &Character) -> String {
        let skills = self.board.kit.skills_of(character).map(|(_, skill, cooldown)| {
            let is_ready =
                cooldown <= u8::from(character.has_acted) && skill.cost <= character.energy;
            if is_ready { skill.name.to_string() } else { format!("({})", skill.name) }
        });
        skills.collect::<Vec<_>>().join(", ")
    }

    fn route(&self, character: &Character) -> Route {
        let mut route = Route::new(agent_of(character.id), self.status(character).into());
        if let Some(activation) =
            self.state.activation.as_ref().filter(|it| it.active.id == character.id)
        {
            route.points =
                [character.tile].iter().chain(&activation.path).map(|&it| center(it)).collect();
            route.goal = route.points.last().copied().into();
        }
        route
    }

    /// What its side knows when it decides.
    fn sensed(&self, character: &Character) -> Sensed {
        let sightings = &self.state.knowledge[character.side as usize].sightings;
        let known = |Sighting { enemy, round, is_seen }: &Sighting| Known {
            id: agent_of(enemy.id),
            relation: "hostile".to_owned(),
            sense: if self.board.field.sees(character.tile, enemy.tile) { "sight" } else { "team" }
                .to_owned(),
            is_visible: *is_seen,
            position: center(enemy.tile),
            velocity: Vec3::ZERO,
            age: 0.0,
            confidence: 1.0
                - (self.state.round - round) as f32 / (self.board.kit.settings.memory + 1) as f32,
        };
        Sensed {
            agent: agent_of(character.id),
            eye: center(character.tile) + CHEST,
            facing: self.pose(character.id).rotation * Vec3::NEG_Z,
            sight_range: self.board.kit.settings.sight as f32 + 0.5,
            field_of_view: 360.0,
            contacts: sightings.iter().map(known).collect(),
            noises: Vec::new(),
            unseen: Vec::new(),
        }
    }

    /// Call it once the beat has begun.
    pub(super) fn show_wind_up(&mut self, user: &Character, skill: usize, aim: IVec2) {
        self.face(user.id, aim - user.tile);
        let (skill, ticks) = (&self.board.kit.skills[skill], self.state.until - self.state.since);
        let Some(looks) = skill.looks else { return };
        let mut flight =
            Flight::new(looks, center(user.tile) + CHEST, center(aim) + CHEST, ticks as u32);
        flight.rise = 0.07 * flight.from.distance(flight.to);
        flight.burst = skill.area.as_ref().map_or(0.0, |area| area.radius as f32) + 0.5;
        self.journal.record(|| Record::Flight(flight));
        self.journal.record(|| press(user, aim));
    }

    /// A blow by hand is seen when it lands.
    pub(super) fn show_stroke(&mut self, user: &Character, skill: &Skill, aim: IVec2) {
        if skill.looks.is_none() && aim != user.tile {
            self.journal.record(|| press(user, aim));
        }
    }

    pub(super) fn show_fall(&mut self, character: &Character) {
        let figure = self.figure(character);
        self.journal.record(|| Record::Figure(figure));
        self.journal.record(|| Record::Removed(figure.agent));
    }

    pub(super) fn show_arrival(&mut self, side: Side, tile: IVec2) {
        let mut flight =
            Flight::new("light".into(), center(tile) + 6.0 * Vec3::Y, center(tile) + CHEST, 6);
        flight.burst = 1.0;
        self.journal.record(|| Record::Flight(flight));
        self.journal.record(|| Record::Removed(AgentId::from_bits(ARRIVALS + side as u64)));
    }
}

fn stand(trace: &mut Trace, figure: Figure, place: Vec2) {
    trace.push(Record::Pose(Pose::new(figure.agent, to_world(place), Vec3::ZERO, Quat::IDENTITY)));
    trace.push(Record::Figure(figure));
}

fn press(user: &Character, aim: IVec2) -> Record {
    Record::Pressed(Pressed::new(
        agent_of(user.id),
        Controls::default().pressing(0).aiming_at(center(aim)),
    ))
}
