//! The numbers in `sea.json`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::person::Kind;

/// The rules of the sea. Lengths are in meters, and times in seconds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Settings {
    /// How many crews sail.
    #[schemars(range(min = 1, max = 24))]
    pub(super) crews: u32,
    /// The sailors in each. Up to three sail a sloop, and more a galleon.
    #[schemars(range(min = 1, max = 6))]
    pub(super) crew_size: u32,
    /// How long the game lasts.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) duration: f32,
    /// How far ships and monsters are seen from a ship.
    #[schemars(range(min = 10, max = 2000))]
    pub(super) lookout: f32,
    /// How far from any land open water begins.
    #[schemars(range(min = 50, max = 300))]
    pub(super) open_water: f32,
    pub(super) map: Plan,
    pub(super) weather: Weather,
    pub(super) voyage: Errands,
    pub(super) work: Work,
    pub(super) sloop: ShipType,
    pub(super) galleon: ShipType,
    pub(super) cannon: Weapon,
    pub(super) pistol: Weapon,
    pub(super) sword: Weapon,
    pub(super) sailor: Body,
    pub(super) skeleton: Body,
    pub(super) pig: Body,
    pub(super) chicken: Body,
    pub(super) snake: Body,
    pub(super) shark: Monster,
    pub(super) megalodon: Monster,
    pub(super) kraken: Arms,
}

/// What maps are generated from.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Plan {
    /// From one edge to the one across.
    #[schemars(range(min = 900, max = 20_000))]
    pub(super) size: f32,
    /// How many islands have treasure, if there is room.
    #[schemars(range(min = 1, max = 60))]
    pub(super) islands: u32,
    /// The same for outposts.
    #[schemars(range(min = 1, max = 12))]
    pub(super) outposts: u32,
    /// The same for rocks.
    #[schemars(range(min = 0, max = 300))]
    pub(super) rocks: u32,
}

/// Wind and waves.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Weather {
    /// The wind's mean speed, in meters a second.
    #[schemars(range(min = 1, max = 25))]
    pub(super) wind: f32,
    /// About how long the wind takes to shift by a right angle.
    #[schemars(range(min = 10, max = 1_000_000))]
    pub(super) shift: f32,
    /// How high the largest waves are above the calm.
    #[schemars(range(min = 0, max = 1.5))]
    pub(super) waves: f32,
}

/// What crews sail for.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Errands {
    /// The share of treasures that summon a megalodon when they are dug up.
    #[schemars(range(min = 0, max = 1))]
    pub(super) cursed: f32,
    /// After how long a crew gives a destination up.
    #[schemars(range(min = 30, max = 100_000))]
    pub(super) patience: f32,
    /// How long a dead sailor, or a crew whose ship has sunk, takes to come back.
    #[schemars(range(min = 1, max = 3600))]
    pub(super) respawn: f32,
    /// After how long in the water a sailor is taken back to the ship.
    #[schemars(range(min = 1, max = 3600))]
    pub(super) rescue: f32,
}

/// How long things take.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Work {
    /// To mend a hole.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) mend: f32,
    /// For one sailor to bail a whole ship.
    #[schemars(range(min = 1, max = 3600))]
    pub(super) bail: f32,
    /// To dig up a treasure.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) dig: f32,
    /// To climb a ladder, or to get on or off a beach.
    #[schemars(range(min = 0.1, max = 10))]
    pub(super) climb: f32,
    /// A swimmer's speed, as a share of a walker's.
    #[schemars(range(min = 0.1, max = 2))]
    pub(super) swim: f32,
}

/// One type of ship.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct ShipType {
    /// Its top speed in a wind of 10, in meters a second.
    #[schemars(range(min = 1, max = 14))]
    pub(super) speed: f32,
    /// In degrees a second.
    #[schemars(range(min = 3, max = 60))]
    pub(super) turn_rate: f32,
    /// How long one hole takes to sink it.
    #[schemars(range(min = 1, max = 100_000))]
    pub(super) flooding: f32,
    /// How many skeletons sail it, beside their captain.
    #[schemars(range(min = 0, max = 8))]
    pub(super) skeletons: u32,
}

/// One weapon.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(super) struct Weapon {
    /// How far it reaches.
    #[schemars(range(min = 1, max = 300))]
    pub(super) range: f32,
    /// The time from one use to the next.
    #[schemars(range(min = 0.1, max = 600))]
    pub(super) reload: f32,
    /// What a hit takes of a person's or a monster's health.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub(super) damage: f32,
}

/// One kind of walker.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(super) struct Body {
    /// What it starts with.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) health: f32,
    /// In meters a second.
    #[schemars(range(min = 0.1, max = 12))]
    pub(super) speed: f32,
    /// Multiplies the damage of its sword, fangs or pistol.
    #[schemars(range(min = 0, max = 100))]
    pub(super) strength: f32,
    /// The degrees by which its AI misses its aim.
    #[schemars(range(min = 0, max = 45))]
    pub(super) aim_error: f32,
    /// The planks that it carries. Each mends a hole.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) planks: u32,
    /// What it takes of the director's budget while it is awake on an island.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) cost: f32,
}

/// One kind of swimming monster. Its ways are the `keys` of its variants in `director.json`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(super) struct Monster {
    /// From snout to tail.
    #[schemars(range(min = 1, max = 40))]
    pub(super) length: f32,
    /// In meters a second.
    #[schemars(range(min = 1, max = 25))]
    pub(super) speed: f32,
    /// Of its tightest turn.
    #[schemars(range(min = 1, max = 25))]
    pub(super) turn_radius: f32,
    /// What it starts with.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) health: f32,
    /// How far away it finds prey.
    #[schemars(range(min = 30, max = 2000))]
    pub(super) scent: f32,
    /// What a bite takes of a swimmer's health, or the holes that it makes in a ship.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) bite: f32,
}

/// The kraken.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Arms {
    /// How many of its tentacles fight.
    #[schemars(range(min = 1, max = 12))]
    pub(super) tentacles: u32,
    /// How many more are scenery.
    #[schemars(range(min = 0, max = 12))]
    pub(super) scenery: u32,
    /// The damage at which one tentacle goes under.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) tentacle_health: f32,
    /// The damage that drives it off.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub(super) health: f32,
    /// What being seized takes of a sailor's health.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub(super) squeeze: f32,
    /// The least time between two attacks.
    #[schemars(range(min = 0, max = 600))]
    pub(super) gap: f32,
    /// How long a sailor who was seized is left alone.
    #[schemars(range(min = 0, max = 3600))]
    pub(super) respite: f32,
}

impl Settings {
    pub(super) fn body(&self, kind: Kind) -> &Body {
        match kind {
            Kind::Sailor => &self.sailor,
            Kind::Captain | Kind::Deckhand | Kind::Guard => &self.skeleton,
            Kind::Pig => &self.pig,
            Kind::Chicken => &self.chicken,
            Kind::Snake => &self.snake,
        }
    }
}
