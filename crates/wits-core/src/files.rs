//! Reading and writing whole files, with errors that name them.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::{Error, ErrorKind, nearest_name};

/// The most bytes of a text file. Reading so many takes a fraction of a second.
const LARGEST_TEXT: u64 = 400_000_000;
/// The same for one that starts as a file of Wits or a GLB does.
const LARGEST_BINARY: u64 = 2_000_000_000;

/// Reads a whole file. If it is missing, the error suggests a file of a similar name beside it.
///
/// A file of over 400 MB is refused unread, or of over 2 GB if it is a GLB or one that Wits wrote.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
    let path = path.as_ref();
    match read_within_limit(path) {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(most)) => {
            let message = format!("the file is larger than the limit of {} MB", most / 1_000_000);
            Err(Error::new(ErrorKind::TooLarge, message).in_file(path))
        }
        Err(cause) => {
            let similar = (cause.kind() == io::ErrorKind::NotFound).then(|| similar_file(path));
            let help = similar.flatten().map(|name| format!("did you mean \"{name}\"?"));
            let is_escaped = path.to_string_lossy().contains(char::is_control);
            let help =
                help.or(is_escaped.then(|| "in JSON, write a backslash as \\\\ or as /".into()));
            Err(help.into_iter().fold(io_error("read", path, &cause), Error::with_help))
        }
    }
}

/// The bytes, or the limit that they pass.
fn read_within_limit(path: &Path) -> io::Result<Result<Vec<u8>, u64>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(4).read_to_end(&mut bytes)?;
    let most = if matches!(&bytes[..], b"WITS" | b"glTF") { LARGEST_BINARY } else { LARGEST_TEXT };
    // A pipe or a device has no length, and may have no end.
    let length = file.metadata()?.len();
    if length <= most {
        bytes.try_reserve_exact(length as usize)?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(if length.max(bytes.len() as u64) > most { Err(most) } else { Ok(bytes) })
}

/// The path, unless the file is there only with its extension in the other case, or with its accents
/// as separate characters. Windows and macOS find such a file, and what was made there must work
/// elsewhere too.
pub fn as_saved(path: impl Into<PathBuf>) -> PathBuf {
    let path = path.into();
    let Some(text) = path.to_str().filter(|_| !path.exists()) else { return path };
    let extension = path.extension().unwrap_or_default();
    let cases =
        [extension.to_owned(), extension.to_ascii_uppercase(), extension.to_ascii_lowercase()];
    let forms: [String; 3] = [text.to_owned(), text.nfd().collect(), text.nfc().collect()];
    let mut all =
        forms.iter().flat_map(|form| cases.iter().map(|case| Path::new(form).with_extension(case)));
    all.find(|it| it.exists()).unwrap_or_else(|| path.clone())
}

fn similar_file(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut names: Vec<String> = fs::read_dir(folder.unwrap_or(Path::new(".")))
        .ok()?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .filter(|name| name != wanted)
        .collect();
    names.sort();
    nearest_name(wanted, &names).map(str::to_owned)
}

/// Writes a whole file through a temporary one beside it, so that on any failure the old file stays
/// as it was.
///
/// A symbolic link is followed, and the old file's permissions are kept. What is not a regular file,
/// such as a pipe or `/dev/stdout`, is written directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    let written = match regular_target(path) {
        Some(target) => replace(&target, bytes),
        None => {
            OpenOptions::new().append(true).open(path).and_then(|mut file| file.write_all(bytes))
        }
    };
    written.map_err(|cause| io_error("write", path, &cause))
}

/// The regular file, present or not, that the path leads to through any links.
fn regular_target(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        // A stream redirected to a file looks like a link to that file, but a rename over the file
        // would cut the stream off from it.
        if target.starts_with("/dev/fd") || target.starts_with("/proc") {
            return None;
        }
        match fs::read_link(&target) {
            Ok(next) => target = target.parent()?.join(next),
            Err(_) => {
                let is_special = fs::metadata(&target).is_ok_and(|found| !found.is_file());
                return (!is_special).then_some(target);
            }
        }
    }
    None
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(target).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let (temporary, mut file) = create_beside(target)?;
    if let Some(permissions) = permissions {
        // Some file systems have no permissions to set, which is no reason to lose the data.
        let _ = file.set_permissions(permissions);
    }
    let filled = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    filled.and_then(|()| fs::rename(&temporary, target)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

fn create_beside(target: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0_u64;
    loop {
        let path = target.with_file_name(format!(".wits-{attempt}.tmp"));
        match File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            created => return created.map(|file| (path, file)),
        }
    }
}

pub(crate) fn io_error(verb: &str, path: &Path, cause: &io::Error) -> Error {
    let reason = match cause.kind() {
        _ if path.is_dir() => "it is a folder".to_owned(),
        io::ErrorKind::NotFound if verb == "write" => "its folder does not exist".to_owned(),
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        _ => cause.to_string(),
    };
    Error::new(ErrorKind::Io, format!("cannot {verb} the file: {reason}")).in_file(path)
}

/// Decodes text as editors save it: UTF-8 or UTF-16 of either byte order, with or without a byte
/// order mark, and otherwise Windows-1252. Binary data is an error.
///
/// ```
/// use wits_core::files::decode_text;
///
/// assert_eq!(decode_text(b"\xff\xfeo\0k\0")?, "ok");
/// assert_eq!(decode_text(b"l\x92\x9cil \xe9mu, Zo\xc3\xab")?, "l’œil ému, Zoë");
/// # Ok::<(), wits_core::Error>(())
/// ```
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::new(ErrorKind::Unsupported, "the text is encoded as UTF-32")
                .with_help(SAVE_AS_UTF8));
        }
        [0xef, 0xbb, 0xbf, rest @ ..] => decode_8_bit(rest),
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes)?,
        // Every format we read starts with ASCII, which in UTF-16 is half zeros.
        [1..=127, 0, 1..=127, 0, ..] => decode_utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, 0, 1..=127, ..] => decode_utf16(bytes, u16::from_be_bytes)?,
        _ => decode_8_bit(bytes),
    };
    if text.as_bytes().contains(&0) {
        return Err(Error::new(ErrorKind::Parse, "expected text, but the file holds binary data"));
    }
    Ok(text)
}

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

fn decode_8_bit(mut bytes: &[u8]) -> Cow<'_, str> {
    // Some exporters end a file with C's string terminator, or with DOS's end-of-file mark.
    while let [rest @ .., 0 | 0x1a] = bytes {
        bytes = rest;
    }
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        // A file may be UTF-8 but for a line that was pasted in.
        Err(_) => {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().copied().map(windows_1252));
            }
            Cow::Owned(text)
        }
    }
}

/// It differs from Latin-1 only in the 32 bytes that are control characters there.
fn windows_1252(byte: u8) -> char {
    const OWN: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    byte.checked_sub(0x80).and_then(|place| OWN.chars().nth(place.into())).unwrap_or(byte.into())
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        Ok(text) if rest.is_empty() => Ok(Cow::Owned(text)),
        _ => Err(Error::new(
            ErrorKind::Parse,
            "the file starts as UTF-16 text but is not valid UTF-16",
        )
        .with_help(SAVE_AS_UTF8)),
    }
}
