//! One character's turn: its walk, the attacks that this provokes, and its skill.

use serde::Serialize;
use wits::glam::IVec2;
use wits::{Error, TickRate};

use super::Tactics;
use super::board::Usage;
use super::character::{Character, Id};
use super::content::Leap;
use super::outlook::{Active, Command, Deed};
use super::state::{Beat, Glide, Manner};
use crate::journal::ALERT;

#[derive(Clone, Serialize)]
pub(super) struct Activation {
    pub(super) active: Active,
    /// The tiles that it has yet to enter.
    pub(super) path: Vec<IVec2>,
    deed: Deed,
    /// Those who have had their free attack on the tile that it is leaving.
    answered: Vec<Id>,
    /// Whether its side has seen someone new since the command was given.
    is_alerted: bool,
    has_struck: bool,
}

impl Tactics {
    /// Starts to carry out a command, the AI's or a player's.
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Error> {
        let (path, side) = (self.outlook().check(command)?, self.state.turn);
        self.state.teleporters[side as usize].is_open = false;
        if side == self.board.kit.settings.player {
            self.state.annals.news.clear();
        }
        match command {
            Command::Act { character: id, deed, .. } => {
                let active = self.state.activation.as_ref().map(|it| it.active);
                self.state.annals.activations += u32::from(active.is_none());
                let active = active.unwrap_or(Active { id, walked: 0.0 });
                let answered = Vec::new();
                self.state.activation = Some(Activation {
                    active,
                    path,
                    deed,
                    answered,
                    is_alerted: false,
                    has_struck: false,
                });
                self.go_on();
            }
            Command::Call { class, tile } => {
                self.call(side, class, tile);
                self.start(Beat::Decide, self.board.kit.settings.pace.think);
            }
            Command::Pass => self.start(Beat::Decide, self.board.kit.settings.pace.think),
        }
        Ok(())
    }

    /// Ends the beat that is due, and begins the next.
    pub(super) fn advance(&mut self) {
        let active =
            self.state.activation.as_ref().and_then(|it| self.board.get(it.active.id)).copied();
        match (self.state.beat, active) {
            (Beat::WindUp { skill, aim }, Some(user)) => self.use_skill(&user, skill, aim),
            (Beat::FreeAttack(enemy), Some(victim)) => self.attack_freely(enemy, &victim),
            _ => return self.go_on(),
        }
        self.start(Beat::Show, self.board.kit.settings.pace.rest);
        self.look_out();
    }

    fn look_out(&mut self) {
        let has_news = self.look();
        self.state.activation.iter_mut().for_each(|activation| activation.is_alerted |= has_news);
    }

    fn go_on(&mut self) {
        let Some(Activation { active, path, deed, is_alerted, has_struck, .. }) =
            self.state.activation.clone()
        else {
            return self.next_turn();
        };
        let Some(character) = self.board.get(active.id).copied() else {
            return self.finish(active.id);
        };
        // It may be passing a friend, and then cannot stop.
        let can_stop = self.board.has_room(character.id, character.tile);
        let is_blocked = path
            .first()
            .and_then(|&tile| self.board.at(tile))
            .is_some_and(|it| it.side != character.side);
        let is_leaving = match deed {
            Deed::Use { skill, .. } if path.is_empty() => self.board.kit.skills[skill].provokes,
            _ => !path.is_empty(),
        };
        let is_done = has_struck || path.is_empty() && deed == Deed::Wait && !is_alerted;
        if is_done || can_stop && self.board.kit.condition(&character).is_stunned {
            self.finish(character.id);
        } else if can_stop && is_alerted || is_blocked || path.is_empty() && deed == Deed::Hold {
            self.halt(character.id, deed != Deed::Hold || !path.is_empty());
        } else if let Some(enemy) = self.next_watcher(&character).filter(|_| is_leaving) {
            self.provoke(enemy, &character);
        } else if let Some(&tile) = path.first() {
            self.step(&character, tile);
        } else if let Deed::Use { skill, aim } = deed {
            self.wind_up(&character, skill, aim);
        }
    }

    fn finish(&mut self, id: Id) {
        self.state.activation = None;
        self.close_turn(id);
        self.next_turn();
    }

    /// Asks for another command, for what is left of the turn.
    fn halt(&mut self, id: Id, is_cut_short: bool) {
        self.state.activation.iter_mut().for_each(|activation| activation.path.clear());
        if is_cut_short {
            self.announce("halted", id, None, "");
            self.call_out(id, "!", ALERT);
        }
        self.start(Beat::Decide, self.board.kit.settings.pace.think);
    }

    fn next_watcher(&self, character: &Character) -> Option<Character> {
        let answered = &self.state.activation.as_ref()?.answered;
        self.board
            .watchers(character.side, character.tile)
            .find(|it| !answered.contains(&it.id))
            .copied()
    }

    fn provoke(&mut self, enemy: Character, character: &Character) {
        self.state.activation.iter_mut().for_each(|activation| activation.answered.push(enemy.id));
        self.state.annals.round().opportunity_attacks += 1;
        self.announce("opportunity_attack", enemy.id, Some(character.id), "");
        self.call_out(enemy.id, "free attack", ALERT);
        self.start(Beat::FreeAttack(enemy.id), self.board.kit.settings.pace.wind_up);
        self.show_wind_up(&enemy, self.board.kit.class(&enemy).skills[0], character.tile);
    }

    fn step(&mut self, character: &Character, tile: IVec2) {
        let cost = self.board.field.grid().step_cost(character.tile, tile).unwrap_or_default();
        if let Some(activation) = &mut self.state.activation {
            activation.path.remove(0);
            activation.answered.clear();
            activation.active.walked += cost;
        }
        let seconds = self.board.kit.settings.pace.step * cost;
        self.face(character.id, tile - character.tile);
        self.glide(character.id, tile, Manner::Walk, seconds);
        self.start(Beat::Show, seconds);
        self.look_out();
    }

    fn wind_up(&mut self, user: &Character, index: usize, aim: IVec2) {
        let kit = self.board.kit.clone();
        let (skill, seconds) = (&kit.skills[index], kit.settings.pace.wind_up);
        let slot = kit.class(user).skills.iter().position(|&it| it == index).unwrap_or_default();
        if let Some(user) = self.board.get_mut(user.id) {
            user.energy = user.energy.saturating_sub(skill.cost);
            user.cooldowns[slot] = skill.cooldown as u8 + 1;
        }
        self.state.activation.iter_mut().for_each(|it| it.has_struck = true);
        self.state.annals.uses[index] += 1;
        let target = self.board.at(aim).map(|it| it.id).filter(|&id| id != user.id);
        self.announce("used", user.id, target, skill.name.as_str());
        self.call_out(user.id, &skill.title(), crate::journal::PLAIN);
        self.start(Beat::WindUp { skill: index, aim }, seconds);
        self.show_wind_up(user, index, aim);
        if skill.leap == Some(Leap::To) {
            let landing = self.board.origin(&Usage { user, from: user.tile, skill, aim });
            self.glide(user.id, landing, Manner::Leap, seconds);
        }
    }

    pub(super) fn face(&mut self, id: Id, way: IVec2) {
        if way != IVec2::ZERO {
            self.state.roster[usize::from(id)].facing = way;
        }
    }

    /// Puts a character on a tile, where it is seen to arrive in so many seconds.
    pub(super) fn glide(&mut self, id: Id, to: IVec2, manner: Manner, seconds: f32) {
        let Some(character) = self.board.get_mut(id).filter(|it| it.tile != to) else { return };
        let (from, since) = (std::mem::replace(&mut character.tile, to), self.state.tick);
        let until = since + TickRate::default().ticks_in(seconds).max(1);
        self.state.roster[usize::from(id)].glide = Glide { from, to, since, until, manner };
    }
}
