//! In space: a bracket on each ship, and the selected one's sights, hull and radar.

use kiss3d::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, pos2,
    vec2,
};
use wits::Vec3;
use wits::glam::Affine3A;

use super::theme::{self, ACCENT, BAD, FAINT, GOOD, PANEL, RULE, TEXT, WELL};
use crate::camera::Mode;
use crate::reel::{Actor, Moment};
use crate::scene::Shot;
use crate::show::Show;

/// The radar's radius, in points.
const SCOPE: f32 = 78.0;
/// Ships that are nearer than so many meters are named.
const NAMED: f32 = 260.0;

pub(crate) fn show(ui: &Ui, scene: &Response, show: &Show, shot: Shot) {
    let (painter, moment) = (ui.painter_at(scene.rect), show.moment());
    let Some(range) = moment.stage().and_then(|stage| stage.radar) else { return };
    let own = show
        .selected()
        .and_then(|it| moment.actor(it))
        .and_then(|it| Some((it, it.place(moment, shot.blend)?)));
    let is_riding = show.camera.mode() != Mode::Orbit;
    for ship in moment.actors().filter(|it| team(it).is_some()) {
        let is_own = show.selected() == Some(ship.id);
        let is_sensed = own
            .zip(ship.pose)
            .is_none_or(|((_, own), it)| it.position.distance(own.translation.into()) <= range);
        if !is_riding || !is_own && is_sensed {
            bracket(&painter, ship, is_own, moment, shot);
        }
    }
    let Some((ship, place)) = own else { return };
    if is_riding {
        sights(&painter, ship, place, moment, shot);
        pointer(&painter, scene.rect, ship, place, range, moment);
    }
    let center = scene.rect.right_bottom() - vec2(SCOPE + 16.0, SCOPE + 92.0);
    radar(&painter, center, place, range, moment);
    let rect = Rect::from_center_size(center + vec2(0.0, SCOPE + 12.0), vec2(2.0 * SCOPE, 8.0));
    let (hull, speed) = (
        ship.figure.and_then(|it| it.health).unwrap_or(1.0),
        ship.pose.map_or(0.0, |it| it.velocity.length()),
    );
    gauge(&painter, rect, hull);
    let text = format!("Hull {:.0}%    {speed:.0} m/s", (100.0 * hull).ceil());
    painter.text(
        rect.center_bottom() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        text,
        FontId::proportional(13.0),
        TEXT,
    );
}

fn team(actor: &Actor) -> Option<&str> {
    actor.identity.as_ref()?.team.as_deref()
}

/// The way to turn toward the nearest enemy on the radar, unless that is ahead.
fn pointer(
    painter: &Painter,
    scene: Rect,
    ship: &Actor,
    place: Affine3A,
    range: f32,
    moment: &Moment,
) {
    let enemies = moment.actors().filter(|it| team(it).is_some() && team(it) != team(ship));
    let ways = enemies.filter_map(|it| Some(place.inverse().transform_point3(it.pose?.position)));
    let nearest = ways.min_by(|a, b| a.length().total_cmp(&b.length()));
    if let Some(way) = nearest.filter(|it| it.length() <= range && -it.z < 0.9 * it.length()) {
        let way = vec2(way.x, -way.y).normalized();
        painter.arrow(
            scene.center() + way * 0.2 * scene.height(),
            way * 30.0,
            Stroke::new(2.5, BAD),
        );
    }
}

fn on_screen(point: Vec3, shot: Shot) -> Option<Pos2> {
    shot.lens.project(point).map(|at| pos2(at.x, at.y))
}

fn gauge(painter: &Painter, rect: Rect, share: f32) {
    painter.rect_filled(rect, 2, WELL);
    painter.rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share),
        2,
        if share < 0.3 { BAD } else { GOOD },
    );
}

fn bracket(
    painter: &Painter,
    ship: &Actor,
    is_selected: bool,
    moment: &Moment,
    shot: Shot,
) -> Option<()> {
    let (figure, position) =
        (ship.figure?, Vec3::from(ship.place(moment, shot.blend)?.translation));
    let distance = position.distance(shot.lens.eye);
    let side = (1.3 * figure.size.x / (distance * shot.lens.pixel())).clamp(13.0, 400.0);
    let rect = Rect::from_center_size(on_screen(position, shot)?, Vec2::splat(side));
    let color = if is_selected { ACCENT } else { theme::color(figure.color) };
    painter.rect_stroke(rect, 3, Stroke::new(1.0, color.gamma_multiply(0.75)), StrokeKind::Outside);
    if let Some(hull) = figure.health.filter(|&it| it < 1.0) {
        gauge(
            painter,
            Rect::from_min_size(rect.left_bottom() + vec2(0.0, 3.0), vec2(side, 3.0)),
            hull,
        );
    }
    if distance < NAMED || is_selected {
        painter.text(
            rect.right_top() + vec2(4.0, 0.0),
            Align2::LEFT_TOP,
            ship.name(),
            FontId::proportional(11.5),
            FAINT,
        );
    }
    Some(())
}

/// A shot hits when the cross is on the ring, so both are drawn at the same distance.
fn sights(painter: &Painter, ship: &Actor, place: Affine3A, moment: &Moment, shot: Shot) {
    let lead = moment
        .strands
        .iter()
        .find(|it| it.model == "lead" && it.agent == Some(ship.id))
        .and_then(|it| it.points.first());
    if let Some(at) =
        on_screen(place.transform_point3(Vec3::NEG_Z * lead.map_or(400.0, |it| it.length())), shot)
    {
        for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            painter.line_segment([at + way * 5.0, at + way * 13.0], Stroke::new(1.5, TEXT));
        }
    }
    if let Some(at) = lead.and_then(|&it| on_screen(place.transform_point3(it), shot)) {
        painter.circle(at, 6.0, Color32::TRANSPARENT, Stroke::new(2.0, ACCENT));
    }
}

/// Seen from above the ship, with its nose up and what is near spread out. A stalk shows how far above or below each is.
fn radar(painter: &Painter, center: Pos2, place: Affine3A, range: f32, moment: &Moment) {
    painter.circle(center, SCOPE, PANEL.gamma_multiply(0.8), Stroke::new(1.5, RULE));
    painter.circle_stroke(center, SCOPE / 2.0, Stroke::new(1.0, RULE));
    for side in [-0.5, 0.5] {
        painter.line_segment([center, center + vec2(side, -0.866) * SCOPE], Stroke::new(1.0, RULE));
    }
    let inward = place.inverse();
    for (actor, (figure, pose)) in
        moment.actors().filter_map(|it| Some((it, it.figure.zip(it.pose)?)))
    {
        let (offset, is_missile) =
            (inward.transform_point3(pose.position) / range, figure.model == "missile");
        if offset.length() <= 1.0 && (is_missile || team(actor).is_some()) {
            let offset = offset.normalize_or_zero() * offset.length().sqrt() * SCOPE;
            let (foot, color) = (center + vec2(offset.x, offset.z), theme::color(figure.color));
            let head = foot - vec2(0.0, 0.3 * offset.y);
            painter.line_segment([foot, head], Stroke::new(1.0, color.gamma_multiply(0.6)));
            match is_missile {
                true => painter.circle(head, 2.0, TEXT, Stroke::new(1.0, color)),
                false => painter.circle_filled(head, 2.0 + figure.size.x / 14.0, color),
            };
        }
    }
}
