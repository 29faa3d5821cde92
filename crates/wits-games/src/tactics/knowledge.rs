//! The fog of war: what one side sees, and what it remembers.

use serde::Serialize;
use wits::grid::{CellSet, is_within};

use super::board::Board;
use super::character::{Character, Side};

#[derive(Clone, Serialize)]
pub(super) struct Knowledge {
    pub(super) visible: CellSet,
    /// For each cell, the last round in which it was seen, or 0.
    pub(super) seen_in: Vec<u16>,
    /// By id.
    pub(super) sightings: Vec<Sighting>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Sighting {
    /// As it was then.
    pub(super) enemy: Character,
    pub(super) round: u32,
    pub(super) is_seen: bool,
}

impl Knowledge {
    pub(super) fn new(board: &Board) -> Self {
        let grid = board.field.grid();
        Self {
            visible: CellSet::new(grid),
            seen_in: vec![0; grid.cells().len()],
            sightings: Vec::new(),
        }
    }

    pub(super) fn seen(&self) -> impl Iterator<Item = &Character> {
        self.sightings.iter().filter(|it| it.is_seen).map(|it| &it.enemy)
    }

    pub(super) fn remembered(&self) -> impl Iterator<Item = &Character> {
        self.sightings.iter().filter(|it| !it.is_seen).map(|it| &it.enemy)
    }

    /// Looks around anew, and gives the enemies that have come into view.
    pub(super) fn look(&mut self, side: Side, board: &Board, round: u32) -> Vec<Character> {
        self.visible.clear();
        board.field.view(board.of(side).map(|own| own.tile)).iter().for_each(|cell| {
            self.visible.insert(cell);
            self.seen_in[board.field.index(cell)] = round as u16;
        });

        let in_view = board.of(side.other()).filter(|enemy| self.visible.contains(enemy.tile));
        let in_view: Vec<Character> = in_view.copied().collect();
        let is_new = |enemy: &&Character| self.seen().all(|seen| seen.id != enemy.id);
        let news = in_view.iter().filter(is_new).copied().collect();
        self.sightings.retain_mut(|sighting| {
            if std::mem::take(&mut sighting.is_seen) {
                let Some(enemy) = board.get(sighting.enemy.id) else { return false };
                // One who steps into the fog is seen to go there.
                if is_within(enemy.tile, sighting.enemy.tile, 1) {
                    sighting.enemy.tile = enemy.tile;
                }
            }
            !self.visible.contains(sighting.enemy.tile)
                && round - sighting.round <= board.kit.settings.memory
        });
        in_view.into_iter().for_each(|enemy| self.note(enemy, round));
        news
    }

    /// Learns where an enemy is, as when it attacks out of the fog.
    pub(super) fn note(&mut self, enemy: Character, round: u32) {
        let sighting = Sighting { enemy, round, is_seen: self.visible.contains(enemy.tile) };
        match self.sightings.binary_search_by_key(&enemy.id, |it| it.enemy.id) {
            Ok(place) => self.sightings[place] = sighting,
            Err(place) => self.sightings.insert(place, sighting),
        }
    }
}
