//! What a skill would do to each character. The rules, the AI and the player's previews all read this.

use wits::glam::IVec2;
use wits::grid::{Cover, is_within};

use super::board::{Board, Usage};
use super::character::Character;
use super::content::{Affects, Payload, Skill};

#[derive(Clone, Copy)]
pub(super) struct Blow<'a> {
    pub(super) victim: &'a Character,
    /// Where it stands, and where a push comes from.
    pub(super) tile: IVec2,
    pub(super) source: IVec2,
    pub(super) cover: Cover,
    pub(super) chance: f32,
    /// The least and the most, each as likely.
    pub(super) damage: [u32; 2],
    pub(super) healing: [u32; 2],
    pub(super) push: i32,
    payloads: [Option<&'a Payload>; 2],
}

impl<'a> Blow<'a> {
    /// Each with its turns.
    pub(super) fn statuses(&self) -> impl Iterator<Item = (usize, u8)> + use<'a> {
        self.payloads.into_iter().flatten().flat_map(|payload| payload.statuses.iter().copied())
    }

    pub(super) fn mean_damage(&self) -> f32 {
        (self.damage[0] + self.damage[1]) as f32 / 2.0
    }

    pub(super) fn expected_damage(&self) -> f32 {
        self.chance * self.mean_damage()
    }

    /// `extra` is damage that is sure to come with a hit.
    pub(super) fn kill_chance(&self, extra: u32) -> f32 {
        let [low, high] = self.damage.map(|damage| damage + extra);
        let deadly = (high + 1).saturating_sub(self.victim.health.max(low));
        self.chance * deadly as f32 / (high - low + 1) as f32
    }
}

impl Board {
    /// One for each character that a skill does something to.
    pub(super) fn blows<'a>(
        &'a self,
        usage: &Usage<'a>,
    ) -> impl Iterator<Item = Blow<'a>> + use<'a> {
        let (origin, Usage { user, skill, aim, .. }) = (self.origin(usage), *usage);
        let has_direct = skill.direct != Payload::default();
        self.all().filter_map(move |victim| {
            let (is_user, is_ally) = (victim.id == user.id, victim.side == user.side);
            let tile = if is_user { origin } else { victim.tile };
            let is_target = has_direct && aim == tile;
            let area = skill.area.as_ref().filter(|area| {
                is_within(aim, tile, area.radius)
                    && area.affects != if is_ally { Affects::Enemies } else { Affects::Allies }
                    && self.field.has_line(aim, tile)
            });
            let payloads = [is_target.then_some(&skill.direct), area.map(|area| &area.payload)];
            (is_target || area.is_some()).then(|| {
                let meets_cover = is_target && !is_ally && skill.meets_cover();
                let cover =
                    if meets_cover { self.field.grid().cover(tile, origin) } else { Cover::None };
                let source = if tile == aim { origin } else { aim };
                Blow { tile, source, ..self.blow(user, skill, victim, cover, payloads) }
            })
        })
    }

    /// An attack of opportunity. It moves nobody, and affects only its victim.
    pub(super) fn free_attack<'a>(&'a self, user: &Character, victim: &'a Character) -> Blow<'a> {
        let skill = self.kit.basic_attack(user);
        let area = skill.area.as_ref().filter(|area| area.affects != Affects::Allies);
        let payloads = [Some(&skill.direct), area.map(|area| &area.payload)];
        Blow { push: 0, ..self.blow(user, skill, victim, Cover::None, payloads) }
    }

    fn blow<'a>(
        &self,
        user: &Character,
        skill: &Skill,
        victim: &'a Character,
        cover: Cover,
        payloads: [Option<&'a Payload>; 2],
    ) -> Blow<'a> {
        /// No health is as high, and sums of such damage do not overflow.
        const MOST: f32 = 1e6;
        let all = || payloads.iter().flatten();
        let sum = |part: fn(&Payload) -> [u32; 2]| {
            [0, 1].map(|end| all().map(|it| part(it)[end]).sum::<u32>())
        };
        let condition = self.kit.condition(user);
        let scale = condition.dealt * self.kit.condition(victim).taken;
        let damage =
            sum(|it| it.damage).map(|damage| (damage as f32 * scale + 0.5).min(MOST) as u32);
        let is_welcome = victim.side == user.side && damage[1] == 0;
        let chance = if is_welcome { 1.0 } else { self.kit.hit_chance(&condition, skill, cover) };
        let (healing, push) = (sum(|it| it.healing), all().map(|it| it.push).sum());
        Blow {
            victim,
            tile: victim.tile,
            source: user.tile,
            cover,
            chance,
            damage,
            healing,
            push,
            payloads,
        }
    }

    /// Where a hit leaves its victim, and the damage of any collision on the way.
    pub(super) fn aftermath(&self, usage: &Usage<'_>, blow: &Blow<'_>) -> (IVec2, u32) {
        if blow.push == 0 {
            return (blow.tile, 0);
        }
        let pusher = Some((usage.user.id, self.origin(usage)));
        let (tile, collides) =
            self.shove(blow.victim.id, blow.tile, blow.source, blow.push, pusher);
        (tile, if collides { self.kit.settings.collision } else { 0 })
    }
}
