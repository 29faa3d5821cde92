//! The scenarios that are built in.

use wits::asset::Files;
use wits::scenario::{Scenario, ScenarioOptions};
use wits::{Error, ErrorKind};

/// What a scenario's file is called in its folder.
pub const SCENARIO_FILE: &str = "scenario.json";

/// A built-in scenario.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// What commands call it.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Each file's name and contents.
    pub files: &'static [(&'static str, &'static [u8])],
}

macro_rules! asset {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../assets/keep/", $name)))
    };
}

const LEVEL: (&str, &[u8]) = asset!("keep.obj");

/// Every built-in scenario.
pub const SAMPLES: &[Sample] = &[
    Sample {
        name: "keep",
        about: "An intruder comes over the wall, is heard, seen and chased, and gets away.",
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
    Sample {
        name: "travelers",
        about: "Seven characters find their way around a small keep.",
        files: &[(SCENARIO_FILE, include_bytes!("../assets/keep/travelers.json")), LEVEL],
    },
];

impl Sample {
    /// Checks it, and bakes its level.
    pub fn load(&self, options: &ScenarioOptions) -> Result<Scenario, Error> {
        let Self { name, files, .. } = *self;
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
