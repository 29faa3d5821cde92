//! What is seen from a masthead, and what follows from it for the next seconds.

use std::f32::consts::TAU;
use std::fmt;

use wits_core::planar::to_world;
use wits_core::{Random, Vec2, Vec3};

use super::{Hull, Waters, turned};

/// What a [`Helmsman`](super::Helmsman) goes by.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[must_use]
pub struct Lookout<'a> {
    /// The land.
    pub waters: &'a dyn Waters,
    /// The way that the wind blows, with its speed.
    pub wind: Vec3,
    /// The other ships in sight.
    pub ships: &'a [Hull],
}

impl<'a> Lookout<'a> {
    /// With no ship in sight.
    pub fn new(waters: &'a dyn Waters, wind: Vec3) -> Self {
        Self { waters, wind, ships: &[] }
    }

    /// With these in sight.
    pub fn ships(self, ships: &'a [Hull]) -> Self {
        Self { ships, ..self }
    }

    /// The least water that a hull has around it, up to `most`, over the next so many seconds, if it and
    /// the other ships go on as they do.
    pub fn room_for(&self, hull: &Hull, seconds: f32, most: f32) -> f32 {
        const STEP: f32 = 0.5;
        let steps = (seconds / STEP).ceil().clamp(0.0, 1e3) as u16;
        (0..=steps).map(|step| f32::from(step) * STEP).fold(most, |least, time| {
            let own = hull.after(time);
            let others = self.ships.iter().filter(|other| other.id != hull.id);
            let gaps = others.map(|other| own.gap(&other.after(time)).0);
            gaps.fold(own.sounding(self.waters, least).0, f32::min)
        })
    }

    /// A place for a hull to surface: as it is, but moved to between the two `distances` from where it is,
    /// so that it has `margin` meters of [room](Self::room_for) for so many seconds. `None` if a few dozen
    /// tries find no such place.
    pub fn surfacing(
        &self,
        hull: &Hull,
        distances: [f32; 2],
        margin: f32,
        seconds: f32,
        random: &mut Random,
    ) -> Option<Hull> {
        const TRIES: usize = 48;
        let mut try_one = || {
            let way =
                turned(Vec2::X, random.range(0.0, TAU)) * random.range(distances[0], distances[1]);
            Hull { position: hull.position + to_world(way), ..*hull }
        };
        (0..TRIES).map(|_| try_one()).find(|hull| self.room_for(hull, seconds, margin) >= margin)
    }
}

impl fmt::Debug for Lookout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lookout")
            .field("wind", &self.wind)
            .field("ships", &self.ships)
            .finish_non_exhaustive()
    }
}
