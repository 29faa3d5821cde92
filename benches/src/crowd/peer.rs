//! 1,000 walking agents, against DetourCrowd.
//!
//! Each side bakes the level itself, for agents of radius 0.6 m. The timed work is a whole
//! `World::step` or `dtCrowd::update` at 60 ticks a second, over the first ten seconds: searches,
//! steering, avoidance and moving. Arrivals and overlaps are counted over a minute, or two and a half
//! for the armies.

use anyhow::Result;

use super::scene::Scene;
use super::sides::{Conduct, PIECES, TICKS_PER_PIECE, detour, judge, timing, wits};
use crate::recast::{Geometry, Marks, Quality, bake_solo};
use crate::run::Run;
use crate::table::{Speedup, Table, time};
use crate::timing::race;

const AGENTS: usize = 1_000;
const TARGET: f64 = 4.0;

type Make = fn(usize) -> Result<Scene>;
const SCENES: [(&str, Make); 3] =
    [("town", Scene::town), ("square", Scene::square), ("armies", Scene::armies)];

pub fn measure(run: &Run) -> Result<Table> {
    let headings = [
        "Scene",
        "Side",
        "Arrived",
        "Deep overlaps",
        "Deepest",
        "A tick",
        "Wits's speed",
        "Target",
        "Result",
    ];
    let mut table = Table::new("Crowds", &headings);
    for (name, make) in SCENES.into_iter().filter(|(name, _)| run.includes(name)) {
        let scene = &make(AGENTS)?;
        let mesh =
            run.peer(|| bake_solo(&Geometry::new(scene.level.triangles()), &Marks::default()))?;
        let peer =
            |quality| mesh.as_ref().and_then(|mesh| timing(move || detour(scene, mesh, quality)));
        let sides = [timing(|| wits(scene)), peer(Quality::High), peer(Quality::Low)];
        let [own, high, low] = race(run.budget, PIECES, sides)?
            .map(|times| times.map(|times| times.mean() / TICKS_PER_PIECE as f64));

        let mut row = |side: &str, conduct: Conduct, seconds, against: [String; 3]| {
            let Conduct { arrived, deepest, overlaps } = conduct;
            let counts =
                [arrived.to_string(), overlaps.to_string(), format!("{:.0}%", deepest * 100.0)];
            let names = [name.to_owned(), side.to_owned()];
            table.row(names.into_iter().chain(counts).chain([time(seconds)]).chain(against));
        };
        row("Wits", judge(scene, wits(scene)?), own, Default::default());
        let Some(mesh) = &mesh else { continue };
        let conduct = judge(scene, detour(scene, mesh, Quality::High)?);
        row("DetourCrowd", conduct, high, Speedup::new(own, high).against(TARGET));
        let conduct = judge(scene, detour(scene, mesh, Quality::Low)?);
        let ratio = [Speedup::new(own, low).ratio(), String::new(), String::new()];
        row("at its lowest quality", conduct, low, ratio);
    }
    Ok(table)
}
