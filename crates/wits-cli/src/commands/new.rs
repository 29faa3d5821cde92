//! `wits new`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use wits::{Error, ErrorKind, files};

use crate::embedded::{self, SCENARIO_FILE};
use crate::failure::Failure;
use crate::lines::Lines;

#[derive(Args)]
pub(crate) struct Flags {
    /// The folder to write into; it is made if need be, and no file in it is overwritten
    dir: PathBuf,
    /// The built-in scenario to copy
    #[arg(long, value_name = "NAME", default_value = embedded::DEFAULT)]
    from: String,
}

#[derive(Serialize)]
struct Report {
    scenario: String,
    files: Vec<String>,
}

pub(crate) fn execute(Flags { dir, from }: &Flags, json: bool) -> Result<(), Failure> {
    let source = embedded::find(Path::new(from)).ok_or_else(|| {
        Error::invalid(format!("there is no built-in scenario {from:?}"))
            .with_help(embedded::known_names())
    })?;
    let paths: Vec<PathBuf> = source.files.iter().map(|(name, _)| dir.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let error = Error::new(ErrorKind::Io, "the file exists already, so nothing was written");
        return Err(error
            .in_file(taken)
            .with_help("name another folder, or move the file away")
            .into());
    }
    fs::create_dir_all(dir).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("cannot make the folder: {cause}")).in_file(dir)
    })?;
    for (path, (_, contents)) in paths.iter().zip(source.files) {
        files::write_atomically(path, contents)?;
    }

    let scenario = dir.join(SCENARIO_FILE).display().to_string();
    let files: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    let mut out = Lines::standard_output();
    if json {
        out.json(&Report { scenario, files })?;
    } else {
        let quote = if scenario.contains(' ') { "\"" } else { "" };
        out.text(format_args!("Wrote {}", files.join(" and ")))?;
        out.text(format_args!(
            "Run it with: wits run {quote}{scenario}{quote} --picture {from}.png"
        ))?;
    }
    Ok(out.finish()?)
}
