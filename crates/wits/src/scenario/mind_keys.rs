//! The keys of a scenario that concern senses, teams and influence, as they are written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use wits_sense::{LayerSettings, Relation, Senses, Spread};

use super::json::Json;

#[derive(Deserialize, JsonSchema)]
pub(super) struct TeamEntry {
    /// The senses of its agents, where they differ from the defaults.
    pub(super) senses: Option<SensesEntry>,
    /// What its blackboard holds at the start.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    pub(super) keys: BTreeMap<String, Json>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(super) enum RelationEntry {
    Hostile,
    Neutral,
    Friendly,
}

impl From<RelationEntry> for Relation {
    fn from(entry: RelationEntry) -> Self {
        match entry {
            RelationEntry::Hostile => Self::Hostile,
            RelationEntry::Neutral => Self::Neutral,
            RelationEntry::Friendly => Self::Friendly,
        }
    }
}

/// Each field of [`Senses`] as one that may be left out, so that entries can be laid over each other.
macro_rules! senses_entry {
    ($($(#[$about:meta])* $field:ident: $type:ty,)*) => {
        #[derive(Deserialize, JsonSchema)]
        pub(super) struct SensesEntry {
            $(
                $(#[$about])*
                #[schemars(extend("default" = Senses::default().$field))]
                $field: Option<$type>,
            )*
        }

        impl SensesEntry {
            pub(super) fn over(&self, mut senses: Senses) -> Senses {
                $(senses.$field = self.$field.map_or(senses.$field, Into::into);)*
                senses
            }
        }
    };
}

senses_entry! {
    /// How far it can notice a body. 0 is blind.
    sight_range: f32,
    /// How far it keeps seeing one, if not 1.25 times as far.
    lose_sight_range: f32,
    /// The whole angle of its cone, in degrees.
    field_of_view: f32,
    /// Within this it also sees behind itself.
    near_radius: f32,
    /// Where it looks and listens from.
    eye_height: f32,
    /// The time between two looks around. 0 is every tick.
    look_interval: f32,
    /// The time to notice a body straight ahead at the end of its range.
    notice_time: f32,
    /// The time for full awareness to drain.
    calm_time: f32,
    /// Multiplies every noise's range. 0 is deaf.
    hearing: f32,
    /// The share of its range that a noise loses behind a wall.
    muffling: f32,
    /// The time from sensing something to knowing it.
    reaction_time: f32,
    /// The time from the last news of a body to forgetting it.
    memory_time: f32,
    /// How far it tells teammates what it senses. 0 tells nobody.
    share_range: f32,
    /// How long the telling takes.
    share_delay: f32,
    /// The least time between two reports of one body.
    share_interval: f32,
    /// How far away it knows where its friends are.
    friend_range: f32,
    /// Whether it notices neutral bodies.
    notices_neutrals: bool,
    /// Whether it notices friendly bodies.
    notices_friends: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct InfluenceEntry {
    /// The width of a cell.
    #[schemars(extend("exclusiveMinimum" = 0, "default" = 1))]
    pub(super) cell_size: Option<f32>,
    /// The height of the story that it lies on, if not the lowest.
    pub(super) y: Option<f32>,
    /// The layers, by name.
    #[serde(default)]
    pub(super) layers: BTreeMap<String, LayerEntry>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct LayerEntry {
    /// The seconds in which values fall to half.
    #[schemars(extend("exclusiveMinimum" = 0))]
    half_life: Option<f32>,
    /// How values spread to other cells.
    #[schemars(with = "Option<super::schema::Spread>")]
    spread: Option<Spread>,
    /// The seconds between updates, each of which spreads by one cell.
    #[schemars(range(min = 0), extend("default" = LayerSettings::default().interval))]
    interval: Option<f32>,
}

impl LayerEntry {
    pub(super) fn settings(&self) -> LayerSettings {
        let mut settings = LayerSettings::default();
        (settings.half_life, settings.spread) = (self.half_life, self.spread);
        settings.interval = self.interval.unwrap_or(settings.interval);
        settings
    }
}
