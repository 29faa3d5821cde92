//! What `run`, `sweep` and `settings` share: finding a game or a scenario, playing it, and the line
//! that reports it.

mod drive;
mod line;

mod subject;

pub(crate) use wits_games::{Session, Subject};

pub(crate) use self::drive::{Timing, Watcher, drive};
pub(crate) use self::line::{RunLine, Verified};

pub(crate) use self::subject::SubjectFlags;
