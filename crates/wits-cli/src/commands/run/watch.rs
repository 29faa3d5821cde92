//! `--watch`: a run at the speed of the clock, which takes up edits and says what happens.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;
use wits::scenario::{Run, Scenario};
use wits::{Error, Reloaded};

use super::story::Story;
use super::telling;
use crate::failure::warn;
use crate::lines::Lines;

/// How often the files are read.
const POLL: Duration = Duration::from_millis(250);

pub(super) struct Watch {
    is_json: bool,
    /// When the next tick is due, and the next look at the files.
    due: Instant,
    poll_at: Instant,
    /// The files that a run cannot take up again, as they last were.
    fixed: Vec<(PathBuf, Option<Stamp>)>,
    /// How many of the story's moments have been told.
    told: usize,
    /// Whether its output is still being read.
    pub(super) is_read: bool,
}

/// When a file was written, and its length. A level is too large to read at every look.
type Stamp = (Option<SystemTime>, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    text: &'a str,
}

#[expect(clippy::disallowed_methods, reason = "the clock paces the ticks, and has no say in them")]
impl Watch {
    pub(super) fn new(is_json: bool, scenario: &Scenario) -> Self {
        let fixed = scenario.paths().iter().map(|path| (path.clone(), stamp(path))).collect();
        Self {
            is_json,
            due: Instant::now(),
            poll_at: Instant::now(),
            fixed,
            told: 0,
            is_read: true,
        }
    }

    /// Call it after every tick. It returns when the next is due.
    pub(super) fn follow(
        &mut self,
        run: &mut Run,
        mut story: Option<&mut Story>,
        is_kept: bool,
    ) -> Result<(), Error> {
        let (tick, mut lines) = (run.world().tick(), Vec::new());
        if let Some(story) = &mut story {
            let news = telling::sentences(story, run, story.moments[self.told..].iter());
            lines.extend(news.into_iter().map(|(_, words)| words));
            // A watch has no end, so its story must not fill up.
            if !is_kept {
                story.moments.clear();
            }
            self.told = story.moments.len();
        }
        for expectation in run.expectations().filter(|expectation| expectation.tick == Some(tick)) {
            lines.push(match expectation.reason {
                None => format!("met: {}", expectation.text),
                Some(reason) => format!("FAILED: {}: {reason}", expectation.text),
            });
        }
        if Instant::now() >= self.poll_at {
            self.poll_at = Instant::now() + POLL;
            self.warn_of_fixed_files();
            for change in run.reload() {
                match change {
                    Reloaded::Behavior(behavior) => {
                        story.iter_mut().for_each(|story| story.activities.learn(&behavior));
                        lines.push(format!("reloaded {}", behavior.name()));
                    }
                    Reloaded::Broken(error) => {
                        warn(&format!("{error}\nnote: the agents keep the version that they have"))
                    }
                    _ => {}
                }
            }
        }
        self.tell(run, &lines)?;

        // After a stall it goes on from now, and does not rush to catch up.
        let period = Duration::from_secs(1) / run.world().tick_rate().per_second();
        self.due = (self.due + period).max(Instant::now());
        std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
        Ok(())
    }

    fn warn_of_fixed_files(&mut self) {
        for (path, last) in &mut self.fixed {
            // Some editors remove a file for a moment as they save it.
            if stamp(path).is_some_and(|now| last.replace(now) != Some(now)) {
                let path = path.display();
                warn(&format!(
                    "{path} has changed, which takes effect only when you restart the run"
                ));
            }
        }
    }

    fn tell(&mut self, run: &Run, lines: &[String]) -> Result<(), Error> {
        if lines.is_empty() {
            return Ok(());
        }
        let (tick, mut out) = (run.world().tick(), Lines::standard_output());
        for text in lines {
            match self.is_json {
                true => out.json(&Line { tick, text })?,
                false => out.text(telling::timed(run, tick, text))?,
            }
        }
        out.flush()?;
        self.is_read = !out.is_closed();
        Ok(())
    }
}
