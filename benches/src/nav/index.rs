//! The path index: its size, and the time to build it on one thread, for every map of the data.
//!
//! Levels are baked with the defaults; navmeshes and tile maps are taken as they are. Adding an
//! obstacle and removing it again drops the index, and only the `build_index` after that is timed.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use wits_core::Random;
use wits_nav::{BakeSettings, NavMesh, Obstacle};

use super::maps::Map;
use crate::run::Run;
use crate::table::{Table, time, verdict};
use crate::timing::{race, side, timed};

const MAX_MEGABYTES: f64 = 64.0;
const MAX_SECONDS: f64 = 2.0;

pub fn measure(run: &Run) -> Result<Table> {
    let mut table = Table::new("Index", &["Map", "Polygons", "Size", "Build", "Target", "Result"]);
    let folders = [
        ("levels", BakeSettings::default()),
        ("navmeshes", BakeSettings::authored()),
        ("tilemaps", BakeSettings::authored()),
    ];
    for (folder, settings) in folders {
        for map in Map::all(run, folder)? {
            let name = format!("{folder}/{}", map.name);
            let mut mesh = match NavMesh::bake(&map.load()?, &settings) {
                Ok(mesh) => mesh,
                Err(error) => {
                    let error = error.to_string();
                    table.note(format!(
                        "{name} has no mesh: {}",
                        error.lines().next().unwrap_or_default()
                    ));
                    continue;
                }
            };
            let stats = mesh.stats();
            let megabytes = stats.index_bytes as f64 / 1e6;
            let seconds = time_build(run, &mut mesh).with_context(|| name.clone())?;
            table.row([
                name,
                stats.polygons.to_string(),
                format!("{megabytes:.3} MB"),
                time(seconds),
                format!("{MAX_MEGABYTES} MB, {MAX_SECONDS} s"),
                verdict(seconds.map(|seconds| seconds < MAX_SECONDS && megabytes < MAX_MEGABYTES)),
            ]);
        }
    }
    Ok(table)
}

/// Makes a change and undoes it, which leaves the same mesh with no index.
pub fn drop_index(mesh: &mut NavMesh) -> Result<()> {
    let place = mesh.random_point(&mut Random::new(1)).context("the mesh is empty")?;
    let id = mesh.add(Obstacle::cuboid(place, Vec3::ONE))?;
    mesh.remove(id)?;
    ensure!(!mesh.has_index(), "the change left the index standing");
    Ok(())
}

fn time_build(run: &Run, mesh: &mut NavMesh) -> Result<Option<f64>> {
    let rebuild = side(|_| {
        drop_index(mesh)?;
        let (time, ()) = timed(|| {
            mesh.build_index();
            Ok(())
        })?;
        Ok(time)
    });
    // There are many maps and no ratio to settle.
    let [times] = race(run.budget / 8, 1, [rebuild])?;
    Ok(times.map(|times| times.total()))
}
