//! Reads a map's walls from a navmesh.

use wits_core::glam::UVec2;
use wits_core::{Bounds, Vec3, planar};
use wits_nav::{Filter, Location, NavMesh, PathRequest, PathSearch, PathStatus, SnapRange};

use super::walls::{BLOCKED, WALLS};
use super::{InfluenceGrid, InfluenceMap, Region};

/// The work allowed to find a way between neighbors that is not straight. A short one takes far
/// less, and a long one does not count.
const DETOUR_WORK: u32 = 2_000;

struct Survey<'a> {
    grid: InfluenceGrid,
    mesh: &'a NavMesh,
    filter: &'a Filter,
    search: PathSearch,
}

impl InfluenceMap {
    /// Takes the walls in and near a region from a navmesh, in place of those that were there.
    /// After the mesh changes, call it again with the region that changed.
    ///
    /// A cell with no ground is blocked. Two neighbors have a wall between them unless a short walk
    /// joins their ground, so a wall or a door may be thinner than a cell. Of several stories, the
    /// one nearest to the height of the grid's corner counts.
    pub fn take_walls(&mut self, mesh: &NavMesh, filter: &Filter, region: Region) {
        let grid = self.grid;
        // A change reaches an agent's radius farther on the mesh, and a detour a few cells more.
        let margin = 2.0 * mesh.radius() + 3.0 * grid.cell_size();
        let region = match region {
            Region::Everywhere => region,
            Region::Circle(center, radius) => Region::Circle(center, radius + margin),
            Region::Box(Bounds { min, max }) => {
                Region::Box(Bounds::new(min - margin, max + margin))
            }
        };
        let mut survey = Survey { grid, mesh, filter, search: PathSearch::default() };
        for index in grid.spans(region).flatten() {
            self.set_flags(index, u8::MAX, survey.flags(grid.cell(index)));
        }
    }
}

impl Survey<'_> {
    fn flags(&mut self, cell: UVec2) -> u8 {
        let Some(here) = self.ground(cell) else { return BLOCKED };
        let is_walled = |&axis: &usize| {
            self.ground(cell + UVec2::AXES[axis]).is_some_and(|there| !self.joins(here, there))
        };
        (0..2).filter(is_walled).map(|axis| WALLS[axis]).sum()
    }

    /// The ground that stands for a cell: at its center, or else the nearest within it.
    fn ground(&self, cell: UVec2) -> Option<Location> {
        self.grid.index(cell)?;
        let center = self.grid.center(cell);
        let within = |position: Vec3, horizontal: f32| {
            let range = SnapRange { horizontal, ..SnapRange::ANYWHERE };
            self.mesh.nearest_within(position, range, self.filter)
        };
        // At the ground's own height, a slope does not draw the nearest point downhill.
        let rough = within(center, 0.5 * self.grid.cell_size())?;
        within(center.with_y(rough.position().y), 0.5 * self.grid.cell_size())
    }

    fn joins(&mut self, here: Location, there: Location) -> bool {
        let (from, to) = (here.position(), there.position());
        let ray = self.mesh.walk_ray(here, to, self.filter);
        let story = 0.5 * self.mesh.settings().height;
        if ray.hit.is_none() && (ray.end.position().y - to.y).abs() <= story {
            return true;
        }
        let longest = planar::from_world(to - from).length() + self.grid.cell_size();
        self.search.restart(PathRequest::new(from, to).filter(self.filter.clone()));
        self.search.advance(self.mesh, &mut { DETOUR_WORK }).is_some_and(|path| {
            let is_walked = path.status() == PathStatus::Complete && path.links().is_empty();
            is_walked && path.length() <= longest
        })
    }
}
