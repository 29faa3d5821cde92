//! The duel: melee enemies that fight as a player does, by the same controls and abilities.

mod annals;
mod arena;
mod blows;
mod conduct;
mod fighter;
mod game;
mod kit;
mod movement;
mod overview;
mod scene;
mod settings;
mod setup;
mod solid;
mod story;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use wits::World;
use wits::ability::Moveset;

use self::annals::Annals;
use self::arena::Arena;
use self::fighter::Fight;
use self::kit::Kit;
use self::settings::Settings;
use crate::journal::Journal;
use crate::{Asset, Rules, Title};

macro_rules! asset {
    (moveset $name:literal) => {
        asset!(Asset::tuned, $name, || wits::asset::schema(&Moveset::grammar(), "moveset"))
    };
    ($make:expr, $name:literal $(, $schema:expr)?) => {
        $make($name, include_str!(concat!("../../assets/duel/", $name)) $(, $schema)?)
    };
}

pub(crate) const TITLE: Title = Title {
    name: "duel",
    about: "Knights and fodder who fight as you do, with your own abilities.",
    files: &[
        asset!(Asset::settings::<Settings>, "duel.json"),
        asset!(moveset "movesets/common.json"),
        asset!(moveset "movesets/sword_knight.json"),
        asset!(moveset "movesets/axe_knight.json"),
        asset!(moveset "movesets/fodder.json"),
        asset!(Asset::plain, "behaviors/sword_knight.json"),
        asset!(Asset::plain, "behaviors/axe_knight.json"),
        asset!(Asset::plain, "behaviors/fodder.json"),
        asset!(Asset::plain, "behaviors/masher.json"),
        asset!(Asset::plain, "behaviors/dodge.json"),
        asset!(Asset::plain, "behaviors/feint.json"),
        asset!(Asset::plain, "behaviors/combo.json"),
        asset!(Asset::plain, "behaviors/retreat.json"),
        asset!(Asset::plain, "behaviors/search.json"),
        asset!(Asset::plain, "behaviors/step_in.json"),
        asset!(Asset::plain, "behaviors/timing.json"),
        asset!(Asset::plain, "queries/dodge.json"),
    ],
    outcomes: &["player", "enemy", "draw"],
    load: |assets| Ok(Rules::new(Kit::load(assets)?, Duel::new)),
};

/// The world senses and thinks, and all that comes of that is each fighter's controls. The rules move
/// the fighters, and tell the world where they are.
#[derive(Clone)]
struct Duel {
    kit: Arc<Kit>,
    arena: Arc<Arena>,
    world: World<Fight>,
    fight: Fight,
    annals: Annals,
    outcome: Option<&'static str>,
    journal: Journal,
}
