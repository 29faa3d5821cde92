//! The two leaders that the utility leader is measured against. They know what it would know.

use wits::Random;

use super::survey::Survey;
use super::trial::Trial;
use crate::tactics::outlook::Command;

impl Survey {
    fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        let uses = self
            .uses
            .iter()
            .enumerate()
            .flat_map(|(skill, uses)| uses.iter().map(move |it| (it, Some(skill))));
        uses.chain(self.walks.iter().map(|it| (it, None)))
            .map(|(&choice, skill)| self.trial(choice, skill))
    }

    /// Draws a character, then one of its skills or none, then a tile and a target for that.
    pub(super) fn at_random(&self, random: &mut Random) -> Command {
        let mut left: Vec<Trial<'_>> = self.trials().collect();
        let keys: [fn(&Trial<'_>) -> usize; 2] =
            [|it| it.choice.actor.into(), |it| it.skill.map_or(0, |it| it + 1)];
        for key in keys {
            let mut all: Vec<usize> = left.iter().map(key).collect();
            all.sort_unstable();
            all.dedup();
            let drawn = all.get(random.below(all.len() as u32) as usize).copied();
            left.retain(|trial| Some(key(trial)) == drawn);
        }
        let drawn = left.get(random.below(left.len() as u32) as usize);
        drawn.map_or(self.idle(), |trial| self.command(&trial.choice, trial.skill))
    }

    /// Each character goes for the nearest enemy that it can hit, with the skill that does most
    /// damage. The one who can do most acts first. With no target, they close in by the shortest way.
    ///
    /// It counts every enemy and ally in a blast, and the free attacks that it would provoke. Among
    /// equals it takes the tile with the best shot, and then with the most cover.
    pub(super) fn greedily(&self) -> Command {
        let worth = |it: &Trial<'_>| {
            let forecast = it.forecast();
            forecast.enemy_damage - forecast.ally_damage - it.provoked()
        };
        let attack_of = |actor: usize| {
            let own = self.trials().filter(|it| usize::from(it.choice.actor) == actor);
            let attacks = own.filter(|it| it.forecast().enemy_damage > 0.0 && worth(it) > 0.0);
            best(attacks, |it| {
                let caught = it.usage().into_iter().flat_map(|usage| it.board().blows(&usage));
                let enemies = caught.filter(|blow| blow.victim.side != it.user().side);
                let gap =
                    enemies.map(|blow| (blow.tile - it.user().tile).abs().max_element()).min();
                [-gap.unwrap_or(0) as f32, worth(it), it.cover(), -it.way().movement]
            })
        };
        let attack = best((0..self.actors.len()).filter_map(attack_of), |it| [worth(it)]);
        let walks = self.walks.iter().map(|&choice| self.trial(choice, None));
        let chosen = attack.or_else(|| {
            best(walks, |it| {
                // It calls at once, and the class whose best skill hurts most.
                let need =
                    if self.outlook.can_call { it.board().kit.danger(it.user()) } else { 0.0 };
                [need, -it.provoked(), -self.distance(it.choice.to), it.cover(), -it.way().movement]
            })
        });
        chosen.map_or(self.idle(), |trial| self.command(&trial.choice, trial.skill))
    }
}

/// The first of those whose rank is highest.
fn best<'a, const N: usize>(
    all: impl Iterator<Item = Trial<'a>>,
    rank: impl Fn(&Trial<'a>) -> [f32; N],
) -> Option<Trial<'a>> {
    let ranked = all.map(|trial| (rank(&trial), trial));
    ranked.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, trial)| trial)
}
