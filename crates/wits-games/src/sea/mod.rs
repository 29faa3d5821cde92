//! The sea: crews that walk their ships, monsters, skeleton ships, and a director over them all.
//!
//! The world's still ground is the water, where people swim. Each ship and each island is a frame. People
//! think in the world; ships, monsters and tentacles have no feet, and think beside it.

mod annals;
mod arms;
mod beasts;
mod conduct;
mod encounters;
mod game;
mod hulls;
mod isles;
mod kit;
mod kraken;
mod lives;
mod map;
mod overview;
mod person;
mod sailing;
mod scene;
mod settings;
mod setup;
mod ship;
mod state;
#[cfg(test)]
mod tests;
mod thinking;
mod voyages;
mod words;

use wits::{Brain, Hub, Random, Repertoire, World};

use self::annals::Annals;
use self::arms::Ball;
use self::kit::Kit;
use self::settings::Settings;
use self::state::Sea;
use crate::journal::Journal;
use crate::{Asset, Rules, Title};

macro_rules! asset {
    ($make:expr, $name:literal $(, $more:expr)?) => {
        $make($name, include_str!(concat!("../../assets/sea/", $name)) $(, $more)?)
    };
}

pub(crate) const TITLE: Title = Title {
    name: "sea",
    about: "Crews on moving ships, sea monsters, and a director over them all.",
    files: &[
        asset!(Asset::settings::<Settings>, "sea.json"),
        asset!(Asset::tuned, "director.json", || wits::asset::schema(
            &Repertoire::grammar(),
            "repertoire"
        )),
        asset!(Asset::plain, "behaviors/captain.json"),
        asset!(Asset::plain, "behaviors/chicken.json"),
        asset!(Asset::plain, "behaviors/deckhand.json"),
        asset!(Asset::plain, "behaviors/fight.json"),
        asset!(Asset::plain, "behaviors/guard.json"),
        asset!(Asset::plain, "behaviors/hunter.json"),
        asset!(Asset::plain, "behaviors/overlord.json"),
        asset!(Asset::plain, "behaviors/pig.json"),
        asset!(Asset::plain, "behaviors/sailor.json"),
        asset!(Asset::plain, "behaviors/skeleton_ship.json"),
        asset!(Asset::plain, "behaviors/snake.json"),
        asset!(Asset::plain, "behaviors/tentacle.json"),
    ],
    outcomes: &["complete"],
    load: |assets| Ok(Rules::new(Kit::load(assets)?, Voyage::new)),
};

/// The ticks in a second, and the seconds in a tick.
const RATE: u64 = 60;
const SECONDS: f32 = 1.0 / RATE as f32;

#[derive(Clone)]
struct Voyage {
    sea: Sea,
    world: World<Sea>,
    /// Those of skeleton ships, monsters and tentacles.
    brains: Vec<Brain<Sea>>,
    hub: Hub<Sea>,
    balls: Vec<Ball>,
    /// The last number that a monster's or a tentacle's id was made from.
    serial: u64,
    random: Random,
    annals: Annals,
    journal: Journal,
}

fn ticks(seconds: f32) -> u64 {
    wits::TickRate::default().ticks_in(seconds)
}

/// A level direction, so many whole turns from X.
fn bearing(turns: f32) -> wits::Vec3 {
    wits::planar::to_world(wits::planar::direction(turns * std::f32::consts::TAU))
}
