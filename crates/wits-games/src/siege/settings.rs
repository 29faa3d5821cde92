//! The numbers in `siege.json`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::structure::StructureKind;
use super::troop::TroopKind;

/// The rules of the siege. Lengths are in meters and times in seconds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Settings {
    /// Whether the commander remembers earlier assaults.
    pub(super) learning: bool,
    /// The squads in a wave, each with a leader.
    #[schemars(range(min = 1, max = 500))]
    pub(super) squads: u32,
    /// The troops that follow each leader.
    #[schemars(range(min = 1, max = 2000))]
    pub(super) squad_size: u32,
    /// The share of a squad that has bows.
    #[schemars(range(min = 0, max = 1))]
    pub(super) ranged_share: f32,
    /// The attackers' whole army, counted in full waves.
    #[schemars(range(min = 1, max = 100))]
    pub(super) reserves: u32,
    /// The seconds from the start of a wave to that of the next. With 0 it waits for the last to end.
    #[schemars(range(min = 0, max = 3600))]
    pub(super) interval: f32,
    /// The defending troops at the start.
    #[schemars(range(min = 0, max = 5000))]
    pub(super) defenders: u32,
    /// The seconds after which the siege ends in a timeout.
    #[schemars(range(min = 1, max = 86400))]
    pub(super) time_limit: f32,
    /// Whether the viewer shows it by torchlight. Troops see as far as by day.
    pub(super) night: bool,
    pub(super) march: March,
    pub(super) fortress: Plan,
    pub(super) structures: Structures,
    pub(super) troops: Troops,
    pub(super) arrows: Arrows,
    pub(super) defense: Defense,
}

/// How squads come and go.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct March {
    /// How far from the outer wall the squads muster.
    #[schemars(range(min = 5, max = 200))]
    pub(super) camp_distance: f32,
    /// How far leaders keep from walls.
    #[schemars(range(min = 0.5, max = 2))]
    pub(super) clearance: f32,
    /// A squad withdraws after so many seconds in which it has neither advanced nor done damage, and
    /// its objective has taken none.
    #[schemars(range(min = 1, max = 600))]
    pub(super) stall: f32,
    /// And after so many in one place, whatever damage it does, so that a lone archer who chips at
    /// a wall does not hold up the army.
    #[schemars(range(min = 1, max = 36000))]
    pub(super) patience: f32,
    /// And when less than this share of it is left.
    #[schemars(range(min = 0, max = 1))]
    pub(super) rout: f32,
    /// The seconds for which it then runs, before its survivors rejoin the reserves.
    #[schemars(range(min = 0, max = 600))]
    pub(super) withdrawal: f32,
}

/// What fortresses are generated from.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Plan {
    pub(super) outer: RingPlan,
    pub(super) inner: RingPlan,
    /// The share of a ring's radius by which its corners stray in and out.
    #[schemars(range(min = 0, max = 0.25))]
    pub(super) irregularity: f32,
    /// The least length of a segment of wall.
    #[schemars(range(min = 6, max = 30))]
    pub(super) segment: f32,
    /// The width of a gate.
    #[schemars(range(min = 3, max = 10))]
    pub(super) gate_width: f32,
    /// How strongly towers and posts gather on some sides. With 0 each place is as likely.
    #[schemars(range(min = 0, max = 10))]
    pub(super) unevenness: f32,
    /// The share by which a segment's health strays up and down.
    #[schemars(range(min = 0, max = 0.9))]
    pub(super) wear: f32,
    /// The defenders at one post.
    #[schemars(range(min = 1, max = 1000))]
    pub(super) post_size: u32,
    /// The share of the defenders who guard the runestone, inside the inner wall.
    #[schemars(range(min = 0, max = 1))]
    pub(super) guard_share: f32,
    /// How far defenders hear a segment fall, or the runestone being struck.
    #[schemars(range(min = 0, max = 1000))]
    pub(super) alarm_range: f32,
}

/// One ring of walls.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct RingPlan {
    /// The mean distance of its corners from the runestone.
    #[schemars(range(min = 12, max = 200))]
    pub(super) radius: f32,
    /// The least and the most corners that it has, each from 5 to 24.
    #[schemars(inner(range(min = 5, max = 24)))]
    pub(super) corners: [u32; 2],
    /// Its gates. A side has at most one.
    #[schemars(range(min = 0, max = 24))]
    pub(super) gates: u32,
    /// Its towers. They stand where two segments of wall meet, as far as there are such places.
    #[schemars(range(min = 0, max = 200))]
    pub(super) towers: u32,
}

/// What the fortress is made of.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Structures {
    pub(super) wall: Build,
    pub(super) gate: Build,
    pub(super) tower: Build,
    pub(super) runestone: Build,
}

/// One kind of structure.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) struct Build {
    /// The damage that destroys it.
    #[schemars(range(min = 1, max = 1e7))]
    pub(super) health: f32,
    /// What its fall is worth to the commander.
    #[schemars(range(min = 0, max = 1))]
    pub(super) value: f32,
    /// How thick or wide it is.
    #[schemars(range(min = 0.5, max = 5))]
    pub(super) width: f32,
    /// How tall it is.
    #[schemars(range(min = 2, max = 30))]
    pub(super) height: f32,
}

/// Those who fight.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Troops {
    /// The seconds between two thoughts, unless something happens to a troop.
    #[schemars(range(min = 0, max = 2))]
    pub(super) think_interval: f32,
    /// The seconds between two looks around.
    #[schemars(range(min = 0, max = 2))]
    pub(super) look_interval: f32,
    /// The seconds from seeing, hearing or feeling something to knowing it.
    #[schemars(range(min = 0, max = 0.9))]
    pub(super) reaction_time: f32,
    /// The share of its range that an alarm loses behind a wall.
    #[schemars(range(min = 0, max = 1))]
    pub(super) muffling: f32,
    pub(super) leader: Arms,
    pub(super) melee: Arms,
    pub(super) ranged: Arms,
    pub(super) defender: Arms,
    pub(super) crew: Arms,
}

/// One kind of troop. A tower's crew falls with its tower, and is never hurt or moved.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Arms {
    /// The file of its behavior.
    pub(super) behavior: String,
    /// The damage that kills it.
    #[schemars(range(min = 1, max = 1e7))]
    pub(super) health: f32,
    /// In meters a second.
    #[schemars(range(min = 0.5, max = 12))]
    pub(super) speed: f32,
    /// How far it sees, all around.
    #[schemars(range(min = 0, max = 200))]
    pub(super) sight: f32,
    /// How far its blow or arrow reaches, from its middle to a troop's middle or a structure's edge.
    #[schemars(range(min = 0.5, max = 200))]
    pub(super) range: f32,
    /// The seconds from one blow or arrow to the next.
    #[schemars(range(min = 0.05, max = 60))]
    pub(super) cooldown: f32,
    /// What one does to a troop.
    #[schemars(range(min = 0, max = 1e7))]
    pub(super) damage: f32,
    /// What one does to a structure.
    #[schemars(range(min = 0, max = 1e7))]
    pub(super) siege_damage: f32,
}

/// How arrows fly.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Arrows {
    /// In meters a second.
    #[schemars(range(min = 1, max = 1000))]
    pub(super) speed: f32,
    /// The most that one strays, as a share of its flight.
    #[schemars(range(min = 0, max = 1))]
    pub(super) scatter: f32,
    /// It hits the nearest enemy within this of where it comes down.
    #[schemars(range(min = 0.05, max = 1.2))]
    pub(super) radius: f32,
}

/// What a person who plays the defense can spend.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Defense {
    /// The gold at the start.
    #[schemars(range(min = 0, max = 1000000))]
    pub(super) gold: u32,
    /// The gold that each wave brings.
    #[schemars(range(min = 0, max = 1000000))]
    pub(super) income: u32,
    /// The price of a tower.
    #[schemars(range(min = 1, max = 1000000))]
    pub(super) tower_price: u32,
    /// The price of one more defender.
    #[schemars(range(min = 1, max = 1000000))]
    pub(super) defender_price: u32,
}

impl Settings {
    /// The attackers in a full wave, leaders included.
    pub(super) fn wave_size(&self) -> u32 {
        self.squads * (self.squad_size + 1)
    }

    pub(super) fn build(&self, kind: StructureKind) -> &Build {
        match kind {
            StructureKind::Wall => &self.structures.wall,
            StructureKind::Gate => &self.structures.gate,
            StructureKind::Tower => &self.structures.tower,
            StructureKind::Runestone => &self.structures.runestone,
        }
    }

    pub(super) fn arms(&self, kind: TroopKind) -> &Arms {
        match kind {
            TroopKind::Leader => &self.troops.leader,
            TroopKind::Melee => &self.troops.melee,
            TroopKind::Ranged => &self.troops.ranged,
            TroopKind::Defender => &self.troops.defender,
            TroopKind::Crew => &self.troops.crew,
        }
    }
}
