//! The reference games: rules, tuning and assets, on the public API of `wits`.
//!
//! A [`Title`] of the [`CATALOG`] declares a game's files. Loading it, with a modder's files and
//! overrides if there are any, gives [`Rules`], and those start a [`Game`] from a seed. A game draws
//! nothing and reads no clock: it gives a [`Log`], a [`Story`], an [`Overview`] and traces as plain
//! data. A [`Source`] finds a game or a scenario by name or path, and a [`Session`] plays either.
//!
//! ```
//! use wits_games::Options;
//!
//! let rules = wits_games::find("siege")?.load(&Options::default().set("squad_size", 5))?;
//! let mut game = rules.start(7)?;
//! (0..60).try_for_each(|_| game.step())?;
//! assert_eq!(game.metrics()["waves"], 1.0);
//! # Ok::<(), wits::Error>(())
//! ```

mod assets;
mod dogfight;
mod duel;
mod game;
mod journal;
mod log;
mod offer;
mod order;
mod overview;
mod samples;
mod sea;
mod session;
mod siege;
mod source;
mod tactics;
mod title;

use wits::Error;

pub use self::assets::{Asset, Assets, Setting};
pub use self::game::{Chapter, Game, Story};
pub use self::log::{Log, LogAgent, LogEvent, LogFrame};
pub use self::offer::{Offer, Preview, Tone};
pub use self::order::{Order, OrderForm, Prompt, Slot};
pub use self::overview::{Heat, Layer, Mark, Overview, Style};
pub use self::samples::{SAMPLES, SCENARIO_FILE, Sample};
pub use self::session::{Session, Subject};
pub use self::source::Source;
pub use self::title::{Options, Rules, Title};

/// Every game.
pub const CATALOG: &[Title] =
    &[siege::TITLE, tactics::TITLE, duel::TITLE, dogfight::TITLE, sea::TITLE];

/// The game of this name.
pub fn find(name: &str) -> Result<&'static Title, Error> {
    let unknown = || Error::unknown("game", name, CATALOG.iter().map(|title| title.name));
    CATALOG.iter().find(|title| title.name == name).ok_or_else(unknown)
}
