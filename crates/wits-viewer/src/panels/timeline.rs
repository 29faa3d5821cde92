//! The bottom of the window: play, step, speed, and a track to scrub with a mark for each event.

use kiss3d::egui::containers::menu::{MenuButton, MenuConfig};
use kiss3d::egui::{
    self, Align, Align2, Color32, FontId, Layout, PopupCloseBehavior, Rect, RichText, Sense, Shape,
    Stroke, Ui, pos2, vec2,
};
use wits::Name;

use super::theme::{self, ACCENT, BAD, COOL, FAINT, GOOD, ODD, RAISED, RULE, TEXT, WELL, faint};
use crate::reel::Mark;
use crate::show::{SPEEDS, Show};
use crate::words::{clock, spaced};

/// The events that a crowd or a game has too many of to mark unless they are asked for.
const ROUTINE: [&str; 30] = [
    "arrived",
    "began",
    "blocked",
    "dodged",
    "evaded",
    "damaged",
    "forgot",
    "formed_ranks",
    "halted",
    "heads_for_slot",
    "healed",
    "heard",
    "keeps_behind",
    "lost_sight",
    "marches_on",
    "missed",
    "narrowed_ranks",
    "no_slot",
    "pushed",
    "saw",
    "slows",
    "slows_for",
    "spotted",
    "status",
    "told",
    "took_turn",
    "used",
    "waits_for",
    "waits_turn",
    "widened_ranks",
];
const FEW_ACTORS: usize = 20;
/// Red is kept for these.
const MISHAPS: [&str; 3] = ["killed", "stuck", "unreachable"];
const COLORS: [Color32; 8] = [
    ACCENT,
    COOL,
    GOOD,
    ODD,
    Color32::from_rgb(255, 150, 90),
    TEXT,
    Color32::from_rgb(255, 130, 190),
    Color32::from_rgb(70, 216, 200),
];
const LANES: usize = 3;
/// A click within so many points of a mark goes to its very tick.
const SNAP: f32 = 3.0;

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    ui.horizontal(|ui| {
        transport(ui, show);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| legend(ui, show));
    });
    track(ui, show);
}

fn transport(ui: &mut Ui, show: &mut Show) {
    const PLAY: &[[f32; 2]] = &[[-4.0, -6.0], [6.0, 0.0], [-4.0, 6.0]];
    const STEP: &[[f32; 2]] = &[[-5.0, -5.0], [3.0, 0.0], [-5.0, 5.0]];
    const BAR: &[[f32; 2]] = &[[2.5, -5.5], [5.0, -5.5], [5.0, 5.5], [2.5, 5.5]];
    if icon(ui, &[(STEP, -1.0), (BAR, -1.0)], "Back a tick (Left)") {
        show.step(-1);
    }
    let shapes: &[_] =
        if show.playback.is_paused { &[(PLAY, 1.0)] } else { &[(BAR, 1.0), (BAR, -1.0)] };
    if icon(ui, shapes, "Pause, or play (Space)") {
        show.play_or_pause();
    }
    if icon(ui, &[(STEP, 1.0), (BAR, 1.0)], "On a tick (Right)") {
        show.step(1);
    }
    egui::ComboBox::from_id_salt("speed")
        .width(60.0)
        .selected_text(format!("{}×", show.playback.speed))
        .show_ui(ui, |ui| {
            for speed in SPEEDS {
                ui.selectable_value(&mut show.playback.speed, speed, format!("{speed}×"));
            }
        });
    let moment = show.moment();
    ui.label(RichText::new(clock(moment.seconds(moment.tick))).monospace().size(14.0));
    ui.label(faint(format!("tick {}", moment.tick)).monospace());
    if show.playback.goal.is_some() {
        ui.spinner();
    } else if show.reel.live().is_some_and(|live| live.is_in_the_past()) {
        let about = "Drops what came after this tick, and goes on with the latest assets (Enter). Play only replays it.";
        if ui.button(RichText::new("Resume from here").color(ACCENT)).on_hover_text(about).clicked()
        {
            show.resume();
        }
    }
}

/// A button with polygons on it, each mirrored or not.
fn icon(ui: &mut Ui, shapes: &[(&[[f32; 2]], f32)], about: &str) -> bool {
    let response = ui.add(egui::Button::new("").min_size(vec2(32.0, 23.0))).on_hover_text(about);
    for &(corners, side) in shapes {
        let corners = corners.iter().map(|&[x, y]| response.rect.center() + side * vec2(x, y));
        ui.painter().add(Shape::convex_polygon(corners.collect(), TEXT, Stroke::NONE));
    }
    response.clicked()
}

fn is_shown(show: &Show, kind: Name) -> bool {
    let is_usual = || {
        show.moment().actor_count() <= FEW_ACTORS && show.moment().stage().is_none()
            || !ROUTINE.contains(&kind.as_str())
    };
    show.panels.marks.get(&kind).copied().unwrap_or_else(is_usual)
}

/// Each kind that is shown, with its color and its marks.
fn lanes(show: &Show) -> impl Iterator<Item = (Name, Color32, &[Mark])> {
    let shown = show.reel.marks().0.iter().filter(|(kind, _)| is_shown(show, **kind));
    let mut shown: Vec<_> = shown.map(|(kind, track)| (*kind, &track.marks[..])).collect();
    // By when each first came, so that a new kind changes no other's color.
    shown.sort_by_key(|(_, marks)| marks.first().map(|mark| mark.tick));
    shown.into_iter().zip(COLORS.into_iter().cycle()).map(|((kind, marks), color)| {
        (kind, if MISHAPS.contains(&kind.as_str()) { BAD } else { color }, marks)
    })
}

fn legend(ui: &mut Ui, show: &mut Show) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Marks").config(config).ui(ui, |ui| {
        let kinds: Vec<Name> = show.reel.marks().0.keys().copied().collect();
        if kinds.is_empty() {
            ui.label(faint("Nothing has happened yet."));
        }
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for kind in kinds {
                let mut is_on = is_shown(show, kind);
                if ui.checkbox(&mut is_on, spaced(kind)).changed() {
                    show.panels.marks.insert(kind, is_on);
                }
            }
        });
    });
    ui.spacing_mut().item_spacing.x = 3.0;
    for (kind, color, _) in lanes(show) {
        if ui.available_width() > 130.0 {
            ui.add_space(7.0);
            ui.label(faint(spaced(kind)).small());
            theme::dot(ui, color);
        }
    }
}

fn track(ui: &mut Ui, show: &mut Show) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let (moment, (first, last)) = (show.moment(), show.reel.ticks().into_inner());
    // A live game's track grows in leaps, so that its marks stand still in between.
    let half_minute = moment.rate.ticks_in(30.0);
    let span = match show.reel.live() {
        Some(_) => ((last - first) / half_minute + 1).next_power_of_two() * half_minute,
        None => (last - first).max(1),
    } as f64;
    let x_of =
        |tick: u64| rect.left() + (tick.saturating_sub(first) as f64 / span) as f32 * rect.width();
    let painter = ui.painter_at(rect.expand2(vec2(6.0, 0.0)));
    painter.rect_filled(rect, 4, WELL);
    painter.rect_filled(rect.with_max_x(x_of(last)), 4, RAISED);

    let rate = u64::from(moment.rate.per_second());
    let steps = [1, 5, 15, 60, 300, 900, 3600, 21_600].into_iter().map(|seconds| seconds * rate);
    for step in steps.filter(|&step| x_of(first.saturating_add(step)) - rect.left() > 80.0).take(1)
    {
        for tick in (first.div_ceil(step)..)
            .map_while(|it| it.checked_mul(step))
            .take_while(|&it| x_of(it) < rect.right() - 30.0)
        {
            painter.vline(x_of(tick), rect.y_range(), Stroke::new(1.0, RULE));
            let text = format!("{}:{:02}", tick / rate / 60, tick / rate % 60);
            painter.text(
                pos2(x_of(tick) + 4.0, rect.bottom() - 1.0),
                Align2::LEFT_BOTTOM,
                text,
                FontId::proportional(10.5),
                FAINT,
            );
        }
    }

    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let (count, mut near) = (lanes(show).count().clamp(1, LANES), Vec::new());
    let height = (rect.height() - 16.0) / count as f32;
    for (lane, (_, color, marks)) in lanes(show).enumerate() {
        let top = rect.top() + 3.0 + height * (lane % count) as f32;
        for mark in marks {
            let is_own = show.selected().is_some() && mark.agent == show.selected();
            let shape = Rect::from_min_size(
                pos2(x_of(mark.tick) - 1.0, top),
                vec2(if is_own { 4.0 } else { 2.5 }, height.max(5.0)),
            );
            painter.rect_filled(shape, 1, color);
            near.extend(
                pointer
                    .map(|at| (at.x - x_of(mark.tick)).abs())
                    .filter(|&gap| gap <= SNAP)
                    .map(|gap| (gap, mark, color)),
            );
        }
    }
    let head = x_of(show.playback.goal.unwrap_or(moment.tick).min(last));
    painter.vline(head, rect.y_range(), Stroke::new(2.0, Color32::WHITE));
    painter.circle_filled(pos2(head, rect.top() + 4.0), 4.0, Color32::WHITE);

    let Some(pointer) = pointer else { return };
    let share = f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0));
    let nearest = near.iter().min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !response.dragged());
    let tick = nearest
        .map_or(first.saturating_add((share * span).round() as u64).min(last), |it| it.1.tick);
    near.sort_by_key(|(_, mark, _)| mark.tick);
    theme::float(
        "marks",
        Rect::from_pos(pos2(pointer.x, rect.top() - 30.0)).expand(12.0),
        Align2::CENTER_BOTTOM,
    )
    .order(egui::Order::Tooltip)
    .interactable(false)
    .show(ui.ctx(), |ui| {
        theme::tip().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(faint(format!("{}, tick {tick}", clock(moment.seconds(tick)))));
            near.iter()
                .take(8)
                .for_each(|(_, mark, color)| drop(ui.colored_label(*color, &mark.text)));
        });
    });
    if (response.clicked() || response.dragged() || response.drag_stopped()) && tick != moment.tick
    {
        show.go_to(tick);
    }
}
