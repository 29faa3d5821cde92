//! Reads the JSON that people write into any serde type, with errors that they can act on.
//!
//! Comments and trailing commas are allowed, in any encoding that [`files::decode_text`] reads.
//! `null` is `None`. Nothing is dropped in silence: a key that a struct does not have, a key given
//! twice and a number too large for its field are all errors.
//!
//! ```
//! use wits_core::{Vec3, asset};
//!
//! #[derive(Debug, serde::Deserialize)]
//! struct Agent {
//!     goal: Vec3,
//!     speed: Option<f32>,
//! }
//!
//! let agents: Vec<Agent> = asset::parse(br#"[{"goal": [9, 0, 9]}, /* more to come */]"#)?;
//! assert_eq!(agents[0].goal.x, 9.0);
//!
//! let error = asset::parse::<Agent>(br#"{"goal": [9, 0, 9], "sped": 2}"#).unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "unknown key \"sped\"\n  --> line 1, column 21\nhelp: did you mean \"speed\"?"
//! );
//! # Ok::<(), wits_core::Error>(())
//! ```

mod blank;
mod fault;
mod fields;
mod folder;
mod gather;
mod grammar;
mod json;
mod place;
mod reader;
mod reading;
mod reference;
mod schema;
mod syntax;

use std::path::Path;

use serde::de::DeserializeOwned;

pub use self::fields::Fields;
pub use self::folder::{Files, resolve};
pub use self::grammar::{Form, Group, Param, Term};
pub use self::json::{Data, Json};
pub use self::reading::{Reading, Sources};
pub use self::reference::reference;
pub use self::schema::schema;
use crate::{Error, files};

/// Reads a value from the bytes of a JSON file. An error holds all of the file's
/// [faults](Error::faults). Each has its line and column, and its message starts with the key path,
/// as in `agents[2].goal: expected ...`. A top-level `$schema` key is left to editors.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let text = syntax::decode(bytes)?;
    let root = syntax::parse(&text)?;
    syntax::check_depth(&root).map_err(|fault| fault.into_error(&text, &root))?;
    gather::read(&text, &root)
}

/// Reads a value from a JSON file, as [`parse`] does. An error also names the file.
pub fn load<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T, Error> {
    parse(&files::read(&path)?).map_err(|error| error.in_file(path))
}

/// The line and column of the value at a key path, so that a check made after parsing can name its
/// place. The empty path is the whole file's value. For many places, parse once and use [`Json::at`].
///
/// ```
/// let json = b"{\"agents\": [\n  {\"goal\": [1, 0, 1]}\n]}";
/// assert_eq!(wits_core::asset::locate(json, "agents[0].goal"), Some((2, 12)));
/// assert_eq!(wits_core::asset::locate(json, "agents[1]"), None);
/// ```
pub fn locate(bytes: &[u8], key_path: &str) -> Option<(u32, u32)> {
    Json::parse(bytes).ok()?.at(key_path).map(|value| value.place)
}
