//! `wits schema`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use wits::{Builtins, Error, ErrorKind, Registry, authoring, files};

use crate::failure::Failure;
use crate::lines::Lines;

#[derive(Args)]
pub(crate) struct Flags {
    /// The folder to write them into, which is made if it is not there
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn execute(Flags { folder }: &Flags, json: bool) -> Result<(), Failure> {
    let common = authoring::schemas(&Registry::<()>::with_builtins())?;
    let mut schemas: Vec<_> =
        common.into_iter().map(|(name, text)| (name.to_owned(), text)).collect();
    for title in wits_games::CATALOG {
        for asset in title.files {
            // The tuned files of one folder are of one sort.
            let name = match asset.name().rsplit_once('/') {
                Some((folder, _)) => format!("{}.{folder}.schema.json", title.name),
                None if asset.is_settings() => format!("{}.schema.json", title.name),
                None => continue,
            };
            if schemas.iter().all(|(known, _)| *known != name) {
                schemas.extend(asset.schema().transpose()?.map(|text| (name, text)));
            }
        }
    }
    fs::create_dir_all(folder).map_err(|cause| {
        let reason = if folder.is_file() { "it is a file".to_owned() } else { cause.to_string() };
        Error::new(ErrorKind::Io, format!("cannot make the folder: {reason}")).in_file(folder)
    })?;
    let mut written = Vec::new();
    for (name, text) in schemas {
        files::write_atomically(folder.join(&name), text.as_bytes())?;
        written.push(folder.join(name).display().to_string());
    }

    let mut out = Lines::standard_output();
    if json {
        out.json(&json!({"files": written}))?;
    } else {
        written.iter().try_for_each(|path| out.text(format_args!("Wrote {path}")))?;
        out.text(
            "An editor uses one if a file names it: {\"$schema\": \"PATH.schema.json\", ...}",
        )?;
    }
    Ok(out.finish()?)
}
