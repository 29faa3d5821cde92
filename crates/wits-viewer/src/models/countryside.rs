//! Hills, woods and mountains around a square field. Nothing on the field is above ankle height.

use std::f32::consts::TAU;

use wits::glam::{Vec2, Vec3};

use super::palette::{
    AUTUMN, DARK_STONE, GRASS, LEATHER, LEAVES, LINEN, MEADOW, PINE, SLATE, SNOW,
};
use super::{chance, moved, scaled, turned};
use crate::render::Paint::{Ground, Plain};
use crate::render::{Mesh, mix};

/// How far from the field each ring of the land's vertices is.
const RINGS: [f32; 13] =
    [0.0, 12.0, 22.0, 34.0, 48.0, 66.0, 90.0, 120.0, 160.0, 210.0, 270.0, 340.0, 430.0];
const SPOKES: u64 = 72;
const TREES: u64 = 900;
/// A field that reaches less far has less grass, and no stones, which could be taken for cover.
const SMALL: f32 = 30.0;

/// `reach` is half the side of the field.
pub(crate) fn build(reach: f32) -> [Mesh; 2] {
    [Mesh::built(|mesh| land(mesh, reach)), Mesh::built(|mesh| plants(mesh, reach))]
}

fn vertex(reach: f32, ring: usize, spoke: u64) -> Vec3 {
    let (away, spoke) = (RINGS[ring], spoke % SPOKES);
    let way = Vec2::from_angle(-TAU * spoke as f32 / SPOKES as f32);
    let place = way / way.abs().max_element() * reach + way * away;
    let swell = (place.x * 0.031 + 1.0).sin() * (place.y * 0.027).cos() * 0.5 + 0.5;
    let rough = chance(ring as u64, spoke);
    let hills = (away - RINGS[1]).clamp(0.0, 110.0) * (0.02 + 0.13 * swell + 0.05 * rough);
    let peaks = (away - 150.0).max(0.0) * (0.04 + 0.2 * rough * rough + 0.06 * swell);
    Vec3::new(place.x, hills + peaks, place.y)
}

fn land(mesh: &mut Mesh, reach: f32) {
    for (ring, spoke) in
        (1..RINGS.len()).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke)))
    {
        let [a, b, c, d] =
            [(ring - 1, spoke), (ring, spoke), (ring, spoke + 1), (ring - 1, spoke + 1)]
                .map(|(ring, spoke)| vertex(reach, ring, spoke));
        for corners in [[a, b, c], [a, c, d]] {
            let paint = match corners.iter().map(|corner| corner.y).sum::<f32>() / 3.0 {
                height if height > 62.0 => Plain(SNOW),
                height if height > 26.0 => Plain(mix(SLATE, PINE, 0.5 * chance(spoke, 1))),
                height => Ground(mix(GRASS, MEADOW, (height / 6.0).min(1.0))),
            };
            mesh.face(&corners, paint);
        }
    }
}

fn plants(mesh: &mut Mesh, reach: f32) {
    for number in 0..TREES {
        let roll = |what: u64| chance(number, what);
        let (ring, spoke) = (1 + (roll(0) * 6.0) as usize, (roll(1) * SPOKES as f32) as u64);
        // On the first of the cell's two triangles.
        let [a, b, c] = [(ring, spoke), (ring + 1, spoke), (ring + 1, spoke + 1)]
            .map(|it| vertex(reach, it.0, it.1));
        let foot = a.lerp(b.lerp(c, roll(2)), roll(3).sqrt());
        if (foot.x * 0.045).sin() + (foot.z * 0.052 + 2.0).sin() > roll(4) * 1.6 - 1.1 {
            let size = 0.8 + 0.7 * roll(5);
            let place = moved(foot.x, foot.y - 0.2, foot.z) * turned(0.0, roll(6) * TAU, 0.0);
            mesh.at(place * scaled(size, size, size), |mesh| plant(mesh, roll(7), roll(8)));
        }
    }
    for number in 0..700 {
        let [x, z, sort] = [10, 11, 12].map(|what| chance(number, what) * 2.0 - 1.0);
        if reach < SMALL && sort > -0.6 && x.abs().max(z.abs()) * (reach + 10.0) < reach {
            continue;
        }
        mesh.at(
            moved(x * (reach + 10.0), 0.0, z * (reach + 10.0)) * turned(0.0, sort * 9.0, 0.0),
            |mesh| match sort {
                0.9.. => mesh.lathe(5, &[[0.0, 0.3], [0.14, 0.16]], Plain(DARK_STONE)),
                0.75.. => mesh.lathe(4, &[[0.0, 0.0], [0.16, 0.1]], Plain(LINEN)),
                _ => [-0.12, 0.0, 0.14].into_iter().for_each(|lean| {
                    let blade = [
                        [lean - 0.06, 0.0, lean],
                        [lean + 0.06, 0.0, 0.0],
                        [lean * 2.0, 0.3, 0.05],
                    ];
                    mesh.sheet(&blade.map(Vec3::from), Plain(LEAVES));
                }),
            },
        );
    }
}

fn plant(mesh: &mut Mesh, sort: f32, shade: f32) {
    if sort < 0.08 {
        return mesh.lathe(5, &[[0.0, 1.5], [0.9, 1.3], [1.6, 0.5]], Plain(DARK_STONE));
    }
    mesh.lathe(4, &[[0.0, 0.34], [2.0, 0.24]], Plain(LEATHER));
    if sort < 0.34 {
        let color = mix(LEAVES, AUTUMN, shade * shade * shade);
        return mesh.lathe(6, &[[1.7, 0.9], [2.8, 2.2], [4.3, 1.9], [5.3, 0.6]], Plain(color));
    }
    for [bottom, radius, top] in [[1.2, 2.1, 4.4], [3.2, 1.6, 6.0], [4.9, 1.1, 7.6]] {
        mesh.lathe(6, &[[bottom, radius], [top, 0.0]], Plain(mix(PINE, LEAVES, 0.45 * shade)));
    }
}
