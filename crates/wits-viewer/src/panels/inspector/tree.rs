//! A tree or a state machine, one node to a row, with the running path lit.

use kiss3d::egui::text::{LayoutJob, TextWrapping};
use kiss3d::egui::{
    Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, TextFormat, Ui, pos2, vec2,
};
use wits::trace::{Mind, Outline, OutlineNode, Record, Step, StepKind};

use super::Case;
use crate::panels::theme::{ACCENT, BAD, FAINT, PANEL, RAISED, RULE, TEXT, faint};
use crate::words;

const ROW: f32 = 20.0;
const INDENT: f32 = 12.0;
/// A behavior with more nodes than this shows only the running ones and their children, until clicked.
const SMALL: usize = 18;
/// A node that has failed is marked for so many seconds.
const FAILED_SECONDS: f64 = 1.0;

/// A row that has been drawn, for its children to hang from.
#[derive(Clone, Copy)]
struct Drawn {
    knot: Pos2,
    depth: u8,
    is_open: bool,
}

pub(super) fn show(ui: &mut Ui, case: Case<'_>, mind: &Mind, outline: &Outline) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut drawn: Vec<Option<Drawn>> = vec![None; outline.nodes.len()];
        let mut lit = Vec::new();
        for (index, node) in outline.nodes.iter().enumerate() {
            let parent = node.parent.map(|parent| {
                drawn.get(parent as usize).copied().flatten().filter(|it| it.is_open)
            });
            if matches!(parent, Some(None)) {
                continue;
            }
            let has_children =
                outline.nodes.get(index + 1).is_some_and(|next| next.parent == Some(index as u32));
            let is_active = mind.active.contains(&(index as u32));
            let row = Row { case, outline, index: index as u32, node, is_active, has_children };
            let own =
                row.show(ui, parent.flatten().map_or(0, |parent| parent.depth.saturating_add(1)));
            if let Some(Some(Drawn { knot, .. })) = parent {
                let elbow = vec![
                    knot + vec2(0.0, 4.0),
                    pos2(knot.x, own.knot.y),
                    own.knot - vec2(4.0, 0.0),
                ];
                if is_active {
                    lit.push(elbow);
                } else {
                    ui.painter().line(elbow, Stroke::new(1.0, RULE));
                }
            }
            drawn[index] = Some(own);
        }
        for elbow in lit {
            ui.painter().line(elbow, Stroke::new(2.0, ACCENT));
        }
    });
}

struct Row<'a> {
    case: Case<'a>,
    outline: &'a Outline,
    index: u32,
    node: &'a OutlineNode,
    is_active: bool,
    has_children: bool,
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, depth: u8) -> Drawn {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        let (id, moment) = (ui.id().with((self.outline.id, self.index)), self.case.moment);
        let is_usual = self.outline.nodes.len() <= SMALL || self.node.parent.is_none();
        let is_flipped = ui.data_mut(|data| {
            let is_flipped = data.get_temp_mut_or_default::<bool>(id);
            *is_flipped ^= response.clicked();
            *is_flipped
        });
        let is_open = self.is_active || is_usual != is_flipped;
        let knot = pos2(
            rect.left() + 6.0 + (INDENT * f32::from(depth)).min(0.5 * rect.width()),
            rect.center().y,
        );
        let (entry, ending, painter) = (self.entry(), self.ending(), ui.painter());

        let body = rect.with_min_x(knot.x + 7.0).shrink2(vec2(0.0, 1.0));
        if self.is_active || response.hovered() {
            let strength = if self.has_children { 0.1 } else { 0.26 };
            painter.rect_filled(
                body,
                3,
                if self.is_active { PANEL.lerp_to_gamma(ACCENT, strength) } else { RAISED },
            );
        }
        let has_failed = ending.is_some_and(|(tick, _)| {
            moment.seconds(moment.tick.saturating_sub(tick)) < FAILED_SECONDS
        });
        let color = if self.is_active {
            ACCENT
        } else if has_failed {
            BAD
        } else {
            FAINT
        };
        self.knot(ui, knot, color, self.has_children && !is_open);

        let seconds = entry
            .map(|(tick, _)| format!("{:.1} s", moment.seconds(moment.tick.saturating_sub(tick))));
        let aside = painter.text(
            body.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            seconds.unwrap_or_default(),
            FontId::proportional(11.0),
            FAINT,
        );
        let words = painter.layout_job(self.words(aside.left() - body.left() - 10.0));
        painter.galley(pos2(body.left() + 4.0, knot.y - words.size().y / 2.0), words, TEXT);
        response.on_hover_ui(|ui| {
            ui.label(&self.node.label);
            let line =
                if self.node.line > 0 { format!(":{}", self.node.line) } else { String::new() };
            ui.label(faint(format!("{}, in {}{line}", self.node.kind, self.node.file)));
            for (tick, step) in
                entry.into_iter().chain(ending).filter(|(_, step)| !step.reason.is_empty())
            {
                let what = words::happening(&Record::Step(step.clone()), &|id| moment.name(id));
                ui.colored_label(
                    color,
                    format!("{}, it {what}", words::capital(&words::ago(moment, tick))),
                );
            }
        });
        Drawn { knot, depth, is_open }
    }

    /// A state is a square, and any other node a circle. One with hidden children has a plus.
    fn knot(&self, ui: &Ui, center: Pos2, color: Color32, is_folded: bool) {
        let (size, stroke) = (if is_folded { 10.0 } else { 8.0 }, Stroke::new(1.2, color));
        let fill = if self.is_active { color } else { PANEL };
        let corners = if self.node.kind == "state" { 1 } else { 5 };
        ui.painter().rect(
            Rect::from_center_size(center, vec2(size, size)),
            corners,
            fill,
            stroke,
            StrokeKind::Inside,
        );
        for arm in [vec2(2.5, 0.0), vec2(0.0, 2.5)].into_iter().filter(|_| is_folded) {
            ui.painter().line_segment([center - arm, center + arm], stroke);
        }
    }

    /// Its name stands out from the rest of its label.
    fn words(&self, width: f32) -> LayoutJob {
        let label = self.node.label.as_str();
        let name =
            self.node.name.as_deref().filter(|name| label.starts_with(name)).unwrap_or_default();
        let [strong, plain] = if self.is_active { [ACCENT, Color32::WHITE] } else { [TEXT, FAINT] };
        let mut job =
            LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..LayoutJob::default() };
        for (text, color) in [(name, strong), (&label[name.len()..], plain)] {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(12.5), color));
        }
        job
    }

    fn is_own(&self, step: &Step) -> bool {
        (step.outline, step.node) == (self.outline.id, self.index)
    }

    fn entry(&self) -> Option<(u64, &Step)> {
        let mut steps = self.case.all(|it| if let Record::Step(it) = it { Some(it) } else { None });
        steps.find(|(_, step)| self.is_active && self.is_own(step))
    }

    /// The last time that it failed or was aborted.
    fn ending(&self) -> Option<(u64, &Step)> {
        self.case.actor.happenings.iter().rev().find_map(|happening| match &*happening.record {
            Record::Step(step) if self.is_own(step) && step.kind != StepKind::Entered => {
                Some((happening.tick, step))
            }
            _ => None,
        })
    }
}
