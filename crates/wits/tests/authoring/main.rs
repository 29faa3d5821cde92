//! Schemas and the reference agree with what the readers accept.

mod plots;
mod reference;
mod schemas;

use std::path::{Path, PathBuf};

use wits::{Builtins, Registry};

fn registry() -> Registry {
    Registry::with_builtins()
}

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
