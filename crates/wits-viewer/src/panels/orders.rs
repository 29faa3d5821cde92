//! What a game asks of the person who commands a side. An order that needs a place takes a click.

use kiss3d::egui::{Align2, DragValue, RichText, TextEdit, Ui};
use wits::Vec3;
use wits_games::Slot;

use super::theme::{self, ACCENT, faint};
use crate::reel::{Input, Live};
use crate::show::Show;
use crate::words::{capital, refusal};

/// What the next order is told, but for its place.
pub(super) struct Details {
    count: u32,
    name: String,
}

impl Default for Details {
    fn default() -> Self {
        Self { count: 4, name: String::new() }
    }
}

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    let Some(prompt) = show.reel.live().and_then(Live::prompt).filter(|it| it.pieces.is_empty())
    else {
        show.panels.order = None;
        return;
    };
    theme::float("orders", ui.available_rect_before_wrap(), Align2::LEFT_TOP).show(
        ui.ctx(),
        |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(270.0);
                ui.heading(&prompt.title);
                prompt.state.iter().for_each(|line| drop(ui.label(line)));
                for form in prompt.forms {
                    ui.separator();
                    ui.horizontal(|ui| {
                        let is_picked = show.panels.order == Some(form.verb);
                        let button =
                            kiss3d::egui::Button::new(capital(form.verb)).selected(is_picked);
                        if ui.add(button).clicked() {
                            show.panels.order = (!is_picked).then_some(form.verb);
                            if !form.slots.contains(&Slot::Place) {
                                place(show, Vec3::ZERO);
                                show.panels.order = None;
                            }
                        }
                        if form.slots.contains(&Slot::Count) {
                            ui.add(
                                DragValue::new(&mut show.panels.details.count)
                                    .range(1..=9999)
                                    .speed(0.1),
                            );
                        }
                        if form.slots.contains(&Slot::Name) {
                            ui.add(
                                TextEdit::singleline(&mut show.panels.details.name)
                                    .desired_width(90.0),
                            );
                        }
                        if is_picked {
                            ui.colored_label(ACCENT, "Click the ground.");
                        }
                    });
                    ui.label(faint(form.about).small());
                }
                ui.separator();
                ui.horizontal(|ui| {
                    if ui.button(RichText::new("Go on (Enter)").color(ACCENT)).clicked() {
                        show.resume();
                    }
                    if show.reel.live().is_some_and(Live::can_undo_order)
                        && ui.button("Undo").clicked()
                    {
                        show.undo_order();
                    }
                });
            });
        },
    );
}

/// Gives the order that is picked.
pub(crate) fn place(show: &mut Show, point: Vec3) {
    let Some(prompt) = show.reel.live().and_then(Live::prompt) else { return };
    let Some(form) = prompt.forms.iter().find(|form| Some(form.verb) == show.panels.order) else {
        return;
    };
    let words = form.slots.iter().map(|slot| match slot {
        Slot::Place => format!(" {:.1},{:.1}", point.x, point.z),
        Slot::Count => format!(" {}", show.panels.details.count),
        _ => format!(" {}", show.panels.details.name),
    });
    match prompt.parse(&format!("{}{}", form.verb, words.collect::<String>())) {
        Ok(order) => drop(show.give(Input::Order(order))),
        Err(error) => show.tell(&refusal(&error)),
    }
}
