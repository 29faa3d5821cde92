//! Scores the targets for one squad.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wits_core::trace::Verdict;
use wits_core::{AgentId, Error};

use super::approach::Approach;
use super::heat::HEAT;
use super::target::{Known, Lesson};
use super::{Commander, SquadId};

/// Why a squad was sent where it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// Which squad.
    pub squad: SquadId,
    /// Every target that it could reach, best first.
    pub options: Vec<Appraisal>,
}

/// One target in a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Appraisal {
    /// Which.
    pub target: AgentId,
    /// The inputs, by [`Factor`](crate::Factor).
    pub inputs: [f32; 6],
    /// What the curves made of them, from 0 to 1.
    pub outputs: [f32; 6],
    /// The outputs' weighted mean.
    pub score: f32,
    /// `Chosen` or `Outscored`; `Outranked` if it has its share of squads; `Refused` if it is a
    /// barrier that no longer closes anything off, and is no shortcut.
    pub verdict: Verdict,
}

impl Commander {
    pub(super) fn decide(
        &self,
        squad: SquadId,
        approaches: &BTreeMap<AgentId, Approach>,
    ) -> Result<Decision, Error> {
        let (scorer, heat) = (&self.doctrine.0.scorer, self.influence.layer(HEAT)?);
        let numbers = &self.doctrine.0.numbers;
        let guess = self.guess_at_success();
        let beyond =
            self.targets.iter().filter(|(id, it)| !it.has_fallen && !approaches.contains_key(id));
        let opening = numbers.opening * beyond.fold(0.0, |best, (_, it)| it.target.value.max(best));

        let mut ranked = Vec::new();
        for (id, Known { target, damage, lesson, .. }) in &self.targets {
            let Some(approach) = approaches.get(id) else { continue };
            let value = match target.is_barrier && approach.closes_ground {
                true => target.value.max(opening),
                false => target.value.max(approach.leads_to.unwrap_or(0.0)),
            };
            let inputs = [
                success(lesson.gained, lesson.lost, guess, numbers.patience),
                lesson.kills,
                damage * value,
                value,
                heat.sample(approach.place),
                approach.cost,
            ];
            let outputs = std::array::from_fn(|index| scorer.explain(index, inputs[index]).output);
            let (score, verdict) = (scorer.score(inputs), Verdict::Outscored);
            let is_bypassed =
                target.is_barrier && !approach.closes_ground && approach.leads_to.is_none();
            let crowding = self.others_against(squad, *id) / numbers.squads_per_target as u32;
            ranked.push((
                (is_bypassed, crowding),
                Appraisal { target: *id, inputs, outputs, score, verdict },
            ));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.score.total_cmp(&a.1.score)));

        let best = ranked.first().map(|(rank, _)| *rank).unwrap_or_default();
        for (place, (rank, option)) in ranked.iter_mut().enumerate() {
            option.verdict = match *rank {
                _ if place == 0 => Verdict::Chosen,
                rank if rank == best => Verdict::Outscored,
                (true, _) => Verdict::Refused,
                (false, _) => Verdict::Outranked,
            };
        }
        Ok(Decision { squad, options: ranked.into_iter().map(|(_, option)| option).collect() })
    }

    /// The success of a target that has not been tried. With even odds alone, a commander who always
    /// does worse than that would try every target once, and finish none.
    fn guess_at_success(&self) -> f32 {
        let numbers = &self.doctrine.0.numbers;
        let sum = |amount: fn(&Lesson) -> f32| {
            self.targets.values().fold(0.0, |sum, known| sum + amount(&known.lesson))
        };
        let overall = success(sum(|it| it.gained), sum(|it| it.lost), 0.5, numbers.patience);
        overall + (0.5 - overall) * numbers.optimism
    }
}

/// The share of gains in a record that starts with `patience` troops' worth of the guess.
fn success(gained: f32, lost: f32, guess: f32, patience: f32) -> f32 {
    (gained + guess * patience) / (gained + lost + patience)
}
