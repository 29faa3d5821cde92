//! Fighters' health and stamina, and the mark on the one that is locked on to.

use kiss3d::egui::{Align2, Color32, FontId, Painter, Rect, Response, Stroke, Ui, pos2, vec2};
use wits::Vec3;

use super::theme::{self, ACCENT, BAD, GOOD, PANEL, TEXT, WELL};
use crate::reel::{Actor, Moment};
use crate::scene::Shot;
use crate::show::{Lock, Show};
use crate::words::capital;

/// The seconds for which what a hit took stays in the bar.
const AFTERGLOW: f64 = 0.8;

pub(crate) fn show(ui: &Ui, scene: &Response, show: &Show, shot: Shot) {
    let (painter, moment) = (ui.painter_at(scene.rect), show.moment());
    let on = |actor: &Actor, share: f32| {
        let point = actor
            .place(moment, shot.blend)?
            .transform_point3(Vec3::Y * actor.figure?.size.y * share);
        shot.lens.project(point).map(|at| pos2(at.x, at.y))
    };
    let own = show.selected_actor().filter(|it| it.figure.is_some_and(|it| it.stamina.is_some()));
    let locked = if let (Lock::On(target), Some(_)) = (show.lock, show.driven()) {
        moment.actor(target)
    } else {
        None
    };
    let target = own.and_then(|own| locked.or(moment.target_of(own.id)));
    for actor in moment.actors().filter(|it| own.is_none_or(|own| own.id != it.id)) {
        if let Some(at) = on(actor, 1.18) {
            bars(&painter, Rect::from_center_size(at, vec2(44.0, 9.0)), actor, moment);
        }
    }
    if let Some(at) = target.and_then(|it| on(it, 0.62)).filter(|_| show.driven().is_some()) {
        painter.circle(at, 7.0, Color32::TRANSPARENT, Stroke::new(1.5, TEXT));
        painter.circle_filled(at, 2.0, TEXT);
    }

    let width = (0.5 * scene.rect.width() - 110.0).clamp(60.0, 300.0);
    let lefts = [-width - 24.0, 24.0].map(|shift| scene.rect.center().x + shift);
    for (actor, left) in
        [own, target].into_iter().zip(lefts).filter_map(|(it, left)| Some((it?, left)))
    {
        let rect = Rect::from_min_size(pos2(left, scene.rect.top() + 40.0), vec2(width, 24.0));
        painter.rect_filled(
            rect.with_min_y(rect.top() - 22.0).expand(8.0),
            8,
            PANEL.gamma_multiply(0.85),
        );
        let font = FontId::proportional(15.0);
        let above = vec2(0.0, -4.0);
        painter.text(
            rect.left_top() + above,
            Align2::LEFT_BOTTOM,
            capital(&actor.name()),
            font.clone(),
            TEXT,
        );
        let doing =
            actor.stance.map(|it| it.phase.as_str()).filter(|&it| it == "staggered").unwrap_or("");
        painter.text(rect.right_top() + above, Align2::RIGHT_BOTTOM, doing, font, theme::FAINT);
        bars(&painter, rect, actor, moment);
    }
}

/// Health above, and stamina below.
fn bars(painter: &Painter, rect: Rect, actor: &Actor, moment: &Moment) {
    let Some((health, stamina)) = actor.figure.and_then(|it| it.health.zip(it.stamina)) else {
        return;
    };
    let fresh = actor
        .hurts
        .iter()
        .filter(|(tick, _)| moment.seconds(moment.tick.saturating_sub(*tick)) < AFTERGLOW);
    let before = fresh.map(|&(_, before)| before).fold(health, f32::max);
    let (upper, lower) = rect.split_top_bottom_at_fraction(0.62);
    painter.rect_filled(rect.expand(1.0), 2, WELL.gamma_multiply(0.9));
    for (bar, share, color) in [
        (upper, before, ACCENT),
        (upper, health, BAD),
        (lower.with_min_y(lower.top() + 1.0), stamina, GOOD),
    ] {
        painter.rect_filled(
            bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)),
            1,
            color,
        );
    }
}
