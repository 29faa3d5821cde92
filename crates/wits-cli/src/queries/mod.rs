//! Reads `--queries` files.

mod scen;
mod table;

use std::path::Path;

use wits::{Error, ErrorKind, Vec3, files};

use crate::outputs::has_extension;

#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
}

/// `cell_size` is the width of a `.scen` file's cells, in meters.
pub(crate) fn load(path: &Path, cell_size: f32) -> Result<Vec<Query>, Error> {
    let bytes = files::read(path)?;
    let queries = files::decode_text(&bytes).and_then(|text| {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        if text.trim().is_empty() {
            return Err(Error::new(ErrorKind::Parse, "the file of queries is empty"));
        }
        let is_scen = has_extension(path, &["scen"]) || text.trim_start().starts_with("version ");
        if is_scen { scen::parse(&text, cell_size) } else { table::parse(&text) }
    });
    queries.map_err(|error| error.in_file(path))
}

/// An error about a line, which counts from 1.
fn fault(line: usize, message: String) -> Error {
    Error::new(ErrorKind::Parse, message).at(line as u32, 1)
}
