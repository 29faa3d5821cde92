//! The fight in words, ten seconds to a chapter.

use super::Duel;
use super::annals::{CHAPTER_TICKS, Deed, Tally};
use super::fighter::Side;
use crate::{Chapter, Story};

impl Duel {
    pub(super) fn tell(&self) -> Story {
        let rate = u64::from(self.world.tick_rate().per_second());
        let clock = |tick: u64| format!("{}:{:02}", tick / rate / 60, tick / rate % 60);
        let settings = &self.kit.settings;
        let (kind, is_alone) =
            (settings.enemy.mind().name().replace('_', " "), settings.enemies == 1);
        let enemy = if is_alone { format!("The {kind}") } else { "The enemy".to_owned() };
        let chapter = |(number, [player, other]): (u64, &[Tally; 2])| Chapter {
            title: clock(number * CHAPTER_TICKS),
            text: format!("The player {}. {enemy} {}.", deeds(player), deeds(other)),
        };
        let health = |side| self.fight.of(side).map(|it| it.health).sum::<f32>().ceil();
        let (time, left) = (clock(self.fight.tick), self.fight.of(Side::Enemy).count());
        let [own, theirs] = Side::BOTH.map(health);
        let ending = match self.outcome {
            Some("player") => format!("The player wins after {time}, with {own} health left."),
            Some("enemy") if is_alone => {
                format!("{enemy} wins after {time}, with {theirs} health left.")
            }
            Some("enemy") => {
                format!("{enemy} wins after {time}, with {left} of {} left.", settings.enemies)
            }
            Some(_) if left == 0 => {
                format!("It is a draw: the last two fall together after {time}.")
            }
            Some(_) => format!(
                "It is a draw after {time}: the player has {own} health, and the enemy {theirs}."
            ),
            None => format!("After {time} the player has {own} health, and the enemy {theirs}."),
        };
        Story { chapters: (0..).zip(&self.annals.chapters).map(chapter).collect(), ending }
    }
}

fn deeds(tally: &Tally) -> String {
    let (attacks, hits) = (tally.count(Deed::Attack), tally.count(Deed::Hit));
    let blows = match (attacks, hits) {
        (0, 0) => "does not attack".to_owned(),
        (_, 0) => format!("swings {} and never hits", times(attacks)),
        _ => format!(
            "swings {} and hits {}, for {:.0} damage",
            times(attacks),
            times(hits),
            tally.damage
        ),
    };
    let others = [
        ("parries", tally.count(Deed::Parry)),
        ("blocks", tally.count(Deed::Block)),
        ("dodges", tally.dodges()),
        ("feints", tally.count(Deed::Feint)),
        ("punishes a miss", tally.count(Deed::Punishment)),
        ("breaks a guard", tally.count(Deed::GuardBreak)),
    ];
    let others = others
        .into_iter()
        .filter(|it| it.1 > 0)
        .map(|(verb, count)| format!("{verb} {}", times(count)));
    [blows].into_iter().chain(others).collect::<Vec<_>>().join("; ")
}

fn times(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
