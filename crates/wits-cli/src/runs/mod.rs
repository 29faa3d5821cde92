//! What `run`, `sweep` and `settings` share: finding a game or a scenario, playing it, and the line
//! that reports it.

mod drive;
mod line;
mod session;
mod subject;

pub(crate) use self::drive::{Timing, Watcher, drive};
pub(crate) use self::line::{RunLine, Verified};
pub(crate) use self::session::Session;
pub(crate) use self::subject::{Subject, SubjectFlags, game_in};
