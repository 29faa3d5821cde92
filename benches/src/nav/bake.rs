//! Baking: from triangles in memory to a mesh that is ready for queries, with the default settings.
//!
//! For Wits that includes the path index. Recast runs RecastDemo's pipeline (watershed regions,
//! detail mesh, Detour's data with a bounding-volume tree) on one thread, both as a solo mesh and in
//! tiles of 64 cells, the sorting of triangles into tiles included. The ratio is against whichever
//! is faster on each level. The targets apply to the sum over the levels.

use std::time::Duration;

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};
use wits_nav::{BakeSettings, Level, NavMesh};

use super::maps::Map;
use crate::recast::{Geometry, Marks, TiledBaker, bake_solo};
use crate::run::Run;
use crate::table::{Speedup, Table, time};
use crate::timing::{race, side, timed};

const TARGET: f64 = 1.5;
const TWO_THREAD_TARGET: f64 = 1.6;

/// In seconds.
struct Bakes {
    solo: Option<f64>,
    tiled: Option<f64>,
    /// The faster of the two, level by level.
    recast: Option<f64>,
    one_thread: Option<f64>,
    two_threads: Option<f64>,
}

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Level",
        "Recast solo",
        "Recast tiled",
        "Faster of the two",
        "Wits",
        "Speed",
        "Target",
        "Result",
        "Wits, two threads",
        "Over one",
        "Target",
        "Result",
    ];
    let mut table = Table::new("Bake", &headings);
    let two_threads = ThreadPoolBuilder::new().num_threads(2).build()?;
    let mut all = Vec::new();
    for map in Map::levels_with_answers(run)? {
        let bakes = time_level(run, &map.load()?, &two_threads)?;
        table
            .row(bakes.row(map.name, |speedup, _| [speedup.ratio(), String::new(), String::new()]));
        all.push(bakes);
    }
    if !all.is_empty() {
        let sum = |part: fn(&Bakes) -> Option<f64>| all.iter().map(part).sum();
        let total = Bakes {
            solo: sum(|bakes| bakes.solo),
            tiled: sum(|bakes| bakes.tiled),
            recast: sum(|bakes| bakes.recast),
            one_thread: sum(|bakes| bakes.one_thread),
            two_threads: sum(|bakes| bakes.two_threads),
        };
        table.row(total.row("**Total**".into(), Speedup::against));
    }
    Ok(table)
}

fn time_level(run: &Run, level: &Level, two_threads: &ThreadPool) -> Result<Bakes> {
    let (settings, marks) = (BakeSettings::default(), &Marks::default());
    let wits = || -> Result<Duration> { Ok(timed(|| Ok(NavMesh::bake(level, &settings)?))?.0) };
    let geometry = run.peer(|| Ok(Geometry::new(level.triangles())))?;
    let geometry = geometry.as_ref();
    let sides = [
        geometry.and_then(|geometry| side(move |_| Ok(timed(|| bake_solo(geometry, marks))?.0))),
        geometry.and_then(|geometry| {
            side(move |_| Ok(timed(|| TiledBaker::new(geometry).bake(marks))?.0))
        }),
        side(|_| wits()),
        side(|_| two_threads.install(wits)),
    ];
    let [solo, tiled, one_thread, two_threads] =
        race(run.budget, 1, sides)?.map(|times| Some(times?.total()));
    let recast = solo.zip(tiled).map(|(solo, tiled)| solo.min(tiled));
    Ok(Bakes { solo, tiled, recast, one_thread, two_threads })
}

impl Bakes {
    fn row(&self, name: String, judge: fn(Speedup, f64) -> [String; 3]) -> Vec<String> {
        let mut cells = vec![name];
        cells.extend([self.solo, self.tiled, self.recast, self.one_thread].map(time));
        cells.extend(judge(Speedup::new(self.one_thread, self.recast), TARGET));
        cells.push(time(self.two_threads));
        cells.extend(judge(Speedup::new(self.two_threads, self.one_thread), TWO_THREAD_TARGET));
        cells
    }
}
