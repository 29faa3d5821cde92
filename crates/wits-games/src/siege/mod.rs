//! The siege: a commander sends waves against a fortress, and learns where it is weak.

mod annals;
mod arrows;
mod battle;
mod combat;
mod conduct;
mod defense;
mod fortress;
mod game;
mod hit_grid;
mod journal;
mod kit;
mod muster;
mod overview;
mod playing;
mod retuning;
mod scene;
mod settings;
mod setup;
mod story;
mod structure;
#[cfg(test)]
mod tests;
mod troop;
mod waves;

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::{
    AgentId, Bus, Commander, Controls, Doctrine, FeatureId, Formation, Obstacle, Random, Report,
    Vec3, World,
};

use self::annals::Annals;
use self::arrows::Arrow;
use self::battle::Battle;
use self::hit_grid::HitGrid;
use self::journal::Journal;
use self::kit::Kit;
use self::muster::Muster;
use self::settings::Settings;
use crate::{Asset, Rules, Title};

macro_rules! asset {
    ($make:expr, $name:literal $(, $schema:expr)?) => {
        $make($name, include_str!(concat!("../../assets/siege/", $name)) $(, $schema)?)
    };
}

pub(crate) const TITLE: Title = Title {
    name: "siege",
    about: "A commander sends waves against a fortress, and learns where it is weak.",
    files: &[
        asset!(Asset::settings::<Settings>, "siege.json"),
        asset!(Asset::tuned, "commander.json", || {
            wits::asset::schema(&Doctrine::grammar(), "doctrine")
        })
        .leaving_to_settings(&["learning", "interval"]),
        asset!(Asset::tuned, "formation.json", || {
            wits::asset::schema(&Formation::grammar(), "formation")
        }),
        asset!(Asset::plain, "behaviors/march.json"),
        asset!(Asset::plain, "behaviors/fight.json"),
        asset!(Asset::plain, "behaviors/melee.json"),
        asset!(Asset::plain, "behaviors/ranged.json"),
        asset!(Asset::plain, "behaviors/defender.json"),
        asset!(Asset::plain, "behaviors/tower.json"),
    ],
    outcomes: &["attackers", "defenders", "timeout"],
    load: |assets| Ok(Rules::new(Kit::load(assets)?, Siege::new)),
};

/// Squads are looked after once in so many ticks.
const REVIEW_TICKS: u32 = 6;

#[derive(Clone)]
struct Siege {
    kit: Arc<Kit>,
    muster: Arc<Muster>,
    world: World<Battle>,
    battle: Battle,
    /// For each structure, what keeps troops out of it while it stands.
    obstacles: Vec<FeatureId<Obstacle>>,
    /// Where each defender was last told to stand.
    posts: BTreeMap<AgentId, Vec3>,
    arrows: Vec<Arrow>,
    /// All that the commander hears.
    bus: Bus<Report>,
    commander: Commander,
    /// The attackers who are not on the field, and not dead.
    reserves: u32,
    gold: u32,
    /// The defenders who have had an order since the last wave set out.
    ordered: Vec<AgentId>,
    is_played: bool,
    random: Random,
    annals: Annals,
    outcome: Option<&'static str>,
    journal: Journal,
    grid: HitGrid,
    /// The troops that a person has taken over.
    taken_over: Vec<AgentId>,
    commands: Vec<(AgentId, Controls)>,
}
