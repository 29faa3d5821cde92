//! `wits check`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use wits::authoring::{Checker, FileKind};
use wits::{Builtins, Error, ErrorKind, Registry, files};
use wits_games::{Options, Title};

use crate::failure::Failure;
use crate::lines::Lines;
use crate::outputs::has_extension;
use crate::progress;

use crate::wording::count;

const OWN_NAMES: &str = "note: `wits check` knows only the built-in names. A game checks files that \
                         use its own\nwith `wits::authoring::Checker` and its registry.";

#[derive(Args)]
pub(crate) struct Flags {
    /// Assets, levels, navmeshes, saves and traces, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Fault<'a> {
    /// `error` or `warning`.
    severity: &'a str,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    message: &'a str,
    help: Option<&'a str>,
}

pub(crate) fn execute(flags: &Flags, json: bool) -> Result<(), Failure> {
    let found = find_all(&flags.paths)?;
    let checker = Checker::new(Registry::<()>::with_builtins());
    let (mut sound, mut errors) = (BTreeMap::<FileKind, usize>::new(), found.unreadable);
    let mut warnings = Vec::new();
    let bar = progress::bar("Checking", found.files.len() as u64);
    for path in &found.files {
        match checker.check_and_warn(path, &mut warnings) {
            Ok(kind) => *sound.entry(kind).or_default() += 1,
            Err(error) => errors.push(error),
        }
        bar.inc(1);
    }
    drop(bar);
    for (title, folder) in &found.games {
        match title.load(&Options::default().assets(folder)) {
            Ok(rules) => warnings.extend(rules.unused_files()),
            Err(error) => errors.push(error),
        }
    }

    let mut seen = BTreeSet::new();
    let (faults, warnings) = (each_once(errors, &mut seen), each_once(warnings, &mut seen));
    let mut out = Lines::standard_output();
    let doubts = warnings.iter().map(|warning| ("warning", warning));
    for (severity, fault) in doubts.chain(faults.iter().map(|fault| ("error", fault))) {
        match json {
            true => out.json(&Fault::of(severity, fault))?,
            false => out.text(format_args!("{severity}: {fault}\n"))?,
        }
    }
    let parts = [(found.files.len(), "file"), (found.games.len(), "game folder")];
    let parts = parts.iter().filter(|(number, _)| *number > 0);
    let files = parts.map(|&(number, noun)| count(number, noun)).collect::<Vec<_>>().join(" and ");
    if !json && faults.is_empty() {
        let games = found.games.iter().map(|(title, _)| format!("assets of {}", title.name));
        let kinds = sound.iter().map(|(kind, &it)| count(it, kind.name()));
        let kinds: Vec<String> = kinds.chain(games).collect();
        let but = match warnings.len() {
            0 => String::new(),
            warnings => format!(", but {},", count(warnings, "warning")),
        };
        out.text(format_args!("No faults{but} in {files}: {}", kinds.join(", ")))?;
    } else if !json && found.games.is_empty() && faults.iter().any(may_be_the_games_own) {
        out.text(format_args!("{OWN_NAMES}\n"))?;
    }
    out.finish()?;
    match faults.len() {
        0 => Ok(()),
        faults => {
            Err(Failure::Check(format!("found {} in a check of {files}", count(faults, "fault"))))
        }
    }
}

impl<'a> Fault<'a> {
    fn of(severity: &'a str, fault: &'a Error) -> Self {
        let file = fault.file().map(|file| file.display().to_string());
        let (message, help) = (fault.message(), fault.help());
        Self { severity, file, line: fault.line(), column: fault.column(), message, help }
    }
}

fn may_be_the_games_own(fault: &Error) -> bool {
    let unknown = fault.message().strip_prefix("unknown ").unwrap_or_default();
    ["node", "input", "list", "host"].iter().any(|what| unknown.starts_with(what))
}

/// A fault's file, its place there, and its message or the files of its cycle.
type Identity = (Option<PathBuf>, Option<(u32, u32)>, BTreeSet<String>);

/// A file that others use is read many times, by paths that may be spelled differently. And a cycle
/// is found from each of its files.
fn each_once(errors: Vec<Error>, seen: &mut BTreeSet<Identity>) -> Vec<Error> {
    let is_new = |fault: &Error| {
        let file = fault.file().map(real_path);
        seen.insert(match fault.message().strip_prefix("a cycle of files: ") {
            Some(cycle) => {
                let names = cycle.split(" -> ").filter_map(|name| name.rsplit('/').next());
                let names: BTreeSet<String> = names.map(str::to_owned).collect();
                (file.and_then(|file| Some(file.parent()?.to_owned())), None, names)
            }
            None => (file, fault.line().zip(fault.column()), [fault.message().to_owned()].into()),
        })
    };
    Error::all(errors).iter().flat_map(Error::faults).filter(is_new).collect()
}

fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

#[derive(Default)]
struct Found {
    files: Vec<PathBuf>,
    /// Folders of a game's assets, which are checked as a whole and with the game's own names.
    games: Vec<(&'static Title, PathBuf)>,
    unreadable: Vec<Error>,
    /// Files and folders, however they were reached.
    seen: BTreeSet<PathBuf>,
}

fn find_all(paths: &[PathBuf]) -> Result<Found, Error> {
    let mut found = Found::default();
    for path in paths {
        if !path.exists() {
            // This gives the error that suggests a similar name.
            files::read(path)?;
        }
        found.add(path);
    }
    if found.files.is_empty() && found.games.is_empty() && found.unreadable.is_empty() {
        let error = Error::invalid("there is no asset, level, navmesh, save or trace to check");
        return Err(paths.iter().fold(error, Error::in_file));
    }
    Ok(found)
}

impl Found {
    fn add(&mut self, path: &Path) {
        let whole = real_path(path);
        // A game's files lie at most one folder deep.
        let game =
            whole.ancestors().take(3).find_map(|folder| Some((Title::in_folder(folder)?, folder)));
        if let Some((title, folder)) =
            game.filter(|_| path.is_dir() || has_extension(path, &["json"]))
        {
            let is_given = path.is_dir() && folder == whole;
            if !self.games.iter().any(|(_, known)| real_path(known) == folder) {
                self.games.push((title, if is_given { path } else { folder }.to_owned()));
            }
            return;
        } else if !self.seen.insert(whole) {
            return;
        } else if !path.is_dir() {
            return self.files.push(path.strip_prefix(".").unwrap_or(path).to_owned());
        }
        let entries =
            fs::read_dir(path).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
        let entries: BTreeSet<PathBuf> = entries.unwrap_or_else(|cause| {
            let error = Error::new(ErrorKind::Io, format!("cannot read the folder: {cause}"));
            self.unreadable.push(error.in_file(path));
            BTreeSet::new()
        });
        let is_hidden = |entry: &Path| {
            entry.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."))
        };
        for entry in entries.iter().filter(|entry| !is_hidden(entry)) {
            if entry.is_dir() || entry.is_file() && FileKind::is_checked(entry) {
                self.add(entry);
            }
        }
    }
}
