//! The cases of `scaling`. Each makes its input so many times as large, at the same density.

use std::fmt::Write;

use anyhow::Result;
use wits::asset::Files;
use wits::prelude::*;
use wits::scenario::Scenario;
use wits::trace::{Header, Reader, Trace, Writer};
use wits_games::Options;

use crate::town::town;

pub type Work = Box<dyn Fn() -> Result<()>>;
type Prepare = fn(u32) -> Result<Work>;

/// The work, its smaller input, and how to make it.
pub const CASES: &[(&str, &str, Prepare)] = &[
    ("Bake a town", "150 m square", |times| bake(wide_town(times)?)),
    ("Bake finer hills", "50,000 triangles on 100 m", |times| bake(obj(&hills(times))?)),
    ("Bake a tile map", "200 cells square", |times| bake(tile_map(times)?)),
    ("Load an OBJ", "50,000 triangles", |times| with(hills(times), |text| obj(text))),
    ("Load a navmesh", "That town's", |times| {
        let mesh = NavMesh::bake(&wide_town(times)?, &BakeSettings::default())?;
        with(mesh.to_bytes()?, |bytes| Ok(NavMesh::from_bytes(bytes)?))
    }),
    ("Load a behavior", "1,900 nodes", |times| {
        let nodes = (0..1900 * times).map(|number| format!(r#"{{"wait": {}}},"#, number + 1));
        with(format!(r#"{{"do": [{}]}}"#, nodes.collect::<String>()), |text| {
            Ok(Library::<()>::new(Registry::with_builtins()).parse("long.json", text)?)
        })
    }),
    ("Load a scenario", "2,000 agents, 200 areas", |times| with(throng(2000 * times), scenario)),
    ("Load a save", "That scenario's", |times| {
        let scenario = scenario(&throng(2000 * times))?;
        let save = scenario.start(0)?.to_bytes()?;
        with((scenario, save), |(scenario, save)| Ok(scenario.resume(save)?))
    }),
    ("Trace more agents", "100 for 5 s", |times| {
        with(scenario(&throng(100 * times))?, |it| record(it, 300, std::io::sink()))
    }),
    ("Trace for longer", "20 for 30 s", |times| {
        with(scenario(&throng(20))?, move |it| record(it, 1800 * times, std::io::sink()))
    }),
    ("Replay a trace", "The same", |times| {
        let file = tempfile::NamedTempFile::new()?;
        record(&scenario(&throng(20))?, 1800 * times, file.as_file())?;
        with(file, |file| Ok(Reader::open(file.path())?.replay(0..=u64::MAX, |_, _| {})?))
    }),
    ("Play the siege", "4 squads, 36 defenders, 40 s", |times| {
        let set = [
            ("squads", 4 * times),
            ("defenders", 36 * times),
            ("fortress.outer.towers", 6 * times),
        ];
        let sizes = [
            ("fortress.outer.radius", wider(34, times)),
            ("fortress.inner.radius", wider(14, times)),
        ];
        play("siege", 2400, options(&set, &sizes))
    }),
    ("Play tactics", "2 a side on 15×15, 3 rounds", |times| {
        let squad = format!("[{}]", r#""knight","archer","#.repeat(times as usize));
        let sizes = [("map.width", wider(15, times)), ("map.height", wider(15, times))];
        play(
            "tactics",
            u64::MAX,
            options(&[("rounds", 3)], &sizes).set("squad", squad).set("background", false),
        )
    }),
    ("Play the duel", "3 enemies, 20 s", |times| {
        let set = [("enemies", 3 * times), ("sword_knight.health", 10_000)];
        play("duel", 1200, options(&set, &[]).set("enemy", "fodder"))
    }),
    ("Play the dogfight", "30 enemies, 60 asteroids, 10 s", |times| {
        let set = [("enemies", 30 * times), ("players", times), ("field.asteroids", 60 * times)];
        let radius = ("field.radius", (470.0 * f64::from(times).cbrt()) as u32);
        play("dogfight", 600, options(&set, &[radius]).set("player", "weaving"))
    }),
    ("Play the sea", "2 crews, 5 islands, 2 min", |times| {
        let set = [
            ("crews", 2 * times),
            ("map.islands", 5 * times),
            ("map.outposts", times),
            ("map.rocks", 13 * times),
        ];
        play(
            "sea",
            7200,
            options(&set, &[("map.size", wider(1200, times)), ("director.budget", 80 * times)]),
        )
    }),
];

fn with<I: 'static, O>(input: I, work: impl Fn(&I) -> Result<O> + 'static) -> Result<Work> {
    Ok(Box::new(move || work(&input).map(drop)))
}

/// The width of a square with so many times the area.
fn wider(width: u32, times: u32) -> u32 {
    (f64::from(width) * f64::from(times).sqrt()).round() as u32
}

fn bake(level: Level) -> Result<Work> {
    with(level, |level| Ok(NavMesh::bake(level, &BakeSettings::default())?))
}

fn wide_town(times: u32) -> Result<Level> {
    town(wider(150, times) as f32, &mut Random::new(0))
}

fn obj(text: &str) -> Result<Level> {
    Ok(Level::from_obj(text.as_bytes(), &Default::default())?)
}

fn hills(times: u32) -> String {
    let (count, mut text) = (wider(158, times) + 1, String::new());
    for (x, z) in (0..count * count).map(|at| (at % count, at / count)) {
        let [x, z] = [x, z].map(|step| 100.0 * step as f32 / count as f32);
        let _ = writeln!(text, "v {x:.4} {:.4} {z:.4}", (x / 5.0).sin() * (z / 7.0).cos());
    }
    for at in (1..count * (count - 1)).filter(|at| at % count != 0) {
        let _ = writeln!(text, "f {at} {} {} {}", at + count, at + count + 1, at + 1);
    }
    text
}

/// A tenth of its cells are blocked, at random.
fn tile_map(times: u32) -> Result<Level> {
    let (size, mut random) = (wider(200, times), Random::new(0));
    let mut text = format!("height {size}\nwidth {size}\nmap\n");
    for _ in 0..size {
        text.extend((0..size).map(|_| if random.below(10) == 0 { '@' } else { '.' }).chain(['\n']));
    }
    Ok(Level::from_tile_map(text.as_bytes(), &Default::default())?)
}

/// A scenario of agents that wander, 6 m apart. A patch of mud lies beside every tenth.
fn throng(agents: u32) -> Files {
    let across = agents.isqrt() + 1;
    let (places, size) =
        ((0..agents).map(|at| (at, 3 + at % across * 6, 3 + at / across * 6)), 6 * across);
    let agent = |(at, x, z)| {
        format!(r#"{{"name": "a{at}", "position": [{x}, 0, {z}], "behavior": "wander.json"}},"#)
    };
    let area = |(_, x, z)| {
        format!(r#"{{"polygon": [[{x}, {z}], [{x}.9, {z}], [{x}, {z}.9]], "cost": 2}},"#)
    };
    let (all, areas): (String, String) =
        (places.clone().map(agent).collect(), places.step_by(10).map(area).collect());
    Files::new()
        .with_file(
            "scenario.json",
            format!(r#"{{"level": "floor.obj", "agents": [{all}], "areas": [{areas}]}}"#),
        )
        .with_file("wander.json", r#"{"do": {"repeat": true, "do": {"wander": 6}}}"#)
        .with_file(
            "floor.obj",
            format!("v 0 0 0\nv 0 0 {size}\nv {size} 0 {size}\nv {size} 0 0\nf 1 2 3 4"),
        )
}

fn scenario(files: &Files) -> Result<Scenario> {
    Ok(wits_trials::specimens::load(files)?)
}

fn record(scenario: &Scenario, ticks: u32, output: impl std::io::Write) -> Result<()> {
    let mut run = scenario.start(0)?;
    let mut writer = Writer::new(output, &Header::new("throng", 0, run.world().tick_rate()))?;
    run.set_tracing(true);
    for tick in 1..=ticks {
        run.step()?;
        writer.write(tick.into(), run.traces().into_iter().flat_map(Trace::records))?;
    }
    writer.finish()?;
    Ok(())
}

fn options(counts: &[(&str, u32)], sizes: &[(&str, u32)]) -> Options {
    counts.iter().chain(sizes).fold(Options::default(), |all, (key, value)| all.set(key, value))
}

/// From the start of seed 0, with the making of its map.
fn play(name: &str, ticks: u64, options: Options) -> Result<Work> {
    with(wits_games::find(name)?.load(&options)?, move |rules| {
        let mut game = rules.start(0)?;
        while game.outcome().is_none() && game.tick() < ticks {
            game.step()?;
        }
        Ok(())
    })
}
