//! `wits new`.

mod starter;

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use wits::{Error, ErrorKind, files};
use wits_games::{SAMPLES, SCENARIO_FILE, Source};

use crate::bake_flags::{BakeFlags, Loaded};

use crate::failure::Failure;
use crate::lines::Lines;
use crate::outputs::make_folder;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Flags {
    /// The folder to write into; it is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// The game or the built-in scenario to copy
    #[arg(long, value_name = "NAME", default_value = "keep")]
    from: String,
    /// Write a small scenario for this level of your own, with the bake flags that are given
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    level: Option<PathBuf>,
    #[command(flatten)]
    bake: BakeFlags,
}

#[derive(Serialize)]
struct Report {
    /// What `wits run` takes: the scenario's file, or the folder of a game's assets.
    scenario: String,
    files: Vec<String>,
}

pub(crate) fn execute(Flags { dir, from, level, bake }: &Flags, json: bool) -> Result<(), Failure> {
    let paths = match (level, bake.first_given()) {
        (Some(level), _) => vec![write_starter(dir, level, bake)?],
        (None, None) => copy_embedded(dir, from)?,
        (None, Some(flag)) => {
            let error = Error::invalid(format!("{flag} is a bake flag, but no level is given"));
            return Err(error.with_help("add --level FILE, or leave the flag out").into());
        }
    };

    let is_game = level.is_none() && wits_games::find(from).is_ok();
    let scenario = match is_game {
        // A bare name would be taken for the built-in game.
        true if dir.as_os_str() == from.as_str() => format!("./{from}"),
        true => dir.display().to_string(),
        false => dir.join(SCENARIO_FILE).display().to_string(),
    };
    let files: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    let mut out = Lines::standard_output();
    if json {
        out.json(&Report { scenario, files })?;
    } else {
        let picture = if level.is_some() { "run" } else { from };
        let quote = if scenario.contains(' ') { "\"" } else { "" };
        files.iter().try_for_each(|file| out.text(format_args!("Wrote {file}")))?;
        out.text(format_args!(
            "Run it with: wits run {quote}{scenario}{quote} --picture {picture}.png"
        ))?;
    }
    Ok(out.finish()?)
}

fn write_starter(dir: &Path, file: &Path, bake: &BakeFlags) -> Result<PathBuf, Failure> {
    let path = dir.join(SCENARIO_FILE);
    check_free(&path)?;
    let Loaded { mesh, level, .. } = bake.load(file)?;
    let places = starter::far_places(&mesh)?;
    make_folder(dir)?;
    let navigation = level.map(|_| bake.as_navigation());
    let text = starter::text(&starter::path_from(dir, file)?, navigation.as_deref(), places);
    files::write_atomically(&path, text.as_bytes())?;
    Ok(path)
}

fn copy_embedded(dir: &Path, name: &str) -> Result<Vec<PathBuf>, Error> {
    let source: Vec<(&str, &[u8])> =
        match (SAMPLES.iter().find(|it| it.name == name), wits_games::find(name)) {
            (Some(scenario), _) => scenario.files.to_vec(),
            (_, Ok(game)) => {
                game.files.iter().map(|it| (it.name(), it.text().as_bytes())).collect()
            }
            _ => {
                let error =
                    Error::invalid(format!("there is no game or built-in scenario {name:?}"));
                return Err(error.with_help(Source::known_names()));
            }
        };
    let paths: Vec<PathBuf> = source.iter().map(|(name, _)| dir.join(name)).collect();
    paths.iter().try_for_each(|path| check_free(path))?;
    for (path, (_, contents)) in paths.iter().zip(source) {
        make_folder(path.parent().unwrap_or(dir))?;
        files::write_atomically(path, contents)?;
    }
    Ok(paths)
}

fn check_free(path: &Path) -> Result<(), Error> {
    if path.symlink_metadata().is_ok() {
        let error = Error::new(ErrorKind::Io, "the file exists already, so nothing was written");
        return Err(error.in_file(path).with_help("name another folder, or move the file away"));
    }
    Ok(())
}
