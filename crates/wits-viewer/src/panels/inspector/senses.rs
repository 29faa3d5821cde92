//! What it sees, remembers and has heard, and why it does not see the others nearby.

use kiss3d::egui::{Grid, Ui};
use wits::trace::{Sensed, UnseenReason};

use super::Case;
use crate::panels::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, ODD, faint};
use crate::words::number;

const MOST_UNSEEN: usize = 12;

pub(super) fn show(ui: &mut Ui, case: Case<'_>) {
    let Some(sensed) = case.moment.state.sensed(case.actor.id, case.moment.tick) else {
        ui.label(faint("No senses are recorded for it at this tick."));
        return;
    };
    ui.label(faint(format!(
        "It sees {} m, over {} degrees.",
        number(sensed.sight_range),
        number(sensed.field_of_view)
    )));
    for (title, is_visible) in [("Sees", true), ("Remembers", false)] {
        let known = sensed.contacts.iter().filter(|known| known.is_visible == is_visible);
        table(ui, title, known, |ui, known| {
            let color = [("hostile", BAD), ("friendly", GOOD)]
                .into_iter()
                .find(|it| it.0 == known.relation);
            ui.horizontal(|ui| {
                theme::dot(ui, color.map_or(FAINT, |it| it.1));
                case.link(ui, known.id);
            });
            if is_visible {
                ui.label(format!(
                    "{}, {:.1} m away",
                    known.relation,
                    known.position.distance(sensed.eye)
                ));
            } else {
                ui.horizontal(|ui| {
                    theme::meter(ui, 48.0, known.confidence, ODD)
                        .on_hover_text(format!("Confidence {:.2}", known.confidence));
                    ui.label(format!("by {}, {:.1} s ago", known.sense, known.age));
                });
            }
        });
    }
    table(ui, "Has heard", sensed.noises.iter().rev(), |ui, noise| {
        let source = noise
            .source
            .map(|source| format!(" of {}", case.moment.name(source)))
            .unwrap_or_default();
        ui.label(format!("{}{source}", noise.kind));
        ui.horizontal(|ui| {
            theme::meter(ui, 48.0, noise.strength, COOL)
                .on_hover_text(format!("Strength {:.2}", noise.strength));
            ui.label(format!(
                "{:.0} m away, {:.1} s ago",
                noise.position.distance(sensed.eye),
                noise.age
            ));
        });
    });
    unseen(ui, case, &sensed);
}

fn unseen(ui: &mut Ui, case: Case<'_>, sensed: &Sensed) {
    let (ignored, mut unseen): (Vec<_>, Vec<_>) =
        sensed.unseen.iter().partition(|it| it.reason == UnseenReason::Ignored);
    unseen.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    table(ui, "Does not see", unseen.iter().take(MOST_UNSEEN), |ui, unseen| {
        case.link(ui, unseen.id);
        ui.horizontal(|ui| {
            if unseen.awareness > 0.0 {
                theme::meter(ui, 30.0, unseen.awareness, ACCENT)
                    .on_hover_text(format!("Awareness {:.2}", unseen.awareness));
            }
            ui.label(faint(format!("{:.0} m: {}", unseen.distance, unseen.reason.describe())));
        });
    });
    if let Some(rest @ 1..) = unseen.len().checked_sub(MOST_UNSEEN) {
        ui.label(faint(format!("and {rest} more, farther away")).small());
    }
    if !ignored.is_empty() {
        ui.label(
            faint(format!("It takes no notice of {} nearby, for their team.", ignored.len()))
                .small(),
        );
    }
}

fn table<T>(
    ui: &mut Ui,
    title: &str,
    rows: impl Iterator<Item = T>,
    show_row: impl Fn(&mut Ui, T),
) {
    theme::section(ui, title);
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        ui.label(faint("None"));
        return;
    }
    Grid::new(title).num_columns(2).striped(true).min_col_width(110.0).show(ui, |ui| {
        for row in rows {
            show_row(ui, row);
            ui.end_row();
        }
    });
}
