//! What actions may change while brains think: their wishes, their claims and their queries.

use serde::{Deserialize, Serialize};
use wits_core::trace::Trace;
use wits_core::{AgentId, Arena, Controls, FrameId, FramePoint, Handle, Name, Value, Vec3};
use wits_sense::{Claim, Claims, KnownBody, Noise, QueryRun};

use super::engagements::Engage;

/// How an agent wants to move, until its next thought.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wish {
    pub(crate) walk: Option<Walk>,
    pub(crate) look_at: Option<Vec3>,
    pub(crate) keeps_formation: bool,
    pub(crate) engage: Option<Engage>,
    pub(crate) passes_turn: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub(crate) to: Vec3,
    pub(crate) frame: Option<FrameId>,
    pub(crate) within: f32,
    pub(crate) pace: f32,
}

/// Something that an agent does to the world, once all have thought.
#[derive(Debug)]
pub(crate) enum Deed {
    Noise(Noise),
    SetPhase { agent: AgentId, phase: wits_group::Phase },
    Strike { attacker: AgentId, victim: AgentId, reach: f32, damage: f32 },
    Stamp { layer: Name, center: Vec3, radius: f32, strength: f32 },
}

/// Where an agent left off its round.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    /// The point that it was bound for, by its place in the route and as it was.
    pub(crate) next: u32,
    pub(crate) point: Vec3,
    pub(crate) left_at: Vec3,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Desk {
    pub(crate) claims: Claims,
    /// The claims whose owners have reached them, by owner.
    pub(super) reached: Vec<(AgentId, Vec3)>,
    /// By owner.
    bookmarks: Vec<(AgentId, Bookmark)>,
    /// The queries under way. Each belongs to a running action, which removes it when it ends.
    pub(crate) runs: Arena<QueryRun>,
    #[serde(skip)]
    pub(crate) scratch: DeskScratch,
}

#[derive(Debug, Default)]
pub(crate) struct DeskScratch {
    /// That of the agent that is thinking.
    pub(crate) wish: Wish,
    pub(super) wishes: Vec<(AgentId, Wish)>,
    pub(super) held: Vec<(AgentId, Controls)>,
    pub(crate) deeds: Vec<Deed>,
    /// What is left of this tick's budget for queries, and whether a query has gone without.
    pub(crate) budget: u32,
    pub(crate) is_short: bool,
    pub(crate) spare_runs: Vec<QueryRun>,
    pub(crate) arguments: Vec<(Name, Value)>,
    pub(crate) bodies: Vec<KnownBody>,
    pub(crate) trace: Option<Trace>,
}

impl Clone for DeskScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Desk {
    pub(crate) fn drop_run(&mut self, run: Handle<QueryRun>) {
        self.scratch.spare_runs.extend(self.runs.remove(run));
    }

    pub(crate) fn put_bookmark(&mut self, owner: AgentId, bookmark: Bookmark) {
        match self.bookmarks.binary_search_by_key(&owner, |(owner, _)| *owner) {
            Ok(place) => self.bookmarks[place].1 = bookmark,
            Err(place) => self.bookmarks.insert(place, (owner, bookmark)),
        }
    }

    pub(crate) fn take_bookmark(&mut self, owner: AgentId) -> Option<Bookmark> {
        let place = self.bookmarks.binary_search_by_key(&owner, |(owner, _)| *owner).ok()?;
        Some(self.bookmarks.remove(place).1)
    }

    /// Frees the claims of those who have been at their spots and left.
    pub(super) fn review_claims(&mut self, place_of: impl Fn(AgentId) -> Option<FramePoint>) {
        /// How much farther than its radius an agent must be from a spot to have left it.
        const SLACK: f32 = 0.5;
        let claims = &mut self.claims;
        let is_within = |claim: &Claim, meters: f32| {
            let place = place_of(claim.owner).filter(|place| place.frame == claim.frame);
            place.is_some_and(|place| place.position.distance(claim.position) <= meters)
        };
        self.reached.retain(|&(owner, spot)| {
            let Some(claim) = claims.of(owner).filter(|claim| claim.position == spot) else {
                return false;
            };
            let is_there = is_within(claim, claim.radius + SLACK);
            if !is_there {
                claims.release(owner);
            }
            is_there
        });
        for claim in claims.iter() {
            if is_within(claim, SLACK)
                && let Err(place) =
                    self.reached.binary_search_by_key(&claim.owner, |(owner, _)| *owner)
            {
                self.reached.insert(place, (claim.owner, claim.position));
            }
        }
    }
}
