//! Small, sound inputs that hold many kinds of thing.

use std::sync::LazyLock;

use wits::asset::Files;
use wits::scenario::{Run, Scenario, ScenarioOptions};
use wits::{Error, ImportSettings, Level};

/// The scenario, and the JSON files that it names.
pub const ASSETS: [(&str, &str); 4] = [
    ("scenario.json", include_str!("../specimens/scenario.json")),
    ("scout.json", include_str!("../specimens/scout.json")),
    ("guard.json", include_str!("../specimens/guard.json")),
    ("hiding_place.json", include_str!("../specimens/hiding_place.json")),
];
/// Its level: 24 m square, with a wall and a ramp.
pub const YARD: &str = include_str!("../specimens/yard.obj");
/// The level of its frame.
pub const RAFT: &str = include_str!("../specimens/raft.obj");
pub(crate) const GLTF: &str = include_str!("../specimens/triangle.gltf");

static SCENARIO: LazyLock<Scenario> = LazyLock::new(|| load(&files()).expect("it is sound"));

/// An open tile map with a wall in it, if it is wide enough, and a swamp.
pub fn tile_map(size: usize) -> String {
    let cell = |x: usize, z: usize| match (x, z) {
        (12, ..14) => '@',
        (..2, ..2) => 'S',
        _ => '.',
    };
    let rows = (0..size).map(|z| (0..size).map(|x| cell(x, z)).collect::<String>() + "\n");
    format!("type octile\nheight {size}\nwidth {size}\nmap\n{}", rows.collect::<String>())
}

/// All of the scenario's files, with its levels also as tile maps.
pub fn files() -> Files {
    let levels = Files::new().with_file("yard.obj", YARD).with_file("raft.obj", RAFT);
    let levels = levels.with_file("yard.map", tile_map(24)).with_file("raft.map", tile_map(6));
    ASSETS.iter().fold(levels, |files, (name, text)| files.with_file(name, text))
}

/// The scenario among such files.
pub fn load(files: &Files) -> Result<Scenario, Error> {
    Scenario::from_files(
        "yard",
        &files.read("scenario.json")?.1,
        files,
        &ScenarioOptions::default(),
    )
}

/// The scenario.
pub fn scenario() -> &'static Scenario {
    &SCENARIO
}

/// Its run after so many ticks.
pub fn run_after(ticks: u64) -> Run {
    let mut run = scenario().start(0).expect("it starts");
    (0..ticks).for_each(|_| run.step().expect("it runs"));
    run
}

pub(crate) fn level(obj: &str) -> Level {
    Level::from_obj(obj.as_bytes(), &ImportSettings::default()).expect("it is sound")
}
