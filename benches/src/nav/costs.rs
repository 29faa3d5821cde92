//! Paths over ground with costs: seeded convex patches that cost 0.25 to 8, on an open floor of 100
//! by 100 meters and on real levels. The timed work is that of the `paths` group.
//!
//! Recast marks the patches while it bakes, as a solo mesh and in tiles. Detour's heuristic assumes
//! that no ground costs less than 1, and its manual warns against such costs, so it gets them scaled
//! to make the cheapest 1. The costs as given, with which it searches less, are reported too.
//!
//! Neither side's own figure for a path's cost is used: the benchmark integrates each returned line
//! over the patches. On the floor, excess is over Dijkstra on a 32-neighbor grid with a spacing of
//! 0.25 m, which is itself up to 1.3% above the optimum, so an excess can be negative. On the levels
//! it is over the cheapest path that any side found, each on its own bake. Only queries that every
//! side completes are used.

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use wits_core::Random;
use wits_nav::{Area, BakeSettings, Level, NavMesh};

use super::grid::{Grid, SPACING};
use super::maps::{Map, Query};
use super::patches::{Patch, path_cost};
use super::pathfinder::{Pathfinder, Wits, excess, race_queries};
use crate::recast::{Detour, Geometry, Marks, TiledBaker, bake_solo};
use crate::run::Run;
use crate::table::{Speedup, Table, time};

const SEED: u64 = 1;
const COSTS: [f32; 5] = [0.25, 0.5, 2.0, 4.0, 8.0];
const LEVELS: [&str; 3] = ["dungeon", "nav_test", "undulating"];
const LEVEL_PATCHES: usize = 20;
const LEVEL_QUERIES: usize = 200;
const FLOOR_PATCHES: usize = 40;
const FLOOR_STARTS: usize = 20;
const FLOOR_GOALS_PER_START: usize = 10;
/// The part of the floor with patches and queries. Around it is a margin for the agent's radius.
const FLOOR_FIELD: f32 = 96.0;
const FLOOR_MARGIN: f32 = 2.0;

const SIDES: [&str; 4] = ["Wits", "Detour, solo", "Detour, tiled", "Detour, solo, costs as given"];

struct Scene {
    name: String,
    level: Level,
    patches: Vec<Patch>,
    queries: Vec<Query>,
    /// The reference cost of each query, if there is a reference.
    answers: Option<Vec<f64>>,
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Map",
        "Queries",
        "Side",
        "Time",
        "Speed of Wits",
        "Excess cost, mean / worst",
        "Excess over",
    ];
    let mut table = Table::new("Path with costs", &headings);
    if run.includes("floor") {
        compare(run, &open_floor(run)?, &mut table)?;
    }
    for map in Map::named(run, "levels", &LEVELS) {
        compare(run, &real_level(map)?, &mut table)?;
    }
    Ok(table)
}

fn open_floor(run: &Run) -> Result<Scene> {
    let (low, high) = (-FLOOR_MARGIN, FLOOR_FIELD + FLOOR_MARGIN);
    let corners =
        [(low, low), (low, high), (high, high), (high, low)].map(|(x, z)| Vec3::new(x, 0.0, z));
    let level = Level::from_triangles(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;

    let random = &mut Random::new(SEED);
    let patch = |_| {
        let radius = random.range(4.0, 12.0);
        let center = Vec2::from([(); 2].map(|()| random.range(radius, FLOOR_FIELD - radius)));
        random_patch(center, radius, random)
    };
    let patches: Vec<Patch> = (0..FLOOR_PATCHES).map(patch).collect();

    let side = (FLOOR_FIELD / SPACING) as u32 + 1;
    let grid = run.peer(|| Ok(Grid::new(side as i32, &patches)))?;
    let mut node = || IVec2::from([(); 2].map(|()| random.below(side) as i32));
    let position = |node: IVec2| node.extend(0).xzy().as_vec3() * SPACING;
    let (mut queries, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..FLOOR_STARTS {
        let (start, goals) = (node(), [(); FLOOR_GOALS_PER_START].map(|()| node()));
        queries.extend(goals.map(|goal| Query { from: position(start), to: position(goal) }));
        answers.extend(grid.iter().flat_map(|grid| grid.costs(start, &goals)));
    }
    Ok(Scene { name: "floor".into(), level, patches, queries, answers: grid.map(|_| answers) })
}

/// The rows' points are spread over the ground, so some of them serve as the patches' centers.
fn real_level(map: Map) -> Result<Scene> {
    let mut queries: Vec<Query> =
        map.reachable_rows()?.into_iter().map(|(query, _)| query).collect();
    let random = &mut Random::new(SEED);
    let patch = |query: &Query| random_patch(query.from.xz(), random.range(2.0, 8.0), random);
    let patches = queries.iter().rev().take(LEVEL_PATCHES).map(patch).collect();
    queries.truncate(LEVEL_QUERIES);
    Ok(Scene { level: map.load()?, name: map.name, patches, queries, answers: None })
}

fn random_patch(center: Vec2, radius: f32, random: &mut Random) -> Patch {
    Patch::random(center, radius, COSTS[random.below(COSTS.len() as u32) as usize], random)
}

fn compare(run: &Run, scene: &Scene, table: &mut Table) -> Result<()> {
    let mut mesh = NavMesh::bake(&scene.level, &BakeSettings::default())?;
    for patch in &scene.patches {
        mesh.add(Area::new(patch.outline.iter().copied(), patch.cost))?;
    }
    mesh.build_index();
    let mut wits = Wits::new(mesh);
    let mut peers = run.peer(|| bake_peers(scene))?;
    let mut finders: [Option<&mut dyn Pathfinder>; 4] = match &mut peers {
        Some([solo, tiled, unscaled]) => [Some(&mut wits), Some(solo), Some(tiled), Some(unscaled)],
        None => [Some(&mut wits), None, None, None],
    };

    let true_cost = |points: &[Vec3]| path_cost(&scene.patches, points);
    let present = finders.iter_mut().flatten();
    let costs: Vec<Vec<Option<f64>>> =
        present.map(|finder| finder.measure_all(&scene.queries, &true_cost)).collect();
    let cheapest = |row: usize| {
        costs.iter().try_fold(f64::INFINITY, |least, side| Some(least.min(side[row]?)))
    };
    let reference = |row: usize| {
        cheapest(row)
            .map(|cheapest| scene.answers.as_ref().map_or(cheapest, |answers| answers[row]))
    };
    let best: Vec<Option<f64>> = (0..scene.queries.len()).map(reference).collect();
    let queries: Vec<Query> =
        scene.queries.iter().zip(&best).filter_map(|(&query, best)| best.map(|_| query)).collect();

    let times = race_queries(run.budget, &queries, finders)?;
    // Alone, Wits would only be compared with itself.
    let best = if run.with_peers { &best[..] } else { &[] };
    for (index, costs) in costs.iter().enumerate() {
        table.row([
            scene.name.clone(),
            queries.len().to_string(),
            SIDES[index].into(),
            time(times[index]),
            Speedup::new(times[0], times[index].filter(|_| index > 0)).ratio(),
            excess(costs, best),
            if scene.answers.is_some() { "fine grid" } else { "cheapest found" }.into(),
        ]);
    }
    Ok(())
}

fn bake_peers(scene: &Scene) -> Result<[Detour; 3]> {
    // Patches of one cost share an area id, so that Recast can join them.
    let area_id = |patch: &Patch| 1 + COSTS.partition_point(|&cost| cost < patch.cost) as u8;
    let areas = scene.patches.iter().map(|patch| (patch.outline.clone(), area_id(patch))).collect();
    let marks = Marks { areas, ..Marks::default() };
    let geometry = Geometry::new(scene.level.triangles());
    let with_costs = |mut detour: Detour, scale: f32| {
        detour.set_costs(scale, COSTS.map(|cost| cost * scale));
        detour
    };
    let scale = scene.patches.iter().map(|patch| patch.cost).fold(1.0, f32::min).recip();
    Ok([
        with_costs(bake_solo(&geometry, &marks)?, scale),
        with_costs(TiledBaker::new(&geometry).bake(&marks)?, scale),
        with_costs(bake_solo(&geometry, &marks)?, 1.0),
    ])
}
