//! What one use of a skill comes to, in the numbers that considerations read.

use wits::glam::IVec2;
use wits::grid::is_within;

use super::survey::{FORECASTS, Survey};
use crate::tactics::blow::Blow;
use crate::tactics::board::{Board, Usage};
use crate::tactics::character::Id;
use crate::tactics::content::Payload;

#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    /// Whom it is most about: its target, or else the one of those caught to whom it matters most.
    pub(super) focus: Option<Id>,
    /// These five are of the focus.
    pub(super) hit_chance: f32,
    pub(super) damage: f32,
    pub(super) kill_chance: f32,
    /// The chance that it loses its next turn, or its life.
    pub(super) stop_chance: f32,
    pub(super) pushed: f32,
    /// These are what can be expected in all, of health that there is to take or to give.
    pub(super) enemy_damage: f32,
    pub(super) ally_damage: f32,
    pub(super) healing: f32,
    pub(super) enemies: u8,
    pub(super) allies: u8,
}

impl Survey {
    #[inline]
    pub(super) fn forecast(&self, usage: &Usage<'_>, skill: usize) -> Forecast {
        // Most blasts are the same from wherever they are thrown.
        let is_anywhere = usage.skill.area.as_ref().is_some_and(|area| {
            area.payload.push == 0
                && usage.skill.leap.is_none()
                && !is_within(usage.from, usage.aim, area.radius)
                && usage.skill.direct == Payload::default()
        });
        let from = if is_anywhere { IVec2::NEG_ONE } else { usage.from };
        let key = [usage.user.id.into(), skill as i32, from.x, from.y, usage.aim.x, usage.aim.y];
        let hash = key
            .iter()
            .fold(0_u32, |hash, &it| (hash ^ it as u32).wrapping_mul(0x9e37_79b9).rotate_left(9));
        let slot = &self.forecasts[hash as usize % FORECASTS];
        slot.get().filter(|(known, _)| *known == key).map(|it| it.1).unwrap_or_else(|| {
            let forecast = Forecast::of(&self.outlook.board, usage);
            slot.set(Some((key, forecast)));
            forecast
        })
    }
}

impl Forecast {
    fn of(board: &Board, usage: &Usage<'_>) -> Self {
        let (mut sum, mut most) = (Self::default(), f32::MIN);
        for blow in board.blows(usage) {
            let (victim, (tile, collision)) = (blow.victim, board.aftermath(usage, &blow));
            let (health, damage) = (victim.health as f32, blow.mean_damage() + collision as f32);
            let ([lingering, mending], stuns) = lasting(board, &blow);
            let loss = blow.chance * (damage + lingering).min(health);
            let missing = board.kit.class(victim).health.saturating_sub(victim.health) as f32;
            let is_ally = victim.side == usage.user.side;
            if is_ally {
                sum.healing += blow.chance
                    * missing.min(mending + (blow.healing[0] + blow.healing[1]) as f32 / 2.0);
                (sum.allies, sum.ally_damage) = (sum.allies + 1, sum.ally_damage + loss);
            } else {
                (sum.enemies, sum.enemy_damage) = (sum.enemies + 1, sum.enemy_damage + loss);
            }

            let matters = match () {
                () if blow.tile == usage.aim && usage.skill.direct != Payload::default() => {
                    f32::MAX
                }
                () if is_ally => missing / (missing + health) - f32::from(usage.skill.is_attack()),
                () => damage / health,
            };
            if matters > most {
                (most, sum.focus, sum.hit_chance, sum.damage) =
                    (matters, Some(victim.id), blow.chance, damage);
                sum.kill_chance = blow.kill_chance(collision);
                sum.stop_chance = if stuns { blow.chance } else { sum.kill_chance };
                sum.pushed = (tile - blow.tile).abs().max_element() as f32;
            }
        }
        sum
    }
}

/// The damage and healing that a blow's statuses add to what its victim has coming, and whether one stuns.
fn lasting(board: &Board, blow: &Blow<'_>) -> ([f32; 2], bool) {
    blow.statuses().fold(([0.0; 2], false), |([damage, healing], stuns), (index, turns)| {
        let (status, added) =
            (&board.kit.statuses[index], turns.saturating_sub(blow.victim.statuses[index]));
        let [more, mended] = [status.damage, status.healing].map(|it| it as f32 * f32::from(added));
        ([damage + more, healing + mended], stuns || status.stuns)
    })
}
