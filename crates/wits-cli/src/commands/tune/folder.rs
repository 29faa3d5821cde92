//! The folder that a tune writes.

use std::fs;
use std::path::{Path, PathBuf};

use wits::{Error, ErrorKind, files};
use wits_games::{Source, Subject};

use crate::outputs::make_folder;

const LEDGER: &str = "runs.jsonl";
/// Names what the last tune was of, and then each file that it wrote, after a hash of its contents.
const WRITTEN: &str = ".written";

/// Makes the folder, or takes up one that a tune has made, and gives the file for finished runs.
pub(super) fn claim(folder: &Path, source: &Source, subject: &Subject) -> Result<PathBuf, Error> {
    let refuse = |why: &str| {
        Err(Error::new(ErrorKind::Io, why).in_file(folder).with_help("name another with --output"))
    };
    let is_input = |input: &PathBuf| same_file::is_same_file(input, folder).unwrap_or(false);
    if source.folders().iter().any(is_input) {
        return refuse("the tuned values would overwrite those that they start from");
    }
    let is_used = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    if is_used && !folder.join(LEDGER).is_file() {
        return refuse("the folder holds files that no tune has written");
    }
    let record = fs::read_to_string(folder.join(WRITTEN)).unwrap_or_default();
    if let Some(other) = record.lines().next().filter(|&name| name != subject.name()) {
        return refuse(&format!("the folder holds the tuned values of {other}"));
    }
    let is_edited = |&(hash, name): &(&str, &str)| {
        fs::read(folder.join(name)).is_ok_and(|contents| hash_of(&contents) != hash)
    };
    if let Some((_, name)) = listed(&record).find(is_edited) {
        return refuse(&format!("{name} has been edited since a tune wrote it"));
    }
    make_folder(folder)?;
    Ok(folder.join(LEDGER))
}

fn hash_of(contents: &[u8]) -> String {
    format!("{:016x}", wits::state_hash(&contents))
}

/// The hashes and names in a record of written files.
fn listed(record: &str) -> impl Iterator<Item = (&str, &str)> {
    let files = record.lines().skip(1).filter_map(|line| line.split_once(' '));
    files.filter(|(_, name)| Path::new(name).is_relative() && !name.contains(".."))
}

/// Writes all that `--assets` needs to give the subject again.
pub(super) fn write(
    folder: &Path,
    source: &Source,
    subject: &Subject,
) -> Result<Vec<PathBuf>, Error> {
    let edited = match subject {
        Subject::Game(_, rules) => rules.edited_files()?,
        Subject::Scenario(scenario) => {
            let file = source.scenario_file();
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let mut all = source.overlay()?;
            all.retain(|(other, _)| ![&name, LEDGER].contains(&other.as_str()));
            all.push((name, scenario.text().into()));
            all
        }
    };
    let earlier = fs::read_to_string(folder.join(WRITTEN)).unwrap_or_default();
    let names: Vec<&str> = edited.iter().map(|(name, _)| name.as_str()).collect();
    for (name, contents) in &edited {
        make_folder(folder.join(name).parent().unwrap_or(folder))?;
        files::write_atomically(folder.join(name), contents)?;
    }
    for (_, stale) in listed(&earlier).filter(|(_, name)| !names.contains(name)) {
        // It may be gone already.
        let _ = fs::remove_file(folder.join(stale));
    }
    let lines = edited.iter().map(|(name, contents)| format!("{} {name}", hash_of(contents)));
    let record: Vec<_> = [subject.name().to_owned()].into_iter().chain(lines).collect();
    files::write_atomically(folder.join(WRITTEN), record.join("\n").as_bytes())?;
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}
