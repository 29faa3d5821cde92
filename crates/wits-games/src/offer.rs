//! Orders that are given by pointing at a tile. Points are X and Z.

use wits::Vec2;

/// One thing that one of a [`Prompt`](crate::Prompt)'s pieces can do.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// Such as `fireball`.
    pub name: String,
    /// A word or two on what it costs.
    pub note: String,
    /// What it does.
    pub about: String,
    /// Why it cannot be done now, if it cannot.
    pub refusal: Option<String>,
    /// If it needs no tile, its order as it would be typed.
    pub order: Option<String>,
    /// The tiles that it reaches from where the piece stands, whether or not there is a target there.
    pub reach: Vec<Vec2>,
    /// One for each tile that can be picked.
    pub previews: Vec<Preview>,
}

/// What would come of picking one tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The tile's center.
    pub place: Vec2,
    /// The order, as it would be typed.
    pub order: String,
    /// What the tile is colored by.
    pub tone: Tone,
    /// The walk that comes first.
    pub path: Vec<Vec2>,
    /// The tiles on the way where the piece would be attacked.
    pub dangers: Vec<Vec2>,
    /// The tiles that would be hit.
    pub area: Vec<Vec2>,
    /// From where to where someone would be pushed, or would leap.
    pub arrows: Vec<[Vec2; 2]>,
    /// The rest, in words.
    pub lines: Vec<String>,
}

/// What sort of pick a [`Preview`] is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// It affects nobody else.
    #[default]
    Plain,
    /// It would hurt the player's own.
    Risky,
    /// It is aimed at an enemy.
    Hostile,
    /// It helps.
    Friendly,
}
