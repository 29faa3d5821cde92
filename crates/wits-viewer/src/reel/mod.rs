//! What is shown: a game being played, or a recording. Either can go to any of its ticks.

mod keyframes;
mod live;
mod marks;
mod moment;
mod recording;
mod take;
#[cfg(test)]
mod tests;
mod workshop;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Instant;

use wits::Error;

pub(crate) use self::live::Live;
pub(crate) use self::marks::{Mark, Marks};
pub(crate) use self::moment::{Actor, BURST, CALLOUT, Happening, LINGER, Moment};
pub(crate) use self::recording::Recording;
pub(crate) use self::take::Input;
pub(crate) use self::workshop::{News, Overrides, Workshop};

pub(crate) enum Reel {
    Live(Box<Live>),
    Recording(Box<Recording>),
}

impl Reel {
    pub(crate) fn is_recording(path: &Path) -> bool {
        use std::io::Read;
        let mut start = [0; 8];
        let is_read = path.is_file()
            && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && wits::trace::Reader::recognizes(&start)
            || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("trace"))
    }

    pub(crate) fn live(&self) -> Option<&Live> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    pub(crate) fn live_mut(&mut self) -> Option<&mut Live> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    /// Its name and its seed.
    pub(crate) fn title(&self) -> (&str, u64) {
        match self {
            Self::Live(live) => (live.subject().name(), live.seed()),
            Self::Recording(recording) => (&recording.header().name, recording.header().seed),
        }
    }

    pub(crate) fn moment(&self) -> &Moment {
        match self {
            Self::Live(live) => live.moment(),
            Self::Recording(recording) => recording.moment(),
        }
    }

    /// Has the moment show only what a team sees, or with `None` everything.
    pub(crate) fn look_as(&mut self, team: Option<wits::Name>) {
        match self {
            Self::Live(live) => live.moment.eyes = team,
            Self::Recording(recording) => recording.moment.eyes = team,
        }
    }

    pub(crate) fn marks(&self) -> &Marks {
        match self {
            Self::Live(live) => live.marks(),
            Self::Recording(recording) => recording.marks(),
        }
    }

    /// The ticks that have been played or recorded.
    pub(crate) fn ticks(&self) -> RangeInclusive<u64> {
        match self {
            Self::Live(live) => live.ticks(),
            Self::Recording(recording) => recording.ticks(),
        }
    }

    /// Works toward a tick until a deadline, and gives whether it has got as far as it can. A live game
    /// plays on past its last tick, unless it waits for orders.
    pub(crate) fn seek(&mut self, tick: u64, deadline: Option<Instant>) -> Result<bool, Error> {
        match self {
            Self::Live(live) => live.seek(tick, deadline),
            Self::Recording(recording) => recording.seek(tick, deadline),
        }
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
