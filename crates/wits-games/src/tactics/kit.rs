//! The battle's assets, read and checked once for all seeds.

use wits::Error;
use wits::glam::IVec2;
use wits::grid::Cover;

use super::ai::Judges;
use super::character::{Character, Id, MOST_SKILLS, MOST_STATUSES, Side};
use super::content::{Class, Content, Shelf, Shelves, Skill, Status};
use super::settings::Settings;
use crate::Assets;

/// A map has at least so many tiles for each character of a squad.
const ROOM: usize = 8;

pub(super) struct Kit {
    pub(super) settings: Settings,
    pub(super) statuses: Vec<Status>,
    pub(super) classes: Vec<Class>,
    pub(super) skills: Vec<Skill>,
    /// The classes that a side starts with, and those that it can call.
    pub(super) squad: Vec<usize>,
    pub(super) reserves: Vec<usize>,
    pub(super) judges: Judges,
}

/// What a character's statuses come to.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) movement: f32,
    pub(super) accuracy: f32,
    pub(super) dealt: f32,
    pub(super) taken: f32,
    pub(super) is_stunned: bool,
}

impl Kit {
    pub(super) fn load(assets: &Assets) -> Result<Self, Error> {
        let (settings, shelves) = (assets.settings::<Settings>()?, Shelves::of(assets));
        let mut faults = Vec::new();
        let mut find = |shelf: &Shelf<'_>, key: &str, names: &[String]| -> Vec<usize> {
            let found =
                names.iter().map(|name| shelf.find(name).map_err(|it| assets.blame(key, it)));
            found.filter_map(|found| found.map_err(|fault| faults.push(fault)).ok()).collect()
        };
        let squad = find(&shelves.classes, "squad", &settings.squad);
        let [reserves, walking, calling] = [
            (&shelves.classes, "teleporter.classes", &settings.teleporter.classes),
            (&shelves.behaviors, "walking", &settings.walking),
            (&shelves.behaviors, "teleporter.behaviors", &settings.teleporter.behaviors),
        ]
        .map(|(shelf, key, names)| once_each(find(shelf, key, names)));
        let tiles = (settings.map.width * settings.map.height) as usize;
        if squad.len() * ROOM > tiles {
            let message = format!(
                "a map of {tiles} tiles has room for squads of {}, not {}",
                tiles / ROOM,
                squad.len()
            );
            faults.push(assets.blame("squad", Error::invalid(message)));
        }

        let (skills, content) = Content::load(assets, &shelves);
        let judges = Judges::load(
            assets,
            &shelves,
            &skills,
            [&walking, &calling],
            settings.teleporter.least_score,
        );
        faults
            .extend([content.as_ref().err(), judges.as_ref().err()].into_iter().flatten().cloned());
        Error::all(faults).map_or(Ok(()), Err)?;
        let Content { statuses, classes, skills } = content?;
        Ok(Self { settings, statuses, classes, skills, squad, reserves, judges: judges? })
    }

    /// Whether a battle that was begun with the other can go on with this.
    pub(super) fn follows(&self, other: &Self) -> bool {
        let layout = |kit: &Self| {
            let classes: Vec<_> =
                kit.classes.iter().map(|it| (it.name, it.skills.clone())).collect();
            let skills: Vec<_> = kit.skills.iter().map(|it| it.name).collect();
            let statuses: Vec<_> = kit.statuses.iter().map(|it| it.name).collect();
            let start =
                (kit.squad.clone(), kit.settings.map.clone(), kit.settings.teleporter.charges);
            (classes, skills, statuses, start, kit.settings.player)
        };
        layout(self) == layout(other)
    }

    pub(super) fn recruit(&self, id: Id, side: Side, class: usize, tile: IVec2) -> Character {
        let Class { health, energy, .. } = self.classes[class];
        let (cooldowns, statuses) = ([0; MOST_SKILLS], [0; MOST_STATUSES]);
        Character {
            id,
            side,
            class: class as u16,
            tile,
            health,
            energy,
            has_acted: false,
            cooldowns,
            statuses,
        }
    }

    pub(super) fn class(&self, character: &Character) -> &Class {
        &self.classes[usize::from(character.class)]
    }

    pub(super) fn basic_attack(&self, character: &Character) -> &Skill {
        &self.skills[self.class(character).skills[0]]
    }

    /// The mean damage of a character's best skill.
    pub(super) fn danger(&self, character: &Character) -> f32 {
        self.skills_of(character).map(|(_, skill, _)| skill.mean_damage()).fold(0.0, f32::max)
    }

    /// Each of a character's skills: its place among all, itself, and its cooldown.
    pub(super) fn skills_of<'a>(
        &'a self,
        character: &'a Character,
    ) -> impl Iterator<Item = (usize, &'a Skill, u8)> {
        let slots = self.class(character).skills.iter().zip(character.cooldowns);
        slots.map(|(&index, cooldown)| (index, &self.skills[index], cooldown))
    }

    /// Each with the turns that it has left.
    pub(super) fn statuses_of<'a>(
        &'a self,
        character: &'a Character,
    ) -> impl Iterator<Item = (&'a Status, u8)> {
        self.statuses
            .iter()
            .zip(&character.statuses)
            .filter(|(_, turns)| **turns > 0)
            .map(|(it, &turns)| (it, turns))
    }

    pub(super) fn condition(&self, character: &Character) -> Condition {
        let movement = self.class(character).movement;
        let mut sum =
            Condition { movement, accuracy: 0.0, dealt: 1.0, taken: 1.0, is_stunned: false };
        for (status, _) in self.statuses_of(character) {
            (sum.movement, sum.accuracy) =
                (sum.movement + status.movement, sum.accuracy + status.accuracy);
            (sum.dealt, sum.taken) = (sum.dealt * status.dealt, sum.taken * status.taken);
            sum.is_stunned |= status.stuns;
        }
        Condition { movement: sum.movement.clamp(0.0, 48.0), ..sum }
    }

    pub(super) fn hit_chance(&self, user: &Condition, skill: &Skill, cover: Cover) -> f32 {
        let shield = [0.0, self.settings.half_cover, self.settings.full_cover][cover as usize];
        (skill.accuracy + user.accuracy - shield).clamp(0.0, 1.0)
    }
}

fn once_each(all: Vec<usize>) -> Vec<usize> {
    all.iter().enumerate().filter(|&(at, it)| !all[..at].contains(it)).map(|(_, &it)| it).collect()
}
