//! Tactics: two squads take turns on a grid. Their skills, and the AI that uses those, are all JSON.

mod activation;
mod ai;
mod annals;
mod announcing;
mod blow;
mod board;
mod character;
mod content;
mod effects;
mod field;
mod game;
mod kit;
mod knowledge;
mod offers;
mod orders;
mod outlook;
mod overview;
mod rounds;
mod scene;
mod settings;
mod state;
mod surroundings;
mod teleporter;
mod terrain;
#[cfg(test)]
mod tests;

use self::ai::Pondering;
use self::board::Board;
use self::kit::Kit;
use self::settings::Settings;
use self::state::State;
use crate::journal::Journal;
use crate::{Asset, Rules, Title};

macro_rules! asset {
    (status, $name:literal) => {
        asset!("statuses/", $name, || content::schema("status"))
    };
    (class, $name:literal) => {
        asset!("classes/", $name, || content::schema("class")).known_by("attack")
    };
    (skill, $name:literal) => {
        asset!("skills/", $name, || content::schema("skill")).known_by("effects")
    };
    (behavior, $name:literal) => {
        asset!("behaviors/", $name, ai::schema).known_by("consider")
    };
    ($folder:literal, $name:literal, $schema:expr) => {
        Asset::tuned(
            concat!($folder, $name, ".json"),
            include_str!(concat!("../../assets/tactics/", $folder, $name, ".json")),
            $schema,
        )
    };
}

pub(crate) const TITLE: Title = Title {
    name: "tactics",
    about: "Two squads take turns in the fog. Their skills and their AI are all JSON.",
    files: &[
        Asset::settings::<Settings>(
            "tactics.json",
            include_str!("../../assets/tactics/tactics.json"),
        ),
        asset!(status, "burning"),
        asset!(status, "guarded"),
        asset!(status, "slowed"),
        asset!(status, "stunned"),
        asset!(status, "warded"),
        asset!(class, "archer"),
        asset!(class, "cleric"),
        asset!(class, "knight"),
        asset!(class, "mage"),
        asset!(skill, "aimed_shot"),
        asset!(skill, "blink"),
        asset!(skill, "charge"),
        asset!(skill, "fireball"),
        asset!(skill, "guard"),
        asset!(skill, "gust"),
        asset!(skill, "mend"),
        asset!(skill, "pin"),
        asset!(skill, "prayer"),
        asset!(skill, "shield_bash"),
        asset!(skill, "shoot"),
        asset!(skill, "smite"),
        asset!(skill, "spark"),
        asset!(skill, "strike"),
        asset!(skill, "vault"),
        asset!(skill, "ward"),
        asset!(behavior, "advance"),
        asset!(behavior, "attack"),
        asset!(behavior, "blast"),
        asset!(behavior, "brace"),
        asset!(behavior, "disable"),
        asset!(behavior, "escape"),
        asset!(behavior, "heal"),
        asset!(behavior, "hinder"),
        asset!(behavior, "position"),
        asset!(behavior, "protect"),
        asset!(behavior, "reinforce"),
    ],
    outcomes: &["red", "blue", "draw"],
    load: |assets| Ok(Rules::new(Kit::load(assets)?, Tactics::new)),
};

#[derive(Clone)]
struct Tactics {
    board: Board,
    state: State,
    is_played: bool,
    journal: Journal,
    pondering: Pondering,
}
