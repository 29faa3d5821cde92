//! Takes a level's faces as the finished navmesh.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, IVec2};

use super::palette::Palette;
use super::settings::BakeSettings;
use super::weld::{Corner, Welded};
use crate::level::Level;
use crate::plane::convex::{Triangles, merge};
use crate::plane::triangulation::NONE;
use crate::tile::sheet::{SheetBuilder, Side};
use crate::tile::source::{MOST_VERTICES, Source};

/// About how many triangles a tile should hold. A change cuts whole tiles.
const TILE_TRIANGLES: f64 = 400.0;
/// Triangles within this many meters of one plane may merge.
const FLATNESS: f64 = 1e-3;

/// Merges flat stretches into convex polygons, and groups those into tiles by their centers.
pub(crate) fn adopt(level: &Level, settings: &BakeSettings, palette: &Palette) -> Vec<Source> {
    let welded = Welded::new(level, settings, palette);
    let mut rings: Vec<Vec<u32>> = Vec::new();
    merge(&welded, &flat_patches(&welded), |_, ring| rings.push(ring.to_vec()));

    let size = level.bounds().size();
    let width = (f64::from(size.x * size.z) * TILE_TRIANGLES
        / welded.triangles.len().max(1) as f64)
        .sqrt()
        .max(1.0);
    let tile_of = |ring: &[u32]| {
        let center = ring.iter().map(|&edge| welded.start(edge)).sum::<DVec2>() / ring.len() as f64;
        let tile = (center / width).floor().as_ivec2();
        [tile.y, tile.x]
    };
    let mut tiles: BTreeMap<[i32; 2], SheetBuilder> = BTreeMap::new();
    for ring in &rings {
        let sheet = tiles.entry(tile_of(ring)).or_default();
        for &edge in ring {
            let (Corner { point, y, .. }, twin) = (welded.corner(edge), welded.twin(edge));
            // An edge whose twin is in another tile finds no match for its key, and stays a border.
            let side = if twin == NONE { Side::Wall } else { Side::Border };
            sheet.vertex(point, y, side, Some(edge.min(twin).into()));
        }
        sheet.close(palette.ground(welded.triangles[ring[0] as usize / 3].1), None, None);
    }
    tiles
        .into_iter()
        .map(|([z, x], sheet)| Source::new(IVec2::new(x, z), sheet.finish(), Vec::new()))
        .collect()
}

/// Labels connected triangles of one ground and one plane alike.
fn flat_patches(welded: &Welded) -> Vec<u32> {
    let in_space = |corner: Corner| DVec3::new(corner.point.x, corner.y.into(), corner.point.y);
    let mut labels = vec![NONE; welded.triangles.len()];
    let mut patch = Vec::new();
    for (seed, &(corners, ground)) in welded.triangles.iter().enumerate() {
        if labels[seed] != NONE {
            continue;
        }
        let [a, b, c] = corners.map(in_space);
        let normal = (b - a).cross(c - a);
        let in_plane =
            |corner: &Corner| (normal.dot(in_space(*corner) - a) / normal.y).abs() <= FLATNESS;
        labels[seed] = seed as u32;
        patch.clear();
        patch.push(seed as u32);
        let mut visited = 0;
        while let Some(&triangle) = patch.get(visited) {
            visited += 1;
            for other in (0..3)
                .map(|side| welded.twin(3 * triangle + side))
                .filter(|&twin| twin != NONE)
                .map(|twin| twin / 3)
            {
                let (corners, other_ground) = &welded.triangles[other as usize];
                let fits = *other_ground == ground
                    && corners.iter().all(in_plane)
                    && patch.len() + 2 < MOST_VERTICES;
                if fits && labels[other as usize] == NONE {
                    labels[other as usize] = seed as u32;
                    patch.push(other);
                }
            }
        }
    }
    labels
}
