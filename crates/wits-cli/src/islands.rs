//! The sizes of a mesh's islands.

use std::collections::BTreeMap;

use wits::{NavMesh, Vec2, planar};

/// Each island and its area, the largest first.
pub(crate) fn by_size(mesh: &NavMesh) -> Vec<(u32, f32)> {
    let mut areas = BTreeMap::new();
    for polygon in mesh.polygons() {
        let ring: Vec<Vec2> = polygon.points().map(planar::from_world).collect();
        let doubled: f32 =
            ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum();
        *areas.entry(polygon.island()).or_insert(0.0) += doubled.abs() / 2.0;
    }
    let mut islands: Vec<(u32, f32)> = areas.into_iter().collect();
    islands.sort_by(|a, b| b.1.total_cmp(&a.1));
    islands
}
