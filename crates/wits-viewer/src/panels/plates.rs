//! The health and statuses above each character that has a plate, and the words that rise from them.

use kiss3d::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Ui, pos2, vec2};
use wits::Vec3;
use wits::trace::Plate;

use super::theme::{self, ODD, TEXT, WELL};
use crate::reel::{Actor, CALLOUT};
use crate::render::{Rgb, mix};
use crate::scene::Shot;
use crate::show::Show;

const BAR: [f32; 2] = [34.0, 11.0];
const LINE: f32 = 19.0;

pub(crate) fn show(ui: &Ui, scene: &Response, show: &Show, shot: Shot) {
    let (painter, moment) = (ui.painter_at(scene.rect), show.moment());
    let above = |actor: &Actor| {
        let top = actor
            .place(moment, shot.blend)?
            .transform_point3(Vec3::Y * (actor.figure?.size.y + 0.25));
        shot.lens.project(top).map(|at| pos2(at.x, at.y))
    };
    for actor in moment.actors().filter(|actor| shot.viewer != Some(actor.id)) {
        if let (Some(plate), Some(figure), Some(at)) = (&actor.plate, actor.figure, above(actor)) {
            draw_plate(&painter, at, plate, figure.color);
        }
    }

    let waited = show.hand.as_ref().map_or(0.0, |hand| hand.waited);
    for (place, (tick, callout)) in moment.callouts.iter().enumerate() {
        let age = (moment.seconds(moment.tick.saturating_sub(*tick)) as f32 + waited) / CALLOUT;
        let later = moment
            .callouts
            .iter()
            .skip(place + 1)
            .filter(|(_, it)| it.agent == callout.agent)
            .count();
        if let Some(at) = moment.remembered(callout.agent).and_then(above).filter(|_| age < 1.0) {
            let at = at - vec2(0.0, 16.0 + 22.0 * age.sqrt() + LINE * later as f32);
            let (font, share) = (
                FontId::proportional(if callout.text.len() > 3 { 16.0 } else { 22.0 }),
                (3.0 - 3.0 * age).min(1.0),
            );
            for shift in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
                painter.text(
                    at + shift,
                    Align2::CENTER_BOTTOM,
                    &callout.text,
                    font.clone(),
                    WELL.gamma_multiply(share),
                );
            }
            painter.text(
                at,
                Align2::CENTER_BOTTOM,
                &callout.text,
                font,
                theme::color(callout.color).gamma_multiply(share),
            );
        }
    }
}

fn draw_plate(painter: &Painter, mut at: Pos2, plate: &Plate, color: Rgb) {
    if let Some([left, most]) = plate.health {
        let bar = Rect::from_center_size(at - vec2(0.0, BAR[1] / 2.0), BAR.into());
        let share = (left as f32 / most.max(1) as f32).min(1.0);
        painter.rect_filled(bar.expand(1.0), 3, WELL.gamma_multiply(0.9));
        painter.rect_filled(
            bar.with_max_x(bar.left() + bar.width() * share),
            2,
            theme::color(mix(color, [255; 3], 0.08)),
        );
        painter.text(
            bar.center(),
            Align2::CENTER_CENTER,
            left,
            FontId::proportional(11.0),
            Color32::WHITE,
        );
        at.y -= BAR[1] + 2.0;
    }
    for mark in &plate.marks {
        let color = if plate.health.is_some() { ODD } else { TEXT };
        let words = painter.layout_no_wrap(mark.to_string(), FontId::proportional(10.5), color);
        let chip = Align2::CENTER_BOTTOM.anchor_size(at, words.size());
        painter.rect_filled(chip.expand2(vec2(3.0, 0.0)), 3, WELL.gamma_multiply(0.85));
        painter.galley(chip.min, words, color);
        at.y -= chip.height() + 1.0;
    }
}
