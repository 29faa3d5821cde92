//! The scenarios that are built into the command.

use std::path::Path;

use wits::asset::Files;
use wits::scenario::{Scenario, ScenarioOptions};
use wits::{Error, ErrorKind};
use wits_games::CATALOG;

pub(crate) const SCENARIO_FILE: &str = "scenario.json";
/// What `run` and `sweep` take if nothing is named.
pub(crate) const DEFAULT: &str = "siege";
/// What `new` copies if nothing is named.
pub(crate) const KEEP: &str = "keep";

pub(crate) struct Embedded {
    pub(crate) name: &'static str,
    /// Each file's name and contents.
    pub(crate) files: &'static [(&'static str, &'static [u8])],
}

macro_rules! asset {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../assets/keep/", $name)))
    };
}

const LEVEL: (&str, &[u8]) = asset!("keep.obj");

pub(crate) const ALL: &[Embedded] = &[
    Embedded {
        name: KEEP,
        files: &[
            asset!("scenario.json"),
            asset!("guard.json"),
            asset!("captain.json"),
            asset!("intruder.json"),
            asset!("slip_away.json"),
            asset!("hiding_place.json"),
            LEVEL,
        ],
    },
    Embedded {
        name: "travelers",
        files: &[(SCENARIO_FILE, include_bytes!("../assets/keep/travelers.json")), LEVEL],
    },
];

pub(crate) fn find(name: &Path) -> Option<&'static Embedded> {
    ALL.iter().find(|embedded| name.as_os_str() == embedded.name)
}

/// The help for a name that is not built in.
pub(crate) fn known_names() -> String {
    let names: Vec<&str> = ALL.iter().map(|embedded| embedded.name).collect();
    let games: Vec<&str> = CATALOG.iter().map(|title| title.name).collect();
    format!("the games are: {}; the built-in scenarios are: {}", games.join(", "), names.join(", "))
}

impl Embedded {
    pub(crate) fn load(&self, options: &ScenarioOptions) -> Result<Scenario, Error> {
        let Self { name, files } = *self;
        let read = move |wanted: &str| match files.iter().find(|(name, _)| *name == wanted) {
            Some((_, contents)) => Ok(contents.to_vec()),
            None => {
                Err(Error::new(ErrorKind::Io, format!("{name} has no built-in file {wanted:?}"))
                    .with_help("put the file in a folder, and name that with --assets"))
            }
        };
        Scenario::from_files(name, &read(SCENARIO_FILE)?, &Files::new().with_reader(read), options)
    }
}
