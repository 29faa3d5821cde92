//! Checks the files that a command will write, before it spends time on them.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use wits::{Error, ErrorKind};

use crate::wording::listed;

/// The files that levels are made of. Which of them a scenario reads is known only once it is baked.
pub(crate) const LEVEL_EXTENSIONS: &[&str] = wits_games::Source::LEVEL_EXTENSIONS;

/// A file that a flag asks for.
pub(crate) struct Output<'a> {
    pub(crate) flag: &'static str,
    pub(crate) path: &'a Option<PathBuf>,
    /// If there are none, any will do but a level's.
    pub(crate) extensions: &'static [&'static str],
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Refuses an output that is of the wrong kind, is an input or another output, or cannot be written.
pub(crate) fn check(outputs: &[Output<'_>], inputs: &[&Path]) -> Result<(), Error> {
    let mut earlier: Vec<(&str, &Path)> = Vec::new();
    for &Output { flag, path, extensions } in outputs {
        let Some(path) = path.as_deref() else { continue };
        let refuse = |message: String| {
            Error::invalid(message).in_file(path).with_help(format!("give {flag} another file"))
        };
        if inputs.iter().any(|input| is_same(input, path)) {
            return Err(refuse(format!("{flag} would overwrite an input")));
        }
        if let Some((other, _)) = earlier.iter().find(|(_, other)| is_same(other, path)) {
            return Err(refuse(format!("{other} and {flag} name the same file")));
        }
        match listed(extensions.iter().map(|extension| format!(".{extension}"))) {
            Some(known) if !has_extension(path, extensions) => {
                return Err(Error::invalid(format!("the file for {flag} must end in {known}"))
                    .in_file(path));
            }
            None if has_extension(path, LEVEL_EXTENSIONS) || is_gltf_buffer(path) => {
                return Err(refuse(format!("the file for {flag} is named like a level's")));
            }
            _ => {}
        }
        check_writable(path).map_err(|reason| {
            Error::new(ErrorKind::Io, format!("cannot write the file for {flag}: {reason}"))
                .in_file(path)
        })?;
        earlier.push((flag, path));
    }
    Ok(())
}

fn is_same(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    let is_new = !a.exists() && !b.exists();
    is_new
        && a.file_name() == b.file_name()
        && same_file::is_same_file(folder(a), folder(b)).unwrap_or(false)
}

/// Whether a `.gltf` file beside this one keeps its geometry in it.
fn is_gltf_buffer(path: &Path) -> bool {
    let Some(name) = path.file_name().and_then(|name| name.to_str()).filter(|_| path.is_file())
    else {
        return false;
    };
    let spellings = [name.to_owned(), name.replace(' ', "%20")].map(|name| format!("{name}\""));
    let beside =
        fs::read_dir(folder(path)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut texts =
        beside.filter(|other| has_extension(other, &["gltf"])).flat_map(fs::read_to_string);
    texts.any(|text| spellings.iter().any(|spelling| text.contains(spelling)))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Tries the file, and leaves it as it was.
fn check_writable(path: &Path) -> Result<(), String> {
    let tried = match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err("it is a folder".to_owned()),
        // Opening a pipe would wait for its reader.
        Ok(found) if !found.is_file() => Ok(()),
        Ok(found) if found.permissions().readonly() => return Err("it is read-only".to_owned()),
        Ok(_) => OpenOptions::new().append(true).open(path).map(drop),
        Err(_) if path.is_symlink() => Ok(()),
        Err(_) => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
    };
    tried.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => cause.to_string(),
    })
}

pub(crate) fn make_folder(dir: &Path) -> Result<(), Error> {
    fs::create_dir_all(dir).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot make the folder: {cause}")).in_file(dir)
    })
}
