//! Input that is past each limit. The tests check the message and the memory, and `benches` the time.

use std::io::Write;
use std::path::Path;

use wits::asset::Json;
use wits::prelude::*;
use wits::{ImportSettings, Query};

use crate::specimens;

/// Reads input that has been made beforehand.
pub type Attempt = Box<dyn Fn() -> Result<(), Error>>;

/// One way past a limit.
#[derive(Debug)]
pub struct Excess {
    /// What there is too much of.
    pub name: &'static str,
    /// Words that the error must have.
    pub words: &'static str,
    /// Makes the input. It may write files into the folder.
    pub prepare: fn(&Path) -> Attempt,
}

macro_rules! excesses {
    ($($name:literal, $words:literal, $prepare:expr;)*) => {
        /// Every one.
        pub const EXCESSES: &[Excess] = &[$(Excess { name: $name, words: $words, prepare: $prepare }),*];
    };
}

excesses! {
    "A file of 5 GB", "limit of 400 MB", |folder| sparse(folder, b"v 0 0 0");
    "A navmesh of 5 GB", "limit of 2000 MB", |folder| sparse(folder, b"WITSMESH");
    "Triangles in an OBJ", "10000000 triangles", |_| obj(specimens::RAFT.to_owned() + &"f 1 2 3\n".repeat(10_000_000));
    "Vertices in an OBJ", "30000000 vertices", |_| obj("v 0 0 0\n".repeat(31_000_000));
    "Triangles that a glTF claims", "10000000 triangles", |_| gltf(r#"3, "type": "SCALAR""#, r#"4000000000, "type": "SCALAR""#);
    "Instances in a glTF", "30000000 vertices", |_| gltf(r#"3, "type": "VEC3""#, r#"9000, "type": "VEC3""#);
    "Cells that a tile map claims", "16777216", |_| map("height 4000000000\nwidth 4000000000\nmap\n");
    "A stray vertex 90 km away", "stray vertex [90000, 0, 90000]", |_| obj(format!("{}v 9e4 0 9e4\nf 2 -1 3", specimens::YARD));
    "A stray vertex at 1e30", "stray vertex", |_| obj(format!("{}v 0 1e30 0\nf 2 -1 3", specimens::YARD));
    "A level of 20 km", "set scale to 0.01", |_| obj(specimens::RAFT.replace('6', "20000"));
    "Large triangles over each other", "too many large triangles", |_| obj(specimens::RAFT.replace('6', "9000") + &"f 1 2 3\n".repeat(9000));
    "Floors above each other", "256 surfaces", |_| obj((0..5000).map(story).collect());
    "The size of JSON", "16 MB", |_| json(" ".repeat(17_000_000));
    "Values in JSON", "1000000 values", |_| json(format!("[{}]", "0,".repeat(7_000_000)));
    "Nesting in JSON", "128 levels", |_| json("[".repeat(900_000));
    "Nodes in a behavior", "20000 nodes", |_| behavior(vec![format!(r#"{{"do": [{}]}}"#, r#"{"wait": 1},"#.repeat(400_000))]);
    "Subtrees that double 30 times", "20000 nodes", |_| behavior((1..=30).map(doubling).chain([r#"{"do": {"wait": 1}}"#.to_owned()]).collect());
    "Brains of 18,000 parallel nodes", "limit of 100 MB", |_| wide_brains();
    "Points in a query", "4096", |_| Box::new(|| Query::from_json(r#"{"generate": {"navmesh": 9, "count": 1e9}}"#).map(drop));
    "Faults in a behavior", "more faults", |_| behavior(vec![format!(r#"{{{}"do": "idle"}}"#, numbered(r#""key#": 1,"#, 300_000))]);
    "Faults in a scenario", "more faults", |_| scenario(numbered(r#"{"name": "a#", "position": [1, 0, 1], "follow": "b#"},"#, 20_000));
    "A list that a navmesh claims", "cannot be read", |_| claimed_list();
}

fn numbered(pattern: &str, count: u32) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

fn story(number: u32) -> String {
    let y = 3 * number;
    format!("v 0 {y} 0\nv 0 {y} 9\nv 9 {y} 9\nv 9 {y} 0\nf -4 -3 -2 -1\n")
}

fn doubling(next: u32) -> String {
    format!(r#"{{"do": [{{"subtree": "{next}.json"}}, {{"subtree": "{next}.json"}}]}}"#)
}

fn sparse(folder: &Path, start: &[u8]) -> Attempt {
    let path = folder.join("large.obj");
    let made = std::fs::File::create(&path).and_then(|mut file| {
        file.write_all(start)?;
        file.set_len(5_000_000_000)
    });
    made.expect("a file with a hole takes no room");
    Box::new(move || Level::load(&path).map(drop))
}

fn obj(text: String) -> Attempt {
    let bake = |level: Level| NavMesh::bake(&level, &BakeSettings::default()).map(drop);
    Box::new(move || Level::from_obj(text.as_bytes(), &ImportSettings::default()).and_then(bake))
}

fn gltf(old: &str, new: &str) -> Attempt {
    let text = specimens::GLTF.replace(old, new);
    Box::new(move || Level::from_gltf(text.as_bytes(), &ImportSettings::default()).map(drop))
}

fn map(text: &'static str) -> Attempt {
    Box::new(move || Level::from_tile_map(text.as_bytes(), &ImportSettings::default()).map(drop))
}

fn json(text: String) -> Attempt {
    Box::new(move || Json::parse(text.as_bytes()).map(drop))
}

/// The files are called by their numbers.
fn behavior(files: Vec<String>) -> Attempt {
    Box::new(move || {
        let mut library: Library = Library::new(Registry::with_builtins());
        files
            .iter()
            .enumerate()
            .for_each(|(number, text)| library.add(&format!("{number}.json"), text));
        library.load("0.json").map(drop)
    })
}

fn scenario(agents: String) -> Attempt {
    let text = format!(r#"{{"level": "raft.obj", "agents": [{agents}]}}"#);
    let files = specimens::files().with_file("scenario.json", text);
    Box::new(move || specimens::load(&files).map(drop))
}

fn wide_brains() -> Attempt {
    let agents =
        numbered(r#"{"name": "a#", "position": [1, 0, 1], "behavior": "wide.json"},"#, 1000);
    let parallel =
        |child: &str, count| format!(r#"{{"parallel": [{}]}}"#, format!("{child},").repeat(count));
    let wide = parallel(&parallel(&parallel(r#"{"wait": 1}"#, 30), 10), 60);
    let files = specimens::files()
        .with_file("wide.json", format!(r#"{{"do": {wide}}}"#))
        .with_file("scenario.json", format!(r#"{{"level": "raft.obj", "agents": [{agents}]}}"#));
    Box::new(move || specimens::load(&files).map(drop))
}

/// Its checksums hold, and it says that 2^60 tiles follow.
fn claimed_list() -> Attempt {
    let file =
        crate::edits::cbor::sealed(b"WITSMESH\x01\0\0\0", b"\xa1\x65tiles\x9b\x10\0\0\0\0\0\0\0");
    Box::new(move || NavMesh::from_bytes(&file).map(drop))
}
