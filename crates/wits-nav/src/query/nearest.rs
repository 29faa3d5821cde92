//! From a position to the ground.

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::cover::Cover;
use super::location::Location;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::plane::lattice::{flatten, nearest_on_segment};
use crate::plane::rect::Rect;
use crate::tile::PolygonRef;

/// How far from a position its ground may be, in meters. Either may be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SnapRange {
    /// Seen from above.
    pub horizontal: f32,
    /// Up or down.
    pub vertical: f32,
}

impl SnapRange {
    /// Any distance at all.
    pub const ANYWHERE: Self = Self { horizontal: f32::INFINITY, vertical: f32::INFINITY };
}

/// The best ground so far, by its squared distance.
type Best = Option<(f64, PolygonRef, DVec2)>;

impl NavMesh {
    /// The range that queries use unless told otherwise. It reaches the mesh from a point against
    /// a wall or in a corner: 2 m sideways and 4 m up or down with the default settings.
    pub fn snap_range(&self) -> SnapRange {
        let settings = self.settings();
        let slop = if settings.authored { 0.45 } else { 2.0 * settings.cell_size + 0.2 };
        SnapRange { horizontal: 2.0 * self.radius() + slop, vertical: 2.0 * settings.height }
    }

    /// The nearest ground within [`Self::snap_range`].
    ///
    /// Ground straight below or above, within a step's height, always counts as nearest. From
    /// under an obstacle, ground on another story or behind a wall of the level never does.
    pub fn nearest(&self, position: Vec3) -> Option<Location> {
        self.nearest_where(flatten(position), position.y, self.snap_range(), |_| true)
    }

    /// The nearest ground within `range` that `filter` does not forbid.
    pub fn nearest_within(
        &self,
        position: Vec3,
        range: SnapRange,
        filter: &Filter,
    ) -> Option<Location> {
        self.nearest_where(flatten(position), position.y, range, |polygon| {
            filter.is_empty() || self.rate(polygon, filter).is_finite()
        })
    }

    /// Whether a position is on baked ground, whatever obstacles now stand there.
    pub fn is_on_baked_ground(&self, position: Vec3) -> bool {
        Cover::at(self, flatten(position), position.y, 0.0).is_some()
    }

    /// The height of the ground straight below or above a position, on the story nearest to it.
    pub fn height(&self, position: Vec3) -> Option<f32> {
        self.straight_below(flatten(position), position.y, &|_| true).map(|location| location.y)
    }

    #[inline]
    fn straight_below(
        &self,
        point: DVec2,
        y: f32,
        accept: &impl Fn(PolygonRef) -> bool,
    ) -> Option<Location> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for tile in self.tile_grid.at(point) {
            for polygon in
                self.tile(tile).surface.grid.at(point).map(|index| PolygonRef { tile, index })
            {
                if self.holds(polygon, point, 0.0) && self.is_shown(polygon) && accept(polygon) {
                    let location = self.place(polygon, point);
                    if (location.y - y).abs() < least {
                        (best, least) = (Some(location), (location.y - y).abs());
                    }
                }
            }
        }
        best
    }

    pub(crate) fn nearest_where(
        &self,
        point: DVec2,
        y: f32,
        range: SnapRange,
        accept: impl Fn(PolygonRef) -> bool,
    ) -> Option<Location> {
        let step = self.settings().climb.min(range.vertical);
        if let Some(below) =
            self.straight_below(point, y, &accept).filter(|below| (below.y - y).abs() <= step)
        {
            return Some(below);
        }
        if !(point.is_finite() && y.is_finite() && range.horizontal >= 0.0)
            || self.tile_grid.bounds().is_empty()
        {
            return None;
        }
        let cover = range
            .vertical
            .is_finite()
            .then(|| Cover::at(self, point, y, range.horizontal.into()))
            .flatten();
        // Widen the search until it holds the best so far, all of the mesh or all of the range.
        let whole = self
            .tile_grid
            .bounds()
            .corners()
            .iter()
            .map(|corner| corner.distance(point))
            .fold(0.0, f64::max);
        let widest = whole.min(range.horizontal.into());
        let mut best = None;
        let mut reach = widest.min(2.0);
        loop {
            let region = Rect::at(point).grown(reach);
            self.tile_grid.overlapping(region, |tile| {
                self.tile(tile).surface.grid.overlapping(region, |index| {
                    let polygon = PolygonRef { tile, index };
                    if self.is_shown(polygon) && accept(polygon) {
                        self.consider(polygon, point, y, range, cover.as_ref(), &mut best);
                    }
                });
            });
            if reach >= widest
                || best.is_some_and(|(distance_squared, ..)| distance_squared <= reach * reach)
            {
                return best.map(|(_, polygon, point)| self.settle(polygon, point));
            }
            reach = widest.min(4.0 * reach);
        }
    }

    fn consider(
        &self,
        polygon: PolygonRef,
        point: DVec2,
        y: f32,
        range: SnapRange,
        cover: Option<&Cover>,
        best: &mut Best,
    ) {
        let least = best.map_or(f64::INFINITY, |(distance_squared, ..)| distance_squared);
        let [low, high] = self.polygon(polygon).height_range;
        let rise = f64::from((low - y).max(y - high).max(0.0));
        if self.tile(polygon.tile).surface.grid.rect(polygon.index).distance_squared(point)
            + rise * rise
            >= least
        {
            return;
        }
        let closest = self.closest_in(polygon, point);
        let rise = f64::from(self.place(polygon, closest).y - y);
        let distance_squared = closest.distance_squared(point) + rise * rise;
        if distance_squared < least
            && closest.distance(point) <= range.horizontal.into()
            && rise.abs() <= range.vertical.into()
            && cover.is_none_or(|cover| cover.leads_to(self, closest, rise as f32))
        {
            *best = Some((distance_squared, polygon, closest));
        }
    }

    /// The point of a polygon that is nearest to `point`, seen from above.
    pub(crate) fn closest_in(&self, polygon: PolygonRef, point: DVec2) -> DVec2 {
        if self.holds(polygon, point, 0.0) {
            return point;
        }
        let on_sides = self.sides(polygon).map(|(_, _, [a, b])| nearest_on_segment(a, b, point));
        on_sides
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }
}
