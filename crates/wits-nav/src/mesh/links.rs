//! Links as attached to the ground. End `2 * i` is the start of link `i`, and `2 * i + 1` its end.

use super::NavMesh;
use crate::disjoint_sets::DisjointSets;
use crate::feature::FeatureId;
use crate::feature::link::Link;
use crate::ground::{Filter, Kind};
use crate::query::location::Location;
use crate::tile::PolygonRef;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attached {
    pub(crate) id: FeatureId<Link>,
    pub(crate) ends: [Location; 2],
    pub(crate) cost: f32,
    pub(crate) kind: Kind,
    two_way: bool,
    enabled: bool,
}

/// The links whose ends both found ground, switched on or not, in the order of their ids.
#[derive(Debug, Default)]
pub(crate) struct Links {
    pub(crate) all: Vec<Attached>,
    /// Every end, ordered by its polygon.
    by_polygon: Vec<(PolygonRef, u32)>,
    /// A bit for each polygon that has an end.
    marks: Vec<u64>,
    /// The ends whose link leads to another island, ordered by their own.
    by_island: Vec<(u32, u32)>,
    /// For each island, a number shared by those that switched-on links join in either direction.
    pub(crate) group_of_island: Vec<u32>,
}

impl Links {
    pub(crate) fn new(mesh: &NavMesh) -> Self {
        let attach = |(id, link): (FeatureId<Link>, &Link)| {
            let ends = [mesh.nearest(link.from)?, mesh.nearest(link.to)?];
            let cost = link.cost.unwrap_or_else(|| ends[0].position().distance(ends[1].position()));
            Some(Attached {
                id,
                ends,
                cost,
                kind: Kind::of(link.kind.as_deref()),
                two_way: link.two_way,
                enabled: link.enabled,
            })
        };
        let mut links =
            Self { all: mesh.features().filter_map(attach).collect(), ..Self::default() };
        let mut groups = DisjointSets::new(mesh.survey.islands as usize);
        if !links.all.is_empty() {
            links.marks = vec![0; (mesh.survey.totals.polygons as usize).div_ceil(64)];
        }
        for end in 0..links.end_count() {
            let polygon = links.end(end).polygon;
            let number = mesh.survey.polygon_number(polygon);
            links.marks[number / 64] |= 1 << (number % 64);
            links.by_polygon.push((polygon, end));
            let [here, there] = [end, end ^ 1].map(|end| mesh.island(links.end(end).polygon));
            if here != there && links.of(end).enabled {
                links.by_island.push((here, end));
                groups.join(here, there);
            }
        }
        links.by_polygon.sort_unstable();
        links.by_island.sort_unstable();
        links.group_of_island = groups.into_numbers().0;
        links
    }

    pub(crate) fn end_count(&self) -> u32 {
        2 * self.all.len() as u32
    }

    pub(crate) fn of(&self, end: u32) -> &Attached {
        &self.all[end as usize / 2]
    }

    pub(crate) fn end(&self, end: u32) -> Location {
        self.of(end).ends[end as usize % 2]
    }

    /// The cost of taking a link from this end to the other, if that is allowed.
    pub(crate) fn cost_from(&self, end: u32, filter: &Filter) -> Option<f32> {
        let link = self.of(end);
        let factor = filter.rule(link.kind).unwrap_or(1.0);
        (link.enabled && (link.two_way || end.is_multiple_of(2)) && factor.is_finite())
            .then_some(link.cost * factor)
    }

    /// The ends on an island whose switched-on links lead off it.
    pub(crate) fn ends_leaving(&self, island: u32) -> impl Iterator<Item = u32> {
        matching(&self.by_island, island)
    }
}

impl NavMesh {
    /// The link ends on a polygon.
    #[inline]
    pub(crate) fn link_ends_on(&self, polygon: PolygonRef) -> impl Iterator<Item = u32> {
        let Links { marks, by_polygon, .. } = &*self.links;
        let marked = !marks.is_empty() && {
            let number = self.survey.polygon_number(polygon);
            marks[number / 64] >> (number % 64) & 1 == 1
        };
        matching(if marked { by_polygon } else { &[] }, polygon)
    }
}

#[inline]
fn matching<K: Ord + Copy>(sorted: &[(K, u32)], key: K) -> impl Iterator<Item = u32> {
    let from = sorted.partition_point(|entry| entry.0 < key);
    sorted[from..].iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
}
