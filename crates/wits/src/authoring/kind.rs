//! Tells what a file is from what is in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use wits_core::asset::{Data, Json};
use wits_core::{Error, nearest_name, trace};
use wits_nav::NavMesh;

/// A kind of file that Wits reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// JSON with the key `level` or `frames`.
    Scenario,
    /// JSON with the key `do`.
    Behavior,
    /// JSON with the key `options`.
    UtilitySet,
    /// JSON with the key `consider`.
    Rubric,
    /// JSON with the key `generate`.
    Query,
    /// JSON with the key `shape`.
    Formation,
    /// JSON with the key `weights`.
    Doctrine,
    /// JSON with the key `abilities`.
    Moveset,
    /// JSON with the key `encounters`.
    Repertoire,
    /// A JSON list of areas.
    Areas,
    /// A JSON list of obstacles.
    Obstacles,
    /// A JSON list of links.
    Links,
    /// An `.obj`, `.gltf`, `.glb` or `.map` file.
    Level,
    /// A baked navmesh.
    NavMesh,
    /// A save of a world or of a scenario's run.
    Save,
    /// A recording.
    Trace,
}

/// The key that an object of each kind must have.
const KEYS: [(&str, FileKind); 9] = [
    ("level", FileKind::Scenario),
    ("do", FileKind::Behavior),
    ("generate", FileKind::Query),
    ("options", FileKind::UtilitySet),
    ("consider", FileKind::Rubric),
    ("shape", FileKind::Formation),
    ("weights", FileKind::Doctrine),
    ("abilities", FileKind::Moveset),
    ("encounters", FileKind::Repertoire),
];

/// Keys that give the kind away where that one is missing.
const CLUES: [(&str, FileKind); 4] = [
    ("frames", FileKind::Scenario),
    ("agents", FileKind::Scenario),
    ("navigation", FileKind::Scenario),
    ("tests", FileKind::Query),
];

/// The same for the items of a list.
const ITEM_KEYS: [(&str, FileKind); 6] = [
    ("polygon", FileKind::Areas),
    ("box", FileKind::Obstacles),
    ("cylinder", FileKind::Obstacles),
    ("outline", FileKind::Obstacles),
    ("from", FileKind::Links),
    ("to", FileKind::Links),
];

impl FileKind {
    /// What people call it, such as `utility set`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scenario => "scenario",
            Self::Behavior => "behavior",
            Self::UtilitySet => "utility set",
            Self::Rubric => "rubric",
            Self::Query => "query",
            Self::Formation => "formation",
            Self::Doctrine => "doctrine",
            Self::Moveset => "moveset",
            Self::Repertoire => "repertoire",
            Self::Areas => "area list",
            Self::Obstacles => "obstacle list",
            Self::Links => "link list",
            Self::Level => "level",
            Self::NavMesh => "navmesh",
            Self::Save => "save",
            Self::Trace => "trace",
        }
    }

    /// Whether a file that was found in a folder is one to check: JSON other than a schema, a level,
    /// or a file that Wits wrote.
    pub fn is_checked(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        let name = path.to_string_lossy().to_lowercase();
        let is_json = name.ends_with(".json") || name.ends_with(".jsonc");
        is_json && !name.ends_with(".schema.json") || Self::unless_json(path).is_some()
    }

    /// By its magic word, or else by its extension.
    pub(super) fn unless_json(path: &Path) -> Option<Self> {
        let mut start = Vec::new();
        if path.is_file() {
            // Whoever reads it next says why it cannot be read.
            let _ = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
        }
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            _ if NavMesh::recognizes(&start) => Some(Self::NavMesh),
            _ if trace::Reader::recognizes(&start) => Some(Self::Trace),
            _ if start.starts_with(b"WITS") => Some(Self::Save),
            "obj" | "gltf" | "glb" | "map" => Some(Self::Level),
            "navmesh" => Some(Self::NavMesh),
            "trace" => Some(Self::Trace),
            "save" => Some(Self::Save),
            _ => None,
        }
    }

    pub(super) fn of_json(json: &Json) -> Result<Self, Error> {
        if let Data::List(items) = &json.data {
            let kind = items.iter().find_map(|item| by_key(item, &ITEM_KEYS));
            let misspelled = || items.iter().find_map(|item| by_misspelled_key(item, &ITEM_KEYS));
            // Any other list is likelier to be a bare sequence, which a behavior's reader explains.
            let has =
                |keys: &[&str]| items.iter().any(|it| keys.iter().any(|key| it.get(key).is_some()));
            return Ok(match kind.or_else(misspelled) {
                _ if has(&["do", "set", "send"]) => Self::Behavior,
                Some(kind) => kind,
                None if items.is_empty() || has(&["cost", "kind", "y"]) => Self::Areas,
                None => Self::Behavior,
            });
        }
        let kind = by_key(json, &KEYS).or_else(|| by_key(json, &CLUES));
        kind.or_else(|| by_misspelled_key(json, &KEYS)).ok_or_else(|| {
            let keys = KEYS.map(|(key, kind)| format!("{key:?} for a {}", kind.name()));
            Error::invalid("this file is no kind of asset that Wits knows")
                .with_help(format!("it needs a key at the top: {}", keys.join(", ")))
        })
    }
}

fn by_key(object: &Json, keys: &[(&str, FileKind)]) -> Option<FileKind> {
    keys.iter().find(|(key, _)| object.get(key).is_some()).map(|&(_, kind)| kind)
}

fn by_misspelled_key(object: &Json, keys: &[(&str, FileKind)]) -> Option<FileKind> {
    let known = || keys.iter().map(|(key, _)| *key);
    let meant = object.entries().iter().find_map(|(key, _)| nearest_name(key, known()))?;
    keys.iter().find(|(key, _)| *key == meant).map(|&(_, kind)| kind)
}
