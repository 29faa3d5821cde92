//! A navmesh, colored by what its ground costs, and its links.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use wits::glam::Vec3;
use wits::planar::from_world;
use wits::trace::{MeshPolygon, Passage};

use super::{BAD, Board, CHOSEN, COOL, GOOD, ODD, PALE};
use crate::render::{Ink, Rgb, Sketch, mix};
use crate::scene::Ground;
use crate::words::number;

const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);

/// Each with the version of the ground that it is of.
#[derive(Default)]
pub(super) struct Cache {
    drawn: Option<Drawn>,
    most_varied: Cell<Option<(u64, u32)>>,
}

struct Drawn {
    of: (u64, u32),
    sketch: Rc<Sketch>,
    /// For each cost but 1, the middle of its largest polygon.
    costs: Vec<(Vec3, f32)>,
}

impl Cache {
    pub(super) fn most_varied(&self, ground: &Ground) -> u32 {
        let known = self.most_varied.get().filter(|(version, _)| *version == ground.version);
        let mesh = known.map_or_else(
            || {
                let costly = |mesh: &u32| {
                    ground
                        .polygons(*mesh)
                        .map(|it| it.cost.to_bits())
                        .collect::<std::collections::BTreeSet<_>>()
                        .len()
                };
                (0..=ground.tiles.last().map_or(0, |tile| tile.mesh.min(64)))
                    .rev()
                    .max_by_key(costly)
                    .unwrap_or(0)
            },
            |(_, mesh)| mesh,
        );
        self.most_varied.set(Some((ground.version, mesh)));
        mesh
    }

    pub(super) fn draw(&mut self, board: &mut Board<'_>, mesh: u32) -> Rc<Sketch> {
        let ground = board.ground;
        self.drawn.take_if(|drawn| drawn.of != (ground.version, mesh));
        let drawn = self.drawn.get_or_insert_with(|| Drawn::new(ground, mesh));
        for &(place, cost) in &drawn.costs {
            board.label(
                place,
                format!("cost {}", number((cost * 100.0).round() / 100.0)),
                mix(color_of(cost), PALE, 0.4),
            );
        }
        for Passage { ends: [from, to], kind, is_two_way, is_enabled, .. } in &ground.fixtures.links
        {
            let (way, state) = (
                if *is_two_way { "two-way" } else { "one-way" },
                if *is_enabled { "" } else { ", switched off" },
            );
            let text = format!(
                "A {way} link{}{state}",
                kind.map(|kind| format!(": {kind}")).unwrap_or_default()
            );
            board
                .spots
                .extend([*from, arc(*from, *to, 0.5), *to].map(|place| (place, text.clone())));
        }
        let under = board
            .pointing
            .ground
            .and_then(|point| ground.polygons(mesh).find(|it| holds(it, point)));
        board.readings.extend(under.map(|polygon| {
            let kind = polygon
                .kind
                .map_or("Ground".to_owned(), |kind| crate::words::capital(kind.as_str()));
            format!("{kind}: a meter costs {}", number(polygon.cost))
        }));
        drawn.sketch.clone()
    }
}

impl Drawn {
    fn new(ground: &Ground, mesh: u32) -> Self {
        let (mut sketch, mut largest) = (Sketch::default(), BTreeMap::new());
        for polygon in ground.polygons(mesh) {
            let cover = if polygon.cost == 1.0 { 0.42 } else { 0.58 };
            sketch.face(
                polygon.points.iter().map(|&point| point + LIFT),
                Ink(color_of(polygon.cost), cover),
            );
            let area = sides(polygon)
                .map(|(a, b)| from_world(a - polygon.points[0]).perp_dot(from_world(b - a)))
                .sum::<f32>()
                .abs();
            let middle = polygon.points.iter().sum::<Vec3>() / polygon.points.len() as f32;
            let best = largest.entry(polygon.cost.to_bits()).or_insert((area, middle));
            *best = if area > best.0 { (area, middle) } else { *best };
        }
        for polygon in ground.polygons(mesh) {
            for (at, (a, b)) in (0..=u16::MAX).zip(sides(polygon)) {
                match polygon.walls.contains(&at) {
                    true => sketch.line(a + LIFT, b + LIFT, 2.0, Ink([14, 44, 84], 0.9)),
                    // The polygon across it has the same side the other way round.
                    false if a.to_array() < b.to_array() => {
                        sketch.line(a + LIFT, b + LIFT, 1.0, Ink(PALE, 0.3))
                    }
                    false => {}
                }
            }
        }
        for Passage { ends: [from, to], is_two_way, is_enabled, .. } in &ground.fixtures.links {
            let ink = if *is_enabled { Ink(ODD, 1.0) } else { Ink(PALE, 0.5) };
            sketch.path((0..=12u8).map(|step| arc(*from, *to, f32::from(step) / 12.0)), 3.0, ink);
            sketch.disc(*to + LIFT, 0.35, ink);
            if *is_two_way {
                sketch.disc(*from + LIFT, 0.35, ink)
            } else {
                sketch.ring(*from + LIFT, 0.35, 2.0, ink)
            }
        }
        let costs = largest.into_iter().map(|(cost, (_, middle))| (middle, f32::from_bits(cost)));
        Self {
            of: (ground.version, mesh),
            sketch: Rc::new(sketch),
            costs: costs.filter(|it| it.1 != 1.0).take(24).collect(),
        }
    }
}

fn color_of(cost: f32) -> Rgb {
    match cost {
        1.0 => COOL,
        ..1.0 => mix(GOOD, COOL, 0.3 * cost.max(0.0)),
        _ => mix(CHOSEN, BAD, (cost.log2() / 4.0).min(1.0)),
    }
}

fn arc(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from.lerp(to, share) + Vec3::Y * from.distance(to).min(8.0) * 1.6 * share * (1.0 - share)
}

pub(super) fn sides(polygon: &MeshPolygon) -> impl Iterator<Item = (Vec3, Vec3)> + Clone {
    polygon.points.iter().copied().zip(polygon.points.iter().copied().cycle().skip(1))
}

fn holds(polygon: &MeshPolygon, point: Vec3) -> bool {
    let turns = sides(polygon).map(|(a, b)| from_world(b - a).perp_dot(from_world(point - a)));
    let reaches =
        |sign: f32| polygon.points.iter().any(|corner| sign * (corner.y - point.y) > -1.0);
    (turns.clone().all(|turn| turn >= 0.0) || turns.clone().all(|turn| turn <= 0.0))
        && reaches(1.0)
        && reaches(-1.0)
}
