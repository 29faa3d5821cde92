//! Finds the blips near a point.

use wits::Vec3;
use wits::glam::IVec3;
use wits::steer::Blip;

/// What is within so many meters is found. It is three seconds of a fast ship, and a large asteroid.
const REACH: f32 = 260.0;

/// A cube of cells around the origin. What lies outside it counts as in the nearest cell.
#[derive(Clone, Default)]
pub(super) struct Nearby {
    side: i32,
    /// Where each cell's blips end.
    ends: Vec<u32>,
    blips: Vec<Blip>,
}

impl Nearby {
    pub(super) fn fill(&mut self, radius: f32, all: &[Blip]) {
        self.side = 2 * (radius / REACH).ceil() as i32 + 2;
        self.ends.clear();
        self.ends.resize(self.side.pow(3) as usize + 1, 0);
        for blip in all {
            let index = self.index(self.cell(blip.position));
            self.ends[index + 1] += 1;
        }
        (1..self.ends.len()).for_each(|index| self.ends[index] += self.ends[index - 1]);
        self.blips.clear();
        self.blips.extend(all);
        for blip in all {
            let index = self.index(self.cell(blip.position));
            self.blips[self.ends[index] as usize] = *blip;
            self.ends[index] += 1;
        }
    }

    pub(super) fn visit(&self, point: Vec3, mut visit: impl FnMut(&Blip)) {
        let [low, high] = [-REACH, REACH].map(|shift| self.cell(point + shift));
        for (y, z) in (low.z..=high.z).flat_map(|z| (low.y..=high.y).map(move |y| (y, z))) {
            let [first, last] = [low.x, high.x].map(|x| self.index(IVec3::new(x, y, z)));
            let row = &self.blips[first.checked_sub(1).map_or(0, |it| self.ends[it] as usize)
                ..self.ends[last] as usize];
            row.iter()
                .filter(|it| it.position.distance_squared(point) <= REACH * REACH)
                .for_each(&mut visit);
        }
    }

    fn cell(&self, point: Vec3) -> IVec3 {
        (point / REACH + (self.side / 2) as f32)
            .as_ivec3()
            .clamp(IVec3::ZERO, IVec3::splat(self.side - 1))
    }

    fn index(&self, cell: IVec3) -> usize {
        ((cell.z * self.side + cell.y) * self.side + cell.x) as usize
    }
}
