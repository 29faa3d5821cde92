//! The numbers in `dogfight.json`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rules of the fight. Lengths are in meters, times in seconds, masses in tons and forces in kilonewtons.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Settings {
    /// What the enemy's pilots are left with.
    pub(super) difficulty: Level,
    /// The warriors at the start. Of each six, one is elite and two are heavy.
    #[schemars(range(min = 0, max = 2000))]
    pub(super) enemies: u32,
    /// The workers.
    #[schemars(range(min = 0, max = 100))]
    pub(super) workers: u32,
    /// The carriers.
    #[schemars(range(min = 0, max = 20))]
    pub(super) carriers: u32,
    /// What flies the player's ship, unless a person does. The last two are unarmed, and cannot die.
    pub(super) player: Flyer,
    /// How many ships the player's side has.
    #[schemars(range(min = 1, max = 32))]
    pub(super) players: u32,
    /// Their type.
    pub(super) ship: Class,
    /// When the fight stops.
    #[schemars(range(min = 1, max = 36_000))]
    pub(super) time_limit: f32,
    /// How far every ship's radar shows other ships.
    #[schemars(range(min = 50, max = 100_000))]
    pub(super) radar: f32,
    /// How far it shows missiles and shots.
    #[schemars(range(min = 0, max = 100_000))]
    pub(super) missile_radar: f32,
    pub(super) field: Field,
    pub(super) mining: Mining,
    pub(super) short_missile: Missile,
    pub(super) long_missile: Missile,
    pub(super) lightning: Lightning,
    pub(super) tractor: Tractor,
    pub(super) difficulties: Difficulties,
    pub(super) ships: Ships,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Level {
    Easy,
    Normal,
    Hard,
    Nightmare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Flyer {
    Ace,
    Straight,
    Weaving,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Class {
    Fighter,
    Worker,
    Light,
    Heavy,
    Elite,
    Carrier,
    Warden,
    Harvester,
    Hydra,
}

/// What the asteroid field is generated from.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Field {
    /// That of the sphere which it fills.
    #[schemars(range(min = 400, max = 4000))]
    pub(super) radius: f32,
    /// How many, if there is room.
    #[schemars(range(min = 0, max = 10_000))]
    pub(super) asteroids: u32,
    /// The radius of the largest. Most are far smaller.
    #[schemars(range(min = 10, max = 60))]
    pub(super) largest: f32,
    /// About how long a tumble takes to settle into a spin.
    #[schemars(range(min = 1, max = 10_000))]
    pub(super) settling: f32,
}

/// How bosses are paid for.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Mining {
    /// How long it takes to cut a crystal.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) time: f32,
    /// The crystals in one asteroid.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) ore: u32,
    /// The crystals that build a boss.
    #[schemars(range(min = 1, max = 10_000))]
    pub(super) cost: u32,
    /// The bosses that can be built. The seed picks the first, and the others follow in this order.
    #[schemars(length(max = 16))]
    pub(super) bosses: Vec<Class>,
}

/// One type of missile.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Missile {
    /// How many leave at one press.
    #[schemars(range(min = 1, max = 32))]
    pub(super) volley: u32,
    /// From one press to the next.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) reload: f32,
    /// What each takes from a hull.
    #[schemars(range(min = 0, max = 100_000))]
    pub(super) damage: f32,
    /// Its top speed.
    #[schemars(range(min = 1, max = 2000))]
    pub(super) speed: f32,
    /// What its motor gives it.
    #[schemars(range(min = 1, max = 10_000))]
    pub(super) acceleration: f32,
    /// In degrees a second.
    #[schemars(range(min = 1, max = 3600))]
    pub(super) turn_rate: f32,
    /// How long its fuel lasts.
    #[schemars(range(min = 0.1, max = 120))]
    pub(super) life: f32,
    /// How far away it can find a target.
    #[schemars(range(min = 1, max = 100_000))]
    pub(super) reach: f32,
}

/// The lightning gun.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Lightning {
    /// The longest arc, from the ship or from one target to the next.
    #[schemars(range(min = 1, max = 2000))]
    pub(super) arc: f32,
    /// The most that it strikes at once.
    #[schemars(range(min = 1, max = 32))]
    pub(super) targets: u32,
    /// What each loses in a second.
    #[schemars(range(min = 0, max = 100_000))]
    pub(super) damage: f32,
    /// How long a full charge lasts.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) charge: f32,
    /// How long it takes to come back.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) recharge: f32,
}

/// A tractor beam.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Tractor {
    /// Its pull at no distance.
    #[schemars(range(min = 0, max = 100_000))]
    pub(super) force: f32,
    /// The distance at which that is halved. Beyond, it falls with the square.
    #[schemars(range(min = 1, max = 10_000))]
    pub(super) falloff: f32,
    /// Where it lets go.
    #[schemars(range(min = 1, max = 10_000))]
    pub(super) range: f32,
}

/// Each takes things away from the one full AI.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Difficulties {
    pub(super) easy: Difficulty,
    pub(super) normal: Difficulty,
    pub(super) hard: Difficulty,
    pub(super) nightmare: Difficulty,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Difficulty {
    /// The most degrees by which a pilot aims wrongly.
    #[schemars(range(min = 0, max = 45))]
    pub(super) aim_error: f32,
    /// The share of its ship's turn rate and thrust that it uses.
    #[schemars(range(min = 0.05, max = 1))]
    pub(super) agility: f32,
    /// How far ahead it sees a collision coming.
    #[schemars(range(min = 0, max = 5))]
    pub(super) foresight: f32,
    /// How long it takes to notice a shot or a missile.
    #[schemars(range(min = 0, max = 10))]
    pub(super) reaction: f32,
    /// Whether it flies into the player's sights.
    pub(super) flies_into_sights: bool,
    /// The maneuvers that it skips.
    pub(super) without: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Ships {
    pub(super) fighter: Type,
    pub(super) worker: Type,
    pub(super) light: Type,
    pub(super) heavy: Type,
    pub(super) elite: Type,
    pub(super) carrier: Type,
    pub(super) warden: Type,
    pub(super) harvester: Type,
    pub(super) hydra: Type,
}

/// One type of ship.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Type {
    /// The file that flies it for the enemy.
    pub(super) behavior: String,
    /// The damage that destroys it.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) hull: f32,
    /// That of its hull.
    #[schemars(range(min = 1, max = 40))]
    pub(super) radius: f32,
    /// In tons.
    #[schemars(range(min = 1, max = 100_000))]
    pub(super) mass: f32,
    /// Its top speed.
    #[schemars(range(min = 1, max = 200))]
    pub(super) speed: f32,
    /// Ahead.
    #[schemars(range(min = 1, max = 10_000_000))]
    pub(super) thrust: f32,
    /// Sideways, up, down and backward.
    #[schemars(range(min = 1, max = 10_000_000))]
    pub(super) side_thrust: f32,
    /// Its pitch and yaw, in degrees a second. It rolls half as fast again.
    #[schemars(range(min = 1, max = 720))]
    pub(super) turn_rate: f32,
    /// What a shot takes from a hull. With 0 it has no gun.
    #[schemars(range(min = 0, max = 100_000))]
    pub(super) damage: f32,
    /// From one shot to the next.
    #[schemars(range(min = 0.03, max = 60))]
    pub(super) reload: f32,
    /// How fast a shot leaves.
    #[schemars(range(min = 50, max = 2000))]
    pub(super) shot_speed: f32,
    /// How far it flies.
    #[schemars(range(min = 10, max = 3000))]
    pub(super) range: f32,
    /// Its volleys of short-range and of long-range missiles.
    pub(super) volleys: [u32; 2],
    /// What its last button does.
    pub(super) special: Special,
    /// The shields that circle it.
    #[schemars(range(min = 0, max = 16))]
    pub(super) orbitals: u32,
    /// The maneuvers that its pilots lack.
    pub(super) without: Vec<String>,
    /// Its arms, legs, tails and spikes.
    #[schemars(length(max = 8))]
    pub(super) limbs: Vec<Limb>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Special {
    None,
    Lightning,
    Drill,
    Squadrons,
    Tractor,
    Tentacles,
}

/// A chain that hangs from the hull. One that points to a side has a twin on the other.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Limb {
    /// The way that it points at rest: right, up and back. With all 0, it points back.
    pub(super) way: [f32; 3],
    /// How many links it has.
    #[schemars(range(min = 1, max = 16))]
    pub(super) links: u32,
    /// Its whole length, in the ship's radii.
    #[schemars(range(min = 0.1, max = 10))]
    pub(super) length: f32,
    /// How hard it springs back: about 30 for a tail, and 400 for a spike.
    #[schemars(range(min = 1, max = 1000))]
    pub(super) stiffness: f32,
}

impl Class {
    pub(super) const ALL: [Self; 9] = [
        Self::Fighter,
        Self::Worker,
        Self::Light,
        Self::Heavy,
        Self::Elite,
        Self::Carrier,
        Self::Warden,
        Self::Harvester,
        Self::Hydra,
    ];

    pub(super) fn name(self) -> &'static str {
        ["fighter", "worker", "light", "heavy", "elite", "carrier", "warden", "harvester", "hydra"]
            [self as usize]
    }
}

impl Settings {
    pub(super) fn of(&self, class: Class) -> &Type {
        let Ships { fighter, worker, light, heavy, elite, carrier, warden, harvester, hydra } =
            &self.ships;
        [fighter, worker, light, heavy, elite, carrier, warden, harvester, hydra][class as usize]
    }

    /// In the order of [`Level`].
    pub(super) fn levels(&self) -> [(&'static str, &Difficulty); 4] {
        let Difficulties { easy, normal, hard, nightmare } = &self.difficulties;
        [("easy", easy), ("normal", normal), ("hard", hard), ("nightmare", nightmare)]
    }

    pub(super) fn missile(&self, rack: usize) -> &Missile {
        [&self.short_missile, &self.long_missile][rack]
    }
}
