//! The top of the window: what is shown, how it stands, and the camera.

use kiss3d::egui::{Align, DragValue, Layout, RichText, Ui};

use super::theme::{self, ACCENT, faint};
use crate::camera::Mode;
use crate::show::Show;

/// Gives whether the menu was asked for.
pub(super) fn show(ui: &mut Ui, show: &mut Show) -> bool {
    let mut wants_menu = false;
    ui.horizontal_centered(|ui| {
        wants_menu =
            ui.button(RichText::new("Wits").color(ACCENT)).on_hover_text("The menu (M)").clicked();
        let (name, seed) = show.reel.title();
        ui.label(RichText::new(if name.is_empty() { "A run" } else { name }).size(16.0));
        if show.reel.live().is_some() {
            let mut seed = show.panels.seed.unwrap_or(seed);
            if ui.add(DragValue::new(&mut seed).prefix("seed ").speed(0.1)).changed() {
                show.panels.seed = Some(seed);
            }
            if ui.button("Restart").on_hover_text("With this seed").clicked() {
                show.restart(seed);
            }
        } else {
            ui.label(faint(format!("a recording of seed {seed}")));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut show.panels.is_help_open, "Keys").on_hover_text("H");
            if ui.selectable_label(show.is_night(), "Night").on_hover_text("N").clicked() {
                show.night = Some(!show.is_night());
            }
            ui.separator();
            let mut modes = Mode::ALL;
            modes.reverse();
            let is_narrow = ui.available_width() < 740.0;
            let shown: Vec<_> = modes
                .into_iter()
                .filter(|(mode, _)| !is_narrow || *mode == show.camera.mode())
                .collect();
            let picked = theme::tabs(ui, show.camera.mode(), &shown);
            picked
                .map(|mode| if is_narrow { mode.next() } else { mode })
                .into_iter()
                .for_each(|mode| show.set_camera(mode));
            ui.separator();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| readouts(ui, show));
        });
    });
    wants_menu
}

fn readouts(ui: &mut Ui, show: &Show) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (name, text) in show.moment().stage().iter().flat_map(|stage| &stage.readouts) {
        if ui.available_width() < 12.0 + 8.0 * (name.as_str().len() + text.len() + 1) as f32 {
            break;
        }
        ui.add_space(12.0);
        ui.label(faint(name.as_str()));
        ui.label(RichText::new(text).size(15.0));
    }
}
