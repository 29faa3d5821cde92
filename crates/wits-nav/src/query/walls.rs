//! The distance to the edge of the mesh.

use glam::{DVec2, Vec3};
use smallvec::{SmallVec, smallvec};

use super::location::Location;
use crate::mesh::NavMesh;
use crate::plane::lattice::{lift, nearest_on_segment};
use crate::tile::PolygonRef;

/// The nearest edge of the mesh. The level's own wall is an agent's radius beyond it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// How far it is, seen from above.
    pub distance: f32,
    /// Its nearest point.
    pub point: Vec3,
    /// The horizontal direction that leads away from it.
    pub normal: Vec3,
}

impl NavMesh {
    /// The nearest edge of the mesh on this story, if one is within `max_distance`.
    pub fn nearest_wall(&self, from: Location, max_distance: f32) -> Option<Wall> {
        let from = self.refresh(from)?;
        let mut nearest: Option<(PolygonRef, DVec2, DVec2)> = None;
        self.spread(from, max_distance.into(), |polygon, reach| {
            for (.., [a, b]) in self.sides(polygon).filter(|(_, edge, _)| edge.is_wall()) {
                let point = nearest_on_segment(a, b, from.point);
                if point.distance(from.point) <= *reach {
                    (*reach, nearest) = (point.distance(from.point), Some((polygon, point, b - a)));
                }
            }
        });
        let (polygon, point, along) = nearest?;
        let distance = point.distance(from.point);
        let normal = if distance > 1e-6 {
            (from.point - point) / distance
        } else {
            along.normalize().perp()
        };
        Some(Wall {
            distance: distance as f32,
            point: self.place(polygon, point).position(),
            normal: lift(normal, 0.0),
        })
    }

    /// Visits the polygons that are connected to a place within `reach` of it, nearest first.
    /// `visit` may lower the reach.
    pub(crate) fn spread(
        &self,
        from: Location,
        mut reach: f64,
        mut visit: impl FnMut(PolygonRef, &mut f64),
    ) {
        let mut seen: SmallVec<[PolygonRef; 64]> = smallvec![from.polygon];
        // Ordered with the nearest last.
        let mut waiting: SmallVec<[(f64, PolygonRef); 32]> = smallvec![(0.0, from.polygon)];
        while let Some((_, polygon)) = waiting.pop().filter(|&(distance, _)| distance <= reach) {
            visit(polygon, &mut reach);
            for (_, edge, [a, b]) in self.sides(polygon) {
                let distance = nearest_on_segment(a, b, from.point).distance(from.point);
                if let Some(other) = self.beyond(edge).filter(|_| distance <= reach) {
                    match seen.binary_search(&other) {
                        Err(place) => seen.insert(place, other),
                        // A polygon that waits may be nearer through this side than through the first.
                        Ok(_) => match waiting
                            .iter()
                            .position(|&(known, polygon)| polygon == other && known > distance)
                        {
                            Some(place) => drop(waiting.remove(place)),
                            None => continue,
                        },
                    }
                    waiting.insert(
                        waiting.partition_point(|&(known, _)| known > distance),
                        (distance, other),
                    );
                }
            }
        }
    }
}
