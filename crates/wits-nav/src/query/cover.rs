//! A position on baked ground that an obstacle or a filter has taken away.

use glam::DVec2;
use smallvec::SmallVec;

use crate::mesh::NavMesh;
use crate::plane::lattice::{orient, segments_cross};
use crate::plane::rect::Rect;
use crate::tile::sheet::Side;
use crate::tile::source::Source;

/// Ground this far outside a baked polygon still counts as on it, in meters: a `Vec3` is rounded.
const EDGE: f64 = 2e-3;

/// Such a position, with the level's own walls around it on its story.
pub(crate) struct Cover {
    point: DVec2,
    walls: SmallVec<[[DVec2; 2]; 16]>,
}

impl Cover {
    /// The cover at a position, with the walls within `reach`, if there is baked ground there.
    pub(crate) fn at(mesh: &NavMesh, point: DVec2, y: f32, reach: f64) -> Option<Self> {
        let settings = mesh.settings();
        let mut is_on_ground = false;
        mesh.tile_grid.overlapping(Rect::at(point).grown(EDGE), |tile| {
            let Source { sheet, layers, .. } = &*mesh.tile(tile).source;
            is_on_ground |= sheet.face_numbers().any(|face| {
                let inside =
                    |[a, b]: [DVec2; 2]| orient(a, b, point) >= -EDGE * (b - a).abs().element_sum();
                sheet.edges(face).all(|(_, ends)| inside(ends.map(|end| end.point)))
                    && sheet.rect(face).grown(EDGE).contains(point)
                    && (sheet.height(face, point, layers) - y).abs()
                        <= settings.climb.max(settings.cell_height)
            });
        });
        let (region, mut walls) =
            (Some(Rect::at(point).grown(reach)).filter(|_| is_on_ground)?, SmallVec::new());
        mesh.tile_grid.overlapping(region, |tile| {
            let sheet = &mesh.tile(tile).source.sheet;
            for (_, [a, b]) in sheet.face_numbers().flat_map(|face| sheet.edges(face)) {
                let on_story = a.y.min(b.y) < y + settings.height / 2.0
                    && a.y.max(b.y) > y - settings.height / 2.0;
                // A way through a wall enters the far side's ground from behind its edge.
                let faces_away =
                    orient(a.point, b.point, point) < -EDGE * a.point.distance(b.point);
                if a.side == Side::Wall
                    && on_story
                    && faces_away
                    && Rect::of([a.point, b.point]).overlaps(region)
                {
                    walls.push([a.point, b.point]);
                }
            }
        });
        Some(Self { point, walls })
    }

    /// Whether ground that lies `rise` higher could be walked to if the cover were not there.
    pub(crate) fn leads_to(&self, mesh: &NavMesh, ground: DVec2, rise: f32) -> bool {
        // The ground is often on the very edge that is crossed.
        let beyond = ground + (ground - self.point).normalize_or_zero() * EDGE;
        rise.abs() < mesh.settings().height
            && !self.walls.iter().any(|&wall| segments_cross(wall, [self.point, beyond]))
    }
}
