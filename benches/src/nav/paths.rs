//! Paths on uniform ground: the groups `paths` and `small`.
//!
//! The timed work is two positions in and the path's corners out. For Detour that is
//! `findNearestPoly` twice, `findPath` and `findStraightPath`, with a bounding-volume tree and with
//! nodes and buffers enough to finish; running out of either stops the benchmark. Excess is length
//! in plan view over the row's answer. "No index" is Wits just after a change to the mesh.
//!
//! `paths` runs every row of three finished navmeshes. Detour gets them as one tile of convex
//! polygons of up to six corners, its limit, with exact coordinates.
//!
//! `small` runs each side on its own default bake, Detour on Recast's solo mesh. Wits refuses a goal
//! on another island at once while Detour floods the mesh, so only rows that are reachable and that
//! both sides complete are timed. The answers were computed on Recast's polygons, so the excess of
//! Wits there measures how the two bakes differ, and can be negative.

use anyhow::Result;
use wits_nav::{BakeSettings, NavMesh};

use super::index::drop_index;
use super::maps::{Map, Query, Row};
use super::pathfinder::{Pathfinder, Wits, excess, plan_length, race_queries};
use crate::recast::{Detour, Geometry, Marks, bake_solo, load_finished};
use crate::run::Run;
use crate::table::{Speedup, Table, cell, time};

const FINISHED_MESHES: [&str; 3] = ["iron_harvest", "aurora", "brc202d"];
const FINISHED_TARGET: f64 = 3.0;
const BAKED_TARGET: f64 = 1.0;

const HEADINGS: [&str; 12] = [
    "Map",
    "Queries",
    "Polygons, Wits / Detour",
    "Not completed, Wits / Detour",
    "Wits excess, mean / worst",
    "Detour excess, mean / worst",
    "Wits, no index",
    "Wits",
    "Detour",
    "Speed",
    "Target",
    "Result",
];

#[derive(PartialEq)]
enum Timed {
    AllRows,
    RowsBothComplete,
}

pub fn on_finished_meshes(run: &Run) -> Result<Table> {
    let mut table = Table::new("Path with its points, on finished navmeshes", &HEADINGS);
    for map in Map::named(run, "navmeshes", &FINISHED_MESHES) {
        let level = map.load()?;
        let wits = Wits::new(NavMesh::bake(&level, &BakeSettings::authored())?);
        let detour = run.peer(|| load_finished(&Geometry::new(level.triangles())))?;
        let cells = compare(run, wits, detour, map.rows()?, Timed::AllRows, FINISHED_TARGET)?;
        table.row([map.name].into_iter().chain(cells));
    }
    Ok(table)
}

pub fn on_baked_levels(run: &Run) -> Result<Table> {
    let mut table = Table::new("Path with its points, on small baked levels", &HEADINGS);
    for map in Map::levels_with_answers(run)? {
        let level = map.load()?;
        let wits = Wits::new(NavMesh::bake(&level, &BakeSettings::default())?);
        let detour =
            run.peer(|| bake_solo(&Geometry::new(level.triangles()), &Marks::default()))?;
        let rows = map.reachable_rows()?;
        let cells = compare(run, wits, detour, rows, Timed::RowsBothComplete, BAKED_TARGET)?;
        table.row([map.name].into_iter().chain(cells));
    }
    Ok(table)
}

fn compare(
    run: &Run,
    mut wits: Wits,
    mut detour: Option<Detour>,
    rows: Vec<Row>,
    timed: Timed,
    target: f64,
) -> Result<impl Iterator<Item = String>> {
    let (queries, answers): (Vec<Query>, Vec<Option<f64>>) = rows.into_iter().unzip();
    let ours = wits.measure_all(&queries, &plan_length);
    let theirs = detour.as_mut().map(|detour| detour.measure_all(&queries, &plan_length));
    let both_complete =
        |row: usize| ours[row].is_some() && theirs.as_ref().is_none_or(|all| all[row].is_some());
    let rows = (0..queries.len()).filter(|&row| timed == Timed::AllRows || both_complete(row));
    let queries: Vec<Query> = rows.map(|row| queries[row]).collect();

    let mut changed = Wits::new(wits.mesh.clone());
    drop_index(&mut changed.mesh)?;
    let finders = [
        Some(&mut wits as &mut dyn Pathfinder),
        Some(&mut changed as _),
        detour.as_mut().map(|detour| detour as _),
    ];
    let [our_time, changed_time, their_time] = race_queries(run.budget, &queries, finders)?;
    let failures =
        |lengths: &Vec<Option<f64>>| lengths.iter().filter(|length| length.is_none()).count();
    let cells = [
        queries.len().to_string(),
        format!("{} / {}", wits.mesh.stats().polygons, cell(detour.as_ref().map(Detour::polygons))),
        format!("{} / {}", failures(&ours), cell(theirs.as_ref().map(failures))),
        excess(&ours, &answers),
        excess(&theirs.unwrap_or_default(), &answers),
        time(changed_time),
        time(our_time),
        time(their_time),
    ];
    Ok(cells.into_iter().chain(Speedup::new(our_time, their_time).against(target)))
}
