//! Utility options by rank, with each consideration marked on a plot of its curve.

use kiss3d::egui::{
    Align, Align2, Color32, FontId, Frame, Label, Layout, Rect, RichText, Sense, Shape, Stroke, Ui,
    pos2, vec2,
};
use wits::trace::{
    Choice, Consideration, OutlineConsideration, OutlineNode, Record, Scored, Verdict,
};

use super::Case;
use crate::panels::theme::{self, ACCENT, BAD, COOL, FAINT, RAISED, RULE, TEXT, WELL, faint};
use crate::words::{self, number};

const MOST_OPTIONS: usize = 40;
/// The best options show their curves until so many plots are drawn. A click shows or hides any one's.
const USUAL_PLOTS: usize = 10;
const PLOTS_IN_A_ROW: usize = 3;

pub(super) fn show(ui: &mut Ui, case: Case<'_>) {
    let mut choices: Vec<_> =
        case.all(|it| if let Record::Choice(it) = it { Some(it) } else { None }).collect();
    choices.sort_by_key(|&(tick, _)| std::cmp::Reverse(tick));
    if choices.is_empty() {
        ui.label(faint(
            "It has weighed no options. A utility node in its behavior would show here.",
        ));
    }
    choices.into_iter().for_each(|(tick, choice)| show_choice(ui, case, tick, choice));
}

fn show_choice(ui: &mut Ui, case: Case<'_>, tick: u64, choice: &Choice) {
    let outline = case.moment.state.outline(choice.outline);
    let node = |index: u32| outline.and_then(|outline| outline.nodes.get(index as usize));
    let set =
        node(choice.node).map_or(String::new(), |set| format!("{} in {}, ", set.label, set.file));
    ui.label(faint(format!("{set}weighed {}", words::ago(case.moment, tick))).small());

    let mut options: Vec<&Scored> = choice.options.iter().collect();
    let standing = |it: &Scored| (it.verdict == Verdict::Chosen, it.score > 0.0, it.tier);
    options.sort_by(|a, b| standing(b).cmp(&standing(a)).then(b.score.total_cmp(&a.score)));
    let (best, mut plots) = (options.iter().map(|it| it.score).fold(1.0, f32::max), 0);
    for (rank, option) in options.iter().take(MOST_OPTIONS).enumerate() {
        plots += option.considerations.len();
        let id = ui.id().with((choice.outline, choice.node, rank));
        let is_flipped = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let card = Frame::new()
            .fill(RAISED.gamma_multiply(0.6))
            .corner_radius(5)
            .inner_margin(8)
            .show(ui, |ui| {
                head(ui, case, rank, option, node(option.node), best);
                if (rank == 0 || plots <= USUAL_PLOTS) != is_flipped {
                    let written = node(option.node).map_or(&[][..], |node| &node.considerations);
                    curves(ui, &option.considerations.iter().zip(written).collect::<Vec<_>>());
                }
            });
        if card.response.contains_pointer() && ui.input(|input| input.pointer.primary_clicked()) {
            ui.data_mut(|data| data.insert_temp(id, !is_flipped));
        }
    }
    if let rest @ 1.. = options.len().saturating_sub(MOST_OPTIONS) + choice.left_out as usize {
        ui.label(faint(format!("and {rest} more, which scored less")));
    }
    ui.add_space(8.0);
}

fn head(
    ui: &mut Ui,
    case: Case<'_>,
    rank: usize,
    option: &Scored,
    node: Option<&OutlineNode>,
    best: f32,
) {
    let (verdict, color) = match option.verdict {
        Verdict::Chosen => ("chosen", ACCENT),
        Verdict::Outscored => ("outscored", COOL),
        Verdict::Outranked => ("outranked by a higher tier", COOL),
        Verdict::TooLow => ("too low", FAINT),
        Verdict::Refused => ("refused", FAINT),
        Verdict::CoolingDown => ("cooling down", FAINT),
        Verdict::NoTargets => ("no targets", FAINT),
        _ => ("failed", BAD),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(format!("{:.3}", option.score)).monospace().color(color));
            theme::meter(ui, 70.0, option.score / best, color);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name =
                    node.map_or("an option", |node| node.name.as_ref().unwrap_or(&node.label));
                let target = option.arguments.iter().find(|(key, _)| *key == "target");
                let target = target.map(|(_, it)| {
                    format!(": {}", words::value(it, case.moment).trim_matches('"'))
                });
                let title =
                    RichText::new(format!("{}. {name}{}", rank + 1, target.unwrap_or_default()));
                ui.add(
                    Label::new(title.color(if color == ACCENT { ACCENT } else { TEXT })).truncate(),
                );
            });
        });
    });
    let others = option.arguments.iter().filter(|(key, _)| *key != "target");
    let mut notes = vec![verdict.to_owned()];
    notes.extend(others.map(|(key, value)| format!("{key} {}", words::value(value, case.moment))));
    notes.extend((option.weight != 1.0).then(|| format!("weight {}", number(option.weight))));
    notes.extend(
        (option.bonus != 0.0).then(|| format!("{:.0}% more for running", option.bonus * 100.0)),
    );
    notes.extend((option.tier != 0).then(|| format!("tier {}", option.tier)));
    ui.label(faint(notes.join("  ·  ")).small());
}

fn curves(ui: &mut Ui, all: &[(&Consideration, &OutlineConsideration)]) {
    for row in all.chunks(PLOTS_IN_A_ROW) {
        ui.columns(PLOTS_IN_A_ROW, |columns| {
            for (ui, (read, written)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.y = 1.0;
                plot(ui, read, written);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.label(RichText::new(&written.input).size(11.0))
                });
            }
        });
    }
}

fn plot(ui: &mut Ui, read: &Consideration, written: &OutlineConsideration) {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 88.0), Sense::hover());
    let (painter, font) = (ui.painter(), FontId::proportional(10.5));
    painter.rect_filled(whole, 4, WELL);
    let rect = Rect::from_min_max(whole.min + vec2(7.0, 7.0), whole.max - vec2(7.0, 31.0));
    // Inputs grow to the right, also where the range runs from high to low.
    let (is_reversed, mut ends) = (written.range[0] > written.range[1], written.range);
    ends.sort_by(f32::total_cmp);
    let at = |x: f32, y: f32| {
        rect.lerp_inside(vec2(
            if is_reversed { 1.0 - x } else { x }.clamp(0.0, 1.0),
            1.0 - y.clamp(0.0, 1.0),
        ))
    };
    for (end, place, anchor) in [
        (ends[0], rect.left_bottom(), Align2::LEFT_TOP),
        (ends[1], rect.right_bottom(), Align2::RIGHT_TOP),
    ] {
        painter.text(
            place + vec2(0.0, 2.0),
            anchor,
            number(end),
            FontId::proportional(10.0),
            FAINT,
        );
    }
    painter.line(
        vec![rect.left_top(), rect.left_bottom(), rect.right_bottom()],
        Stroke::new(1.0, RULE),
    );
    let steps = written.plot.len().saturating_sub(1).max(1) as f32;
    painter.line(
        written.plot.iter().enumerate().map(|(step, &y)| at(step as f32 / steps, y)).collect(),
        Stroke::new(1.6, COOL),
    );
    let foot = pos2(whole.center().x, whole.bottom() - 2.0);
    let Some(input) = read.input else {
        painter.text(foot, Align2::CENTER_BOTTOM, "no value", font, BAD);
        return;
    };
    let mark = at(read.mapped, read.output);
    let guides = [pos2(mark.x, rect.bottom()), mark, pos2(rect.left(), mark.y)];
    painter.extend(Shape::dashed_line(
        &guides,
        Stroke::new(1.0, ACCENT.gamma_multiply(0.6)),
        2.0,
        2.0,
    ));
    painter.circle(mark, 3.5, ACCENT, Stroke::new(1.0, Color32::BLACK));
    let input = number((input * 100.0).round() / 100.0);
    painter.text(
        foot,
        Align2::CENTER_BOTTOM,
        format!("{input} gives {:.2}", read.output),
        font,
        ACCENT,
    );
    let [low, high] = written.range.map(number);
    response.on_hover_text(format!(
        "{}\nIts range is {low} to {high}, so {input} maps to {:.2}.\nCurve: {}",
        written.input, read.mapped, written.curve
    ));
}
