//! Spatial queries and influence maps, in a town 128 m wide. They have no target.
//!
//! A query is asked from 200 random places, each with a threat 15 m away. A step of an influence map
//! is one update of one layer of 256 × 256 cells with the town's walls. Its 50 sources are stamped
//! again before each, which is not timed.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use glam::{Quat, Vec3};
use wits_core::{AgentId, Bounds, Random, TickRate};
use wits_nav::{BakeSettings, Filter, NavMesh};
use wits_sense::{
    Asker, Claims, InfluenceMap, LayerSettings, LevelGeometry, Query, QueryRun, Region, Spread,
    Stamp, Surroundings,
};

use crate::run::Run;
use crate::table::{Table, time};
use crate::timing::{race, side, timed};
use crate::town::{random_point, town};

const WIDTH: f32 = 128.0;
const ASKERS: usize = 200;

const QUERIES: [(&str, &str); 2] = [
    ("by distance", r#"{"distance": "self", "prefer": "low"}"#),
    ("by path cost", r#"{"path_cost": "self", "at_most": 20, "range": [20, 0]}"#),
];

pub fn measure(run: &Run) -> Result<Table> {
    let mut table = Table::new("Queries and influence", &["Work", "Time"]);
    if !run.includes("town") {
        return Ok(table);
    }
    let level = town(WIDTH, &mut Random::new(1))?;
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default())?;
    mesh.build_index();
    let geometry = LevelGeometry::new(&level);
    for (name, test) in QUERIES {
        let seconds = time_query(run, test, &mesh, &geometry)?;
        table.row([format!("The nearest cover of 48 points, {name}"), time(seconds)]);
    }
    let fading = LayerSettings::default().half_life(5.0).every(0.0);
    let layers = [
        ("decay", fading),
        ("decay and flow", fading.spread(Spread::Flow(8.0))),
        ("decay and blur", fading.spread(Spread::Blur(0.5))),
    ];
    for (name, settings) in layers {
        let seconds = time_step(run, settings, &mesh)?;
        table.row([format!("A step of 256 × 256 cells: {name}"), time(seconds)]);
    }
    Ok(table)
}

fn time_query(
    run: &Run,
    test: &str,
    mesh: &NavMesh,
    geometry: &LevelGeometry,
) -> Result<Option<f64>> {
    let query = Query::from_json(&format!(
        r#"{{
            "parameters": {{"threat": "place"}},
            "generate": {{"donut": 12, "rings": 4, "count": 12, "project": true}},
            "tests": [{{"cover": "$threat"}}, {test}]
        }}"#
    ))?;
    let (world, mut answer) = (Surroundings::new().mesh(mesh).geometry(geometry), QueryRun::new());
    let ask = side(|piece| {
        let mut random = Random::stream(1, piece as u64);
        let place = mesh.random_point(&mut random).context("the mesh is empty")?;
        let threat = place + Quat::from_rotation_y(random.range(0.0, TAU)) * Vec3::X * 15.0;
        let arguments = [("threat".into(), threat.into())];
        let asker = Asker::new(AgentId::from_bits(1), place).arguments(&arguments);
        let (mut claims, mut budget) = (Claims::new(), u32::MAX);
        let (time, _) = timed(|| {
            answer.start(&query, &asker, random)?;
            Ok(answer.advance(&query, &world, &mut claims, &mut budget, None)?)
        })?;
        Ok(time)
    });
    let [times] = race(run.budget / 4, ASKERS, [ask])?;
    Ok(times.map(|times| times.mean()))
}

fn time_step(run: &Run, settings: LayerSettings, mesh: &NavMesh) -> Result<Option<f64>> {
    let mut map = InfluenceMap::new(Bounds::new(Vec3::ZERO, Vec3::splat(WIDTH)), WIDTH / 256.0)?;
    map.add_layer("threat", settings)?;
    map.take_walls(mesh, &Filter::default(), Region::Everywhere);
    let step = side(|_| {
        let mut random = Random::new(1);
        for _ in 0..50 {
            map.stamp("threat", &Stamp::new(random_point(WIDTH, &mut random), 8.0, 1.0))?;
        }
        let (time, ()) = timed(|| {
            map.step(TickRate::default());
            Ok(())
        })?;
        Ok(time)
    });
    let [times] = race(run.budget / 4, 16, [step])?;
    Ok(times.map(|times| times.mean()))
}
