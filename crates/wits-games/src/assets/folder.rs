//! The files in a modder's folder.

use std::fs;
use std::path::Path;

use wits::{Error, ErrorKind, files};

/// Deeper than any mod, so that a link that leads back to its own folder ends.
const DEEPEST: usize = 8;

/// Their paths within it, sorted, but for hidden files and schemas. `.JSON` is given in lower case, as
/// the game asks for it.
pub(crate) fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    if !folder.is_dir() {
        return Err(Error::new(ErrorKind::Io, "there is no such folder of assets").in_file(folder));
    }
    let mut names = Vec::new();
    gather(folder, "", &mut names)?;
    names.sort();
    names.dedup();
    Ok(names)
}

fn gather(folder: &Path, lead: &str, names: &mut Vec<String>) -> Result<(), Error> {
    let unread = |cause: std::io::Error| {
        Error::new(ErrorKind::Io, format!("cannot read the folder: {cause}")).in_file(folder)
    };
    for entry in fs::read_dir(folder).map_err(unread)? {
        let entry = entry.map_err(unread)?;
        let mut name = entry.file_name().to_string_lossy().into_owned();
        let lower = name.strip_suffix(".JSON").map(|stem| format!("{stem}.json"));
        // Of two that differ only so, the one in upper case is not read, and gets a warning.
        let is_twin = |lower: &String| {
            files::read(folder.join(lower)).is_ok_and(|it| files::read(entry.path()) != Ok(it))
        };
        name = lower.filter(|lower| !is_twin(lower)).unwrap_or(name);
        if name.starts_with('.') || name.ends_with(".schema.json") {
        } else if !entry.path().is_dir() {
            names.push(format!("{lead}{name}"));
        } else if lead.matches('/').count() < DEEPEST {
            gather(&entry.path(), &format!("{lead}{name}/"), names)?;
        }
    }
    Ok(())
}
