//! A place on the mesh.

use glam::{DVec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::ground::Ground;
use crate::mesh::NavMesh;
use crate::plane::lattice::{lift, snap};
use crate::query::walk::SLACK;
use crate::tile::PolygonRef;

/// A point on a mesh that remembers its polygon, so that queries from it need no lookup.
///
/// It stays usable after the mesh changes: a query finds the nearest ground again if it must. It is
/// more precise than a `Vec3`, so small steps add up correctly far from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub(crate) polygon: PolygonRef,
    pub(crate) point: DVec2,
    pub(crate) y: f32,
}

impl Location {
    /// Where it is.
    #[inline]
    pub fn position(&self) -> Vec3 {
        lift(self.point, self.y)
    }

    /// `target` less its position, without rounding the position first.
    #[inline]
    pub fn offset_to(&self, target: Vec3) -> Vec3 {
        lift(DVec2::new(target.x.into(), target.z.into()) - self.point, target.y - self.y)
    }
}

impl NavMesh {
    /// The same place on the mesh as it is now, or else the nearest within [`Self::snap_range`].
    pub fn refresh(&self, location: Location) -> Option<Location> {
        let Location { polygon, point, y } = location;
        if self.is_on_story(location) && self.holds(polygon, point, SLACK) && self.is_shown(polygon)
        {
            return Some(location);
        }
        self.nearest_where(snap(point), y, self.snap_range(), |_| true)
    }

    /// Whether its polygon exists, and is at its height.
    #[inline]
    pub(super) fn is_on_story(&self, Location { polygon, y, .. }: Location) -> bool {
        let tile = self.tiles.get(polygon.tile as usize);
        let known = tile.and_then(|tile| tile.surface.polygons.get(polygon.index as usize));
        known.is_some_and(|known| {
            y >= known.height_range[0] - 0.01 && y <= known.height_range[1] + 0.01
        })
    }

    /// The kind and cost of the ground at a place, or `None` if that ground is gone.
    pub fn ground(&self, location: Location) -> Option<&Ground> {
        self.refresh(location).map(|location| self.ground_of(location.polygon))
    }

    /// A point of a polygon, at the height of its ground.
    #[inline]
    pub(crate) fn place(&self, polygon: PolygonRef, point: DVec2) -> Location {
        Location { polygon, point, y: self.tile(polygon.tile).height(polygon.index, point) }
    }

    fn center(&self, polygon: PolygonRef) -> DVec2 {
        let edges = self.tile(polygon.tile).edges_of(polygon.index);
        edges.iter().map(|edge| edge.point).sum::<DVec2>() / edges.len() as f64
    }

    /// A place 2 mm farther into its polygon.
    pub(crate) fn step_inside(&self, place: Location) -> Location {
        self.settle(place.polygon, place.point.move_towards(self.center(place.polygon), 2e-3))
    }

    /// Like [`Self::place`], but moves a point that rounding left just outside to just inside.
    pub(crate) fn settle(&self, polygon: PolygonRef, point: DVec2) -> Location {
        let point = snap(point);
        if self.holds(polygon, point, 0.0) {
            return self.place(polygon, point);
        }
        let center = self.center(polygon);
        let mut nudged = [1e-10, 1e-9, 1e-7, 1e-5, 1e-3, 1e-2, 0.1, 1.0]
            .into_iter()
            .map(|part| snap(point.lerp(center, part)));
        self.place(polygon, nudged.find(|&point| self.holds(polygon, point, 0.0)).unwrap_or(point))
    }
}
