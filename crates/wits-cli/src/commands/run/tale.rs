//! Tells a game's story, in text and as a picture.

use std::path::Path;

use wits::Error;
use wits_games::{Chapter, Game};

use crate::picture::Chart;
use crate::wording::{count, duration, wrapped};

const WIDTH: usize = 100;

/// What a game does not know of itself.
#[derive(Clone, Copy)]
pub(super) struct Teller<'a> {
    pub(super) name: &'a str,
    pub(super) seed: u64,
    pub(super) overrides: &'a [(String, String)],
}

impl Teller<'_> {
    /// The summary, without the chapters that have been `told`.
    pub(super) fn summary(&self, game: &dyn Game, told: usize) -> Vec<String> {
        let story = game.story();
        let mut lines = vec![format!("{}: {}", self.name, headline(game))];
        lines.extend(chapters(story.chapters.get(told..).unwrap_or_default()));
        lines.extend(wrapped(&story.ending, WIDTH).into_iter().filter(|line| !line.is_empty()));
        let metrics = game.metrics();
        let figure =
            |(name, &value): (&String, &f64)| format!("{name}={}", (value * 100.0).round() / 100.0);
        lines.extend(wrapped(&metrics.iter().map(figure).collect::<Vec<_>>().join(", "), WIDTH));
        lines
    }

    pub(super) fn draw(&self, game: &dyn Game, path: &Path) -> Result<(), Error> {
        let set: String =
            self.overrides.iter().map(|(key, value)| format!(", {key}={value}")).collect();
        let state = game.prompt().map_or_else(|| headline(game), |it| it.title.to_lowercase());
        let subtitle = format!("Seed {}{set}; {state}", self.seed);
        let (overview, story) = (&game.overview(), &game.story());
        Chart { title: self.name, subtitle, overview, story }.save(path)
    }
}

fn headline(game: &dyn Game) -> String {
    let seconds = game.tick() as f64 / f64::from(game.tick_rate().per_second());
    let end = game.outcome().map_or("stopped".to_owned(), |it| format!("outcome \"{it}\""));
    format!("{end} after {} ({})", count(game.tick() as usize, "tick"), duration(seconds))
}

/// Each title, with its text in a column beside it.
pub(super) fn chapters(chapters: &[Chapter]) -> Vec<String> {
    let width = chapters.iter().map(|it| it.title.chars().count()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for Chapter { title, text, .. } in chapters {
        let mut title = title.as_str();
        for words in wrapped(text, WIDTH.saturating_sub(width + 4)) {
            lines.push(format!("  {:width$}  {words}", std::mem::take(&mut title)));
        }
    }
    lines
}
