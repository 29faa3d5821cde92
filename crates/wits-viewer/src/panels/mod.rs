//! All that is drawn with egui.

mod agenda;
mod bar;
mod cockpit;
mod drawer;
mod ending;
mod inspector;
mod labels;
mod lookout;
mod menu;
mod notices;
mod orders;
mod plates;
mod skills;
mod theme;
mod timeline;
mod tuning;
mod vitals;

use std::collections::BTreeMap;

use kiss3d::egui::{Panel, Ui};
use wits::Name;

pub(crate) use self::cockpit::show as show_cockpit;
pub(crate) use self::drawer::Drawer;
pub(crate) use self::inspector::Tab;
pub(crate) use self::labels::show as show_labels;
pub(crate) use self::menu::Menu;
pub(crate) use self::orders::place as place_order;
pub(crate) use self::plates::show as show_plates;
pub(crate) use self::theme::apply as apply_theme;
pub(crate) use self::vitals::show as show_vitals;
use crate::show::Show;

/// The height of the timeline's panel, in points.
const TIMELINE: f32 = 84.0;

/// What the panels keep from frame to frame.
#[derive(Default)]
pub(crate) struct Panels {
    pub(crate) is_hidden: bool,
    pub(crate) is_help_open: bool,
    pub(crate) drawer: Drawer,
    /// `None` until one is picked.
    pub(crate) tab: Option<Tab>,
    /// The verb of the order that waits for a click on the ground.
    pub(crate) order: Option<&'static str>,
    details: orders::Details,
    /// The seed for the next restart, once another is typed.
    pub(crate) seed: Option<u64>,
    pub(crate) has_seen_end: bool,
    /// Whether a text box had the keyboard in the last frame, in which Escape may have ended that.
    pub(crate) was_typing: bool,
    /// What the cast and the dials are filtered by.
    search: String,
    dials: Option<Vec<tuning::Dial>>,
    /// The kinds of event whose marks have been switched on or off.
    marks: BTreeMap<Name, bool>,
    /// Whether the key that ended a pause is still down, and so is no fighter's button yet.
    pub(crate) is_starting: bool,
    /// Whether the key that left a station is still down.
    pub(crate) is_letting_go: bool,
    /// By team, the enemies in sight as they were last shown.
    counts: BTreeMap<Name, lookout::Count>,
}

impl Panels {
    /// Has the tuning values read anew.
    pub(crate) fn forget_dials(&mut self) {
        self.dials = None;
    }
}

/// Gives whether the menu was asked for.
pub(crate) fn show(ui: &mut Ui, show: &mut Show) -> bool {
    let (mut wants_menu, width) = (false, ui.available_width());
    if !show.panels.is_hidden {
        let side =
            |panel: Panel, size: f32| panel.exact_size(size).resizable(false).frame(theme::panel());
        wants_menu = side(Panel::top("bar"), 42.0).show(ui, |ui| bar::show(ui, show)).inner;
        side(Panel::bottom("timeline"), TIMELINE).show(ui, |ui| timeline::show(ui, show));
        let is_selected = show.selected().is_some() && !show.is_at_arms();
        if is_selected {
            side(Panel::right("inspector"), (0.45 * width).clamp(350.0, 400.0))
                .show(ui, |ui| inspector::show(ui, show));
        }
        if width >= if is_selected { 1000.0 } else { 600.0 } {
            let size = if show.panels.drawer == Drawer::Tuning { 300.0 } else { 224.0 };
            side(Panel::left("drawer"), size).show(ui, |ui| drawer::show(ui, show));
        }
    }
    match show.hand {
        Some(_) => skills::show(ui, show),
        None => orders::show(ui, show),
    }
    if show.fault.is_none() && show.warnings.is_empty() {
        lookout::show(ui, show);
    }
    if !show.panels.is_hidden {
        ending::show(ui, show);
    }
    agenda::show(ui, show);
    notices::show(ui, show);
    wants_menu
}
