//! All that the side whose turn it is knows, and the commands that it may give. Neither the AI nor
//! the player's orders are shown anything else.

use serde::Serialize;
use wits::Error;
use wits::glam::IVec2;
use wits::grid::{Range, is_within};

use super::Tactics;
use super::board::{Board, Usage};
use super::character::{Character, Id, Side};
use super::content::{Leap, Skill, Target};
use super::field::written;
use super::knowledge::Knowledge;

/// What the AI and a player ask of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Command {
    Act {
        character: Id,
        to: IVec2,
        deed: Deed,
    },
    Call {
        class: usize,
        tile: IVec2,
    },
    /// Leaves the teleporter unused in this round.
    Pass,
}

/// What a character does after its walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum Deed {
    /// Asks for another command.
    Hold,
    Wait,
    Use {
        skill: usize,
        aim: IVec2,
    },
}

/// A character in the middle of its turn.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Active {
    pub(super) id: Id,
    pub(super) walked: f32,
}

pub(super) struct Outlook {
    pub(super) side: Side,
    /// With its own characters, and the enemies that it sees.
    pub(super) board: Board,
    pub(super) knowledge: Knowledge,
    pub(super) round: u32,
    /// The rounds since an enemy's skill last hit one of its own, or the other way around.
    pub(super) quiet_rounds: u32,
    pub(super) active: Option<Active>,
    pub(super) can_call: bool,
    /// By side. Both are shown to all.
    pub(super) arrivals: [Option<IVec2>; 2],
}

impl Tactics {
    pub(super) fn outlook(&self) -> Outlook {
        let (state, side) = (&self.state, self.state.turn);
        let (mut board, knowledge) = (self.board.clone(), state.knowledge[side as usize].clone());
        for slot in &mut board.characters {
            slot.take_if(|it| it.side != side && !knowledge.visible.contains(it.tile));
        }
        Outlook {
            side,
            board,
            knowledge,
            round: state.round,
            quiet_rounds: state.round - state.last_clash,
            active: state.activation.as_ref().map(|activation| activation.active),
            can_call: state.teleporters[side as usize].is_open,
            arrivals: state.teleporters.each_ref().map(|it| it.arrival.map(|arrival| arrival.tile)),
        }
    }
}

impl Outlook {
    /// Those that a command may be for.
    pub(super) fn ready(&self) -> impl Iterator<Item = &Character> {
        self.board
            .of(self.side)
            .filter(|it| !it.has_acted && self.active.is_none_or(|active| active.id == it.id))
    }

    /// Those that it sees, and those that it remembers.
    pub(super) fn enemies(&self) -> impl Iterator<Item = &Character> + Clone {
        self.knowledge.sightings.iter().map(|sighting| &sighting.enemy)
    }

    fn walked(&self) -> f32 {
        self.active.map_or(0.0, |active| active.walked)
    }

    pub(super) fn range(&self, character: &Character) -> Range {
        let movement = self.board.kit.condition(character).movement - self.walked();
        self.board.field.grid().range([character.tile], movement, &self.board.traffic(character))
    }

    /// Why a character cannot use one of its skills in this turn, wherever it goes.
    pub(super) fn hindrance(
        &self,
        character: &Character,
        skill: &Skill,
        cooldown: u8,
    ) -> Option<&'static str> {
        match () {
            () if cooldown > 0 => Some("it is cooling down"),
            () if skill.cost > character.energy => Some("there is not enough energy"),
            () if skill.is_stationary && self.walked() > 0.0 => {
                Some("it cannot be used after a walk")
            }
            () => None,
        }
    }

    /// Whether a skill may be aimed at a tile, if that is in reach.
    pub(super) fn is_fit(&self, usage: &Usage<'_>) -> bool {
        let Usage { user, from, skill, aim } = *usage;
        let side = self.board.at(aim).filter(|it| it.id != user.id).map(|it| it.side);
        match skill.target {
            Target::Enemy => side == Some(user.side.other()),
            Target::Ally => aim == from && skill.leap != Some(Leap::To) || side == Some(user.side),
            Target::Own => aim == from,
            Target::Tile => self.knowledge.visible.contains(aim) && self.board.field.is_open(aim),
        }
    }

    pub(super) fn allows(&self, usage: &Usage<'_>) -> bool {
        (!usage.skill.is_stationary || usage.from == usage.user.tile)
            && self.board.reaches(usage)
            && self.is_fit(usage)
    }

    /// Where reinforcements can be called to.
    pub(super) fn arrival_tiles(&self) -> impl Iterator<Item = IVec2> {
        let (board, reach) = (&self.board, self.board.kit.settings.teleporter.reach);
        let teleporter = board.field.terrain.teleporters[self.side as usize];
        let is_near = move |tile| {
            is_within(teleporter, tile, reach)
                || self.knowledge.visible.contains(tile)
                    && board.of(self.side).any(|it| is_within(it.tile, tile, reach))
        };
        let is_free = |tile| {
            board.field.is_open(tile)
                && board.at(tile).is_none()
                && !self.arrivals.contains(&Some(tile))
        };
        board.field.grid().cells().filter(move |&tile| is_near(tile) && is_free(tile))
    }

    pub(super) fn actor(&self, id: Id) -> Result<&Character, Error> {
        self.ready().find(|it| it.id == id).ok_or_else(|| match self.board.get(id) {
            Some(it) if it.side == self.side && !it.has_acted => {
                Error::invalid("another character is in the middle of its turn")
            }
            Some(it) if it.side == self.side => Error::invalid("it has acted in this round"),
            _ => Error::invalid("it is not one of this side's characters"),
        })
    }

    /// Gives the tiles that the command's walk enters, or says why the rules refuse it.
    pub(super) fn check(&self, command: Command) -> Result<Vec<IVec2>, Error> {
        let refuse = |message: String| Err(Error::invalid(message));
        let (id, to, deed) = match command {
            Command::Act { character, to, deed } => (character, to, deed),
            _ if !self.can_call => return refuse("the teleporter cannot be used now".into()),
            Command::Call { tile, .. } if self.arrival_tiles().all(|it| it != tile) => {
                let (tile, reach) = (written(tile), self.board.kit.settings.teleporter.reach);
                let help = format!(
                    "name a free tile within {reach} of the teleporter or of one of your characters"
                );
                return Err(
                    Error::invalid(format!("nobody can be called to {tile}")).with_help(help)
                );
            }
            _ => return Ok(Vec::new()),
        };
        let user = self.actor(id)?;
        let Some(path) = self.range(user).path(to) else {
            return refuse(format!("it cannot walk to {} in this turn", written(to)));
        };
        match deed {
            Deed::Hold if to == user.tile => return refuse("it stands there already".into()),
            Deed::Use { skill, aim } => {
                let Some((_, skill, cooldown)) =
                    self.board.kit.skills_of(user).find(|it| it.0 == skill)
                else {
                    return refuse("it has no such skill".into());
                };
                if let Some(why) = self.hindrance(user, skill, cooldown) {
                    return refuse(format!("{} cannot be used: {why}", skill.title()));
                } else if !self.allows(&Usage { user, from: to, skill, aim }) {
                    return refuse(format!(
                        "{} cannot be aimed at {}",
                        skill.title(),
                        written(aim)
                    ));
                }
            }
            _ => {}
        }
        Ok(path[1..].to_vec())
    }
}
