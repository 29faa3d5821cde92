//! Finds the troop that an arrow comes down on.

use wits::{AgentId, Vec2};

/// Bodies, chained by cell in a hashed table. It is scratch: filled anew before each use.
#[derive(Clone, Default)]
pub(super) struct HitGrid {
    cells_per_meter: f32,
    /// For each bucket its last body, and for each body the one before it, counted from 1.
    heads: Vec<u32>,
    bodies: Vec<(AgentId, Vec2, u32)>,
}

impl HitGrid {
    /// No later search may reach farther than `reach`.
    pub(super) fn fill(&mut self, bodies: impl Iterator<Item = (AgentId, Vec2)>, reach: f32) {
        self.cells_per_meter = 0.5 / reach;
        self.bodies.clear();
        self.bodies.extend(bodies.map(|(id, position)| (id, position, 0)));
        self.heads.clear();
        self.heads.resize((2 * self.bodies.len()).next_power_of_two(), 0);
        for index in 0..self.bodies.len() {
            let bucket = self.bucket(self.bodies[index].1);
            self.bodies[index].2 = std::mem::replace(&mut self.heads[bucket], index as u32 + 1);
        }
    }

    /// The nearest body within `reach` that passes a test. Ties go to the lowest id.
    pub(super) fn nearest(
        &self,
        point: Vec2,
        reach: f32,
        counts: impl Fn(AgentId) -> bool,
    ) -> Option<AgentId> {
        let body = |number: u32| Some(self.bodies[number.checked_sub(1)? as usize]);
        // A cell is as wide as the circle, so the corners of the square around it name all its cells.
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(Vec2::from);
        let near = corners.into_iter().flat_map(|corner| {
            let head = self.heads[self.bucket(point + corner * reach)];
            std::iter::successors(body(head), |&(_, _, before)| body(before))
        });
        near.map(|(id, position, _)| (position.distance(point), id))
            .filter(|&(distance, id)| distance <= reach && counts(id))
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map(|(_, id)| id)
    }

    fn bucket(&self, point: Vec2) -> usize {
        // The cells along the axes are twice as wide, which is harmless and saves rounding down.
        let cell = (point * self.cells_per_meter).as_ivec2().as_uvec2();
        cell.y.wrapping_mul(0x9e37_79b9).wrapping_add(cell.x) as usize & (self.heads.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use wits::Random;

    use super::*;

    #[test]
    fn finds_the_body_that_a_search_of_all_finds() {
        let mut random = Random::new(1);
        let mut point = || Vec2::new(random.range(-12.0, 12.0), random.range(-12.0, 12.0));
        let bodies: Vec<_> = (0..400).map(|id| (AgentId::from_bits(id), point())).collect();
        let mut grid = HitGrid::default();
        grid.fill(bodies.iter().copied(), 0.7);
        let mut hits = 0;
        for _ in 0..2000 {
            let at = point();
            let all = bodies.iter().map(|&(id, position)| (position.distance(at), id));
            let best = all.filter(|body| body.0 <= 0.7).min_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(grid.nearest(at, 0.7, |_| true), best.map(|body| body.1));
            hits += usize::from(best.is_some());
        }
        assert!((500..1800).contains(&hits), "{hits}");
    }
}
