//! The sea's surface: waves around what the camera looks at, and a calm out to the horizon.

use wits::glam::{Vec2, Vec3};
use wits::planar::{from_world, to_world};
use wits::trace::Water;

use crate::render::{Lens, Mesh, Paint, Rgb, mix};

/// The cells from the middle to a side.
const CELLS: i32 = 34;
const TROUGH: Rgb = [26, 92, 128];
const CREST: Rgb = [48, 136, 160];
const INK: Rgb = [12, 12, 22];

pub(super) fn build(water: &Water, lens: Lens, seconds: f64) -> Mesh {
    // In steps, and on a lattice that lies still, so that the facets do not swim.
    let cell = (lens.distance / 14.0).max(3.0).log2().ceil().exp2();
    let middle = (from_world(lens.eye + lens.forward * lens.distance) / cell).round();
    let tallest = water.waves.iter().map(|wave| wave.height).sum::<f32>().max(0.01);
    let point = |column: i32, row: i32| {
        let point = to_world((middle + Vec2::new(column as f32, row as f32)) * cell);
        let inland = (CELLS - column.abs().max(row.abs())) as f32;
        let height =
            water.height(point, seconds) * (inland / 10.0).min(1.0) * (8.0 / cell).min(1.0);
        point.with_y(if height.is_finite() { height } else { 0.0 })
    };
    let rows: Vec<Vec<Vec3>> =
        (-CELLS..=CELLS).map(|row| (-CELLS..=CELLS).map(|it| point(it, row)).collect()).collect();
    let color = |center: Vec3| {
        let stain = |&(at, radius): &(Vec3, f32)| {
            ((radius - from_world(center - at).length()) / 6.0 + 0.5).clamp(0.0, 1.0)
        };
        let plain = mix(TROUGH, CREST, (0.5 + 0.5 * center.y / tallest).clamp(0.0, 1.0));
        Paint::Ground(mix(plain, INK, water.stains.iter().map(stain).fold(0.0, f32::max)))
    };
    Mesh::built(|mesh| {
        for (near, far) in
            rows.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)))
        {
            for corners in [[near[0], far[0], near[1]], [near[1], far[0], far[1]]] {
                mesh.face(&corners, color(corners.iter().sum::<Vec3>() / 3.0));
            }
        }
        let corners = [(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(x, z)| point(x * CELLS, z * CELLS));
        let outward = |corner: Vec3| {
            corner + (corner - to_world(middle * cell)).normalize() * (4000.0 + 8.0 * lens.distance)
        };
        for pair in corners.windows(2) {
            mesh.face(
                &[pair[0], outward(pair[0]), outward(pair[1]), pair[1]],
                Paint::Ground(mix(TROUGH, CREST, 0.5)),
            );
        }
    })
}
