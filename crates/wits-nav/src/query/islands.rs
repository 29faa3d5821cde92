//! Whether there is any way at all from one place to another.

use smallvec::{SmallVec, smallvec};

use super::location::Location;
use crate::ground::Filter;
use crate::mesh::NavMesh;
use crate::tile::PolygonRef;

/// All the ground that can be reached from some place.
pub(crate) enum Territory {
    /// Whole islands, in order.
    Islands(SmallVec<[u32; 16]>),
    /// A mark for each polygon, since forbidden ground can divide an island.
    Polygons(Vec<bool>),
}

impl Territory {
    pub(crate) fn around(mesh: &NavMesh, from: PolygonRef, filter: &Filter) -> Self {
        if mesh.survey.rates(filter)[1].is_finite() {
            Self::islands(mesh, from, filter)
        } else {
            Self::flood(mesh, from, filter)
        }
    }

    fn islands(mesh: &NavMesh, from: PolygonRef, filter: &Filter) -> Self {
        let mut found: SmallVec<[u32; 16]> = smallvec![mesh.island(from)];
        let mut waiting = found.clone();
        while let Some(island) = waiting.pop() {
            for end in mesh
                .links
                .ends_leaving(island)
                .filter(|&end| mesh.links.cost_from(end, filter).is_some())
            {
                let other = mesh.island(mesh.links.end(end ^ 1).polygon);
                if let Err(place) = found.binary_search(&other) {
                    found.insert(place, other);
                    waiting.push(other);
                }
            }
        }
        Self::Islands(found)
    }

    fn flood(mesh: &NavMesh, from: PolygonRef, filter: &Filter) -> Self {
        let mut marks = vec![false; mesh.survey.totals.polygons as usize];
        let mut waiting = vec![from];
        while let Some(polygon) = waiting.pop() {
            if mesh.rate(polygon, filter).is_finite()
                && !std::mem::replace(&mut marks[mesh.survey.polygon_number(polygon)], true)
            {
                waiting.extend(mesh.sides(polygon).filter_map(|(_, edge, _)| mesh.beyond(edge)));
                let usable = mesh
                    .link_ends_on(polygon)
                    .filter(|&end| mesh.links.cost_from(end, filter).is_some());
                waiting.extend(usable.map(|end| mesh.links.end(end ^ 1).polygon));
            }
        }
        Self::Polygons(marks)
    }

    pub(crate) fn holds(&self, mesh: &NavMesh, polygon: PolygonRef) -> bool {
        match self {
            Self::Islands(islands) => islands.binary_search(&mesh.island(polygon)).is_ok(),
            Self::Polygons(marks) => marks[mesh.survey.polygon_number(polygon)],
        }
    }
}

impl NavMesh {
    /// Whether two places are joined by ground and switched-on links, in constant time.
    ///
    /// If not, there is no path. One-way links count in both directions and no filter applies; for
    /// those, see [`Self::can_reach`].
    pub fn same_island(&self, a: Location, b: Location) -> bool {
        let group = |location| self.refresh(location).map(|location| self.group(location.polygon));
        group(a).is_some_and(|first| group(b) == Some(first))
    }

    /// Whether a path leads from one place to another, without searching for it.
    ///
    /// This follows the links between islands. Only a filter that forbids ground makes it look at
    /// polygons.
    pub fn can_reach(&self, from: Location, to: Location, filter: &Filter) -> bool {
        let (Some(from), Some(to)) = (self.refresh(from), self.refresh(to)) else { return false };
        self.group(from.polygon) == self.group(to.polygon)
            && Territory::around(self, from.polygon, filter).holds(self, to.polygon)
    }

    /// False if no path can lead from one polygon to the other. Forbidden ground is not looked at.
    #[inline]
    pub(crate) fn may_reach(&self, from: PolygonRef, to: PolygonRef, filter: &Filter) -> bool {
        self.island(from) == self.island(to)
            || (self.group(from) == self.group(to)
                && Territory::islands(self, from, filter).holds(self, to))
    }

    fn group(&self, polygon: PolygonRef) -> u32 {
        self.links.group_of_island[self.island(polygon) as usize]
    }
}
