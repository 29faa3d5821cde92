//! One option while it is weighed, and how it is written as a row of a utility list.

use wits::glam::IVec2;
use wits::grid::{Cover, Way, is_within};
use wits::{Kind, Value};

use super::forecast::Forecast;
use super::survey::{Actor, Choice, Survey};
use crate::tactics::board::{Board, TOLL, Usage};
use crate::tactics::character::{Character, agent_of, id_of};
use crate::tactics::content::Skill;
use crate::tactics::field::center;

/// A list has as many of these as it needs.
pub(super) const FIELDS: [(&str, Kind); 4] =
    [("character", Kind::Any), ("to", Kind::Point), ("skill", Kind::Name), ("target", Kind::Place)];

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) survey: &'a Survey,
    pub(super) actor: &'a Actor,
    pub(super) choice: Choice,
    /// Its place among all.
    pub(super) skill: Option<usize>,
}

impl Survey {
    pub(super) fn trial(&self, choice: Choice, skill: Option<usize>) -> Trial<'_> {
        Trial { survey: self, actor: &self.actors[usize::from(choice.actor)], choice, skill }
    }

    pub(super) fn walk_row(&self, choice: &Choice) -> [Value; 2] {
        let character = &self.actors[usize::from(choice.actor)].character;
        let who = match self.outlook.can_call {
            true => self.outlook.board.kit.class(character).name.into(),
            false => agent_of(character.id).into(),
        };
        [who, center(choice.to).into()]
    }

    pub(super) fn use_row(&self, choice: &Choice, skill: &Skill) -> [Value; 4] {
        let [who, to] = self.walk_row(choice);
        [
            who,
            to,
            skill.name.into(),
            choice.target.map_or(center(choice.aim).into(), |id| agent_of(id).into()),
        ]
    }

    #[inline]
    pub(super) fn read_row(&self, row: &[Value]) -> Option<Trial<'_>> {
        let board = &self.outlook.board;
        let tile =
            |value: &Value| value.point().map(|point| IVec2::new(point.x as i32, point.z as i32));
        let actor = match *row.first()? {
            Value::Agent(agent) => {
                self.actors.iter().position(|it| agent_of(it.character.id) == agent)
            }
            ref name => self
                .actors
                .iter()
                .position(|it| name.name() == Some(board.kit.class(&it.character).name)),
        }?;
        let (user, to) = (&self.actors[actor].character, tile(row.get(1)?)?);
        let mut choice = Choice { actor: actor as u8, target: None, to, aim: to };
        let [_, _, Value::Name(name), target] = row else { return Some(self.trial(choice, None)) };
        choice.target = target.agent().and_then(id_of);
        choice.aim = match choice.target {
            Some(id) if id == user.id => to,
            Some(id) => board.get(id)?.tile,
            None => tile(target)?,
        };
        let skill =
            board.kit.class(user).skills.iter().find(|&&it| board.kit.skills[it].name == *name)?;
        Some(self.trial(choice, Some(*skill)))
    }
}

impl<'a> Trial<'a> {
    pub(super) fn board(&self) -> &'a Board {
        &self.survey.outlook.board
    }

    pub(super) fn user(&self) -> &'a Character {
        &self.actor.character
    }

    #[inline]
    pub(super) fn usage(&self) -> Option<Usage<'a>> {
        let skill = &self.board().kit.skills[self.skill?];
        Some(Usage { user: self.user(), from: self.choice.to, skill, aim: self.choice.aim })
    }

    #[inline]
    pub(super) fn forecast(&self) -> Forecast {
        self.usage()
            .zip(self.skill)
            .map_or_else(Forecast::default, |(usage, skill)| self.survey.forecast(&usage, skill))
    }

    pub(super) fn target(&self) -> Option<&'a Character> {
        self.board().get(self.choice.target.or_else(|| self.forecast().focus)?)
    }

    /// Where its turn ends.
    #[inline]
    pub(super) fn destination(&self) -> IVec2 {
        self.usage()
            .filter(|usage| usage.skill.leap.is_some())
            .map_or(self.choice.to, |usage| self.board().destination(&usage))
    }

    pub(super) fn way(&self) -> Way {
        self.actor.range.way(self.choice.to).unwrap_or_default()
    }

    /// The damage to expect from attacks of opportunity.
    pub(super) fn provoked(&self) -> f32 {
        let leap = self.usage().filter(|usage| usage.skill.provokes).map(|usage| {
            self.actor.traffic.get_or_init(|| self.board().traffic(usage.user)).toll(usage.from)
        });
        (self.way().tolls + leap.unwrap_or(0.0)) / TOLL
    }

    /// As a share of a character's health.
    pub(super) fn felt_by(&self, character: &Character, damage: f32) -> f32 {
        damage * self.board().kit.condition(character).taken / character.health as f32
    }

    /// The damage that the enemies could do at its destination. With `is_new`, only what each could
    /// do there beyond what it can do to others.
    pub(super) fn threat(&self, is_new: bool) -> f32 {
        let Forecast { focus, stop_chance, .. } = self.forecast();
        let all = self.survey.threats().on(self.destination()).map(|(menace, damage)| {
            let damage =
                if is_new { (damage - menace.without(self.user().id)).max(0.0) } else { damage };
            if Some(menace.id) == focus { damage * (1.0 - stop_chance) } else { damage }
        });
        self.felt_by(self.user(), all.sum())
    }

    /// The damage that enemies who have yet to act could do on a tile.
    pub(super) fn pending_threat(&self, tile: IVec2) -> f32 {
        let pending = self.survey.threats().on(tile).filter(|(menace, _)| !menace.has_acted);
        self.felt_by(self.user(), pending.map(|(_, damage)| damage).sum())
    }

    pub(super) fn cover(&self) -> f32 {
        let (field, tile) = (&self.board().field, self.destination());
        let shelter = |enemy: &Character| match field.has_line(enemy.tile, tile) {
            true => field.grid().cover(tile, enemy.tile),
            false => Cover::Full,
        };
        let (sum, count) = self
            .survey
            .outlook
            .enemies()
            .fold((0, 0), |(sum, count), it| (sum + shelter(it) as u8, count + 2_u8));
        if count == 0 { 1.0 } else { f32::from(sum) / f32::from(count) }
    }

    pub(super) fn allies_within(&self, tiles: u32) -> f32 {
        let (user, tile) = (self.user(), self.destination());
        self.board()
            .of(user.side)
            .filter(|it| it.id != user.id && is_within(it.tile, tile, tiles))
            .count() as f32
    }

    /// How far from its tile it could attack after a whole walk.
    pub(super) fn striking_range(&self) -> f32 {
        let kit = &self.board().kit;
        kit.class(self.user()).movement + kit.basic_attack(self.user()).reach[1] as f32
    }

    pub(super) fn urgency(&self) -> f32 {
        *self.actor.urgency.get_or_init(|| {
            let (user, kit) = (self.user(), &self.board().kit);
            let may_come = |enemy: &Character| {
                let range = self.striking_range() + kit.condition(enemy).movement;
                !enemy.has_acted && is_within(enemy.tile, user.tile, range as u32)
            };
            let has_target = self.actor.prospects.iter().any(|&damage| damage > 0.0);
            let gain =
                if !has_target && self.survey.outlook.enemies().any(may_come) { 1.0 } else { 0.0 };
            0.5 * (1.0 + self.pending_threat(user.tile).min(1.0) - gain)
        })
    }

    /// The share of what this leaves of its target's health that the others who can act could take.
    pub(super) fn follow_up(&self) -> Option<f32> {
        let (target, others) = (
            self.target()?,
            self.survey.actors.iter().filter(|it| it.character.id != self.user().id),
        );
        let damage: f32 = others.map(|other| other.prospects[usize::from(target.id)]).sum();
        let left = target.health as f32 - self.forecast().damage;
        Some(if left > damage { damage / left } else { 1.0 })
    }
}
