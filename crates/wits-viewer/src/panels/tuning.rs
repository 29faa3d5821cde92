//! A slider for each tuning value. Moving one is as if its key had been given with `--set`.

use kiss3d::egui::{
    Align, CollapsingHeader, Layout, RichText, ScrollArea, Slider, SliderClamping, Ui,
};
use wits::asset::Data;
use wits_games::{Setting, Subject};

use super::theme::{ACCENT, TEXT, faint};
use crate::reel::Workshop;
use crate::show::Show;
use crate::words::spaced;

/// A scenario has dials for only so many of its agents.
const MOST_AGENTS: usize = 60;

pub(super) struct Dial {
    key: String,
    about: String,
    value: f64,
    /// What the game has.
    applied: f64,
    range: [f64; 2],
    sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Flag,
    Whole,
    Number,
}

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    let (Some(live), Some(workshop)) = (show.reel.live(), &mut show.workshop) else {
        ui.label(faint("A recording cannot be tuned."));
        return;
    };
    let search = show.panels.search.to_lowercase().replace(' ', "_");
    let dials = show.panels.dials.get_or_insert_with(|| dials_of(live.subject()));
    let is_short = dials.len() <= 30;
    ScrollArea::vertical().id_salt("dials").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 106.0;
        for group in dials.chunk_by_mut(|a, b| a.parts().0 == b.parts().0) {
            let title = spaced(group[0].parts().0.replace('.', " / "));
            let mut found: Vec<_> =
                group.iter_mut().filter(|it| it.key.to_lowercase().contains(&search)).collect();
            let is_empty = found.is_empty();
            let mut rows = |ui: &mut Ui| found.iter_mut().for_each(|dial| dial.show(ui, workshop));
            if title.is_empty() {
                rows(ui);
            } else if !is_empty {
                CollapsingHeader::new(title)
                    .default_open(is_short)
                    .open((!search.is_empty()).then_some(true))
                    .show(ui, rows);
            }
        }
    });
}

fn dials_of(subject: &Subject) -> Vec<Dial> {
    let mut dials: Vec<Dial> = match subject {
        Subject::Game(_, rules) => rules.settings().into_iter().filter_map(Dial::of).collect(),
        Subject::Scenario(scenario) => scenario
            .start(0)
            .iter()
            .flat_map(|run| {
                run.world()
                    .agents()
                    .filter(|it| !it.name().contains('.'))
                    .take(MOST_AGENTS)
                    .flat_map(agent_dials)
            })
            .collect(),
    };
    // Each group stays where its first dial is.
    let groups: Vec<String> = dials.iter().map(|dial| dial.parts().0.to_owned()).collect();
    dials.sort_by_cached_key(|dial| groups.iter().position(|group| group == dial.parts().0));
    dials
}

fn agent_dials(agent: wits::AgentView<'_>) -> Vec<Dial> {
    let mut values =
        vec![("speed", agent.limits().speed, 15.0, "Its top speed, in meters a second.")];
    values.extend(agent.senses().into_iter().flat_map(|senses| {
        [
            ("senses.sight_range", senses.sight_range, 60.0, "How far it sees, in meters."),
            (
                "senses.field_of_view",
                senses.field_of_view,
                360.0,
                "The whole angle of its cone of sight, in degrees.",
            ),
            (
                "senses.hearing",
                senses.hearing,
                3.0,
                "What the range of each noise is multiplied by.",
            ),
            ("senses.memory_time", senses.memory_time, 60.0, "The seconds in which it forgets."),
        ]
    }));
    let rounded = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
    let dial = |(key, value, most, about): (&str, f32, f32, &str)| Dial {
        key: format!("agents.{}.{key}", agent.name()),
        about: about.to_owned(),
        value: rounded(value),
        applied: rounded(value),
        range: [0.0, most.max(value).into()],
        sort: Sort::Number,
    };
    values.into_iter().map(dial).collect()
}

impl Dial {
    fn of(setting: Setting) -> Option<Self> {
        let (value, sort) = match setting.value.data {
            Data::Flag(flag) => (u8::from(flag).into(), Sort::Flag),
            Data::Number(value) if setting.allowed.starts_with("a whole") => (value, Sort::Whole),
            Data::Number(value) => (value, Sort::Number),
            _ => return None,
        };
        // Limits are often far beyond reason. The slider covers the likely part, and any value can be typed.
        let reach =
            5.0 * value.abs().max(if sort == Sort::Whole || value == 0.0 { 10.0 } else { 0.4 });
        let least = setting.min.unwrap_or(-reach).max(-reach);
        let range = [least, setting.max.unwrap_or(reach).min(reach.max(least + 1.0))];
        let about = format!("{}\n{}: {}", setting.about, setting.key, setting.allowed);
        Some(Self { key: setting.key, about, value, applied: value, range, sort })
    }

    /// Its group, and its name in that.
    fn parts(&self) -> (&str, &str) {
        match self.key.split_once(".senses.") {
            Some(parts) => parts,
            None => self.key.rsplit_once('.').unwrap_or(("", &self.key)),
        }
    }

    fn show(&mut self, ui: &mut Ui, workshop: &mut Workshop) {
        let is_tuned = workshop.overrides().iter().any(|(key, _)| *key == self.key);
        let name =
            RichText::new(spaced(self.parts().1)).color(if is_tuned { ACCENT } else { TEXT });
        ui.horizontal(|ui| {
            let mut flag = self.value != 0.0;
            let title =
                if self.sort == Sort::Flag { ui.checkbox(&mut flag, name) } else { ui.label(name) };
            if title.on_hover_text(&self.about).changed() {
                self.value = u8::from(flag).into();
                workshop.set(&self.key, Some(flag.to_string()));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if is_tuned
                    && ui.small_button("Reset").on_hover_text("To the value in the files").clicked()
                {
                    workshop.set(&self.key, None);
                }
            });
        });
        if self.sort != Sort::Flag {
            let slider = Slider::new(&mut self.value, self.range[0]..=self.range[1])
                .clamping(SliderClamping::Never);
            let slider =
                if self.sort == Sort::Whole { slider.integer() } else { slider.min_decimals(0) };
            let response = ui.add(slider.update_while_editing(false));
            let is_held = response.dragged() || response.is_pointer_button_down_on();
            if !is_held
                && !response.has_focus()
                && std::mem::replace(&mut self.applied, self.value) != self.value
            {
                workshop.set(&self.key, Some(self.value.to_string()));
            }
        }
    }
}
