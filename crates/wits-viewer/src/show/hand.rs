//! Orders that are given by pointing: which piece is picked, which of its offers, and which tile.

use wits::planar::from_world;
use wits::{AgentId, Vec2};
use wits_games::{Offer, Preview, Prompt};

use super::Show;
use crate::pilot::Pointing;
use crate::reel::{Input, Live};
use crate::words::refusal;

pub(crate) struct Hand {
    pub(crate) prompt: Prompt,
    pub(crate) piece: AgentId,
    pub(crate) offers: Vec<Offer>,
    pub(crate) picked: usize,
    /// The seconds for which the game has waited. Its own clock stands still meanwhile.
    pub(crate) waited: f32,
    tick: u64,
}

impl Hand {
    pub(crate) fn offer(&self) -> Option<&Offer> {
        self.offers.get(self.picked)
    }
}

impl Show {
    pub(super) fn update_hand(&mut self, seconds: f32) {
        let prompt = self.reel.live().and_then(Live::prompt);
        let (tick, old) = (self.moment().tick, self.hand.take());
        let Some((prompt, first)) =
            prompt.and_then(|it| it.pieces.first().copied().map(|first| (it, first)))
        else {
            return;
        };
        let old = old.filter(|old| old.tick == tick && prompt.pieces.contains(&old.piece));
        let selected = self.selected().filter(|agent| prompt.pieces.contains(agent));
        let fresh = (selected.unwrap_or(first), 0, 0.0);
        let (piece, picked, waited) =
            old.map_or(fresh, |old| (old.piece, old.picked, old.waited + seconds));
        self.hand = Some(Hand { prompt, piece, offers: self.offers(piece), picked, waited, tick });
    }

    fn offers(&self, piece: AgentId) -> Vec<Offer> {
        self.reel.live().and_then(Live::game).map_or(Vec::new(), |game| game.offers(piece))
    }

    pub(crate) fn pick_piece(&mut self, piece: AgentId) {
        let offers = self.offers(piece);
        if let Some(hand) = &mut self.hand {
            (hand.piece, hand.offers, hand.picked) = (piece, offers, 0);
        }
    }

    pub(crate) fn pick_offer(&mut self, index: usize) {
        let Some(hand) = &mut self.hand else { return };
        match hand.offers.get(index) {
            Some(Offer { order: Some(order), .. }) => {
                let order = order.clone();
                self.order(&order);
            }
            Some(Offer { refusal: None, .. }) => hand.picked = index,
            _ => {}
        }
    }

    /// That of the tile of whoever is under the pointer, or else of the tile under it.
    pub(crate) fn pointed_preview(&self, pointing: Pointing) -> Option<&Preview> {
        let (hand, half) = (self.hand.as_ref()?, self.moment().grid()?.cell_size / 2.0);
        let previews = &hand.offer()?.previews;
        let on = |point| {
            previews
                .iter()
                .find(|it| (it.place - from_world(point)).abs().cmple(Vec2::splat(half)).all())
        };
        let feet =
            pointing.agent.and_then(|agent| Some(self.moment().actor(agent)?.pose?.position));
        let is_other_piece =
            pointing.agent.is_some_and(|it| it != hand.piece && hand.prompt.pieces.contains(&it));
        feet.and_then(on).or_else(|| pointing.ground.filter(|_| !is_other_piece).and_then(on))
    }

    pub(crate) fn click_tile(&mut self, pointing: Pointing) {
        let Some(hand) = &self.hand else { return };
        let stands_there = |piece: &AgentId| {
            let feet =
                self.moment().actor(*piece).and_then(|actor| actor.pose).zip(pointing.ground);
            feet.is_some_and(|(pose, ground)| pose.position.distance(ground) < 0.5)
        };
        let pieces = || hand.prompt.pieces.iter().copied();
        let piece =
            pieces().find(|&it| pointing.agent == Some(it)).or_else(|| pieces().find(stands_there));
        match (self.pointed_preview(pointing).map(|it| it.order.clone()), piece) {
            (Some(order), _) => self.order(&order),
            (None, Some(piece)) => self.pick_piece(piece),
            (None, None) => {}
        }
    }

    fn order(&mut self, typed: &str) {
        match self.hand.take().map(|hand| hand.prompt.parse(typed)) {
            Some(Ok(order)) => {
                let is_taken = self.give(Input::Order(order));
                self.playback.is_paused &= !is_taken;
            }
            Some(Err(error)) => self.tell(&refusal(&error)),
            None => {}
        }
    }
}
