//! Reinforcements. A side calls one in its first turn of a round, and it arrives when the next begins.

use serde::Serialize;
use wits::glam::IVec2;
use wits::grid::Traffic;

use super::character::{Id, Side};
use super::field::written;
use super::{Tactics, settings};
use crate::journal::ALERT;

/// How far one whose tile is taken may be put from it, as the way is walked.
const LEEWAY: f32 = 2.0;

#[derive(Clone, Serialize)]
pub(super) struct Teleporter {
    pub(super) charges: u32,
    /// The first round in which it can be used again.
    pub(super) ready_in: u32,
    /// Whether it can be used now.
    pub(super) is_open: bool,
    pub(super) arrival: Option<Arrival>,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Arrival {
    pub(super) class: usize,
    pub(super) tile: IVec2,
}

impl Teleporter {
    pub(super) fn new(rules: &settings::Teleporter) -> Self {
        Self { charges: rules.charges, ready_in: rules.first_round, is_open: false, arrival: None }
    }
}

impl Tactics {
    pub(super) fn call(&mut self, side: Side, class: usize, tile: IVec2) {
        let (teleporter, kit) = (&mut self.state.teleporters[side as usize], &self.board.kit);
        teleporter.charges -= 1;
        teleporter.ready_in = self.state.round + 1 + kit.settings.teleporter.cooldown;
        teleporter.arrival = Some(Arrival { class, tile });
        self.announce_teleporter(
            "called",
            side,
            &format!("{} to {}", kit.classes[class].name, written(tile)),
        );
    }

    /// At the start of a round.
    pub(super) fn run_teleporter(&mut self, side: Side) {
        if let Some(Arrival { class, tile }) = self.state.teleporters[side as usize].arrival {
            match self.room_near(side, tile) {
                Some(place) => self.arrive(side, class, place, place != tile),
                None => self.announce_teleporter(
                    "delayed",
                    side,
                    &format!("no room at {}", written(tile)),
                ),
            }
        }
        let teleporter = &mut self.state.teleporters[side as usize];
        teleporter.is_open = teleporter.charges > 0
            && teleporter.arrival.is_none()
            && self.state.round >= teleporter.ready_in;
    }

    /// The nearest free tile that the other side has not called someone to. Of two, it is the one nearer home.
    fn room_near(&self, side: Side, tile: IVec2) -> Option<IVec2> {
        let (field, theirs) =
            (&self.board.field, self.state.teleporters[side.other() as usize].arrival);
        let near = field.grid().range([tile], LEEWAY, &Traffic::default());
        let is_free =
            |tile| self.board.has_room(Id::MAX, tile) && theirs.is_none_or(|it| it.tile != tile);
        let home = field.terrain.teleporters[side as usize];
        let free = near.iter().filter(|(tile, _)| is_free(*tile));
        free.min_by_key(|(tile, way)| (way.movement.to_bits(), tile.distance_squared(home)))
            .map(|it| it.0)
    }

    fn arrive(&mut self, side: Side, class: usize, tile: IVec2, is_diverted: bool) {
        self.state.teleporters[side as usize].arrival = None;
        let id = self.enlist(side, class, tile);
        self.state.annals.round().arrivals.push((id, is_diverted));
        self.announce(if is_diverted { "diverted" } else { "arrived" }, id, None, &written(tile));
        self.show_arrival(side, tile);
        self.call_out(id, "arrives", ALERT);
    }
}
