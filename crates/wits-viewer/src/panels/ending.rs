//! How a game or a scenario has ended.

use kiss3d::egui::{Align2, RichText, ScrollArea, Ui};
use wits::scenario::ExpectationStatus;
use wits_games::Session;

use super::theme::{self, ACCENT, BAD, FAINT, GOOD, faint};
use crate::show::Show;

pub(super) fn show(ui: &Ui, show: &mut Show) {
    let is_due = |live: &&crate::reel::Live| live.session().is_over() && !live.is_in_the_past();
    let Some(live) = show.reel.live().filter(is_due).filter(|_| !show.panels.has_seen_end) else {
        return;
    };
    let (scene, seed) = (ui.available_rect_before_wrap(), live.seed());
    let (mut restart, mut is_closed) = (None, false);
    theme::float("ending", scene, Align2::LEFT_TOP).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width((scene.width() - 60.0).clamp(100.0, 360.0));
            ui.label(
                RichText::new(format!("Outcome: {}", live.session().outcome()))
                    .size(22.0)
                    .color(ACCENT),
            );
            let height = 0.55 * scene.height();
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| tell(ui, live.session()));
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                let choices = [("Again", seed), ("Next seed", seed.wrapping_add(1))].into_iter();
                restart =
                    choices.filter(|(title, _)| ui.button(*title).clicked()).map(|it| it.1).max();
                is_closed =
                    ui.button("Close").on_hover_text("You can go back, or play on.").clicked();
            });
        });
    });
    show.panels.has_seen_end = is_closed;
    restart.into_iter().for_each(|seed| show.restart(seed));
}

fn tell(ui: &mut Ui, session: &Session) {
    match session {
        Session::Game(game) => {
            let story = game.story();
            ui.label(story.ending);
            for chapter in story.chapters {
                theme::section(ui, &chapter.title);
                ui.label(faint(chapter.text).size(12.0));
            }
        }
        Session::Scenario(run) => {
            for expectation in run.expectations() {
                let (word, color) = match expectation.status {
                    ExpectationStatus::Met => ("met", GOOD),
                    ExpectationStatus::Failed => ("failed", BAD),
                    _ => ("not met", FAINT),
                };
                let reason =
                    expectation.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                ui.label(
                    RichText::new(format!("{word}: {}{reason}", expectation.text))
                        .size(12.0)
                        .color(color),
                );
            }
        }
    }
}
