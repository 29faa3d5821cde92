//! The menu: the games, the built-in scenarios, and the files nearby.

use std::path::PathBuf;

use kiss3d::egui::text::LayoutJob;
use kiss3d::egui::{
    Align2, Button, DragValue, FontId, Key, RichText, ScrollArea, TextEdit, TextFormat, Ui, vec2,
};
use wits::Error;
use wits_games::{CATALOG, SAMPLES, SCENARIO_FILE, Title};

use super::theme::{self, ACCENT, BAD, FAINT, TEXT, faint};
use crate::words::capital;

const WIDTH: f32 = 400.0;
const MOST_FILES: usize = 40;

pub(crate) struct Menu {
    pub(crate) is_open: bool,
    /// Whether there is a show to go back to.
    pub(crate) can_close: bool,
    pub(crate) seed: u64,
    pub(crate) error: Option<Error>,
    typed: String,
    /// What the working folder holds, each with what it is.
    nearby: Vec<(PathBuf, &'static str)>,
}

impl Menu {
    pub(crate) fn new(seed: u64) -> Self {
        let describe = |path: PathBuf| match path.extension().is_some_and(|it| it == "trace") {
            true => Some((path, "A recording.")),
            false if wits::files::as_saved(path.join(SCENARIO_FILE)).is_file() => {
                Some((path, "A scenario."))
            }
            false => Title::in_folder(&path).map(|_| (path, "A game's assets.")),
        };
        let entries = std::fs::read_dir(".").into_iter().flatten().flatten().take(2000);
        let mut nearby: Vec<_> = entries.filter_map(|entry| describe(entry.path())).collect();
        nearby.sort_by_key(|(path, what)| (std::cmp::Reverse(*what), path.clone()));
        nearby.truncate(MOST_FILES);
        Self { is_open: false, can_close: false, seed, error: None, typed: String::new(), nearby }
    }

    /// Gives what was picked.
    pub(crate) fn show(&mut self, ui: &Ui) -> Option<PathBuf> {
        let (window, mut picked) = (ui.ctx().viewport_rect(), None);
        theme::float("menu", window.shrink2(vec2(0.03 * window.width(), 0.0)), Align2::LEFT_CENTER)
            .show(ui.ctx(), |ui| {
                theme::card().inner_margin(24).show(ui, |ui| {
                    ui.set_width(WIDTH);
                    let height = window.height() - 80.0;
                    ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| picked = self.entries(ui));
                });
            });
        self.is_open &= !(self.can_close && ui.input(|input| input.key_pressed(Key::Escape)));
        picked
    }

    fn entries(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        ui.label(RichText::new("Wits").size(46.0).color(ACCENT));
        ui.label("Play, and see why every character did what it did.");
        if let Some(error) = &self.error {
            ui.label(RichText::new(format!("error: {error}")).monospace().color(BAD));
        }
        let mut picked = None;
        let mut list = |ui: &mut Ui, title: &str, entries: Vec<(PathBuf, &str)>| {
            entries.first().inspect(|_| theme::section(ui, title));
            for (name, about) in entries {
                let mut text = LayoutJob::default();
                text.append(
                    &capital(&name.to_string_lossy()),
                    0.0,
                    TextFormat::simple(FontId::proportional(17.0), TEXT),
                );
                text.append(
                    &format!("\n{about}"),
                    0.0,
                    TextFormat::simple(FontId::proportional(12.5), FAINT),
                );
                ui.spacing_mut().button_padding = vec2(12.0, 8.0);
                picked = ui
                    .add(Button::new(text).right_text("").min_size(vec2(WIDTH, 0.0)))
                    .clicked()
                    .then_some(name)
                    .or(picked.take());
                ui.reset_style();
            }
        };
        list(ui, "Games", CATALOG.iter().map(|title| (title.name.into(), title.about)).collect());
        list(
            ui,
            "Scenarios",
            SAMPLES.iter().map(|sample| (sample.name.into(), sample.about)).collect(),
        );
        list(ui, "In this folder", self.nearby.clone());

        theme::section(ui, "Your own");
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.typed)
                .hint_text("The path of a scenario or a recording");
            let is_entered = ui.add(field.desired_width(WIDTH - 72.0)).lost_focus()
                && ui.input(|it| it.key_pressed(Key::Enter));
            if (ui.button("Open").clicked() || is_entered) && !self.typed.trim().is_empty() {
                picked = Some(self.typed.trim().into());
            }
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut self.seed).prefix("seed ").speed(0.1));
            self.is_open &= !(self.can_close && ui.button("Back (Esc)").clicked());
            ui.label(faint("The same seed plays the same game.").small());
        });

        picked
    }
}
