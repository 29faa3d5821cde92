//! The panels' colors and type, and the small widgets that several of them use.

use kiss3d::egui::{
    self, Align2, Color32, Context, FontFamily, FontId, Frame, Margin, Rect, Response, RichText,
    Sense, Stroke, TextStyle, Ui, vec2,
};

use crate::layers;
use crate::render::Rgb;

pub(super) const PANEL: Color32 = Color32::from_rgb(24, 28, 36);
pub(super) const WELL: Color32 = Color32::from_rgb(14, 17, 23);
pub(super) const RAISED: Color32 = Color32::from_rgb(38, 44, 56);
pub(super) const RULE: Color32 = Color32::from_rgb(60, 68, 84);
pub(super) const TEXT: Color32 = Color32::from_rgb(222, 226, 234);
pub(super) const FAINT: Color32 = Color32::from_rgb(142, 152, 170);
pub(super) const ACCENT: Color32 = color(layers::CHOSEN);
pub(super) const GOOD: Color32 = color(layers::GOOD);
pub(super) const BAD: Color32 = color(layers::BAD);
pub(super) const COOL: Color32 = color(layers::COOL);
pub(super) const ODD: Color32 = color(layers::ODD);

pub(super) const fn color([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn apply(context: &Context) {
    // kiss3d puts its proportional font first in both families.
    let mut fonts = context.fonts(|fonts| fonts.definitions().clone());
    fonts.families.entry(FontFamily::Monospace).or_default().retain(|name| name != "WorkSans");
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.5),
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Heading, 19.0),
        ];
        style.text_styles.extend(sizes.map(|(style, size)| (style, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (vec2(7.0, 5.0), vec2(8.0, 3.0));
        style.spacing.interact_size.y = 22.0;
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.15);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, WELL, WELL);
        (visuals.window_stroke, visuals.faint_bg_color) =
            (Stroke::new(1.0, FAINT), RAISED.gamma_multiply(0.45));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(92, 76, 36), Stroke::new(1.0, ACCENT));
        (visuals.hyperlink_color, visuals.slider_trailing_fill, visuals.weak_text_color) =
            (COOL, true, Some(FAINT));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        for (widget, fill) in [
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, RULE),
            (&mut widgets.active, RULE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 4.into());
        }
    });
    // With no GPU, a few frames can outlast a usual click.
    context.options_mut(|options| options.input_options.max_click_duration = 3.0);
}

pub(super) fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

/// For what floats over the scene.
pub(super) fn card() -> Frame {
    Frame::new()
        .fill(PANEL.gamma_multiply(0.95))
        .corner_radius(7)
        .inner_margin(Margin::symmetric(14, 10))
}

pub(super) fn tip() -> Frame {
    card().fill(WELL).stroke(Stroke::new(1.0, FAINT))
}

/// Floats at a corner or a side of a part of the window.
pub(super) fn float(name: &str, within: Rect, at: Align2) -> egui::Area {
    egui::Area::new(egui::Id::new(name)).pivot(at).fixed_pos(at.pos_in_rect(&within.shrink(12.0)))
}

pub(super) fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(9.0);
    ui.label(faint(title.to_uppercase()).size(11.0).extra_letter_spacing(1.1));
}

pub(super) fn dot(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(8.0, 14.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.0, color);
}

/// A bar that is filled by a share.
pub(super) fn meter(ui: &mut Ui, width: f32, share: f32, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 7.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, WELL);
    let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
    ui.painter().rect_filled(rect.with_max_x(rect.left() + width * share), 3, color);
    response
}

/// A row of which one is picked. Gives the one that was clicked.
pub(super) fn tabs<T: Copy + PartialEq>(ui: &mut Ui, picked: T, all: &[(T, &str)]) -> Option<T> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(tab, title) in all {
            clicked =
                ui.selectable_label(tab == picked, title).clicked().then_some(tab).or(clicked);
        }
    });
    clicked
}

pub(super) fn keycap(ui: &mut Ui, keys: &str) {
    let cap = Frame::new().fill(RULE).corner_radius(3).inner_margin(Margin::symmetric(5, 1));
    cap.show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(keys).size(12.0).color(Color32::WHITE)).extend())
    });
}
