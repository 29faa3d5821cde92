//! Reads expectations: whom each is about, and when it must hold.

use wits_core::Error;

use super::{ExpectEntry, Expectation, Mode, Start};
use crate::scenario::cast::Cast;
use crate::scenario::json::Json;
use crate::scenario::source::unknown_name;
use crate::world::settings::check_amount;

/// The window of an expectation that gives none, in a scenario with no duration.
const USUAL_SECONDS: f32 = 60.0;

pub(in crate::scenario) fn read(cast: &Cast<'_>) -> Vec<Expectation> {
    let entries = cast.source.file.expect.iter().enumerate();
    entries.filter_map(|(index, entry)| Reader { cast, index, entry }.expectation()).collect()
}

pub(super) struct Reader<'a> {
    pub(super) cast: &'a Cast<'a>,
    index: usize,
    pub(super) entry: &'a ExpectEntry,
}

impl<'a> Reader<'a> {
    /// Notes a fault at one of the entry's keys, or with `""` at the entry.
    pub(super) fn at<T>(&self, key: &str, result: Result<T, Error>) -> Option<T> {
        self.cast.source.note_at(self.path(key).trim_end_matches('.'), result)
    }

    pub(super) fn path(&self, key: &str) -> String {
        format!("expect[{}].{key}", self.index)
    }

    pub(super) fn fail<T>(&self, key: &str, message: impl Into<String>) -> Option<T> {
        self.at(key, Err(Error::invalid(message)))
    }

    fn earlier(&self) -> impl Iterator<Item = Option<&'a str>> + Clone {
        self.cast.source.file.expect[..self.index].iter().map(|entry| entry.name.as_deref())
    }

    fn expectation(&self) -> Option<Expectation> {
        let (entry, file) = (self.entry, &self.cast.source.file);
        if entry.name.is_some() && self.earlier().any(|name| name == entry.name.as_deref()) {
            self.fail::<()>("name", "another expectation already has this name");
        }
        if entry.within.is_some_and(|seconds| !(seconds > 0.0 && seconds.is_finite())) {
            self.fail::<()>("within", "the time must be a finite number above 0");
        }
        let (mode, start) = (self.mode(), self.start());
        let (subjects, who) = match (&entry.agent, &entry.team) {
            (Some(name), None) => (vec![self.at("agent", self.cast.named(name))?], name.clone()),
            (None, Some(team)) => (self.at("team", self.cast.team(team))?, format!("team {team}")),
            _ => return self.fail("", "expected exactly one of the keys \"agent\", \"team\""),
        };
        let ((check, what), mode, (start, when)) = (self.check(&subjects)?, mode?, start?);
        if check.is_event() && !matches!(mode, Mode::For(0) | Mode::Never) {
            let key = if entry.always { "always" } else { "for" };
            return self
                .fail(key, format!("\"{who} {what}\" happens in a moment, and cannot last"));
        }

        let seconds = entry.within.or(file.duration.is_none().then_some(USUAL_SECONDS));
        let what = match (mode, what.strip_prefix("is ")) {
            (Mode::For(0), _) => what,
            (Mode::For(_), _) => format!("{what} for {} s", entry.lasting.unwrap_or(0.0)),
            (_, rest) => {
                let adverb = if entry.never { "never" } else { "always" };
                rest.map_or(format!("{adverb} {what}"), |rest| format!("is {adverb} {rest}"))
            }
        };
        let window = seconds.map(|seconds| self.window(mode, start, seconds)).unwrap_or_default();
        Some(Expectation {
            name: entry.name.clone(),
            text: format!("{when}{who} {what}{window}"),
            subjects: subjects.iter().map(|member| member.id).collect(),
            check,
            mode,
            start,
            within: seconds.map(|seconds| file.tick_rate.ticks_in(seconds)),
        })
    }

    /// The words for a window. One that is met by lasting claims no more than the run has shown.
    fn window(&self, mode: Mode, start: Start, seconds: f32) -> String {
        let file = &self.cast.source.file;
        let ticks = |seconds| file.tick_rate.ticks_in(seconds);
        let first = if let Start::Tick(tick) = start { tick } else { 1 };
        match (mode, file.duration, start) {
            (Mode::For(_), ..) => format!(" within {seconds} s"),
            (_, Some(end), _) if first.saturating_add(ticks(seconds)) > ticks(end) => {
                format!(" until the run ends at {end} s")
            }
            (_, Some(_), Start::After(_)) => format!(" during {seconds} s, or until the run ends"),
            _ => format!(" during {seconds} s"),
        }
    }

    fn mode(&self) -> Option<Mode> {
        match (self.entry.never, self.entry.always, self.entry.lasting) {
            (true, false, None) => Some(Mode::Never),
            (false, true, None) => Some(Mode::Always),
            (false, false, seconds) => {
                let seconds = seconds.unwrap_or(0.0);
                self.at("for", check_amount("the time", seconds))?;
                Some(Mode::For(self.cast.source.file.tick_rate.ticks_in(seconds)))
            }
            _ => {
                let error = Error::invalid(
                    "expected at most one of the keys \"never\", \"always\", \"for\"",
                );
                self.at(
                    "",
                    Err(error.with_help("\"within\" says how long \"never\" and \"always\" hold")),
                )
            }
        }
    }

    /// When the window opens, and the words that the text starts with.
    fn start(&self) -> Option<(Start, String)> {
        let file = &self.cast.source.file;
        match (&self.entry.after, self.entry.then) {
            (None, false) => Some((Start::Tick(0), String::new())),
            (None, true) if self.index == 0 => {
                self.fail("then", "there is no expectation before this one")
            }
            (None, true) => Some((Start::After(self.index - 1), "then ".to_owned())),
            (Some(_), true) => {
                self.fail("then", "an expectation has \"after\" or \"then\", not both")
            }
            (Some(Json::Text(name)), _) => {
                let place = self.earlier().position(|other| other == Some(name));
                let unknown =
                    || unknown_name("earlier expectation", name, self.earlier().flatten());
                Some((
                    Start::After(self.at("after", place.ok_or_else(unknown))?),
                    format!("after {name:?}, "),
                ))
            }
            (Some(Json::Number(seconds)), _) => {
                let seconds = *seconds as f32;
                self.at("after", check_amount("the time", seconds))?;
                if let Some(duration) = file.duration.filter(|&duration| seconds > duration) {
                    return self.fail("after", format!("the run's duration is only {duration} s"));
                }
                Some((
                    Start::Tick(file.tick_rate.ticks_in(seconds)),
                    format!("after {seconds} s, "),
                ))
            }
            _ => self.fail("after", "expected a time, or the name of an earlier expectation"),
        }
    }
}
