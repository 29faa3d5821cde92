//! Rolls the dice for a skill, and carries its effects out.

use std::cmp::Reverse;

use wits::glam::IVec2;

use super::Tactics;
use super::annals::Fall;
use super::blow::Blow;
use super::board::Usage;
use super::character::{Character, Id};
use super::content::{Leap, Skill};
use super::state::Manner;
use crate::journal::{HARM, HELP, PLAIN, STATUS};

impl Tactics {
    /// A leap toward the aim has been made by now.
    pub(super) fn use_skill(&mut self, user: &Character, skill: usize, aim: IVec2) {
        let board = self.board.clone();
        let whole = &board.kit.skills[skill];
        let skill = &Skill { leap: None, ignores_cover: !whole.meets_cover(), ..whole.clone() };
        let usage = Usage { user, from: user.tile, skill, aim };
        let mut blows: Vec<Blow<'_>> = board.blows(&usage).collect();
        // Those in front make room for those who are pushed after them.
        blows.sort_by_key(|blow| Reverse(blow.push.signum() * blow.tile.distance_squared(aim)));
        self.show_stroke(user, skill, aim);
        blows.iter().for_each(|blow| self.land(user, &skill.title(), blow));
        if let Some(Leap::Away(_)) = whole.leap {
            let tile = self.board.destination(&Usage { skill: whole, ..usage });
            self.glide(user.id, tile, Manner::Leap, 0.8 * board.kit.settings.pace.rest);
        }
    }

    pub(super) fn attack_freely(&mut self, enemy: Id, victim: &Character) {
        let board = self.board.clone();
        if let Some(enemy) = board.get(enemy) {
            self.show_stroke(enemy, board.kit.basic_attack(enemy), victim.tile);
            self.land(enemy, "attack of opportunity", &board.free_attack(enemy, victim));
        }
    }

    fn land(&mut self, user: &Character, cause: &str, blow: &Blow<'_>) {
        let (id, side, kit) = (blow.victim.id, blow.victim.side, self.board.kit.clone());
        if side != user.side {
            self.state.knowledge[side as usize].note(*user, self.state.round);
        }
        if self.state.dice.unit() >= blow.chance {
            self.announce("missed", user.id, Some(id), "");
            return self.call_out(id, "miss", PLAIN);
        }
        // A hit on one who is in the fog tells its side nothing.
        if side != user.side && self.state.knowledge[user.side as usize].visible.contains(blow.tile)
        {
            self.state.last_clash = self.state.round;
        }
        let [damage, healing] = [blow.damage, blow.healing]
            .map(|[low, high]| low + self.state.dice.below(high - low + 1));
        self.hurt(id, damage, Some(user.id), cause);
        self.mend(id, healing, Some(user.id));
        if blow.push != 0 && self.board.get(id).is_some() {
            let (tile, collides) = self.board.shove(id, blow.tile, blow.source, blow.push, None);
            self.glide(id, tile, Manner::Slide, 0.6 * kit.settings.pace.rest);
            self.announce("pushed", id, Some(user.id), "");
            self.hurt(id, if collides { kit.settings.collision } else { 0 }, Some(user.id), cause);
        }
        for (status, turns) in blow.statuses() {
            // The turn that is under way does not count.
            let is_active = self.state.activation.as_ref().is_some_and(|it| it.active.id == id);
            let Some(victim) = self.board.get_mut(id) else { break };
            let turns = turns + u8::from(is_active && !kit.statuses[status].stuns);
            victim.statuses[status] = victim.statuses[status].max(turns);
            let name = kit.statuses[status].name.as_str();
            self.announce("status", id, Some(user.id), name);
            self.call_out(id, name, STATUS);
        }
    }

    pub(super) fn hurt(&mut self, id: Id, damage: u32, by: Option<Id>, cause: &str) {
        let Some(victim) = self.board.get_mut(id).filter(|_| damage > 0) else { return };
        let damage = damage.min(victim.health);
        victim.health -= damage;
        let victim = *victim;
        self.state.annals.round().damage_taken[victim.side as usize] += damage;
        self.state.annals.wounds.push((victim.tile, damage));
        self.announce("damaged", id, by, &format!("{damage} from {cause}"));
        self.call_out(id, &format!("-{damage}"), HARM);
        if victim.health == 0 {
            self.state.annals.round().falls.push(Fall {
                id,
                tile: victim.tile,
                by,
                cause: cause.to_owned(),
            });
            self.announce("killed", id, by, "");
            self.show_fall(&victim);
            self.board.characters[usize::from(id)] = None;
        }
    }

    pub(super) fn mend(&mut self, id: Id, healing: u32, by: Option<Id>) {
        let kit = self.board.kit.clone();
        let Some(patient) = self.board.get_mut(id) else { return };
        let healing = healing.min(kit.class(patient).health.saturating_sub(patient.health));
        patient.health += healing;
        if healing > 0 {
            self.announce("healed", id, by, &healing.to_string());
            self.call_out(id, &format!("+{healing}"), HELP);
        }
    }
}
