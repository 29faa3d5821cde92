//! The words that stand in the scene, and those under the pointer.

use kiss3d::egui::{self, Align2, Color32, FontId, Rect, Response, Ui, pos2, vec2};
use wits::Vec2;

use super::theme;
use crate::layers::Board;

/// The pointer is on a spot within so many points.
const REACH: f32 = 14.0;

pub(crate) fn show(ui: &Ui, scene: &Response, board: &Board<'_>, pointer: Option<Vec2>) {
    let (painter, lens, mut taken) =
        (ui.painter_at(scene.rect), board.shot.lens, Vec::<Rect>::new());
    for (place, text, color) in &board.labels {
        let Some(at) = lens.project(*place) else { continue };
        let words =
            painter.layout_no_wrap(text.clone(), FontId::proportional(12.5), theme::color(*color));
        let rect = Align2::CENTER_BOTTOM
            .anchor_size(pos2(at.x, at.y - 7.0), words.size())
            .expand2(vec2(5.0, 2.0));
        if scene.rect.intersects(rect) && !taken.iter().any(|other| other.intersects(rect)) {
            painter.rect_filled(rect, 4, theme::PANEL.gamma_multiply(0.82));
            painter.galley(rect.min + vec2(5.0, 2.0), words, Color32::WHITE);
            taken.push(rect);
        }
    }

    let Some(pointer) = pointer.filter(|_| !scene.dragged()) else { return };
    let gaps = board
        .spots
        .iter()
        .filter_map(|(place, text)| Some((lens.project(*place)?.distance(pointer), text)));
    let spot = gaps.filter(|(gap, _)| *gap < REACH).min_by(|a, b| a.0.total_cmp(&b.0));
    let text = spot.map_or_else(|| board.readings.join("\n"), |(_, text)| text.clone());
    if !text.is_empty() {
        let place = Rect::from_min_size(pos2(pointer.x, pointer.y), vec2(60.0, 60.0));
        theme::float("spot", place, Align2::LEFT_TOP)
            .order(egui::Order::Tooltip)
            .interactable(false)
            .show(ui.ctx(), |ui| {
                theme::tip().show(ui, |ui| ui.add(egui::Label::new(text).extend()));
            });
    }
}
