//! The count of enemies in sight. When it changes it swells, rolls over and sends out a ring.

use kiss3d::egui::{
    Align2, Color32, FontId, Id, LayerId, Order, Painter, Pos2, Rect, Stroke, Ui, vec2,
};

use super::theme::{self, ACCENT, BAD, FAINT, GOOD, PANEL, TEXT};
use crate::show::Show;

const SECONDS: f32 = 1.2;
const RADIUS: f32 = 27.0;
const WIDTH: f32 = 188.0;

/// It goes by the window's clock, since the game's stands still in a player's turn.
#[derive(Clone, Copy)]
pub(super) struct Count {
    now: usize,
    before: usize,
    changed_at: f64,
}

impl Count {
    /// Gives how far its animation has come, from 0 to 1.
    fn update(&mut self, now: usize, time: f64) -> f32 {
        if now != self.now {
            *self = Self { now, before: self.now, changed_at: time };
        }
        (((time - self.changed_at) / f64::from(SECONDS)) as f32).clamp(0.0, 1.0)
    }
}

/// One for the team whose eyes are used, or else one for each.
pub(super) fn show(ui: &Ui, show: &mut Show) {
    let (moment, time) = (show.reel.moment(), ui.input(|input| input.time));
    let (scene, eyes) = (ui.available_rect_before_wrap(), moment.fog().map(|fog| fog.team));
    let fogs: Vec<_> =
        moment.fogs.values().filter(|fog| eyes.is_none_or(|team| team == fog.team)).collect();
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Middle, Id::new("lookout")));
    for (place, fog) in fogs.iter().enumerate() {
        let now = fog.seen.len();
        let count = show.panels.counts.entry(fog.team).or_insert(Count {
            now,
            before: now,
            changed_at: f64::MIN,
        });
        let progress = count.update(now, time);
        let left = (place as f32 - fogs.len() as f32 / 2.0) * (WIDTH + 16.0);
        let (words, color) = match eyes {
            Some(_) => (
                if now == 1 { "enemy\nin sight" } else { "enemies\nin sight" }.to_owned(),
                if now > 0 { BAD } else { FAINT },
            ),
            None => (format!("enemies that\n{} sees", fog.team), theme::color(fog.color)),
        };
        badge(
            &painter,
            scene.center_top() + vec2(left + RADIUS + 14.0, RADIUS + 20.0),
            *count,
            progress,
            &words,
            color,
        );
    }
}

fn badge(
    painter: &Painter,
    center: Pos2,
    count: Count,
    progress: f32,
    words: &str,
    color: Color32,
) {
    let (left, rise) = (1.0 - progress, count.now as f32 - count.before as f32);
    let card = Rect::from_min_size(
        center - vec2(RADIUS + 6.0, RADIUS + 6.0),
        vec2(WIDTH, 2.0 * RADIUS + 12.0),
    );
    painter.rect_filled(card, RADIUS + 6.0, PANEL.gamma_multiply(0.92));
    painter.text(
        center + vec2(RADIUS + 12.0, 0.0),
        Align2::LEFT_CENTER,
        words,
        FontId::proportional(15.0),
        TEXT,
    );

    let flash = if rise > 0.0 { ACCENT } else { GOOD };
    let radius = RADIUS * (1.0 + 0.55 * (std::f32::consts::PI * (2.0 * progress).min(1.0)).sin());
    painter.circle_stroke(
        center,
        RADIUS + 60.0 * progress,
        Stroke::new(5.0 * left, flash.gamma_multiply(left)),
    );
    painter.circle(
        center,
        radius,
        color.gamma_multiply(0.8).to_opaque().lerp_to_gamma(flash, left * left),
        Stroke::new(2.0, TEXT),
    );
    let roll = (1.0 - 3.0 * progress).max(0.0);
    // Whole sizes, so that few sets of glyphs are made.
    let font = FontId::proportional(4.0 * (radius / 3.0).round());
    for (number, shift, share) in [(count.before, roll - 1.0, roll), (count.now, roll, 1.0 - roll)]
    {
        let at = center + vec2(0.0, shift * rise.signum() * 0.8 * radius);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            number,
            font.clone(),
            Color32::WHITE.gamma_multiply(share),
        );
    }
    let at = card.center_bottom() + vec2(0.0, 16.0 + 14.0 * progress);
    painter.text(
        at,
        Align2::LEFT_CENTER,
        format!("{rise:+}"),
        FontId::proportional(28.0),
        flash.gamma_multiply(left.sqrt()),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn count_animates_once_for_each_change() {
        let mut count = Count { now: 2, before: 2, changed_at: f64::MIN };
        let frames = [(2, 0.0), (3, 10.0), (3, 10.6), (3, 12.0), (1, 13.0)];
        assert_eq!(
            frames.map(|(now, time)| (100.0 * count.update(now, time)).round()),
            [100.0, 0.0, 50.0, 100.0, 0.0]
        );
        assert_eq!((count.before, count.now), (3, 1));
    }
}
