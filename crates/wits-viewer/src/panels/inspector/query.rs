//! Its latest spatial query: what each test rejected, and the best points.

use kiss3d::egui::{Grid, Label, Ui};
use wits::Value;
use wits::trace::{Fate, QueryRecord, Record};

use super::Case;
use crate::layers::verdict;
use crate::panels::theme::{self, faint};
use crate::words;

const MOST_POINTS: usize = 6;

pub(super) fn show(ui: &mut Ui, case: Case<'_>) {
    let queries: Vec<_> =
        case.all(|it| if let Record::Query(it) = it { Some(it) } else { None }).collect();
    let Some(&(asked_at, _)) = queries.first() else {
        ui.label(faint("It has asked no spatial query, such as for cover."));
        return;
    };
    ui.label(
        faint("The layer of query points (7) shows each one, with its reason under the pointer.")
            .small(),
    );
    for (tick, query) in queries.into_iter().filter(|&(tick, _)| tick >= asked_at) {
        let fallback = if query.fallback > 0 {
            format!(", fallback {}", query.fallback)
        } else {
            String::new()
        };
        ui.add_space(6.0);
        ui.label(format!("{}{fallback}, {}", query.name, words::ago(case.moment, tick)));
        ui.label(faint(format!("{}: {} points", query.generator, query.points.len())));
        ui.push_id(query.fallback, |ui| {
            tests(ui, query);
            best(ui, case, query);
        });
    }
}

fn tests(ui: &mut Ui, query: &QueryRecord) {
    theme::section(ui, "Rejected by");
    let fates = (0..).zip(&query.tests).map(|(at, test)| (Fate::Rejected(at), test.as_str()));
    Grid::new("tests").num_columns(3).striped(true).min_col_width(20.0).show(ui, |ui| {
        for (fate, test) in [(Fate::OffMesh, "having no ground")].into_iter().chain(fates) {
            let count = query.points.iter().filter(|point| point.fate == fate).count();
            ui.monospace(count.to_string());
            let color = theme::color(verdict(query, fate).1);
            theme::meter(ui, 60.0, count as f32 / query.points.len() as f32, color);
            ui.add(Label::new(test).truncate());
            ui.end_row();
        }
    });
}

fn best(ui: &mut Ui, case: Case<'_>, query: &QueryRecord) {
    theme::section(ui, "The best points");
    let mut points: Vec<_> = query
        .points
        .iter()
        .filter(|it| !matches!(it.fate, Fate::Rejected(_) | Fate::OffMesh))
        .collect();
    points.sort_by(|a, b| {
        (b.fate == Fate::Chosen).cmp(&(a.fate == Fate::Chosen)).then(b.score.total_cmp(&a.score))
    });
    if points.is_empty() {
        ui.label(faint("None passed."));
    }
    for point in points.into_iter().take(MOST_POINTS) {
        ui.horizontal(|ui| {
            theme::meter(ui, 44.0, point.score, theme::color(verdict(query, point.fate).1));
            ui.label(match verdict(query, point.fate).0 {
                "allowed" => "Allowed".to_owned(),
                _ => words::fate(query, point, case.moment),
            });
            let place = point
                .agent
                .map_or(Value::from((point.position * 10.0).round() / 10.0), Value::from);
            ui.add(Label::new(faint(words::value(&place, case.moment)).small()).truncate());
        });
    }
}
