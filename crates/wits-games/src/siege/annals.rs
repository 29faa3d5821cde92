//! What the rules have counted, wave by wave.

use std::sync::Arc;

use serde::Serialize;
use wits::{Decision, Vec2};

use super::troop::TroopKind;

#[derive(Clone, Default, Serialize)]
pub(super) struct Annals {
    pub(super) waves: Vec<Wave>,
    /// All who have served, and those of them who died.
    pub(super) defenders: u32,
    pub(super) defenders_lost: u32,
    /// Where each attacker died.
    pub(super) graves: Vec<Vec2>,
    /// For each squad, the way that its leaders came until it turned back. It is only drawn.
    #[serde(skip)]
    pub(super) trails: Vec<Arc<Vec<Vec2>>>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Wave {
    pub(super) began: u64,
    pub(super) sent: u32,
    pub(super) lost: u32,
    /// How many of those towers killed.
    pub(super) shot: u32,
    pub(super) withdrawn: u32,
    /// The structures that it destroyed, in order.
    pub(super) destroyed: Vec<usize>,
    /// They are only told of, so they are no part of the hash.
    #[serde(skip)]
    pub(super) errands: Vec<Arc<Errand>>,
}

/// One order to one squad.
pub(super) struct Errand {
    pub(super) squad: usize,
    pub(super) target: usize,
    pub(super) route: Vec<Vec2>,
    pub(super) decision: Decision,
}

impl Annals {
    /// Gives its index.
    pub(super) fn begin_wave(&mut self, began: u64, sent: u32) -> usize {
        self.waves.push(Wave { began, sent, ..Wave::default() });
        self.waves.len() - 1
    }

    pub(super) fn note_order(
        &mut self,
        wave: usize,
        squad: usize,
        target: usize,
        route: Vec<Vec2>,
        decision: &Decision,
    ) {
        let decision = decision.clone();
        self.waves[wave].errands.push(Arc::new(Errand { squad, target, route, decision }));
    }

    pub(super) fn note_step(&mut self, squad: usize, place: Vec2) {
        /// Longer than the shuffling of a fight.
        const STRIDE: f32 = 2.5;
        if self.trails.len() <= squad {
            self.trails.resize_with(squad + 1, Arc::default);
        }
        if self.trails[squad].last().is_none_or(|last| last.distance(place) >= STRIDE) {
            Arc::make_mut(&mut self.trails[squad]).push(place);
        }
    }

    /// A defender is of no wave.
    pub(super) fn count_death(&mut self, wave: Option<usize>, killer: TroopKind, at: Vec2) {
        let Some(wave) = wave.map(|wave| &mut self.waves[wave]) else {
            self.defenders_lost += 1;
            return;
        };
        wave.lost += 1;
        wave.shot += u32::from(killer == TroopKind::Crew);
        self.graves.push(at);
    }

    pub(super) fn count_fall(&mut self, wave: usize, structure: usize) {
        self.waves[wave].destroyed.push(structure);
    }

    pub(super) fn total(&self, count: impl Fn(&Wave) -> u32) -> u32 {
        self.waves.iter().map(count).sum()
    }
}
