//! The right panel: all that the trace holds of the selected character, at the tick that is shown.

mod controls;
mod mind;
mod query;
mod senses;
mod tree;
mod utility;

use clap::ValueEnum;
use kiss3d::egui::{Align, Layout, RichText, ScrollArea, Ui};
use wits::AgentId;
use wits::trace::Record;

use super::theme::{self, ACCENT, BAD, GOOD, faint};
use crate::reel::{Actor, Moment};
use crate::scene::figure_of;
use crate::show::Show;
use crate::words::{self, spaced};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Tab {
    #[value(aliases = ["tree", "blackboard"])]
    Mind,
    Utility,
    Senses,
    Query,
    Controls,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Mind, "Mind"),
    (Tab::Utility, "Utility"),
    (Tab::Senses, "Senses"),
    (Tab::Query, "Query"),
    (Tab::Controls, "Controls"),
];

/// Who is inspected, and when.
#[derive(Clone, Copy)]
struct Case<'a> {
    moment: &'a Moment,
    actor: &'a Actor,
}

impl<'a> Case<'a> {
    /// Its records of one sort, each with its tick.
    fn all<T: 'a>(self, pick: fn(&Record) -> Option<&T>) -> impl Iterator<Item = (u64, &'a T)> {
        self.moment
            .state
            .of(self.actor.id)
            .filter_map(move |(tick, record)| Some((tick, pick(record)?)))
    }

    /// A name that selects its owner when it is clicked.
    fn link(self, ui: &mut Ui, agent: AgentId) {
        if ui.link(self.moment.name(agent)).clicked() {
            ui.data_mut(|data| data.insert_temp("linked".into(), Some(agent)));
        }
    }
}

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    header(ui, show);
    let Some(actor) = show.selected().and_then(|agent| show.reel.moment().remembered(agent)) else {
        ui.label(faint("It is not there at this tick. Go to another on the timeline."));
        return;
    };
    let case = Case { moment: show.reel.moment(), actor };
    summary(ui, case);
    ui.add_space(4.0);
    let team = actor.identity.as_ref().and_then(|identity| identity.team.as_deref());
    if case.moment.fog().is_some_and(|fog| team != Some(fog.team.as_str())) {
        ui.label(faint("Its thoughts would give away what is in the fog. Lift that to see them."));
        return;
    }
    let has = |is_it: fn(&Record) -> bool| {
        case.moment.state.of(actor.id).any(|(_, record)| is_it(record))
    };
    let only_weighs =
        !has(|it| matches!(it, Record::Mind(_))) && has(|it| matches!(it, Record::Choice(_)));
    let tab = show.panels.tab.unwrap_or(if only_weighs { Tab::Utility } else { Tab::Mind });
    show.panels.tab = theme::tabs(ui, tab, &TABS).or(show.panels.tab);
    ui.separator();
    ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 17.0;
        match tab {
            Tab::Mind => mind::show(ui, case),
            Tab::Utility => utility::show(ui, case),
            Tab::Senses => senses::show(ui, case),
            Tab::Query => query::show(ui, case),
            Tab::Controls => controls::show(ui, case),
        }
    });
    if let Some(Some(agent)) =
        ui.data_mut(|data| data.remove_temp::<Option<AgentId>>("linked".into()))
    {
        show.select(Some(agent));
    }
}

fn header(ui: &mut Ui, show: &mut Show) {
    ui.horizontal(|ui| {
        let figure = show.selected_actor().and_then(|actor| figure_of(actor, show.moment()));
        ui.set_min_height(26.0);
        theme::dot(ui, figure.map_or(ACCENT, |figure| theme::color(figure.color)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_closed = ui.button("×").on_hover_text("Select nobody (Esc)").clicked();
            if show.can_take_over() {
                let title = if show.driven().is_some() { "Hand back" } else { "Take over" };
                if ui.button(RichText::new(title).color(ACCENT)).on_hover_text("T").clicked() {
                    show.take_over_or_hand_back();
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = RichText::new(show.selected_name().unwrap_or_default()).heading();
                ui.add(kiss3d::egui::Label::new(name).truncate());
            });
            if is_closed {
                show.select(None);
            }
        });
    });
}

fn summary(ui: &mut Ui, case: Case<'_>) {
    let Case { moment, actor } = case;
    ui.horizontal(|ui| {
        let team = actor.identity.as_ref().and_then(|identity| identity.team.clone());
        let status = case
            .all(|it| if let Record::Route(it) = it { Some(it) } else { None })
            .map(|(_, it)| spaced(it.status));
        let stance = actor.stance.map(|it| spaced(it.ability.unwrap_or(it.phase)));
        let status = stance.into_iter().chain(status).take(1);
        let gone = actor
            .left_at
            .map(|tick| format!("left {}", words::ago(moment, tick).replace("now", "just now")));
        ui.label(faint(
            team.into_iter().chain(status).chain(gone).collect::<Vec<_>>().join("  ·  "),
        ));
        if let Some(health) = actor.figure.and_then(|figure| figure.health) {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(faint(format!("{:.0}% health", health * 100.0)).small());
                theme::meter(ui, 80.0, health, BAD.lerp_to_gamma(GOOD, health.clamp(0.0, 1.0)));
            });
        }
    });
}
