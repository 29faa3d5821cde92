//! What `run`, `sweep`, `tune` and `settings` share: finding a game or a scenario, playing it once or many
//! times, and reporting that.

mod drive;
mod ledger;
mod line;
pub(crate) mod pool;
mod seeds;
pub(crate) mod statistics;
mod subject;
pub(crate) mod summary;
mod variant;

pub(crate) use wits_games::{Session, Subject};

pub(crate) use self::drive::{Timing, Watcher, drive};
pub(crate) use self::ledger::Ledger;
pub(crate) use self::line::{RunLine, Verified};
pub(crate) use self::seeds::Seeds;
pub(crate) use self::subject::SubjectFlags;
pub(crate) use self::variant::Variant;
