//! Its controls, as a player's would look, and the steering and the route behind them.

use kiss3d::egui::{Align2, FontId, Frame, Grid, RichText, Sense, Stroke, Ui, Vec2, vec2};
use wits::trace::{Record, Steering};
use wits::{Controls, Value, Vec3};

use super::Case;
use crate::layers::request_color;
use crate::panels::theme::{self, ACCENT, COOL, FAINT, RAISED, RULE, TEXT, WELL, faint};
use crate::words::{self, spaced};

/// A press that has taken effect stays lit for so many seconds.
const LIT_SECONDS: f64 = 0.25;

pub(super) fn show(ui: &mut Ui, case: Case<'_>) {
    let Some((tick, steering)) =
        case.all(|it| if let Record::Steering(it) = it { Some(it) } else { None }).next()
    else {
        ui.label(faint("No controls are recorded for it at this tick."));
        return;
    };
    let who = if steering.is_played { "A player" } else { "Its AI" };
    ui.label(
        faint(format!(
            "{who} holds these. They last changed {}.",
            words::ago(case.moment, tick).replace("now", "in this tick")
        ))
        .small(),
    );
    ui.horizontal_top(|ui| {
        stick(ui, &steering.controls);
        ui.vertical(|ui| buttons(ui, case, steering));
    });

    theme::section(ui, "Steering");
    let velocity = case.actor.pose.map_or(Vec3::ZERO, |pose| pose.velocity);
    let requests = steering
        .requests
        .iter()
        .map(|&(name, it)| (name.as_str(), it, theme::color(request_color(name))));
    let rows: Vec<_> = requests.chain([("the body's velocity", velocity, TEXT)]).collect();
    let fastest = rows.iter().map(|row| row.1.length()).fold(1.0, f32::max);
    Grid::new("requests").num_columns(3).min_col_width(110.0).show(ui, |ui| {
        for (name, velocity, color) in rows {
            let is_winner = steering.contest.as_ref().is_some_and(|it| it.0 == name);
            let unit = if steering.contest.is_some() && color != TEXT { "m/s²" } else { "m/s" };
            ui.label(name.replace('_', " ") + if is_winner { " (won)" } else { "" });
            theme::meter(ui, 110.0, velocity.length() / fastest, color);
            ui.label(format!("{:.2} {unit}", velocity.length()));
            ui.end_row();
        }
    });
    route(ui, case);
}

/// Seen from above, with -Z up.
fn stick(ui: &mut Ui, controls: &Controls) {
    const RADIUS: f32 = 56.0;
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS + 34.0), Sense::hover());
    let (painter, center) = (ui.painter(), rect.center());
    let at = |way: Vec3| center + vec2(way.x, way.z) * RADIUS;
    painter.circle(center, RADIUS, WELL, Stroke::new(1.5, RULE));
    for (axis, name) in [(Vec3::X, "+X"), (Vec3::NEG_Z, "-Z")] {
        painter.line_segment([at(-axis), at(axis)], Stroke::new(1.0, RAISED));
        painter.text(
            at(axis * 1.19),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(10.0),
            FAINT,
        );
    }
    let joystick =
        Some(Vec3::new(-controls.turn.y, 0.0, -controls.turn.x)).filter(|&it| it != Vec3::ZERO);
    if let Some(facing) = joystick.or(controls.facing.and_then(|it| it.with_y(0.0).try_normalize()))
    {
        painter.arrow(center, at(facing) - center, Stroke::new(1.5, COOL));
    }
    let tip = at(controls.movement.clamp_length_max(1.0) * 0.84);
    painter.line_segment([center, tip], Stroke::new(4.0, ACCENT.gamma_multiply(0.5)));
    painter.circle_filled(tip, 9.0, ACCENT);
}

fn buttons(ui: &mut Ui, case: Case<'_>, steering: &Steering) {
    let (moment, pressed) = (case.moment, case.actor.pressed);
    ui.add_space(14.0);
    ui.colored_label(
        ACCENT,
        format!(
            "Stick: {:.0}% of its top speed",
            steering.controls.movement.length().min(1.0) * 100.0
        ),
    );
    ui.colored_label(
        COOL,
        if moment.is_space() {
            "Joystick: along the arrow"
        } else if steering.controls.facing.is_some() {
            "Facing: along the arrow"
        } else {
            "Facing: as it goes"
        },
    );
    let fresh =
        pressed.filter(|&(tick, _)| moment.seconds(moment.tick.saturating_sub(tick)) < LIT_SECONDS);
    ui.horizontal_wrapped(|ui| {
        for (button, name) in (0..).zip(moment.stage().iter().flat_map(|stage| &stage.buttons)) {
            let is_down = steering.controls.is_pressed(button)
                || fresh.is_some_and(|(_, it)| it.is_pressed(button));
            let (fill, color) = if is_down { (ACCENT, WELL) } else { (RAISED, FAINT) };
            Frame::new()
                .fill(fill)
                .corner_radius(10)
                .inner_margin(vec2(10.0, 3.0))
                .show(ui, |ui| ui.label(RichText::new(spaced(name)).color(color)));
        }
    });
    if let Some((tick, controls)) = pressed {
        let aim = controls
            .target
            .map(Value::from)
            .or(controls.aim.map(|aim| Value::from((aim * 10.0).round() / 10.0)));
        let aim = aim.map(|aim| format!(", at {}", words::value(&aim, moment))).unwrap_or_default();
        ui.label(faint(format!("Last press: {}{aim}", words::ago(moment, tick))).small());
    }
}

fn route(ui: &mut Ui, case: Case<'_>) {
    let Some((_, route)) =
        case.all(|it| if let Record::Route(it) = it { Some(it) } else { None }).next()
    else {
        return;
    };
    let here = case.actor.pose.map_or(Vec3::ZERO, |pose| pose.position);
    let length =
        route.points.iter().fold((0.0, here), |(sum, from), &to| (sum + from.distance(to), to)).0;
    theme::section(ui, "Route");
    let rows = [
        ("status", Some(spaced(route.status))),
        ("position", Some(Value::from(here).to_string())),
        ("goal", Some(words::value(&route.goal, case.moment))),
        ("path", (!route.points.is_empty()).then(|| format!("{length:.1} m to go"))),
        ("held up by", route.hindrance.map(|other| case.moment.name(other))),
    ];
    Grid::new("route").num_columns(2).striped(true).min_col_width(110.0).show(ui, |ui| {
        for (name, text) in rows.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            ui.label(faint(name));
            ui.label(text);
            ui.end_row();
        }
    });
}
