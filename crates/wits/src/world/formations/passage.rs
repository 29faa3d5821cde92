//! The mesh that a leader walks: the widest, up to its formation's width, that has a way to its goal.

use wits_core::Vec3;
use wits_core::planar::from_world;
use wits_nav::{Location, NavMesh, NavMeshSet, SnapRange};

use super::Unit;
use crate::world::walker::Walker;

/// How far before the end of a wide mesh the leader leaves it, for a goal beside a wall.
const LAST_LEG: f32 = 3.0;
/// How far off a mesh a leader may be and still be on it, if the world moves it and if the host does.
const ON_MESH: [f32; 2] = [0.02, 0.3];

impl Unit {
    /// A leader changes mesh only where it stands on both, so it never jumps.
    pub(super) fn choose_mesh(
        &mut self,
        leader: &mut Walker,
        goal: Option<Vec3>,
        navigation: &NavMeshSet,
    ) {
        (self.chosen_for, self.entry) = (leader.goal, None);
        let (Some(duty), None) = (leader.duty, leader.transit) else { return };
        let (meshes, mut clearance) = (navigation.meshes(), duty.clearance);
        let wanted =
            navigation.size_for(self.company.clearance(self.radius)).unwrap_or(meshes.len() - 1);
        let own = navigation.size_for(clearance).filter(|&own| own < wanted);
        if let Some((own, goal)) = own.zip(goal) {
            let mut wider = meshes[own + 1..=wanted].iter().rev();
            let found =
                wider.find_map(|wide| Some((wide, way_in(leader, goal, wide, &meshes[own])?)));
            if let Some((wide, start)) = found {
                let offset = (start.position() - leader.pose.position).with_y(0.0);
                match offset.length() <= ON_MESH[usize::from(leader.is_moved_by_host)] {
                    true => clearance = wide.radius(),
                    false => self.entry = offset.try_normalize(),
                }
            }
        }
        leader.take_mesh(clearance, navigation);
    }
}

/// Where a leader would begin on a wide mesh, if that takes it to its goal or to within a straight walk.
fn way_in(leader: &Walker, goal: Vec3, wide: &NavMesh, own: &NavMesh) -> Option<Location> {
    let (here, filter) = (leader.pose.position, &leader.filter);
    let stop = leader.goal.and_then(|goal| goal.within).unwrap_or(0.0);
    let sees = |from: Location, to: Vec3| own.walk_ray(from, to, filter).hit.is_none();
    // From a corner, the wide mesh is its radius away along both walls.
    let range = SnapRange { horizontal: 1.5 * wide.radius() + 0.5, ..own.snap_range() };
    let places = |point: Vec3| {
        let narrow = own.nearest_within(point, own.snap_range(), filter)?;
        let wide = wide.nearest_within(narrow.position(), range, filter)?;
        sees(narrow, wide.position()).then_some((narrow, wide))
    };
    let ((feet, start), (target, end)) = (places(here)?, places(goal)?);
    let between = |a: Location, b: Location| from_world(a.offset_to(b.position())).length();
    let (to_enter, to_leave) = (between(feet, start), between(end, target));
    let is_wide_throughout = to_enter <= ON_MESH[1] && to_leave <= stop + ON_MESH[0];
    let is_last_leg = !is_wide_throughout
        && between(feet, target) < to_enter + to_leave + LAST_LEG
        && sees(feet, target.position());
    (!is_last_leg && wide.can_reach(start, end, filter)).then_some(start)
}

impl Walker {
    pub(super) fn take_mesh(&mut self, clearance: f32, navigation: &NavMeshSet) {
        let old = std::mem::replace(&mut self.clearance, clearance);
        let size =
            navigation.size_for(clearance).filter(|&size| Some(size) != navigation.size_for(old));
        if let Some(size) = size {
            self.change_mesh(&navigation.meshes()[size]);
        }
    }
}
