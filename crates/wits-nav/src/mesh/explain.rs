//! Tells a trace of the meshes, and of what lies on them.

use std::sync::Arc;

use wits_core::Name;
use wits_core::trace::{Fixtures, MeshPolygon, MeshTile, Passage, Record, Trace};

use super::NavMesh;
use super::set::NavMeshSet;
use crate::tile::{Edge, PolygonRef};
use crate::{Link, Obstacle};

/// What the trace has been told of each mesh, and of what lies on them all.
#[derive(Default)]
struct Account(Vec<Told>, Fixtures);

#[derive(Default)]
struct Told {
    stamp: u64,
    /// Each tile's edges, which are new whenever it changes, and how many of its polygons showed.
    tiles: Vec<(Arc<[Edge]>, usize)>,
}

impl NavMeshSet {
    /// Records the tiles, obstacles and links that have changed since this trace was last told of
    /// them. That trace must take no other set.
    pub fn describe(&self, trace: &mut Trace) {
        trace.with_memo(|Account(told, fixtures), trace| {
            told.resize_with(told.len().max(self.meshes().len()), Told::default);
            for (number, told) in (0..).zip(told) {
                let mesh = self.meshes().get(number as usize);
                let stamp = mesh.map_or(0, |mesh| mesh.stamp);
                if std::mem::replace(&mut told.stamp, stamp) != stamp {
                    told.update(number, mesh, trace);
                    // Every mesh of a set has the same ones.
                    let now = mesh.filter(|_| number == 0).map(NavMesh::fixtures);
                    if let Some(now) = now.filter(|now| now != fixtures) {
                        fixtures.clone_from(&now);
                        trace.push(Record::Fixtures(now));
                    }
                }
            }
        });
    }
}

impl Told {
    fn update(&mut self, number: u32, mesh: Option<&NavMesh>, trace: &mut Trace) {
        let count = mesh.map_or(0, |mesh| mesh.tiles.len());
        self.tiles.resize(self.tiles.len().max(count), (Arc::new([]), 0));
        for (tile, told) in (0..).zip(&mut self.tiles) {
            let mut record = MeshTile::default();
            (record.mesh, record.tile) = (number, tile);
            match mesh.filter(|_| (tile as usize) < count) {
                Some(mesh) => {
                    let now = (mesh.tile(tile).edges.clone(), mesh.polygons_in(tile).count());
                    let old = std::mem::replace(told, now);
                    if old.1 == told.1 && (told.1 == 0 || Arc::ptr_eq(&old.0, &told.0)) {
                        continue;
                    }
                    record.radius = mesh.radius();
                    record.polygons = mesh.polygons_in(tile).map(|it| mesh.plain(it)).collect();
                }
                None if std::mem::take(&mut told.1) == 0 => continue,
                None => {}
            }
            trace.push(Record::MeshTile(record));
        }
    }
}

impl NavMesh {
    fn plain(&self, polygon: PolygonRef) -> MeshPolygon {
        let (mut plain, ground) = (MeshPolygon::default(), self.ground_of(polygon));
        (plain.cost, plain.kind) = (ground.cost(), ground.kind().map(Name::new));
        for (place, (edge, side, _)) in (0..=u16::MAX).zip(self.sides(polygon)) {
            plain.points.push(self.vertex(edge));
            plain.walls.extend(side.is_wall().then_some(place));
        }
        plain
    }

    fn fixtures(&self) -> Fixtures {
        let outline = |(_, obstacle): (_, &Obstacle)| {
            (obstacle.footprint(), Some(obstacle.heights()).filter(|[low, _]| low.is_finite()))
        };
        let passage = |(_, link): (_, &Link)| {
            let mut passage = Passage::default();
            (passage.ends, passage.kind) =
                ([link.from, link.to], link.kind.as_deref().map(Name::new));
            (passage.is_two_way, passage.is_enabled) = (link.two_way, link.enabled);
            passage
        };
        let mut fixtures = Fixtures::default();
        fixtures.obstacles = self.features().map(outline).collect();
        fixtures.links = self.features().map(passage).collect();
        fixtures
    }
}
