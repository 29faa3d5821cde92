//! From adding an obstacle or a cost area to the next correct path.
//!
//! A sample is a seeded place on the mesh and a row of the level whose path runs through it. There
//! goes a box of 1.5 by 2 by 1.5 meters, or a patch 5 meters across that costs 5. The timed work is
//! the change and then that path; undoing it, and rebuilding the index of Wits, is not timed.
//!
//! Recast rebakes only the tiles whose ground changes, from triangles that are already sorted into
//! tiles of 64 cells, as those of Wits are. It marks the box on the cells instead of rasterizing it.
//! The tiles are swapped in and Detour finds the path. DetourTileCache, which has no cost areas, adds
//! the box, updates until it is done and finds the path; its layers are not compressed.
//!
//! A sample counts only if every side still reaches the goal, since Wits refuses at once where Detour
//! floods the mesh. Times are means over the samples. A note names any side whose path still runs
//! through a box, and samples in which Wits alone finds no way.

mod samples;
mod sides;

use anyhow::{Context, Result};
use wits_nav::{BakeSettings, NavMesh};

use super::maps::Map;
use super::pathfinder::Wits;
use crate::recast::Geometry;
use crate::run::Run;
use crate::table::{Speedup, Table, cell, time};
use crate::timing::{Times, race, side};
use samples::{Kind, candidates, vet};
use sides::{Changeable, Rebaker};

const TARGET: f64 = 3.0;
const LEVELS: [&str; 5] = ["cube2_pandora", "cube2_zdm2", "dungeon", "nav_test", "undulating"];

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Level",
        "Change",
        "Tiles touched",
        "Wits",
        "Wits, slowest",
        "Recast",
        "Speed",
        "Target",
        "Result",
        "DetourTileCache",
        "Speed",
    ];
    let mut table = Table::new("From a change to the next correct path", &headings);
    for map in Map::named(run, "levels", &LEVELS) {
        let level = map.load()?;
        let mut wits = Wits::new(NavMesh::bake(&level, &BakeSettings::default())?);
        let geometry = run.peer(|| Ok(Geometry::new(level.triangles())))?;
        let mut recast = geometry.as_ref().map(Rebaker::new).transpose()?;
        let mut cache = recast.as_ref().map(|recast| recast.baker.tile_cache()).transpose()?;
        for (kind, name) in [(Kind::Obstacle, "obstacle"), (Kind::Area, "area")] {
            let candidates = candidates(&map, &mut wits, kind)?;
            let mut sides: [Option<&mut dyn Changeable>; 3] = [
                Some(&mut wits),
                recast.as_mut().map(|recast| recast as _),
                cache.as_mut().filter(|_| kind == Kind::Obstacle).map(|cache| cache as _),
            ];
            let (samples, faults) =
                vet(candidates, &mut sides).with_context(|| map.name.clone())?;
            faults.iter().for_each(|fault| table.note(format!("{}, {name}: {fault}", map.name)));

            let samples = &samples;
            let sides = sides.map(|mesh| {
                mesh.and_then(|mesh| side(move |piece| Ok(mesh.attempt(&samples[piece])?.0)))
            });
            let times = race(run.budget, samples.len(), sides)?;
            let [ours, rebaked, cached] =
                times.each_ref().map(|times| times.as_ref().map(Times::mean));
            let tiles = recast.as_ref().map(|recast| format!("{:.1}", recast.mean_tiles(samples)));
            let mut cells = vec![map.name.clone(), name.into(), cell(tiles)];
            cells.extend([ours, times[0].as_ref().map(Times::worst), rebaked].map(time));
            cells.extend(Speedup::new(ours, rebaked).against(TARGET));
            cells.extend([time(cached), Speedup::new(ours, cached).ratio()]);
            table.row(cells);
        }
    }
    Ok(table)
}
