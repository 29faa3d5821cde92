//! Tells the stretches of a line that lie under an upper story from those in the open.

use wits::{Bounds, NavMesh, Vec2, Vec3};

use super::height_map::HeightMap;
use super::surface::Surface;
use super::view::View;

/// The pixels between two tests along a line.
const STEP: f32 = 2.0;

pub(super) struct Cover {
    view: View,
    /// The top story of the mesh.
    pub(super) top: HeightMap,
    /// For each pixel of `top`, the index of its polygon.
    pub(super) owners: Vec<Option<u32>>,
    /// For each polygon, how far its ground rises from its lowest point to its highest.
    pub(super) rises: Vec<f32>,
    /// Ground this far above a point is another story. Infinite on a flat mesh.
    headroom: f32,
}

/// Lines on the page.
#[derive(Default)]
pub(super) struct Stretches {
    pub(super) open: Vec<Vec<Vec2>>,
    pub(super) covered: Vec<Vec<Vec2>>,
}

impl Cover {
    pub(super) fn new(mesh: &NavMesh, view: View) -> Self {
        let headroom = mesh.settings().height * 0.9;
        let headroom = if mesh.bounds().size().y < headroom { f32::INFINITY } else { headroom };
        let mut top = HeightMap::empty(view);
        let (mut owners, mut rises) = (vec![None; top.heights.len()], Vec::new());
        for (index, polygon) in (0..).zip(mesh.polygons()) {
            let triangles = Surface::new(mesh, &polygon, &view).triangles();
            rises.push(Bounds::of(triangles.iter().flatten().copied()).size().y);
            for triangle in triangles {
                top.raise(triangle, |pixel, _| {
                    owners[pixel] = Some(index);
                    true
                });
            }
        }
        Self { view, top, owners, rises, headroom }
    }

    fn covers(&self, point: Vec3) -> bool {
        // A line along the edge of a higher floor is beside it, not under it.
        let place = self.view.place(point);
        let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        around.iter().all(|&offset| self.top.at(place + offset) > point.y + self.headroom)
    }

    /// Adds a line's stretches to `into`.
    pub(super) fn split(&self, line: &[Vec3], into: &mut Stretches) {
        let Some(&first) = line.first() else { return };
        let mut covered = self.covers(first);
        let mut stretch = vec![self.view.place(first)];
        for pair in line.windows(2) {
            let pixels = self.view.place(pair[0]).distance(self.view.place(pair[1]));
            let steps = if self.headroom.is_finite() {
                (pixels / STEP).ceil().min(2000.0) as u32
            } else {
                0
            };
            for step in 0..steps {
                let point = pair[0].lerp(pair[1], (step as f32 + 0.5) / steps as f32);
                if self.covers(point) != covered {
                    let place = self.view.place(point);
                    stretch.push(place);
                    into.add(std::mem::replace(&mut stretch, vec![place]), covered);
                    covered = !covered;
                }
            }
            stretch.push(self.view.place(pair[1]));
        }
        into.add(stretch, covered);
    }
}

impl Stretches {
    fn add(&mut self, line: Vec<Vec2>, covered: bool) {
        if covered { &mut self.covered } else { &mut self.open }.push(thinned(&line));
    }
}

/// The line without the points that move it by less than the eye can see.
fn thinned(line: &[Vec2]) -> Vec<Vec2> {
    const TOLERANCE: f32 = 0.2;
    let mut kept = vec![line[0]];
    let (mut start, mut ends) = (0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let (from, along) = (line[start], line[end] - line[start]);
        let miss = |index: usize| {
            let share = (line[index] - from).dot(along) / along.length_squared().max(1e-9);
            line[index].distance(from + along * share.clamp(0.0, 1.0))
        };
        match (start + 1..end).max_by(|&a, &b| miss(a).total_cmp(&miss(b))) {
            Some(worst) if miss(worst) > TOLERANCE => ends.push(worst),
            _ => {
                kept.push(line[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}
