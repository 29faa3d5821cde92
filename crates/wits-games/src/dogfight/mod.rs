//! The dogfight: pilots, missiles and gunners in an asteroid field, who fly by a player's stick.

mod annals;
mod conduct;
mod damage;
mod field;
mod game;
mod guns;
mod kit;
mod lightning;
mod limbs;
mod mining;
mod missiles;
mod nearby;
mod orbitals;
mod overview;
mod physics;
mod scene;
mod settings;
mod setup;
mod ship;
mod sky;
#[cfg(test)]
mod tests;
mod thinking;
mod tractor;

use wits::flight::Missiles;
use wits::{Brain, Hub, Random};

use self::annals::Annals;
use self::damage::Debris;
use self::guns::Shot;
use self::kit::Kit;
use self::orbitals::Orbital;
use self::physics::Physics;
use self::settings::Settings;
use self::sky::Sky;
use self::thinking::Scopes;
use crate::journal::Journal;
use crate::{Asset, Rules, Title};

macro_rules! asset {
    ($make:expr, $name:literal) => {
        $make($name, include_str!(concat!("../../assets/dogfight/", $name)))
    };
}

pub(crate) const TITLE: Title = Title {
    name: "dogfight",
    about: "Pilots, missiles and gunners in an asteroid field, who never cheat.",
    files: &[
        asset!(Asset::settings::<Settings>, "dogfight.json"),
        asset!(Asset::plain, "behaviors/ace.json"),
        asset!(Asset::plain, "behaviors/carrier.json"),
        asset!(Asset::plain, "behaviors/harvester.json"),
        asset!(Asset::plain, "behaviors/hydra.json"),
        asset!(Asset::plain, "behaviors/straight.json"),
        asset!(Asset::plain, "behaviors/warden.json"),
        asset!(Asset::plain, "behaviors/warrior.json"),
        asset!(Asset::plain, "behaviors/weaving.json"),
        asset!(Asset::plain, "behaviors/worker.json"),
    ],
    outcomes: &["player", "enemy", "timeout"],
    load: |assets| Ok(Rules::new(Kit::load(assets)?, Dogfight::new)),
};

/// The ticks in a second, and the seconds in a tick.
const RATE: u64 = 60;
const SECONDS: f32 = 1.0 / RATE as f32;

#[derive(Clone)]
struct Dogfight {
    sky: Sky,
    /// Beside the ships.
    brains: Vec<Brain<Sky>>,
    hub: Hub<Sky>,
    scopes: Scopes,
    physics: Physics,
    /// These two are by the side that fired them.
    shots: [Vec<Shot>; 2],
    missiles: [Missiles; 2],
    orbitals: Vec<Orbital>,
    debris: Vec<Debris>,
    /// The last id that was given out.
    serial: u64,
    seed: u64,
    random: Random,
    annals: Annals,
    outcome: Option<&'static str>,
    journal: Journal,
}

fn ticks(seconds: f32) -> u64 {
    wits::TickRate::default().ticks_in(seconds)
}
