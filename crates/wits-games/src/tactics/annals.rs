//! What the rules have counted, and the story that comes of it.

use std::collections::BTreeMap;

use serde::Serialize;
use wits::glam::IVec2;

use super::Tactics;
use super::character::{Id, Side};
use crate::{Chapter, Story};

#[derive(Clone, Default, Serialize)]
pub(super) struct Annals {
    pub(super) rounds: Vec<Round>,
    pub(super) activations: u32,
    /// The options that were laid before a utility leader.
    pub(super) options: u64,
    /// By skill.
    pub(super) uses: Vec<u32>,
    /// Where each hurt was taken, and how much.
    #[serde(skip)]
    pub(super) wounds: Vec<(IVec2, u32)>,
    /// What the player's side has seen happen since its last command.
    #[serde(skip)]
    pub(super) news: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Round {
    /// By side.
    pub(super) damage_taken: [u32; 2],
    pub(super) opportunity_attacks: u32,
    /// Each with whether its tile was taken.
    pub(super) arrivals: Vec<(Id, bool)>,
    pub(super) falls: Vec<Fall>,
}

#[derive(Clone, Serialize)]
pub(super) struct Fall {
    pub(super) id: Id,
    pub(super) tile: IVec2,
    pub(super) by: Option<Id>,
    pub(super) cause: String,
}

impl Annals {
    pub(super) fn new(skills: usize) -> Self {
        Self { uses: vec![0; skills], ..Self::default() }
    }

    pub(super) fn open_round(&mut self) {
        self.rounds.push(Round::default());
    }

    /// The one under way.
    pub(super) fn round(&mut self) -> &mut Round {
        let last = self.rounds.len() - 1;
        &mut self.rounds[last]
    }

    pub(super) fn falls(&self) -> impl Iterator<Item = &Fall> {
        self.rounds.iter().flat_map(|round| &round.falls)
    }
}

impl Tactics {
    fn lost(&self, side: Side) -> usize {
        self.state
            .annals
            .falls()
            .filter(|it| self.state.roster[usize::from(it.id)].side == side)
            .count()
    }

    pub(super) fn count(&self) -> BTreeMap<String, f64> {
        let annals = &self.state.annals;
        let arrivals = annals.rounds.iter().flat_map(|round| &round.arrivals);
        let counts = [
            ("activations", annals.activations.into()),
            ("blue_lost", self.lost(Side::Blue) as f64),
            (
                "opportunity_attacks",
                annals.rounds.iter().map(|it| f64::from(it.opportunity_attacks)).sum(),
            ),
            ("options_scored", annals.options as f64),
            ("red_lost", self.lost(Side::Red) as f64),
            ("reinforcements", arrivals.clone().count() as f64),
            ("reinforcements_diverted", arrivals.filter(|it| it.1).count() as f64),
            ("rounds", self.state.round.into()),
        ];
        let uses = self.board.kit.skills.iter().zip(&annals.uses);
        let uses = uses.map(|(skill, &count)| (format!("used_{}", skill.name), count.into()));
        counts.into_iter().map(|(name, count)| (name.to_owned(), count)).chain(uses).collect()
    }

    pub(super) fn tell(&self) -> Story {
        // A round's sums would tell a player of what has happened in the fog.
        let is_held = self.is_played && self.state.outcome.is_none();
        let rounds = if is_held { &[] } else { &self.state.annals.rounds[..] };
        let chapter = |(number, round)| Chapter {
            title: format!("Round {number}"),
            text: self.tell_round(round),
        };
        let [red, blue] = Side::BOTH.map(|side| self.board.of(side).count());
        let round = self.state.round;
        let ending = match self.state.outcome {
            None => format!("In round {round}, red has {red} left and blue has {blue}."),
            Some("red") => format!("Red wins in round {round}, with {red} left standing."),
            Some("blue") => format!("Blue wins in round {round}, with {blue} left standing."),
            Some(_) => {
                format!("It is a draw after round {round}: red has {red} left and blue has {blue}.")
            }
        };
        Story { chapters: (1..).zip(rounds).map(chapter).collect(), ending }
    }

    fn tell_round(&self, round: &Round) -> String {
        let titled = |id: Id| {
            let side = self.state.roster[usize::from(id)].side;
            self.name(id).replacen(side.name(), side.title(), 1)
        };
        let arrivals = round.arrivals.iter().map(|&(id, is_diverted)| {
            format!(
                "{} arrives{}.",
                titled(id),
                if is_diverted { ", beside its blocked tile" } else { "" }
            )
        });
        let damage = match round.damage_taken {
            [0, 0] => "Nobody is hurt.".to_owned(),
            [red, blue] => format!("Red takes {red} damage, and blue {blue}."),
        };
        let falls = round.falls.iter().map(|Fall { id, by, cause, .. }| {
            let whose = by.map(|by| format!("{}'s ", self.name(by))).unwrap_or_default();
            format!("{} falls to {whose}{cause}.", titled(*id))
        });
        arrivals.chain([damage]).chain(falls).collect::<Vec<_>>().join(" ")
    }
}
