//! Characters on a map, and where they can go and aim. The rules have a board with everyone on it,
//! and a side has one with those that it sees.

use std::sync::Arc;

use wits::glam::IVec2;
use wits::grid::{Traffic, is_within};

use super::character::{Character, Id, Side};
use super::content::{Leap, Skill, Target};
use super::field::Field;
use super::kit::Kit;

/// The toll for a point of damage. No detour that fits in a turn costs as much.
pub(super) const TOLL: f32 = 1024.0;

#[derive(Clone)]
pub(super) struct Board {
    pub(super) kit: Arc<Kit>,
    pub(super) field: Arc<Field>,
    /// By id.
    pub(super) characters: Vec<Option<Character>>,
}

/// A skill as it is used, or might be.
#[derive(Clone, Copy)]
pub(super) struct Usage<'a> {
    pub(super) user: &'a Character,
    /// Where the user stands then, which need not be where the board has it.
    pub(super) from: IVec2,
    pub(super) skill: &'a Skill,
    pub(super) aim: IVec2,
}

impl Board {
    pub(super) fn all(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters.iter().flatten()
    }

    pub(super) fn of(&self, side: Side) -> impl Iterator<Item = &Character> + Clone {
        self.all().filter(move |character| character.side == side)
    }

    pub(super) fn get(&self, id: Id) -> Option<&Character> {
        self.characters.get(usize::from(id))?.as_ref()
    }

    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut Character> {
        self.characters.get_mut(usize::from(id))?.as_mut()
    }

    pub(super) fn at(&self, tile: IVec2) -> Option<&Character> {
        self.all().find(|character| character.tile == tile)
    }

    /// Whether a character could stand on a tile.
    pub(super) fn has_room(&self, id: Id, tile: IVec2) -> bool {
        self.field.is_open(tile) && self.all().all(|it| it.tile != tile || it.id == id)
    }

    /// Those who get a free attack when a character leaves a tile.
    pub(super) fn watchers(&self, side: Side, tile: IVec2) -> impl Iterator<Item = &Character> {
        self.of(side.other()).filter(move |it| {
            is_within(it.tile, tile, 1)
                && self.field.has_line(it.tile, tile)
                && !self.kit.condition(it).is_stunned
        })
    }

    /// What is in a character's way. Its tolls are the damage that it must expect, times [`TOLL`].
    pub(super) fn traffic(&self, mover: &Character) -> Traffic {
        let (grid, mut traffic) = (self.field.grid(), Traffic::new(self.field.grid()));
        for other in self.all().filter(|it| it.id != mover.id) {
            if other.side == mover.side {
                traffic.occupy(other.tile);
                continue;
            }
            traffic.block(other.tile);
            if !self.kit.condition(other).is_stunned {
                traffic.add_zone(
                    grid,
                    other.tile,
                    TOLL * self.free_attack(other, mover).expected_damage(),
                );
            }
        }
        traffic
    }

    /// Whether the aim is in reach and in line, and a leap has somewhere to land.
    #[inline]
    pub(super) fn reaches(&self, usage: &Usage<'_>) -> bool {
        let (Usage { from, aim, .. }, [least, most]) = (*usage, usage.skill.reach);
        is_within(from, aim, most)
            && (least == 0 || !is_within(from, aim, least - 1))
            && self.field.has_line(from, aim)
            && (usage.skill.leap != Some(Leap::To) || self.landing(usage).is_some())
    }

    /// Where a leap toward the aim ends.
    pub(super) fn landing(&self, usage: &Usage<'_>) -> Option<IVec2> {
        let has_room = |&tile: &IVec2| self.has_room(usage.user.id, tile);
        match usage.skill.target {
            Target::Tile => Some(usage.aim).filter(|&aim| aim != usage.from).filter(has_room),
            _ => {
                let beside = self.field.grid().neighbors(usage.aim).filter(has_room);
                beside.min_by_key(|tile| tile.distance_squared(usage.from))
            }
        }
    }

    /// Where the user is when its skill takes effect.
    pub(super) fn origin(&self, usage: &Usage<'_>) -> IVec2 {
        let landing = (usage.skill.leap == Some(Leap::To)).then(|| self.landing(usage));
        landing.flatten().unwrap_or(usage.from)
    }

    /// Where the user is afterward.
    pub(super) fn destination(&self, usage: &Usage<'_>) -> IVec2 {
        match usage.skill.leap {
            Some(Leap::Away(tiles)) => {
                self.shove(usage.user.id, usage.from, usage.aim, tiles as i32, None).0
            }
            _ => self.origin(usage),
        }
    }

    /// Where a character who is pushed away from a tile ends up, and whether it hits something.
    /// `pusher` says where another stands, if that is not where the board has it.
    pub(super) fn shove(
        &self,
        id: Id,
        mut tile: IVec2,
        source: IVec2,
        tiles: i32,
        pusher: Option<(Id, IVec2)>,
    ) -> (IVec2, bool) {
        let gap = (tile - source) * tiles.signum();
        let is_along = (2 * gap.abs()).cmpge(IVec2::splat(gap.abs().max_element()));
        let step = IVec2::select(is_along, gap.signum(), IVec2::ZERO);
        let place =
            |it: &Character| pusher.filter(|(id, _)| *id == it.id).map_or(it.tile, |it| it.1);
        for _ in 0..if step == IVec2::ZERO { 0 } else { tiles.abs() } {
            let is_taken = self.all().any(|it| it.id != id && place(it) == tile + step);
            if is_taken
                || self.field.grid().step_cost(tile, tile + step).is_none()
                || tile == source
            {
                return (tile, tiles > 0);
            }
            tile += step;
        }
        (tile, false)
    }
}
