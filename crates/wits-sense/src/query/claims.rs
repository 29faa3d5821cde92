//! Spots that agents have taken for themselves.

use serde::{Deserialize, Serialize};
use wits_core::{AgentId, FrameId, FramePoint, Vec3};

/// One agent's spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Claim {
    /// Whose.
    pub owner: AgentId,
    /// Where.
    pub position: Vec3,
    /// The moving frame whose coordinates those are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<FrameId>,
    /// No other agent can claim a spot this near to it.
    pub radius: f32,
}

/// The spots that agents have claimed, one each at most. A query with the key `claim` passes over
/// the spots of others, and claims its answer.
///
/// ```
/// use wits_core::{AgentId, Vec3};
/// use wits_sense::Claims;
///
/// let [first, second] = [1, 2].map(AgentId::from_bits);
/// let mut claims = Claims::new();
/// assert!(claims.claim(first, Vec3::ZERO, 1.5));
/// assert!(!claims.claim(second, Vec3::X, 0.5));
/// claims.release(first);
/// assert!(claims.claim(second, Vec3::X, 0.5));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Claim>")]
pub struct Claims(Vec<Claim>);

impl Claims {
    /// No claims.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Claims a spot in place of the owner's last one, and returns true. It returns false and
    /// changes nothing if the spot has a [`holder`](Self::holder), or is not finite.
    pub fn claim(&mut self, owner: AgentId, spot: impl Into<FramePoint>, radius: f32) -> bool {
        let spot @ FramePoint { frame, position } = spot.into();
        let is_free = position.is_finite()
            && (0.0..f32::INFINITY).contains(&radius)
            && self.holder(spot, radius, owner).is_none();
        match (is_free, self.find(owner)) {
            (true, Ok(at)) => self.0[at] = Claim { owner, position, frame, radius },
            (true, Err(at)) => self.0.insert(at, Claim { owner, position, frame, radius }),
            (false, _) => {}
        }
        is_free
    }

    /// Gives up an owner's claim, and returns it.
    pub fn release(&mut self, owner: AgentId) -> Option<Claim> {
        self.find(owner).ok().map(|at| self.0.remove(at))
    }

    /// An owner's claim.
    pub fn of(&self, owner: AgentId) -> Option<&Claim> {
        self.find(owner).ok().map(|at| &self.0[at])
    }

    /// Who keeps `asker` from claiming a spot: the first other owner whose own spot is within the
    /// greater of the two radii.
    pub fn holder(
        &self,
        spot: impl Into<FramePoint>,
        radius: f32,
        asker: AgentId,
    ) -> Option<AgentId> {
        let FramePoint { frame, position } = spot.into();
        let is_near = |claim: &&Claim| {
            let reach = claim.radius.max(radius);
            claim.owner != asker
                && claim.frame == frame
                && claim.position.distance_squared(position) <= reach * reach
        };
        self.0.iter().find(is_near).map(|claim| claim.owner)
    }

    /// Every claim, by owner.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Claim> {
        self.0.iter()
    }

    fn find(&self, owner: AgentId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&owner, |claim| claim.owner)
    }
}

/// Puts a saved list in order, with each owner's first claim.
impl From<Vec<Claim>> for Claims {
    fn from(mut claims: Vec<Claim>) -> Self {
        claims.sort_by_key(|claim| claim.owner);
        claims.dedup_by_key(|claim| claim.owner);
        Self(claims)
    }
}
