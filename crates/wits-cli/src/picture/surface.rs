//! The ground's real shape. A polygon's corners say little about the hills between them.

use wits::{NavMesh, PolygonView, Vec3, planar};

use super::view::View;

/// The pixels between samples of the ground's height.
const SPACING: f32 = 14.0;

/// The ground within one polygon.
pub(super) struct Surface<'a> {
    mesh: &'a NavMesh,
    pub(super) corners: Vec<Vec3>,
    pub(super) center: Vec3,
    /// The meters between samples.
    spacing: f32,
}

impl<'a> Surface<'a> {
    pub(super) fn new(mesh: &'a NavMesh, polygon: &PolygonView<'_>, view: &View) -> Self {
        let corners: Vec<Vec3> = polygon.points().collect();
        let center = corners.iter().sum::<Vec3>() / corners.len() as f32;
        // Authored polygons are flat, and any others know no heights finer than a cell.
        let least =
            if mesh.settings().authored { f32::INFINITY } else { 2.0 * mesh.settings().cell_size };
        Self { mesh, corners, center, spacing: least.max(SPACING / view.pixels_per_meter) }
    }

    /// Small triangles that cover the polygon and lie on the ground.
    pub(super) fn triangles(&self) -> Vec<[Vec3; 3]> {
        let fan = self.corners.windows(2).skip(1).map(|pair| [self.corners[0], pair[0], pair[1]]);
        let (mut large, mut small) = (Vec::from_iter(fan), Vec::new());
        while let Some([a, b, c]) = large.pop() {
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let [a, b, c] = turns
                .max_by(|x, y| span(x[0], x[1]).total_cmp(&span(y[0], y[1])))
                .unwrap_or([a, b, c]);
            match self.between(a, b) {
                Some(middle) => large.extend([[a, middle, c], [middle, b, c]]),
                None => small.push([a, b, c]),
            }
        }
        small
    }

    /// A side of the polygon, laid on the ground.
    pub(super) fn side(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let (mut line, mut ahead) = (vec![from], vec![to]);
        while let Some(&next) = ahead.last() {
            match self.between(line[line.len() - 1], next) {
                Some(middle) => ahead.push(middle),
                None => line.extend(ahead.pop()),
            }
        }
        line
    }

    /// The ground halfway between two points, unless they are near enough already.
    fn between(&self, a: Vec3, b: Vec3) -> Option<Vec3> {
        let (middle, span) = (a.midpoint(b), span(a, b));
        (span > self.spacing && middle != a && middle != b).then(|| {
            // Right on a side, the query might miss this polygon and find another story.
            let height = self.mesh.height(middle.move_towards(self.center.with_y(middle.y), 0.02));
            middle.with_y(height.filter(|y| (y - middle.y).abs() < span).unwrap_or(middle.y))
        })
    }
}

fn span(a: Vec3, b: Vec3) -> f32 {
    planar::from_world(a - b).length()
}
