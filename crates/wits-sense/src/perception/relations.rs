//! How teams regard each other.

use serde::{Deserialize, Serialize};
use wits_core::Name;

/// How one team regards another. Unless it is set, a team is friendly to itself and hostile to
/// every other, and a body without a team is neutral to all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// An enemy.
    Hostile,
    /// Neither enemy nor friend.
    Neutral,
    /// A teammate or an ally.
    Friendly,
}

impl Relation {
    /// The word that files and logs use, such as `hostile`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hostile => "hostile",
            Self::Neutral => "neutral",
            Self::Friendly => "friendly",
        }
    }
}

/// The relations that were set, sorted by their two teams.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Relations(Vec<(Name, Name, Relation)>);

impl Relations {
    pub(super) fn set(&mut self, team: Name, toward: Name, relation: Relation) {
        match self.0.binary_search_by_key(&(team, toward), |&(team, toward, _)| (team, toward)) {
            Ok(place) => self.0[place].2 = relation,
            Err(place) => self.0.insert(place, (team, toward, relation)),
        }
    }

    /// The teams toward which a relation was set, some of them more than once.
    pub(super) fn teams(&self) -> impl Iterator<Item = Name> {
        self.0.iter().map(|set| set.1)
    }

    #[inline]
    pub(super) fn get(&self, team: Option<Name>, toward: Option<Name>) -> Relation {
        let (Some(team), Some(toward)) = (team, toward) else { return Relation::Neutral };
        // Names are quick to test for equality and slow to order, and there are few.
        match self.0.iter().find(|set| set.0 == team && set.1 == toward) {
            Some(&(.., relation)) => relation,
            None if team == toward => Relation::Friendly,
            None => Relation::Hostile,
        }
    }
}
