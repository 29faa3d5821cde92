//! The director's budget, and each encounter's cooldown.

use kiss3d::egui::{Align2, Rect, RichText, Sense, Ui, vec2};

use super::theme::{self, WELL, faint};
use crate::layers::{BAD, COOL, GOOD, Layer};
use crate::render::Rgb;
use crate::show::Show;
use crate::words::{capital, number, spaced};

const WIDTH: f32 = 230.0;

pub(super) fn show(ui: &Ui, show: &Show) {
    let (moment, scene) = (show.moment(), ui.available_rect_before_wrap());
    let Some(agenda) = moment.agenda().filter(|_| show.layers.is_on(Layer::Director)) else {
        return;
    };
    theme::float("agenda", scene, Align2::RIGHT_TOP).interactable(false).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let load = agenda.encounters + agenda.creatures;
            ui.label(
                RichText::new(format!("AI load {} of {}", number(load), number(agenda.budget)))
                    .size(15.0),
            );
            bar(ui, &[(load / agenda.budget, GOOD), (agenda.encounters / agenda.budget, BAD)]);
            ui.label(faint(format!("Creatures: {} awake, {} asleep", agenda.awake, agenda.asleep)));
            for item in &agenda.items {
                let ([began, ends], name) = (item.cooldown, capital(&spaced(item.name)));
                let left = ends.saturating_sub(moment.tick);
                ui.add_space(6.0);
                ui.label(if item.running > 0 {
                    format!("{name}: {} running", item.running)
                } else {
                    name
                });
                bar(ui, &[(left as f32 / ends.saturating_sub(began).max(1) as f32, COOL)]);
                let wait = if left > 0 {
                    format!(" ({:.0} s)", moment.seconds(left).ceil())
                } else {
                    String::new()
                };
                ui.label(faint(format!("{}{wait}", capital(&item.reason))));
            }
        });
    });
}

/// Each part starts from the left, the longest first.
fn bar(ui: &mut Ui, parts: &[(f32, Rgb)]) {
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 7.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, WELL);
    for &(share, color) in parts.iter().filter(|(share, _)| *share > 0.0) {
        let part = Rect::from_min_size(rect.min, vec2(WIDTH * share.min(1.0), rect.height()));
        ui.painter().rect_filled(part, 2, theme::color(color));
    }
}
