//! Tells a siege wave by wave.

use wits::trace::Verdict;
use wits::{Appraisal, Factor};

use super::Siege;
use super::annals::{Errand, Wave};
use super::structure::StructureKind;
use crate::{Chapter, Story};

/// The most orders, and the most structures, that one chapter names.
const MOST_TOLD: usize = 6;

impl Siege {
    pub(super) fn tell(&self) -> Story {
        let chapter = |(index, wave): (usize, &Wave)| Chapter {
            title: format!("Wave {}", index + 1),
            text: format!("{}{}", self.orders_of(wave), self.fate_of(wave)),
        };
        let chapters = self.annals.waves.iter().enumerate().map(chapter).collect();
        Story { chapters, ending: self.ending() }
    }

    /// Squads that were sent against the same targets in a row are told of together.
    fn orders_of(&self, wave: &Wave) -> String {
        let mut groups: Vec<(Vec<usize>, &Errand)> = Vec::new();
        for errand in &wave.errands {
            match groups.iter_mut().find(|(_, first)| first.target == errand.target) {
                Some((squads, _)) if squads.contains(&errand.squad) => {}
                Some((squads, _)) => squads.push(errand.squad),
                None => groups.push((vec![errand.squad], errand)),
            }
        }
        let (mut text, mut on_the_way, mut last) = (String::new(), Vec::new(), None);
        for (squads, errand) in groups.iter().take(MOST_TOLD) {
            let who = match squads[..] {
                [one] => format!("Squad {}", one + 1),
                [one, other] => format!("Squads {} and {}", one.min(other) + 1, one.max(other) + 1),
                _ => format!("{} squads", squads.len()),
            };
            let goes_on = on_the_way.contains(&errand.squad);
            if last.replace(who.clone()).is_some_and(|last| goes_on && last == who) {
                text.replace_range(text.len() - 2.., ", then");
            } else {
                text += &format!("{who} went {}", if goes_on { "on to" } else { "for" });
            }
            let target = &self.battle.structures[errand.target].name;
            text += &format!(" the {target} ({}). ", self.reasons(errand));
            on_the_way.extend_from_slice(squads);
        }
        if let Some(more @ 1..) = groups.len().checked_sub(MOST_TOLD) {
            text += &format!("Orders went out against {}. ", count(more as u32, "more target"));
        }
        text
    }

    /// The factors that lifted the choice most above the mean of the others.
    fn reasons(&self, errand: &Errand) -> String {
        /// A second reason is given if it has this share of the first one's lead.
        const WORTH_TELLING: f32 = 0.3;
        let Some((chosen, others)) = errand.decision.options.split_first() else {
            return String::new();
        };
        let rivals: Vec<_> = others.iter().filter(|it| it.verdict == Verdict::Outscored).collect();
        if rivals.is_empty() {
            return "the only one left to take".to_owned();
        }
        let mut leads = Factor::ALL.map(|factor| {
            let output = |option: &Appraisal| option.outputs[factor as usize];
            let mean = rivals.iter().map(|rival| output(rival)).sum::<f32>() / rivals.len() as f32;
            ((output(chosen) - mean) * self.kit.doctrine.weight(factor), factor)
        });
        leads.sort_by(|a, b| b.0.total_cmp(&a.0));
        let kind = self.battle.structures[errand.target].kind;
        let told = leads.iter().take(2).filter(|lead| lead.0 > WORTH_TELLING * leads[0].0);
        let told: Vec<_> = told.map(|&(_, factor)| praise(factor, chosen, kind)).collect();
        if told.is_empty() { "as good as any".to_owned() } else { told.join(", ") }
    }

    fn fate_of(&self, wave: &Wave) -> String {
        let mut text = format!("{} of {} died", wave.lost, wave.sent);
        if wave.shot > 0 {
            text += &format!(", {} under the towers", wave.shot);
        }
        if wave.withdrawn > 0 {
            text += &format!(", and {} withdrew", wave.withdrawn);
        }
        let name = |&index: &usize| format!("the {}", self.battle.structures[index].name);
        let mut fallen: Vec<_> = wave.destroyed.iter().take(MOST_TOLD).map(name).collect();
        if let Some(more @ 1..) = wave.destroyed.len().checked_sub(MOST_TOLD) {
            fallen.push(format!("{more} more"));
        }
        match fallen.split_last() {
            None => text + ". Nothing fell.",
            Some((only, [])) => format!("{text}. Destroyed: {only}."),
            Some((last, rest)) => format!("{text}. Destroyed: {} and {last}.", rest.join(", ")),
        }
    }

    /// Such as "to wave 3 ", if later waves had set out by then.
    fn earlier_victor(&self) -> String {
        let is_stone = |&it: &usize| self.battle.structures[it].kind == StructureKind::Runestone;
        let earlier = self.annals.waves.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let victor = earlier.iter().position(|wave| wave.destroyed.iter().any(is_stone));
        victor.map_or(String::new(), |wave| format!("to wave {} ", wave + 1))
    }

    fn ending(&self) -> String {
        let seconds = self.battle.tick / u64::from(self.world.tick_rate().per_second());
        let toll = format!(
            "after {} and {}:{:02}, with {} and {} dead",
            count(self.annals.waves.len() as u32, "wave"),
            seconds / 60,
            seconds % 60,
            count(self.annals.total(|wave| wave.lost), "attacker"),
            count(self.annals.defenders_lost, "defender"),
        );
        let stone = self.battle.structures.iter().find(|it| it.kind == StructureKind::Runestone);
        let left = stone.map_or(0.0, |stone| (100.0 * stone.health / stone.full_health).ceil());
        match self.outcome {
            Some("attackers") => format!("The runestone fell {}{toll}.", self.earlier_victor()),
            Some("defenders") => format!("The attackers had nobody left {toll}."),
            _ => format!("The runestone stands at {left}% {toll}."),
        }
    }
}

fn praise(factor: Factor, chosen: &Appraisal, kind: StructureKind) -> String {
    let input = chosen.inputs[factor as usize];
    match factor {
        Factor::Success if input > 0.5 => "attacks on it had paid".to_owned(),
        Factor::Success => "others had cost more".to_owned(),
        Factor::Threat if input > 0.0 => format!("it had killed about {}", input.ceil()),
        Factor::Threat => "it had killed nobody".to_owned(),
        Factor::Damage => "already damaged".to_owned(),
        Factor::Value if kind.is_barrier() => "it bars the way in".to_owned(),
        Factor::Value => "worth more".to_owned(),
        Factor::Influence if input > 1.0 => "less deadly than most".to_owned(),
        Factor::Influence => "away from the killing".to_owned(),
        Factor::PathCost => "a cheap way there".to_owned(),
    }
}

/// Such as "1 wave" and "3 waves".
pub(super) fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
