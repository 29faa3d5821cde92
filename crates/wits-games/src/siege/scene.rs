//! What the siege looks like, as records for a viewer.

use wits::planar::to_world;
use wits::trace::{Figure, Identity, Pose, Record, Stage, Trace};
use wits::{AgentId, Vec2, Vec3};

use super::Siege;
use super::kit::BODY_RADIUS;
use super::structure::{Structure, StructureKind, structure_id, structure_index};
use super::troop::{Troop, TroopKind};

const ATTACKERS: [u8; 3] = [200, 62, 48];
const DEFENDERS: [u8; 3] = [52, 110, 208];
const BODY: Vec3 = Vec3::new(2.0 * BODY_RADIUS, 1.8, 2.0 * BODY_RADIUS);
/// The id of the first piece of scenery. No world gives these out, and no structure has one.
const SCENERY: u64 = 1 << 29;

/// All that the stage shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tally {
    counts: [u32; 5],
    is_night: bool,
    outcome: Option<&'static str>,
}

impl Siege {
    /// Tells the trace what has come to look different in this tick.
    pub(super) fn show_changes(&mut self) {
        let Some(mut trace) = self.journal.trace.take() else { return };
        let tally = self.tally();
        match self.journal.tally.replace(tally) {
            None => self.show_all(&mut trace),
            Some(told) if told != tally => trace.push(Record::Stage(self.stage(tally))),
            Some(_) => {}
        }
        self.journal.changed.iter().for_each(|&id| self.show_in(id, &mut trace));
        self.journal.changed.clear();
        self.journal.trace = Some(trace);
    }

    /// The same for one, at once.
    pub(super) fn show(&mut self, id: AgentId) {
        let Some(mut trace) = self.journal.trace.take() else { return };
        self.show_in(id, &mut trace);
        self.journal.trace = Some(trace);
    }

    pub(super) fn show_all(&self, trace: &mut Trace) {
        trace.push(Record::Stage(self.stage(self.tally())));
        let structures = (0..self.battle.structures.len()).map(structure_id);
        structures.chain(self.battle.troops.keys().copied()).for_each(|id| self.show_in(id, trace));
        for (id, (model, color, place, facing, size)) in (SCENERY..).zip(self.scenery()) {
            let id = AgentId::from_bits(id);
            trace.push(Record::Pose(pose(id, place, facing)));
            trace.push(Record::Figure(Figure::new(id, model.into(), color, size)));
        }
    }

    fn show_in(&self, id: AgentId, trace: &mut Trace) {
        if let Some(troop) = self.battle.troops.get(&id) {
            trace.push(Record::Figure(self.figure_of(id, troop)));
        } else if let Some(it) = structure_index(id).and_then(|at| self.battle.structures.get(at)) {
            show_structure(id, it, trace);
        }
    }

    fn figure_of(&self, id: AgentId, troop: &Troop) -> Figure {
        let model = match troop.kind {
            TroopKind::Leader => "standard_bearer",
            TroopKind::Melee | TroopKind::Defender => "swordsman",
            TroopKind::Ranged | TroopKind::Crew => "archer",
        };
        let color = if troop.kind.is_attacker() { ATTACKERS } else { DEFENDERS };
        let mut figure = Figure::new(id, model.into(), color, BODY);
        match troop.kind {
            TroopKind::Crew => {
                let tower = self.battle.structures.get(troop.home as usize);
                figure.lift = tower.map_or(0.0, |tower| tower.height);
            }
            _ => figure.health = Some(troop.health / troop.full_health),
        }
        figure
    }

    /// Each piece's model, color, place, facing and size. None of it is in anyone's way.
    fn scenery(&self) -> Vec<(&'static str, [u8; 3], Vec2, Vec2, Vec3)> {
        /// How far from a wall the grass is trodden away.
        const APRON: f32 = 4.0;
        const TENT: Vec3 = Vec3::new(4.5, 3.2, 5.0);
        let reach = self.muster.reach;
        let field = Vec3::new(2.0 * reach, 0.0, 2.0 * reach);
        let mut scenery = vec![("countryside", DEFENDERS, Vec2::ZERO, Vec2::NEG_Y, field)];
        for wall in self.battle.structures.iter().filter(|it| it.kind.is_barrier()) {
            let (outward, length) = (wall.outward(), wall.ends[0].distance(wall.ends[1]));
            let size = Vec3::new(length + APRON, 0.0, 2.0 * APRON);
            scenery.push((
                "earth",
                DEFENDERS,
                wall.middle() - outward * APRON / 2.0,
                outward,
                size,
            ));
        }
        let court = Vec3::new(1.2, 0.0, 1.2) * self.battle.settings.fortress.inner.radius;
        scenery.push(("paving", DEFENDERS, Vec2::ZERO, Vec2::NEG_Y, court));
        for camp in self.muster.camps.iter().take(12).map(|camp| camp.normalize()) {
            let edge = camp / camp.abs().max_element() * (reach + TENT.z);
            let tents = [-1.0, 0.0, 1.0].map(|side| edge + camp.perp() * side * 1.3 * TENT.x);
            scenery.extend(tents.map(|place| ("tent", ATTACKERS, place, -camp, TENT)));
        }
        scenery
    }

    fn tally(&self) -> Tally {
        let (waves, defenders) = (self.annals.waves.len() as u32, self.posts.len() as u32);
        let counts = [waves, self.attackers(), self.reserves, defenders, self.gold];
        Tally { counts, is_night: self.battle.settings.night, outcome: self.outcome }
    }

    fn stage(&self, tally: Tally) -> Stage {
        let names = ["Wave", "Attackers", "Reserves", "Defenders", "Gold"];
        let counts = names.into_iter().zip(tally.counts.map(|count| count.to_string()));
        let outcome = tally.outcome.map(|outcome| ("Outcome", outcome.to_owned()));
        let mut stage = Stage::default();
        stage.front = to_world(self.muster.camps[0].normalize());
        stage.readouts = counts.chain(outcome).map(|(name, text)| (name.into(), text)).collect();
        (stage.is_night, stage.buttons) = (tally.is_night, vec!["attack".into()]);
        stage
    }
}

fn show_structure(id: AgentId, structure: &Structure, trace: &mut Trace) {
    let Structure { kind, ends, radius, height, .. } = *structure;
    let (width, facing) = match kind {
        StructureKind::Wall | StructureKind::Gate => {
            (ends[0].distance(ends[1]), structure.outward())
        }
        _ => (2.0 * radius, structure.middle().normalize_or(Vec2::NEG_Y)),
    };
    let size = Vec3::new(width, height, 2.0 * radius);
    let mut figure = Figure::new(id, kind.name().into(), DEFENDERS, size);
    figure.health = Some(structure.health / structure.full_health);
    if structure.health == structure.full_health || trace.is_new() {
        trace.push(Record::Identity(Identity::new(id, &structure.name)));
        trace.push(Record::Pose(pose(id, structure.middle(), facing)));
    }
    trace.push(Record::Figure(figure));
}

fn pose(id: AgentId, place: Vec2, facing: Vec2) -> Pose {
    Pose::new(id, to_world(place), Vec3::ZERO, wits::planar::rotation(facing))
}
