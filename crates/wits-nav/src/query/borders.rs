//! The lines around a place that an agent cannot cross, or would rather not.

use glam::Vec2;
use smallvec::{SmallVec, smallvec};

use super::location::Location;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::nearest_on_segment;
use crate::tile::PolygonRef;

/// An edge of the mesh, or of dearer ground, as seen from a place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Border {
    /// Its ends in X and Z, less the place. `(ends[1] - ends[0]).perp()` points to the near side.
    pub ends: [Vec2; 2],
    /// How many times dearer the far side is than the ground at the place. It is infinite for a wall
    /// and for forbidden ground.
    pub dearness: f32,
}

impl NavMesh {
    /// Visits the borders within `reach` of a place, on its story. What lies only behind another
    /// border is left out.
    pub fn borders(
        &self,
        from: Location,
        reach: f32,
        filter: &Filter,
        mut visit: impl FnMut(Border),
    ) {
        let Some(from) = self.refresh(from) else { return };
        let (rate, reach) = (self.rate(from.polygon, filter), f64::from(reach));
        let mut found: SmallVec<[PolygonRef; 64]> = smallvec![from.polygon];
        let mut visited = 0;
        while let Some(&polygon) = found.get(visited) {
            visited += 1;
            for (_, edge, [a, b]) in self.sides(polygon) {
                if nearest_on_segment(a, b, from.point).distance_squared(from.point) > reach * reach
                {
                    continue;
                }
                let ends = [a, b].map(|end| (end - from.point).as_vec2());
                match self.beyond(edge).map(|other| (other, self.rate(other, filter))) {
                    None => visit(Border { ends, dearness: f32::INFINITY }),
                    Some((_, beyond)) if beyond > rate => {
                        visit(Border { ends, dearness: beyond / rate });
                    }
                    Some((other, _)) if !found.contains(&other) => found.push(other),
                    Some(_) => {}
                }
            }
        }
    }
}
