//! Ground that moves. An agent aboard plans, avoids and walks in its frame's coordinates, where nothing
//! moves, and only what is read from it goes through the frame's placement.

mod bearings;
mod boarding;
mod deck;
mod journey;
mod orders;
mod record;
mod sweep;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits_core::{Arena, Error, ErrorKind, FrameId, Handle, Placement, Vec3, state_hash};
use wits_nav::{Gangway, Grounds, NavMesh, NavMeshSet};

pub(super) use self::bearings::Bearings;
pub use self::deck::Deck;
pub(super) use self::journey::Journey;
pub(super) use self::record::FrameRecorder;
use self::sweep::Sweep;
pub use self::view::FrameView;
use super::step::mesh_for;

/// Names a [`Gangway`] of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GangwayId(Handle<Gangway>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Frames {
    /// Each that a frame has, once.
    decks: Vec<Deck>,
    /// In the order of their ids.
    all: Vec<Frame>,
    gangways: Arena<Gangway>,
    /// How many frames there have been.
    count: u32,
    #[serde(skip)]
    sweep: Sweep,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    pub(super) id: FrameId,
    name: Arc<str>,
    /// Its place among the decks.
    deck: u32,
    pub(super) placement: Placement,
    /// Where it was in the last step, and in the one before.
    past: [Placement; 2],
    /// The middle of its deck's sphere in the world, and that sphere's radius.
    #[serde(skip)]
    sphere: (Vec3, f32),
}

impl Frame {
    fn place(&mut self, placement: Placement, deck: &Deck) {
        let (center, radius) = deck.sphere();
        (self.placement, self.sphere) = (placement, (placement.to_world(center), radius));
    }

    /// How far one of its points moved in the last step.
    pub(super) fn stride_at(&self, point: Vec3) -> Vec3 {
        let [now, before] = self.past;
        now.position - before.position + (now.rotation * point - before.rotation * point)
    }

    /// Whether any of it may be within so many meters of a segment.
    #[inline]
    pub(super) fn is_near(&self, from: Vec3, to: Vec3, meters: f32) -> bool {
        let (way, offset) = (to - from, self.sphere.0 - from);
        let share = (offset.dot(way) / way.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let reach = self.sphere.1 + meters;
        offset.distance_squared(way * share) <= reach * reach
    }
}

impl Frames {
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn have_been(&self) -> bool {
        self.count > 0
    }

    pub(super) fn has_gangways(&self) -> bool {
        !self.gangways.is_empty()
    }

    pub(super) fn iter(&self) -> std::slice::Iter<'_, Frame> {
        self.all.iter()
    }

    #[inline]
    pub(super) fn place_of(&self, id: FrameId) -> Option<usize> {
        // Until one is removed, a frame's number is its place.
        let guess = id.number() as usize;
        if self.all.get(guess).is_some_and(|frame| frame.id == id) {
            return Some(guess);
        }
        self.all.binary_search_by_key(&id, |frame| frame.id).ok()
    }

    #[inline]
    pub(super) fn get(&self, id: impl Into<Option<FrameId>>) -> Option<&Frame> {
        Some(&self.all[self.place_of(id.into()?)?])
    }

    pub(super) fn deck_of(&self, frame: &Frame) -> &Deck {
        &self.decks[frame.deck as usize]
    }

    /// That of the world, for the still ground or a frame that is gone.
    pub(super) fn placement(&self, id: Option<FrameId>) -> Placement {
        self.get(id).map_or(Placement::IDENTITY, |frame| frame.placement)
    }

    /// The meshes of a frame, or else those of the still ground.
    #[inline]
    pub(super) fn navigation<'a>(
        &'a self,
        id: Option<FrameId>,
        still: &'a NavMeshSet,
    ) -> &'a NavMeshSet {
        self.get(id).map_or(still, |frame| self.deck_of(frame).navigation())
    }

    /// It is an error if the frame has been removed.
    pub(super) fn require(&self, id: Option<FrameId>) -> Result<(), Error> {
        id.map_or(Ok(()), |id| self.get(id).map(drop).ok_or_else(|| gone(id)))
    }

    /// Call it at the start of a step.
    pub(super) fn note_motion(&mut self) {
        self.all.iter_mut().for_each(|frame| frame.past = [frame.placement, frame.past[0]]);
        self.sweep.fill(&self.all);
    }

    fn adopt(&mut self, deck: &Deck) -> u32 {
        let known = self.decks.iter().position(|known| known.hash() == deck.hash());
        known.unwrap_or_else(|| {
            self.decks.push(deck.clone());
            self.decks.len() - 1
        }) as u32
    }

    fn release(&mut self, deck: u32) {
        if self.all.iter().all(|frame| frame.deck != deck) {
            self.decks.remove(deck as usize);
            self.all.iter_mut().for_each(|frame| frame.deck -= u32::from(frame.deck > deck));
        }
    }

    pub(super) fn state_hash(&self) -> u64 {
        let decks = self.decks.iter().fold(0, |hash, deck| state_hash(&(hash, deck.hash())));
        state_hash(&(decks, &self.all, &self.gangways, self.count))
    }

    /// Checks what was read from a file, and rebuilds what follows from it.
    pub(super) fn check(&mut self) -> Result<(), Error> {
        let is_in_order = self.all.is_sorted_by(|a, b| a.id < b.id)
            && self.all.last().is_none_or(|last| last.id.number() < self.count);
        for frame in &mut self.all {
            let deck = self.decks.get(frame.deck as usize).filter(|_| is_in_order);
            let deck = deck.ok_or_else(|| Error::invalid("the frames do not match their decks"))?;
            frame.past.iter().chain([&frame.placement]).try_for_each(Placement::check)?;
            frame.place(frame.placement, deck);
        }
        self.gangways.iter().try_for_each(|(_, gangway)| gangway.check())
    }
}

/// The grounds of a world, for agents of one size.
#[derive(Clone, Copy)]
pub(super) struct Footholds<'a> {
    pub(super) frames: &'a Frames,
    pub(super) still: &'a NavMeshSet,
    pub(super) clearance: f32,
}

impl Grounds for Footholds<'_> {
    fn ground(&self, frame: Option<FrameId>) -> Option<(&NavMesh, Placement)> {
        self.frames.require(frame).ok()?;
        let mesh = mesh_for(self.frames.navigation(frame, self.still), self.clearance)?;
        Some((mesh, self.frames.placement(frame)))
    }

    fn visit_near(&self, point: Vec3, meters: f32, visit: &mut dyn FnMut(Option<FrameId>)) {
        visit(None);
        let near = self.frames.iter().filter(|frame| frame.is_near(point, point, meters));
        near.for_each(|frame| visit(Some(frame.id)));
    }
}

fn gone(id: FrameId) -> Error {
    Error::new(ErrorKind::StaleHandle, format!("there is no frame with number {}", id.number()))
        .with_help("it was removed, or belongs to another world")
}
