//! How fast an agent may go toward another, so that both can still stop.

use super::Passerby;
use super::planes::Plane;
use super::view::Neighbor;

/// The share of its acceleration that an agent plans to brake with. The rest is for the second
/// neighbor that it must brake for at the same time.
pub(super) const PLANNED_SHARE: f32 = 0.55;

#[derive(Clone, Copy)]
pub(super) struct Brakes {
    /// The braking distance for each square of speed.
    sluggishness: f32,
    seconds: f32,
}

impl Brakes {
    pub(super) fn new(me: &Passerby, seconds: f32) -> Self {
        Self { sluggishness: me.sluggishness, seconds }
    }

    /// How far it goes in this tick and while it then stops.
    #[inline]
    pub(super) fn distance(self, speed: f32) -> f32 {
        speed * (self.seconds + speed * self.sluggishness)
    }

    /// The inverse of [`distance`](Self::distance).
    #[inline]
    pub(super) fn speed_within(self, distance: f32) -> f32 {
        let (distance, seconds) = (distance.max(0.0), self.seconds);
        2.0 * distance / (seconds + (seconds * seconds + 4.0 * self.sluggishness * distance).sqrt())
    }

    /// Each takes half of the room that is left between the places where the two would stop. Both
    /// work from the same view, so the halves never add up to more than there is.
    #[inline]
    pub(super) fn toward(self, me: &Passerby, neighbor: &Neighbor<'_>, squeeze: f32) -> Plane {
        let Neighbor { other, toward, gap } = *neighbor;
        // Only a spawn or a push gets two so deep. In a heap, limits on all sides would hold one fast.
        if gap < -0.5 * (me.radius + other.radius) {
            return Plane { toward, speed: f32::MAX };
        }
        let (mine, theirs) =
            (run(me, me.velocity.dot(toward)), run(other, -other.velocity.dot(toward)));
        let room = gap + squeeze - mine - theirs;
        let share = match room < 0.0 {
            true => mine.max(0.0) / (mine.max(0.0) + theirs.max(0.0) + 1e-9),
            false => 0.5,
        };
        Plane { toward, speed: self.speed_within(mine + share * room) }
    }
}

/// How much nearer an agent comes while it stops. One that is leaving may brake with all that it has.
#[inline]
fn run(agent: &Passerby, closing: f32) -> f32 {
    let distance = closing * closing * agent.sluggishness;
    if closing > 0.0 { distance } else { -PLANNED_SHARE * distance }
}
