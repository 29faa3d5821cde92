//! Reactive avoidance of spheres, which may move.

use wits_core::Vec3;

use super::{Blip, Mover, RESPONSE};

impl Mover {
    /// Turns aside from all that it would come within `margin` meters of in the next `foresight` seconds,
    /// and brakes when that is about to happen. With nothing in the way, it gives nothing.
    pub fn avoid(
        &self,
        obstacles: impl IntoIterator<Item = Blip>,
        foresight: f32,
        margin: f32,
    ) -> Vec3 {
        let swerves = obstacles.into_iter().map(|it| self.swerve(&it, foresight, margin));
        swerves.sum::<Vec3>().clamp_length_max(self.acceleration)
    }

    #[inline]
    fn swerve(&self, obstacle: &Blip, foresight: f32, margin: f32) -> Vec3 {
        let (way, velocity) = (
            self.flat(obstacle.position - self.position),
            self.flat(self.velocity - obstacle.velocity),
        );
        let (reach, along) = (obstacle.radius + self.radius + margin, way.dot(velocity));
        let outside = way.length_squared() - reach * reach;
        let meets = along * along - outside * velocity.length_squared();
        if outside > 0.0 && (along <= 0.0 || meets <= 0.0) {
            return Vec3::ZERO;
        }
        let (distance, toward) = (way.length().max(1e-6), way.normalize_or(Vec3::X));
        let closing = (along / distance).max(0.0);
        if outside <= 0.0 {
            let depth = ((reach - distance) / margin.max(1e-3)).min(1.0);
            return -toward * (self.acceleration * depth + 2.0 * closing / RESPONSE);
        }
        let seconds = outside / (along + meets.sqrt());
        if seconds > foresight {
            return Vec3::ZERO;
        }
        // The least change that takes the velocity out of the cone of those that meet it.
        let across = velocity - toward * closing;
        let aside = across
            .try_normalize()
            .filter(|_| across.length() > 1e-3 * closing)
            .unwrap_or_else(|| self.beside(toward));
        let out = (aside * outside.sqrt() - toward * reach) / distance;
        let change = -velocity.dot(out);
        // A little more, so that it does not ride the cone's edge.
        out * (change / (0.25 * seconds).max(RESPONSE / 2.0) + 0.1 * self.acceleration)
    }
}
