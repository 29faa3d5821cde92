//! How a battle begins, goes from turn to turn and from round to round, and ends.

use std::sync::Arc;

use wits::glam::IVec2;
use wits::{Error, Random, TickRate};

use super::Tactics;
use super::annals::Annals;
use super::board::Board;
use super::character::{Id, Side};
use super::field::Field;
use super::kit::Kit;
use super::knowledge::Knowledge;
use super::state::{Beat, Glide, Manner, Member, State};
use super::teleporter::Teleporter;
use super::terrain::Terrain;

impl Tactics {
    pub(super) fn new(kit: Arc<Kit>, seed: u64) -> Result<Self, Error> {
        let terrain = Terrain::generate(&kit.settings.map, &mut Random::stream(seed, 0))?;
        let squad = kit.squad.iter().zip(terrain.muster(kit.squad.len()));
        let both = |(&class, tile)| {
            [(Side::Red, class, tile), (Side::Blue, class, terrain.opposite(tile))]
        };
        let mut cast: Vec<_> = squad.flat_map(both).collect();
        cast.sort_by_key(|&(side, ..)| side as usize);
        Ok(Self::staged(kit, terrain, &cast, seed))
    }

    /// A battle between characters, each of a side and a class, on a tile.
    pub(super) fn staged(
        kit: Arc<Kit>,
        terrain: Terrain,
        cast: &[(Side, usize, IVec2)],
        seed: u64,
    ) -> Self {
        let board =
            Board { field: Arc::new(Field::new(terrain, &kit)), characters: Vec::new(), kit };
        let mut dice = Random::stream(seed, 1);
        let first = Side::BOTH[dice.below(2) as usize];
        let state = State {
            tick: 0,
            round: 0,
            turn: first,
            first,
            beat: Beat::Show,
            since: 0,
            until: 0,
            command: None,
            activation: None,
            teleporters: Side::BOTH.map(|_| Teleporter::new(&board.kit.settings.teleporter)),
            knowledge: Side::BOTH.map(|_| Knowledge::new(&board)),
            roster: Vec::new(),
            dice,
            whims: Random::stream(seed, 2),
            last_clash: 1,
            annals: Annals::new(board.kit.skills.len()),
            outcome: None,
        };
        let (journal, pondering) = Default::default();
        let mut game = Self { board, state, is_played: false, journal, pondering };
        cast.iter().for_each(|&(side, class, tile)| _ = game.enlist(side, class, tile));
        game.begin_round();
        game.start(Beat::Decide, game.board.kit.settings.pace.think);
        game
    }

    pub(super) fn enlist(&mut self, side: Side, class: usize, tile: IVec2) -> Id {
        let (kit, roster, tick) = (&self.board.kit, &mut self.state.roster, self.state.tick);
        let id = roster.len() as Id;
        let number = 1 + roster.iter().filter(|it| (it.side, it.class) == (side, class)).count();
        let name = format!("{} {} {number}", side.name(), kit.classes[class].name);
        let facing = if side == Side::Red { IVec2::X } else { IVec2::NEG_X };
        let glide = Glide { from: tile, to: tile, since: tick, until: tick, manner: Manner::Slide };
        roster.push(Member { name, side, class, facing, glide });
        self.board.characters.push(Some(kit.recruit(id, side, class, tile)));
        id
    }

    pub(super) fn name(&self, id: Id) -> &str {
        &self.state.roster[usize::from(id)].name
    }

    /// Begins a beat that lasts so many seconds, and at least a tick.
    pub(super) fn start(&mut self, beat: Beat, seconds: f32) {
        let (state, ticks) = (&mut self.state, TickRate::default().ticks_in(seconds).max(1));
        (state.beat, state.since, state.until) = (beat, state.tick, state.tick + ticks);
        self.journal.is_stale = true;
    }

    /// Has both sides look around, and gives whether the one whose turn it is has seen someone new.
    pub(super) fn look(&mut self) -> bool {
        let news = Side::BOTH.map(|side| {
            let news =
                self.state.knowledge[side as usize].look(side, &self.board, self.state.round);
            news.iter().for_each(|enemy| self.announce("spotted", enemy.id, None, ""));
            !news.is_empty()
        });
        news[self.state.turn as usize]
    }

    /// Hands the turn to the other side, if that has anyone left to act.
    pub(super) fn next_turn(&mut self) {
        self.skip_the_stunned();
        while self.state.outcome.is_none() {
            let can_act = |&side: &Side| self.board.of(side).any(|it| !it.has_acted);
            if let Some(side) = [self.state.turn.other(), self.state.turn].into_iter().find(can_act)
            {
                self.state.turn = side;
                self.look();
                return self.start(Beat::Decide, self.board.kit.settings.pace.think);
            } else if self.state.round >= self.board.kit.settings.rounds {
                return self.end("draw");
            }
            self.state.first = self.state.first.other();
            self.state.turn = self.state.first.other();
            self.begin_round();
            self.skip_the_stunned();
        }
    }

    fn begin_round(&mut self) {
        self.state.round += 1;
        self.state.annals.open_round();
        self.announce_round();
        let kit = &self.board.kit;
        let remembered = self.state.knowledge.iter_mut().flat_map(|it| &mut it.sightings);
        let remembered = remembered.map(|sighting| &mut sighting.enemy);
        for character in self.board.characters.iter_mut().flatten().chain(remembered) {
            let class = kit.class(character);
            character.has_acted = false;
            character.energy = (character.energy + class.recovery).min(class.energy);
            character.cooldowns = character.cooldowns.map(|rounds| rounds.saturating_sub(1));
        }
        [self.state.first, self.state.first.other()]
            .into_iter()
            .for_each(|side| self.run_teleporter(side));
        self.look();
    }

    fn skip_the_stunned(&mut self) {
        let stunned =
            self.board.all().filter(|it| !it.has_acted && self.board.kit.condition(it).is_stunned);
        for id in stunned.map(|it| it.id).collect::<Vec<_>>() {
            self.announce("lost_turn", id, None, "");
            self.call_out(id, "loses a turn", crate::journal::STATUS);
            self.close_turn(id);
        }
        self.judge();
    }

    /// A character has acted, and its statuses take their toll and wear off.
    pub(super) fn close_turn(&mut self, id: Id) {
        let Some(character) = self.board.get(id).copied() else { return };
        let kit = self.board.kit.clone();
        for (status, _) in kit.statuses_of(&character) {
            self.mend(id, status.healing, None);
            self.hurt(id, status.damage, None, status.name.as_str());
        }
        if let Some(character) = self.board.get_mut(id) {
            character.has_acted = true;
            character.statuses = character.statuses.map(|turns| turns.saturating_sub(1));
        }
    }

    /// Ends the battle if a side has nobody left on the field.
    fn judge(&mut self) {
        match Side::BOTH.map(|side| self.board.of(side).next().is_some()) {
            [true, true] => {}
            [false, false] => self.end("draw"),
            [is_red, _] => self.end(if is_red { Side::Red } else { Side::Blue }.name()),
        }
    }

    fn end(&mut self, outcome: &'static str) {
        self.state.outcome = Some(outcome);
        self.look();
        self.start(Beat::Show, 0.0);
    }
}
