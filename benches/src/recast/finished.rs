//! Turns a finished, flat navmesh into Detour's data, with as few polygons as Detour's format allows.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::{DVec2, Vec3, Vec3Swizzles};

use super::Geometry;
use super::ffi::{Detour, MAX_CORNERS, NO_INDEX, PolygonRecord, TileData};

/// How far from a position Detour looks for a polygon. The queries lie on the mesh.
const REACH: Vec3 = Vec3::new(0.05, 0.5, 0.05);

/// Vertex indices, wound so that the polygon faces up. Empty once merged into another.
type Polygon = Vec<u16>;
type Edge = (u16, u16);

pub fn load_finished(geometry: &Geometry) -> Result<Detour> {
    let vertices = geometry.vertices();
    ensure!(vertices.len() < usize::from(NO_INDEX), "too many vertices for one Detour tile");
    let plan: Vec<DVec2> = vertices.iter().map(|vertex| vertex.xz().as_dvec2()).collect();
    let convex = merge(facing_up(geometry, &plan), &plan);
    let polygons: Vec<Polygon> = convex.into_iter().flat_map(|whole| split(whole, &plan)).collect();
    // The top bit of a neighbor's index marks a border.
    ensure!(polygons.len() < 0x8000, "too many polygons for one Detour tile");
    Detour::solo(TileData::from_polygons(vertices, &with_neighbors(&polygons))?, REACH)
}

/// A triangle of no area has no winding to go by, so the mesh is turned over as a whole.
fn facing_up(geometry: &Geometry, plan: &[DVec2]) -> Vec<Polygon> {
    let triangles = geometry.triangles().iter().map(|triangle| triangle.map(|index| index as u16));
    let faces_up = triangles.clone().map(|corners| turn(corners, plan)).sum::<f64>() > 0.0;
    triangles.map(|[a, b, c]| if faces_up { vec![a, b, c] } else { vec![c, b, a] }).collect()
}

/// Removes edges, the longest first as Recast does, wherever a convex polygon results. Stopping at
/// six corners would strand triangles of no area along straight walls.
fn merge(mut polygons: Vec<Polygon>, plan: &[DVec2]) -> Vec<Polygon> {
    let mut owners = owners(&polygons);
    let mut candidates: Vec<Edge> = owners.keys().copied().filter(|(a, b)| a < b).collect();
    candidates.sort_by(|&a, &b| length(b, plan).total_cmp(&length(a, plan)).then(a.cmp(&b)));
    for (a, b) in candidates {
        let (Some(&left), Some(&right)) = (owners.get(&(a, b)), owners.get(&(b, a))) else {
            continue;
        };
        let joined: Polygon =
            around(&polygons[left], b).chain(around(&polygons[right], a)).collect();
        if left != right && is_convex(&joined, plan) {
            owners.extend(edges(&joined).map(|edge| (edge, left)));
            polygons[left] = joined;
            polygons[right].clear();
        }
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}

/// Cuts pieces of at most six corners off a convex polygon: the largest first, by the shortest cut.
fn split(mut rest: Polygon, plan: &[DVec2]) -> Vec<Polygon> {
    let mut pieces = Vec::new();
    while rest.len() > MAX_CORNERS {
        let corner = |index: usize| rest[index % rest.len()];
        let cuts_off = |corners: usize| {
            let ends = |first: usize| (corner(first), corner(first + corners - 1));
            let through_the_inside = |&first: &usize| {
                let (a, b) = ends(first);
                rest.iter().all(|&c| c == a || c == b || turn([a, b, c], plan) != 0.0)
            };
            let shorter =
                |&a: &usize, &b: &usize| length(ends(a), plan).total_cmp(&length(ends(b), plan));
            (0..rest.len()).filter(through_the_inside).min_by(shorter).map(|first| (first, corners))
        };
        let (first, corners) =
            (3..=MAX_CORNERS).rev().find_map(cuts_off).unwrap_or((0, MAX_CORNERS));
        rest.rotate_left(first);
        pieces.push(rest[..corners].to_vec());
        rest.drain(1..corners - 1);
    }
    pieces.push(rest);
    pieces
}

fn with_neighbors(polygons: &[Polygon]) -> Vec<PolygonRecord> {
    let owners = owners(polygons);
    let record = |polygon: &Polygon| {
        let [mut corners, mut neighbors] = [[NO_INDEX; MAX_CORNERS]; 2];
        for (side, (a, b)) in edges(polygon).enumerate() {
            corners[side] = a;
            neighbors[side] = owners.get(&(b, a)).map_or(NO_INDEX, |&other| other as u16);
        }
        PolygonRecord { corners, neighbors }
    };
    polygons.iter().map(record).collect()
}

fn owners(polygons: &[Polygon]) -> HashMap<Edge, usize> {
    let numbered = polygons.iter().enumerate();
    numbered.flat_map(|(index, polygon)| edges(polygon).map(move |edge| (edge, index))).collect()
}

fn edges(polygon: &[u16]) -> impl Iterator<Item = Edge> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The corners from `first` on, without the one before it.
fn around(polygon: &[u16], first: u16) -> impl Iterator<Item = u16> {
    let corners = polygon.iter().copied().cycle();
    corners.skip_while(move |&corner| corner != first).take(polygon.len() - 1)
}

fn is_convex(polygon: &[u16], plan: &[DVec2]) -> bool {
    edges(polygon).all(|(a, b)| polygon.iter().all(|&c| turn([a, b, c], plan) >= 0.0))
}

fn length((a, b): Edge, plan: &[DVec2]) -> f64 {
    plan[usize::from(a)].distance(plan[usize::from(b)])
}

/// Twice the triangle's area in plan view, positive if it faces up.
fn turn(corners: [u16; 3], plan: &[DVec2]) -> f64 {
    let [a, b, c] = corners.map(|corner| plan[usize::from(corner)]);
    (c - a).perp_dot(b - a)
}
