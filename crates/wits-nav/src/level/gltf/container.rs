//! Finds a file's JSON and its buffers: in a GLB's chunks, in data URIs or in other files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use wits_core::{Error, ErrorKind, files};

use super::damaged;
use super::schema::{Document, Preamble};

/// The document, and the binary chunk if the file is a GLB that has one.
pub(super) fn open(bytes: &[u8]) -> Result<(Document, Option<&[u8]>), Error> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let json = files::decode_text(json)?;
    let has_lines = !bytes.starts_with(b"glTF");
    // The version comes first, because glTF 1 has another schema.
    let Preamble { asset } = parse(&json, has_lines)?;
    if asset.version.split('.').next() != Some("2") {
        return Err(other_version(&asset.version));
    }
    Ok((parse(&json, has_lines)?, binary))
}

fn parse<T: DeserializeOwned>(json: &str, has_lines: bool) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|cause| {
        let text = cause.to_string();
        let reason = text.rsplit_once(" at line ").map_or(text.as_str(), |(reason, _)| reason);
        let reason = if cause.is_eof() { "its JSON is empty or cut off" } else { reason };
        let error = Error::new(ErrorKind::Parse, format!("the file is not valid glTF: {reason}"));
        if has_lines { error.at(cause.line() as u32, cause.column().max(1) as u32) } else { error }
    })
}

fn other_version(version: &str) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("the file is glTF version {version}, and only version 2 is read"),
    )
    .with_help("export it again as glTF 2.0")
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    let cut_off = || damaged("it is cut off");
    let word_at = |offset: usize| {
        let word = bytes.get(offset..).and_then(<[u8]>::first_chunk);
        word.map(|&word| u32::from_le_bytes(word) as usize).ok_or_else(cut_off)
    };
    let (version, length) = (word_at(4)?, word_at(8)?);
    if version != 2 {
        return Err(other_version(&version.to_string()));
    }
    if length > bytes.len() {
        return Err(damaged(format!("it is cut off after {} of its {length} bytes", bytes.len())));
    }

    let (mut json, mut binary, mut offset) = (None, None, 12);
    while offset + 8 <= length && binary.is_none() {
        let data = bytes[offset + 8..].get(..word_at(offset)?).ok_or_else(cut_off)?;
        match &bytes[offset + 4..offset + 8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
        offset += 8 + data.len();
    }
    Ok((json.ok_or_else(|| damaged("it has no JSON chunk"))?, binary))
}

/// The files that have been read. Any number of buffers may name one, in any number of ways.
pub(super) type Fetched = BTreeMap<PathBuf, Rc<Vec<u8>>>;

/// The bytes that a buffer's URI stands for. `folder` is where the glTF file lies, if anywhere.
pub(super) fn fetch(
    uri: &str,
    folder: Option<&Path>,
    fetched: &mut Fetched,
) -> Result<Rc<Vec<u8>>, Error> {
    if let Some(data) = uri.strip_prefix("data:") {
        return decode_data_uri(data)
            .map(Rc::new)
            .ok_or_else(|| damaged("a buffer's data URI is not valid base64"));
    }
    let unsupported = |help: &str| {
        Error::new(ErrorKind::Unsupported, format!("the geometry is in another file, \"{uri}\""))
            .with_help(help)
    };
    if uri.contains("://") {
        return Err(unsupported(
            "put that file beside this one and name it by a relative path, or export as .glb",
        ));
    }
    let folder =
        folder.ok_or_else(|| unsupported("load the level from its path, or export it as .glb"))?;

    // Some exporters do not escape names, so a percent sign may be part of one.
    let decoded = folder.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
    let path = Some(folder.join(uri))
        .filter(|literal| !decoded.exists() && literal.exists())
        .unwrap_or(decoded);
    if path.exists() && !path.is_file() {
        return Err(damaged(format!("its buffer \"{uri}\" is not a regular file")));
    }
    let identity = path.canonicalize().unwrap_or_default();
    if let Some(bytes) = fetched.get(&identity) {
        return Ok(bytes.clone());
    }
    let bytes = files::read(&path).map_err(|cause| {
        let help = cause
            .help()
            .unwrap_or("keep a .gltf file together with its .bin files, or export as .glb");
        Error::new(
            cause.kind(),
            format!("the geometry is in \"{}\": {}", path.display(), cause.message()),
        )
        .with_help(help)
    })?;
    Ok(fetched.entry(identity).or_insert(Rc::new(bytes)).clone())
}

fn decode_data_uri(data: &str) -> Option<Vec<u8>> {
    let (media_type, content) = data.split_once(',')?;
    let mut bytes: Vec<u8> = percent_decode_str(content).collect();
    if !media_type.ends_with(";base64") {
        return Some(bytes);
    }
    bytes.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    STANDARD_NO_PAD.decode(bytes).ok()
}
