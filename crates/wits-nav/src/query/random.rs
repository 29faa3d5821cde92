//! Random points, spread evenly over the ground.

use glam::{DVec2, Vec3};
use smallvec::SmallVec;
use wits_core::Random;

use super::location::Location;
use crate::mesh::NavMesh;
use crate::plane::lattice::orient;
use crate::plane::rect::Rect;
use crate::tile::PolygonRef;

/// How often to try for a point in a circle before settling for its center.
const TRIES: usize = 128;

impl NavMesh {
    /// A point anywhere on the mesh, with each square meter as likely. `None` if there is no ground.
    pub fn random_point(&self, random: &mut Random) -> Option<Vec3> {
        let running = &self.survey.running_area;
        let pick = unit(random) * running.last().filter(|&&total| total > 0.0)?;
        let tile = running.partition_point(|&area| area <= pick).min(running.len() - 1);
        let before = tile.checked_sub(1).map_or(0.0, |earlier| running[earlier]);
        let areas = self
            .polygons_in(tile as u32)
            .map(|polygon| (polygon, self.polygon(polygon).area.into()));
        let polygon = weighted(areas, pick - before)?;

        let apex = self.tile(polygon.tile).edges_of(polygon.index)[0].point;
        let triangles = self.sides(polygon).map(|(.., [a, b])| ([a, b], orient(apex, a, b) / 2.0));
        let [a, b] = weighted(triangles, unit(random) * f64::from(self.polygon(polygon).area))?;
        let point = apex.lerp(a.lerp(b, unit(random)), unit(random).sqrt());
        Some(self.settle(polygon, point).position())
    }

    /// A point within `radius` of a place, on ground that is connected to it within that circle.
    pub fn random_point_near(
        &self,
        from: Location,
        radius: f32,
        random: &mut Random,
    ) -> Option<Vec3> {
        let from = self.refresh(from)?;
        let square = Rect::at(from.point).grown(radius.into());
        let mut windows: SmallVec<[((PolygonRef, Rect), f64); 32]> = SmallVec::new();
        self.spread(from, radius.into(), |polygon, _| {
            let rect = self.tile(polygon.tile).surface.grid.rect(polygon.index);
            let window = Rect { min: rect.min.max(square.min), max: rect.max.min(square.max) };
            windows.push(((polygon, window), (window.max - window.min).element_product()));
        });
        let total: f64 = windows.iter().map(|(_, area)| area).sum();
        let mut throw = || {
            let (polygon, window) = weighted(windows.iter().copied(), unit(random) * total)?;
            let point =
                window.min + (window.max - window.min) * DVec2::new(unit(random), unit(random));
            (point.distance(from.point) <= radius.into() && self.holds(polygon, point, 0.0))
                .then(|| self.place(polygon, point))
        };
        Some((0..TRIES).find_map(|_| throw()).unwrap_or(from).position())
    }
}

fn unit(random: &mut Random) -> f64 {
    f64::from(random.next_u32()) / 4_294_967_296.0
}

/// The item at which the running sum of weights passes `pick`, or the last.
fn weighted<T>(items: impl Iterator<Item = (T, f64)>, mut pick: f64) -> Option<T> {
    let mut chosen = None;
    for (item, weight) in items {
        (chosen, pick) = (Some(item), pick - weight);
        if pick < 0.0 {
            break;
        }
    }
    chosen
}
