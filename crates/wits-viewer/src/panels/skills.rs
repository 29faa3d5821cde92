//! A player's turn on a board: the pieces that can act, and what the picked one can do.

use kiss3d::egui::text::LayoutJob;
use kiss3d::egui::{Align2, Button, FontId, RichText, TextFormat, Ui, vec2};
use wits_games::Offer;

use super::theme::{self, ACCENT, FAINT, TEXT, faint};
use crate::show::Show;
use crate::words::capital;

const WIDTH: f32 = 760.0;

pub(super) fn show(ui: &Ui, show: &mut Show) {
    let Some(hand) = &show.hand else { return };
    let scene = ui.available_rect_before_wrap();
    let (mut piece, mut offer, mut is_left_to_ai) = (None, None, false);
    theme::float("skills", scene, Align2::CENTER_BOTTOM).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH.min(scene.width() - 56.0).max(100.0));
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new("Your turn").color(ACCENT).size(16.0));
                for &it in &hand.prompt.pieces {
                    let name = show.moment().name(it);
                    let own = name.split_once(' ').map_or(&*name, |(_, own)| own);
                    piece = ui
                        .selectable_label(it == hand.piece, capital(own))
                        .clicked()
                        .then_some(it)
                        .or(piece);
                }
            });
            ui.horizontal_wrapped(|ui| {
                for (index, it) in hand.offers.iter().enumerate() {
                    let button = Button::new(caption(&it.name, &it.note, it.refusal.is_none()))
                        .selected(index == hand.picked);
                    let button = ui.add(button.min_size(vec2(84.0, 42.0))).on_hover_text(help(it));
                    offer = button.clicked().then_some(index).or(offer);
                }
                let button =
                    Button::new(caption("AI's choice", "Enter", true)).min_size(vec2(84.0, 42.0));
                is_left_to_ai =
                    ui.add(button).on_hover_text("The AI makes this one move for you.").clicked();
            });
            ui.label(faint(hand.offer().map_or(String::new(), help)).small());
        });
    });
    piece.into_iter().for_each(|piece| show.pick_piece(piece));
    offer.into_iter().for_each(|offer| show.pick_offer(offer));
    if is_left_to_ai {
        show.resume();
    }
}

fn caption(name: &str, note: &str, is_usable: bool) -> LayoutJob {
    let mut text = LayoutJob::default();
    let color = if is_usable { TEXT } else { FAINT.gamma_multiply(0.6) };
    text.append(&capital(name), 0.0, TextFormat::simple(FontId::proportional(14.5), color));
    text.append(&format!("\n{note} "), 0.0, TextFormat::simple(FontId::proportional(11.0), FAINT));
    text
}

fn help(offer: &Offer) -> String {
    match &offer.refusal {
        Some(refusal) => format!("{} Not now: {refusal}.", offer.about),
        None if offer.previews.is_empty() && offer.order.is_none() => {
            format!("{} There is no tile for it now.", offer.about)
        }
        None => offer.about.clone(),
    }
}
