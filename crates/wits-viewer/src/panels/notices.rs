//! What floats over the scene: errors, notices, the keys that matter now, and the help.

use kiss3d::egui::{Align2, FontId, Grid, Rect, RichText, ScrollArea, Shape, Stroke, Ui, vec2};

use super::theme::{self, ACCENT, BAD, faint};
use crate::keys;
use crate::show::Show;

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    let scene = ui.available_rect_before_wrap();
    if show.fault.is_some() || !show.warnings.is_empty() {
        faults(ui, scene, show);
    }
    if let Some((text, _)) = &show.notice {
        let place =
            scene.with_max_y(scene.bottom() - if show.hand.is_some() { 175.0 } else { 46.0 });
        theme::float("notice", place, Align2::CENTER_BOTTOM).interactable(false).show(
            ui.ctx(),
            |ui| {
                ui.set_max_width(scene.width() - 60.0);
                theme::card().show(ui, |ui| ui.label(text));
            },
        );
    }
    if !show.panels.is_hidden {
        if show.played_team().is_none() {
            hints(ui, scene, show);
        }
        if !show.moment().is_space() {
            compass(ui, scene, show);
        }
    }
    if show.panels.is_help_open {
        help(ui, scene, show);
    }
}

fn faults(ui: &Ui, scene: Rect, show: &mut Show) {
    theme::float("faults", scene, Align2::CENTER_TOP).show(ui.ctx(), |ui| {
        let color = if show.fault.is_some() { BAD } else { ACCENT };
        theme::card().stroke(Stroke::new(1.5, color)).show(ui, |ui| {
            ui.set_width((scene.width() - 80.0).clamp(100.0, 640.0));
            if show.fault.is_some() {
                ui.colored_label(color, "This is not applied. The game goes on with what it had.");
            }
            let errors = show.fault.iter().map(|error| format!("error: {error}"));
            let all: Vec<String> =
                errors.chain(show.warnings.iter().map(|it| format!("warning: {it}"))).collect();
            let height = 0.5 * scene.height();
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| ui.monospace(all.join("\n\n")));
            if show.fault.is_none() && ui.button("Dismiss").clicked() {
                show.warnings.clear();
            }
        });
    });
}

fn hints(ui: &Ui, scene: Rect, show: &Show) {
    let mut hints = vec![("Space", if show.playback.is_paused { "play" } else { "pause" })];
    let buttons = show.moment().stage().map_or(&[][..], |stage| &stage.buttons);
    if show.is_at_arms() {
        let (keys, more): (&[_], &[_]) = match show.has_lock_on() {
            true => (&keys::FIGHTING, &[("G", "next"), ("L", "unlock"), ("Esc", "pause")]),
            false => (&keys::FLYING, &[("W S", "speed"), ("Esc", "pause")]),
        };
        let keys = keys.iter().zip(buttons).map(|((_, key), name)| (*key, name.as_str()));
        hints = match show.is_fighting() {
            true => keys.chain(more.iter().copied()).collect(),
            false => {
                vec![("Space", "fight"), ("R", "restart"), ("T", "hand back"), ("H", "all keys")]
            }
        };
    } else if show.driven().is_some() {
        let keys =
            ["Left button"].into_iter().chain(keys::BUTTONS[1..].iter().map(|key| key.name()));
        hints = [("W A S D", "walk")]
            .into_iter()
            .chain(keys.zip(buttons.iter().map(|it| it.as_str())))
            .collect();
        hints.extend([("Right drag", "turn"), ("C", "camera"), ("T", "hand back")]);
    } else if show.selected().is_some() {
        hints.extend(show.can_take_over().then_some(("T", "take over")));
        hints.extend([("C", "camera"), ("Drag", "turn"), ("Esc", "select nobody")]);
    } else {
        hints.extend([
            ("Click", "select"),
            ("Drag", "turn"),
            ("W A S D", "move"),
            ("Wheel", "zoom"),
        ]);
    }
    let is_fighter = show.is_at_arms();
    hints.extend((!is_fighter).then_some(("H", "all keys")));
    let fitting = (scene.width() / if is_fighter { 90.0 } else { 118.0 }) as usize;
    theme::float("hints", scene, Align2::CENTER_BOTTOM).interactable(false).show(ui.ctx(), |ui| {
        theme::card().inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| {
                for &(key, action) in &hints[hints.len().saturating_sub(fitting.max(1))..] {
                    theme::keycap(ui, key);
                    ui.add(
                        kiss3d::egui::Label::new(
                            RichText::new(action.replace('_', " ")).size(12.0),
                        )
                        .extend(),
                    );
                    ui.add_space(4.0);
                }
            });
        });
    });
}

/// North is -Z, as in pictures from above.
fn compass(ui: &Ui, scene: Rect, show: &Show) {
    let (center, right) =
        (scene.right_top() + vec2(-38.0, 38.0), show.camera.on_ground(wits::Vec2::X));
    let north = vec2(-right.z, -right.x);
    ui.painter().circle_filled(center, 25.0, theme::PANEL.gamma_multiply(0.7));
    for (tip, color) in [(north, BAD), (-north, theme::TEXT)] {
        let corners =
            vec![center + tip * 11.0, center - tip.rot90() * 4.0, center + tip.rot90() * 4.0];
        ui.painter().add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }
    ui.painter().text(
        center + north * 17.5,
        Align2::CENTER_CENTER,
        "N",
        FontId::proportional(11.0),
        theme::TEXT,
    );
}

fn help(ui: &Ui, scene: Rect, show: &Show) {
    let own = match show.is_at_arms() {
        true if show.has_lock_on() => "Duel",
        true => "Dogfight",
        false if show.driven().is_some() && show.moment().water().is_some() => "Sea",
        false => "Characters",
    };
    let is_relevant =
        |&(topic, _): &(&str, _)| topic == own || ["Time", "Camera", "View"].contains(&topic);
    theme::float("help", scene, Align2::CENTER_CENTER).order(kiss3d::egui::Order::Foreground).show(
        ui.ctx(),
        |ui| {
            theme::card().fill(theme::PANEL).inner_margin(20).show(ui, |ui| {
                let height = ui.ctx().viewport_rect().height() - 60.0;
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        Grid::new("keys").spacing([14.0, 4.0]).show(ui, |ui| {
                            for (topic, keys) in keys::HELP.into_iter().filter(is_relevant) {
                                for (row, (key, action)) in keys.iter().enumerate() {
                                    ui.label(faint(if row == 0 { topic } else { "" }));
                                    theme::keycap(ui, key);
                                    ui.label(*action);
                                    ui.end_row();
                                }
                            }
                        })
                    },
                );
            });
        },
    );
}
