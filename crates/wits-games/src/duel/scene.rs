//! What the duel looks like, as records for a viewer.

use wits::ability::Phase;
use wits::planar::to_world;
use wits::trace::{Callout, Figure, Pose, Record, Stage, Stance, Trace};
use wits::{AgentId, Fighting, Vec2, Vec3};

use super::Duel;
use super::annals::Deed;
use super::fighter::{Fight, Fighter, Side};
use super::movement::{Frame, RADIUS};
use super::settings::Kind;
use super::solid::Sort;
use crate::journal::{ALERT, HARM, PLAIN, STATUS};

/// The id of the first piece of scenery. No world gives these out.
const SCENERY: u64 = 1 << 29;

impl Duel {
    pub(super) fn show_changes(&mut self) {
        let Some(mut trace) = self.journal.trace.take() else { return };
        if !std::mem::replace(&mut self.journal.has_scenery, true) {
            self.show_arena(&mut trace);
        }
        self.show_fight(&mut trace);
        self.journal.trace = Some(trace);
    }

    pub(super) fn show_arena(&self, trace: &mut Trace) {
        let solids = self.arena.solids.iter().filter(|it| it.sort != Sort::Terrace).map(|solid| {
            let (size, model) = (
                2.0 * (solid.half + solid.radius),
                match solid.sort {
                    Sort::Pillar => "pillar",
                    _ => "parapet",
                },
            );
            (model, solid.center, solid.axis.perp(), Vec3::new(size.x, solid.top, size.y))
        });
        let field = Vec3::new(2.0, 0.0, 2.0) * (self.arena.reach + 0.8);
        let scenery = solids.chain([("countryside", Vec2::ZERO, Vec2::NEG_Y, field)]);
        for (id, (model, place, facing, size)) in (SCENERY..).map(AgentId::from_bits).zip(scenery) {
            trace.push(pose(id, &Frame::new(to_world(place), facing)));
            trace.push(Record::Figure(Figure::new(id, model.into(), Side::Enemy.color(), size)));
        }
    }

    /// The world has told of where the fighters were when they thought, so this tells where they are.
    pub(super) fn show_fight(&self, trace: &mut Trace) {
        let mut stage = Stage::default();
        let enemies = ("Enemies", self.fight.of(Side::Enemy).count().to_string());
        let readouts =
            [enemies].into_iter().chain(self.outcome.map(|it| ("Outcome", it.to_owned())));
        stage.readouts = readouts.map(|(name, text)| (name.into(), text)).collect();
        (stage.buttons, stage.has_lock_on) =
            (Fight::BUTTONS.iter().map(|&it| it.into()).collect(), true);
        trace.push(Record::Stage(stage));
        for fighter in &self.fight.fighters {
            trace.push(pose(fighter.id, &fighter.frame));
            trace.push(Record::Figure(fighter.figure()));
            trace.push(Record::Stance(self.stance(fighter)));
        }
    }

    pub(super) fn show_fall(&mut self, place: usize) {
        self.journal.record(|| Record::Figure(self.fight.fighters[place].figure()));
    }

    pub(super) fn show_wound(&mut self, whom: AgentId, damage: f32, is_blocked: bool) {
        if !is_blocked {
            self.journal
                .record(|| Record::Callout(Callout::new(whom, format!("-{damage:.0}"), HARM)));
        }
    }

    pub(super) fn call_out(&mut self, id: AgentId, deed: Deed, other: Option<AgentId>) {
        let (whom, text, color) = match (deed, other) {
            (Deed::Parry, _) => (id, "parry", ALERT),
            (Deed::Block, _) => (id, "block", PLAIN),
            (Deed::Evasion, _) => (id, "evaded", PLAIN),
            (Deed::Feint, _) => (id, "feint", STATUS),
            (Deed::GuardBreak, Some(victim)) => (victim, "guard broken", ALERT),
            _ => return,
        };
        self.journal.record(|| Record::Callout(Callout::new(whom, text, color)));
    }

    fn stance(&self, fighter: &Fighter) -> Stance {
        let Some(doing) = fighter.performer.doing() else {
            let Some(tell) = fighter.performer.tell() else {
                return Stance::new(fighter.id, "ready".into(), 0, 0);
            };
            let left = self.world.tick_rate().ticks_in(tell.ends[2]);
            let ticks = self.fight.tick + left - 1 - fighter.staggered_at;
            return Stance::new(
                fighter.id,
                "staggered".into(),
                fighter.staggered_at + 1,
                ticks as u32,
            );
        };
        let ([done, ticks], ability) = (doing.progress, doing.ability);
        // One that is held stands still in its last tick, and would otherwise be news in each.
        let since = match doing.phase {
            Phase::Active => {
                fighter.began_at + 1 + self.world.tick_rate().ticks_in(ability.phases[0])
            }
            _ => self.fight.tick.saturating_sub(done.into()),
        };
        let mut stance = Stance::new(fighter.id, doing.phase.name().into(), since, ticks);
        (stance.ability, stance.looks, stance.direction) =
            (Some(ability.name), Some(ability.looks), doing.direction);
        let ahead = if doing.phase == Phase::WindUp { ability.travel } else { 0.0 };
        stance.swing = ability.strike.map(|it| [it.reach + ahead, it.arc]);
        stance
    }
}

impl Fighter {
    /// What a log says of it.
    pub(super) fn status(&self) -> &'static str {
        match self.performer.doing() {
            Some(doing) => doing.ability.name.as_str(),
            None if self.performer.is_staggered() => "staggered",
            None if self.frame.velocity == Vec3::ZERO => "idle",
            None => "moving",
        }
    }

    fn figure(&self) -> Figure {
        let (model, width, height) = match self.kind {
            Kind::SwordKnight => ("sword_knight", 1.0, 1.85),
            Kind::AxeKnight => ("axe_knight", 1.2, 2.05),
            Kind::Fodder => ("ruffian", 0.9, 1.6),
        };
        let size = Vec3::new(2.0 * RADIUS * width, height, 2.0 * RADIUS * width);
        let mut figure = Figure::new(self.id, model.into(), self.side.color(), size);
        let stamina = self.performer.stamina() / self.performer.moveset().stamina().max(1e-6);
        (figure.health, figure.stamina) =
            (Some(self.health / self.full_health), Some((100.0 * stamina).floor() / 100.0));
        figure
    }
}

fn pose(id: AgentId, frame: &Frame) -> Record {
    Record::Pose(Pose::new(id, frame.position, frame.velocity, frame.rotation()))
}
