//! JSON assets of the library's kinds: a scenario with its behaviors and queries, and those that stand alone.

use std::sync::LazyLock;

use wits::Builtins;
use wits::ability::Moveset;
use wits::asset::Files;
use wits::{Doctrine, Formation, Library, Query, Registry, Repertoire};
use wits_games::{CATALOG, SAMPLES};

use super::accepted;
use crate::edits::json::Originals;
use crate::{Dice, specimens};

type Read = fn(&Files, &str) -> Option<()>;

/// The files of the games and the samples that need no names of a game's own, and their readers.
const ALONE: [(&str, Read); 8] = [
    ("formation.json", |files, name| accepted(Formation::load(files, name)).map(drop)),
    ("commander.json", |files, name| accepted(Doctrine::load(files, name)).map(drop)),
    ("director.json", |files, name| accepted(Repertoire::load(files, name, &[])).map(drop)),
    ("movesets/common.json", |files, name| accepted(Moveset::load(files, name, &[])).map(drop)),
    ("queries/dodge.json", |files, name| {
        accepted(Query::load(files, name, &Default::default())).map(drop)
    }),
    ("captain.json", behavior),
    ("intruder.json", behavior),
    ("slip_away.json", behavior),
];

fn behavior(files: &Files, name: &str) -> Option<()> {
    let mut library: Library = Library::with_files(Registry::with_builtins(), files.clone());
    accepted(library.load(name)).map(|behavior| drop(behavior.outline()))
}

static BUILT_IN: LazyLock<Files> = LazyLock::new(|| {
    let games =
        CATALOG.iter().flat_map(|title| title.files).map(|it| (it.name(), it.text().as_bytes()));
    let all = games.chain(SAMPLES[0].files.iter().copied());
    all.fold(Files::new(), |files, (name, bytes)| files.with_file(name, bytes))
});

static ORIGINALS: LazyLock<Originals> = LazyLock::new(|| {
    // No setting makes a tile map slow to bake.
    let own = specimens::ASSETS.map(|(_, text)| text.replace(".obj", ".map").into_bytes());
    let others = ALONE.map(|(name, _)| BUILT_IN.read(name).expect("it is built in").1);
    Originals::new(own.into_iter().chain(others))
});

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    ORIGINALS.seeds()
}

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let (choice, bytes) = ORIGINALS.damage(dice);
    match specimens::ASSETS.get(choice) {
        Some((name, _)) => play_scenario(name, &bytes),
        None => {
            let (name, read) = ALONE[choice - specimens::ASSETS.len()];
            read(&BUILT_IN.clone().with_file(name, bytes), name)
        }
    }
}

fn play_scenario(name: &str, bytes: &[u8]) -> Option<()> {
    let files =
        specimens::files().with_file("scenario.json", ORIGINALS.sound(0)).with_file(name, bytes);
    let scenario = accepted(specimens::load(&files))?;
    let mut run = scenario.start(0).expect("what was checked starts");
    run.set_tracing(true);
    accepted((0..115).try_for_each(|_| run.step()))?;
    crate::calls::world::check(run.world());
    let resumed = scenario.resume(&run.to_bytes().expect("it saves")).expect("its save loads");
    assert_eq!(resumed.state_hash(), run.state_hash());
    Some(())
}
