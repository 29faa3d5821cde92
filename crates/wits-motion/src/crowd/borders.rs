//! Keeps a dodge out of walls, and out of mud that the path does not cross.

use wits_core::Vec2;
use wits_nav::{Border, Filter, Location, NavMesh};

use super::brakes::Brakes;
use super::planes::{Plane, Planes};

const MOST: usize = 16;
/// Ground that is less than this much dearer is not worth a wait.
const DEAR: f32 = 1.2;
/// How far from a border a dodge ends.
const MARGIN: f32 = 0.03;
/// How far the path is looked along for dear ground that it means to cross.
const LEAST_REACH: f32 = 0.6;

/// The borders that are near, and not yet among an agent's limits.
pub(super) struct Borders {
    borders: [Border; MOST],
    count: usize,
    brakes: Brakes,
}

impl Borders {
    /// `speed` is the most that the agent may go at. With `wades`, only walls count.
    pub(super) fn around(
        (mesh, filter, here): (&NavMesh, &Filter, Location),
        (brakes, speed): (Brakes, f32),
        heading: Vec2,
        wades: bool,
    ) -> Self {
        let mut this = Self { borders: [Border::default(); MOST], count: 0, brakes };
        let reach = (brakes.distance(speed) + MARGIN).max(LEAST_REACH);
        let ahead = heading.normalize_or_zero() * reach;
        let mut tolerated = if wades { f32::MAX } else { DEAR };
        mesh.borders(here, reach, filter, |border| {
            if border.dearness.is_finite() && crossing(border.ends, ahead, 0.0).is_some() {
                tolerated = tolerated.max(border.dearness);
            }
            if let Some(place) = this.borders.get_mut(this.count) {
                *place = border;
                this.count += 1;
            }
        });
        for index in (0..this.count).rev() {
            if this.borders[index].dearness <= tolerated {
                this.take(index);
            }
        }
        this
    }

    fn take(&mut self, index: usize) -> Border {
        self.count -= 1;
        self.borders.swap(index, self.count);
        self.borders[self.count]
    }

    /// Solves, and while the answer could not brake before some border, adds that one and solves again.
    /// Adding them all at once would close the way past a corner.
    pub(super) fn solve(&mut self, planes: &mut Planes, solve: impl Fn(&Planes) -> Vec2) -> Vec2 {
        loop {
            let velocity = solve(planes);
            let Some(plane) = self.first_met(velocity) else { return velocity };
            planes.push(plane);
        }
    }

    fn first_met(&mut self, velocity: Vec2) -> Option<Plane> {
        if self.count == 0 {
            return None;
        }
        let speed = velocity.length();
        let stride = velocity * ((self.brakes.distance(speed) + MARGIN) / speed.max(1e-6));
        let met = self.borders[..self.count].iter().enumerate().filter_map(|(index, border)| {
            // A body slides off the end of a wall, but nothing keeps it out of mud.
            let overhang = if border.dearness.is_finite() { MARGIN } else { -0.001 };
            Some((crossing(border.ends, stride, overhang)?, index))
        });
        let (_, index) = met.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let [start, end] = self.take(index).ends;
        let toward = -(end - start).perp().normalize_or_zero();
        Some(Plane { toward, speed: self.brakes.speed_within(start.dot(toward) - MARGIN) })
    }
}

/// The share of a stride at which it crosses a border from the near side.
fn crossing([start, end]: [Vec2; 2], stride: Vec2, overhang: f32) -> Option<f32> {
    let along = end - start;
    let squareness = stride.perp_dot(along);
    if squareness <= 0.0 {
        return None;
    }
    let (share, place) = (start.perp_dot(along) / squareness, start.perp_dot(stride) / squareness);
    let extra = overhang / along.length();
    ((-0.001..=1.0).contains(&share) && (-extra..=1.0 + extra).contains(&place)).then_some(share)
}
