//! Sharks and megalodons: one body and one behavior, for swimmers or for ships.

use serde::Serialize;
use wits::sea::{Fins, Fish, Swimmer};
use wits::{AgentId, EncounterId, Error, Name, Vec3};

use super::encounters::Sort;
use super::kit::Kit;
use super::settings::Monster;
use super::state::{Sea, Sighting};
use super::{RATE, SECONDS, Voyage};
use crate::journal::HARM;

/// Its fin shows while it is no deeper than this share of its length.
const FIN: f32 = 0.2;
const JAW_TICKS: u64 = 2 * RATE;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Beast {
    pub(super) id: AgentId,
    pub(super) name: Name,
    pub(super) sort: Sort,
    pub(super) encounter: EncounterId,
    pub(super) color: [u8; 3],
    pub(super) length: f32,
    pub(super) fish: Fish,
    pub(super) swimmer: Swimmer,
    /// Where its brain wants it, at what share of its speed, and whether its jaws are open.
    pub(super) wish: (Vec3, f32, bool),
    pub(super) health: f32,
    pub(super) born_at: u64,
    /// When it last bit, and what.
    pub(super) bit_at: Option<u64>,
    pub(super) bitten: Option<AgentId>,
    /// The ship of whoever hurt it last.
    pub(super) provoked_by: Option<AgentId>,
    pub(super) is_leaving: bool,
}

impl Beast {
    pub(super) fn body<'a>(&self, kit: &'a Kit) -> &'a Monster {
        if self.sort == Sort::Shark { &kit.settings.shark } else { &kit.settings.megalodon }
    }

    pub(super) fn sighting(&self) -> Option<Sighting> {
        let (position, velocity) =
            (self.fish.position.with_y(0.0), self.fish.velocity().with_y(0.0));
        let sighting =
            Sighting { id: self.id, position, velocity, radius: 0.2 * self.length + 0.3 };
        (self.fish.position.y >= -FIN * self.length).then_some(sighting)
    }

    /// The meters from its jaws to a ship's side or a swimmer.
    pub(super) fn gap_to(&self, prey: Sighting, sea: &Sea) -> f32 {
        let jaws = self.fish.position + self.fish.heading * 0.4 * self.length;
        sea.ship(prey.id)
            .map_or_else(|| jaws.distance(prey.position), |ship| ship.hull().distance(jaws))
    }

    /// What it may attack, and can sense.
    pub(super) fn quarry<'a>(&'a self, sea: &'a Sea) -> impl Iterator<Item = Sighting> + 'a {
        let is_shark = self.sort == Sort::Shark;
        let swimmers = sea
            .people
            .iter()
            .filter(move |it| is_shark && it.is_swimming())
            .map(|it| (it.id, None));
        let ships = sea.ships.iter().filter(move |_| !is_shark).map(|it| (it.id, it.encounter()));
        let allowed =
            swimmers.chain(ships).filter(|(_, owner)| sea.director.attacks(self.encounter, *owner));
        allowed.filter_map(|(id, _)| sea.sighted_by(self.id, id))
    }
}

impl Voyage {
    pub(super) fn swim_beasts(&mut self) -> Result<(), Error> {
        for place in 0..self.sea.beasts.len() {
            let beast = &mut self.sea.beasts[place];
            let (body, mut fins, (goal, pace, bites)) =
                (beast.body(&self.sea.kit), Fins::default(), beast.wish);
            (fins.speed, fins.acceleration) = (body.speed, 0.6 * body.speed);
            (fins.turn_radius, fins.radius) = (body.turn_radius, 0.3 * beast.length);
            let controls =
                beast.swimmer.steer(&beast.fish, &fins, goal, pace, &self.sea.map.chart, SECONDS);
            beast.fish.step(&controls, &fins, SECONDS);
            if bites && beast.bit_at.is_none_or(|at| self.sea.tick >= at + JAW_TICKS) {
                self.bite(place)?;
            }
        }
        while let Some(place) =
            self.sea.beasts.iter().position(|it| it.is_leaving || it.health <= 0.0)
        {
            let Beast { id, encounter, is_leaving, .. } = self.sea.beasts[place];
            self.announce(if is_leaving { "left" } else { "killed" }, id, None);
            if !is_leaving {
                self.annals.count(self.sea.tick, "monsters_beaten");
            }
            self.sea.beasts.remove(place);
            self.retire(id);
            self.sea.director.end(encounter)?;
        }
        Ok(())
    }

    fn bite(&mut self, place: usize) -> Result<(), Error> {
        let (sea, beast) = (&self.sea, &self.sea.beasts[place]);
        let is_in_reach = |prey: &Sighting| beast.gap_to(*prey, sea) <= 0.8 + 0.1 * beast.length;
        let Some(prey) = beast.sighting().and_then(|_| beast.quarry(sea).find(is_in_reach)) else {
            return Ok(());
        };
        let (id, point, strength) = (beast.id, beast.fish.position, beast.body(&sea.kit).bite);
        let beast = &mut self.sea.beasts[place];
        (beast.bit_at, beast.bitten) = (Some(self.sea.tick), Some(prey.id));
        self.announce("bit", id, Some(prey.id));
        let Some(berth) = self.sea.berth_of(prey.id) else {
            return self.hurt(prey.id, strength, id);
        };
        self.note_blow_at(berth);
        (0..strength as u32).for_each(|_| self.hole(berth, point, id));
        Ok(())
    }

    pub(super) fn note_blow_at(&mut self, berth: usize) {
        if self.sea.ships[berth].encounter().is_some() {
            self.annals.count(self.sea.tick, "monster_attacks_on_skeletons");
        }
    }

    pub(super) fn wound_beast(&mut self, id: AgentId, damage: f32, by: AgentId) {
        let culprit = self.sea.own_ship(by).map_or(by, |ship| ship.id);
        let Some(beast) = self.sea.beasts.iter_mut().find(|beast| beast.id == id) else { return };
        (beast.health, beast.provoked_by) = (beast.health - damage, Some(culprit));
        self.call_out(id, || format!("-{}", damage.round()), HARM);
    }
}
