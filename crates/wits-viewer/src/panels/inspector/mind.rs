//! The behavior, its blackboard, and what has happened lately.

use kiss3d::egui::{Grid, Label, RichText, Ui};
use wits::Value;
use wits::trace::{Mind, Record, StepKind};

use super::{Case, tree};
use crate::panels::theme::{self, ACCENT, BAD, COOL, TEXT, faint};
use crate::reel::Happening;
use crate::words;

pub(super) fn show(ui: &mut Ui, case: Case<'_>) {
    match case.all(|it| if let Record::Mind(it) = it { Some(it) } else { None }).next() {
        Some((_, mind)) => {
            if mind.is_paused {
                ui.colored_label(ACCENT, "Its brain is paused.");
            }
            case.moment
                .state
                .outline(mind.outline)
                .into_iter()
                .for_each(|outline| tree::show(ui, case, mind, outline));
            blackboard(ui, case, mind);
        }
        None if case.actor.left_at.is_some() => {
            drop(ui.label(faint("Go back on the timeline to see its mind.")))
        }
        None => drop(ui.label(faint(
            "It has no behavior, has not thought yet, or is not followed by this recording.",
        ))),
    }
    if !case.actor.happenings.is_empty() {
        theme::section(ui, "Lately");
        case.actor.happenings.iter().rev().for_each(|happening| tell(ui, case, happening));
    }
}

fn blackboard(ui: &mut Ui, case: Case<'_>, mind: &Mind) {
    theme::section(ui, "Blackboard");
    if mind.blackboard.is_empty() {
        ui.label(faint("It has no keys."));
    }
    Grid::new("blackboard").num_columns(2).striped(true).min_col_width(100.0).show(ui, |ui| {
        for (key, value) in &mind.blackboard {
            ui.label(RichText::new(format!("${key}")).monospace().color(theme::ODD));
            match value {
                Value::Agent(agent) => case.link(ui, *agent),
                Value::Nothing => drop(ui.label(faint("nothing"))),
                value => drop(ui.add(Label::new(words::value(value, case.moment)).truncate())),
            }
            ui.end_row();
        }
    });
}

fn tell(ui: &mut Ui, case: Case<'_>, happening: &Happening) {
    let Happening { tick, record, times, .. } = happening;
    let (color, subject) = match &**record {
        Record::Step(step) => {
            let node = case
                .moment
                .state
                .outline(step.outline)
                .and_then(|it| it.nodes.get(step.node as usize));
            let node = node.map_or("a node", |node| node.name.as_ref().unwrap_or(&node.label));
            (
                if step.kind == StepKind::Entered { TEXT } else { BAD.lerp_to_gamma(TEXT, 0.45) },
                format!("{node} "),
            )
        }
        _ => (COOL.lerp_to_gamma(TEXT, 0.4), String::new()),
    };
    let what = words::told(happening, case.moment);
    let times = if *times > 1 { format!("  ({times} of this kind)") } else { String::new() };
    ui.horizontal_top(|ui| {
        ui.label(faint(words::clock(case.moment.seconds(*tick))).monospace().size(11.0));
        ui.add(
            Label::new(RichText::new(format!("{subject}{what}{times}")).size(12.0).color(color))
                .wrap(),
        );
    });
}
