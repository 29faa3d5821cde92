//! The trials of files. What a reader accepts is then put to use, since that must not panic either.

pub(crate) mod assets;
pub(crate) mod baker;
pub(crate) mod levels;
pub(crate) mod mods;
pub(crate) mod navmesh;
pub(crate) mod save;
pub(crate) mod trace;

/// What a reader gave, unless it refused. It must then say why.
fn accepted<T>(read: Result<T, wits::Error>) -> Option<T> {
    read.inspect_err(|error| assert!(error.faults().all(|it| !it.message().is_empty()))).ok()
}
