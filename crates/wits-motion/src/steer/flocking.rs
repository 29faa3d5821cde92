//! Keeping with neighbors. Each gives nothing if there are none.

use wits_core::Vec3;

use super::{Blip, Mover};

impl Mover {
    /// Away from those whose edges are within so many meters of its own, the harder the nearer.
    pub fn separate(&self, neighbors: impl IntoIterator<Item = Blip>, gap: f32) -> Vec3 {
        let pushes = neighbors.into_iter().map(|it| {
            let away = self.flat(self.position - it.position);
            let nearness = 1.0 - (away.length() - it.radius - self.radius) / gap;
            if nearness > 0.0 { away.normalize_or(Vec3::X) * nearness.min(1.0) } else { Vec3::ZERO }
        });
        pushes.sum::<Vec3>().clamp_length_max(1.0) * self.acceleration
    }

    /// Toward their mean velocity.
    pub fn align(&self, neighbors: impl IntoIterator<Item = Blip>) -> Vec3 {
        mean(neighbors.into_iter().map(|it| it.velocity))
            .map_or(Vec3::ZERO, |it| self.match_velocity(it))
    }

    /// Toward their middle, and more gently the nearer that is.
    pub fn cohere(&self, neighbors: impl IntoIterator<Item = Blip>) -> Vec3 {
        let middle = mean(neighbors.into_iter().map(|it| it.position));
        middle.map_or(Vec3::ZERO, |it| {
            self.flat(it - self.position).clamp_length_max(self.acceleration)
        })
    }
}

fn mean(all: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let (sum, count) = all.fold((Vec3::ZERO, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
