//! The left panel: the layers, the cast, and the tuning values.

use clap::ValueEnum;
use kiss3d::egui::{Align, ComboBox, Layout, ScrollArea, TextEdit, Ui};
use wits::Name;
use wits_games::Session;

use super::theme::{self, faint};
use super::tuning;
use crate::layers::{Layer, heat_layers};
use crate::reel::Input;
use crate::scene::figure_of;
use crate::show::Show;
use crate::words::number;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Drawer {
    #[default]
    Layers,
    Cast,
    Tuning,
}

pub(super) fn show(ui: &mut Ui, show: &mut Show) {
    let all = [(Drawer::Layers, "Layers"), (Drawer::Cast, "Cast"), (Drawer::Tuning, "Tuning")];
    if let Some(drawer) = theme::tabs(ui, show.panels.drawer, &all) {
        (show.panels.drawer, show.panels.search) = (drawer, String::new());
    }
    ui.separator();
    if show.panels.drawer != Drawer::Layers {
        ui.add(
            TextEdit::singleline(&mut show.panels.search)
                .hint_text("Search")
                .desired_width(f32::INFINITY),
        );
    }
    match show.panels.drawer {
        Drawer::Layers => drop(
            ScrollArea::vertical()
                .id_salt("layers")
                .auto_shrink(false)
                .show(ui, |ui| layers(ui, show)),
        ),
        Drawer::Cast => cast(ui, show),
        Drawer::Tuning => tuning::show(ui, show),
    }
}

fn layers(ui: &mut Ui, show: &mut Show) {
    for (key, layer) in (1..10).chain([0]).zip(Layer::ALL) {
        let ((title, legend), mut is_on) = (layer.legend(), show.layers.is_on(layer));
        ui.horizontal(|ui| {
            ui.checkbox(&mut is_on, title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(faint(key.to_string()).small())
            });
        });
        show.layers.set(layer, is_on);
        if is_on {
            ui.indent(title, |ui| {
                ui.spacing_mut().interact_size.y = 14.0;
                for pair in legend.chunks(2) {
                    ui.horizontal(|ui| {
                        for &(color, meaning) in pair {
                            theme::dot(ui, theme::color(color));
                            ui.label(faint(meaning).small());
                        }
                    });
                }
                choices(ui, show, layer);
            });
        }
    }
    if let Some(live) = show.reel.live()
        && let Session::Game(game) = live.session()
        && let Some(side) = game.side()
    {
        theme::section(ui, "Play");
        let mut is_commanded = live.is_commanded();
        if ui
            .checkbox(&mut is_commanded, format!("Command {side}"))
            .on_hover_text("The game then waits for your orders.")
            .changed()
        {
            show.give(Input::Command(is_commanded));
        }
    }
    if let Some(hero) = show.hero().filter(|_| show.driven().is_none()) {
        theme::section(ui, "Play");
        let (hint, name) = ("To play as an enemy, click it and press T.", show.moment().name(hero));
        if ui
            .button(if show.has_action() {
                format!("Fight as the {name}")
            } else {
                format!("Play as {name}")
            })
            .on_hover_text(hint)
            .clicked()
        {
            show.step_into(hero);
        }
    }
    if show.played_team().is_none() && show.moment().grid().is_some() {
        theme::section(ui, "Fog of war");
        let teams = show.moment().fogs.keys().map(|&team| (Some(team), team.as_str()));
        let all: Vec<_> = [(None, "none")].into_iter().chain(teams).collect();
        show.eyes = theme::tabs(ui, show.eyes, &all).unwrap_or(show.eyes);
    }
}

fn choices(ui: &mut Ui, show: &mut Show, layer: Layer) {
    let (layers, moment, ground) = (&mut show.layers, show.reel.moment(), &show.scene.ground);
    match layer {
        Layer::Navmesh => {
            let tiles = ground.tiles.iter().filter(|tile| !tile.polygons.is_empty());
            let mut meshes: Vec<_> =
                tiles.map(|it| (it.mesh, format!("for radius {}", number(it.radius)))).collect();
            meshes.dedup();
            layers.mesh =
                pick(ui, layers.mesh_shown(ground), meshes, "The still ground has no navmesh.")
                    .or(layers.mesh);
        }
        Layer::Influence => {
            let shown = layers.heat_shown(moment).map(|(_, heat)| heat);
            let all = heat_layers(moment)
                .map(|(_, heat)| (Some(heat.name), heat.name.to_string()))
                .collect();
            layers.heat = pick(ui, shown.map(|heat| heat.name), all, "There is no influence map.")
                .unwrap_or(layers.heat);
            let peak = |peak: f32| {
                if peak > 0.0 {
                    format!("The strongest is {peak:.2}.")
                } else {
                    "It is all 0.".to_owned()
                }
            };
            shown.into_iter().for_each(|heat| drop(ui.label(faint(peak(heat.peak)).small())));
        }
        Layer::Lines => {
            let mut names: Vec<Name> = moment
                .lines
                .iter()
                .map(|line| line.layer)
                .chain(layers.hidden_lines.clone())
                .collect();
            names.sort_unstable();
            names.dedup();
            if names.is_empty() {
                ui.label(faint("There are none in this tick.").small());
            }
            names.retain(|name| {
                let mut is_shown = !layers.hidden_lines.contains(name);
                ui.checkbox(&mut is_shown, name.as_str());
                !is_shown
            });
            layers.hidden_lines = names;
        }
        _ => {}
    }
}

/// Gives the one that was clicked.
fn pick<T: Copy + PartialEq>(
    ui: &mut Ui,
    shown: T,
    all: Vec<(T, String)>,
    none: &str,
) -> Option<T> {
    let Some((_, title)) = all.iter().find(|(it, _)| *it == shown).or(all.first()) else {
        ui.label(faint(none).small());
        return None;
    };
    let list = |ui: &mut Ui| {
        all.iter()
            .filter(|(it, title)| ui.selectable_label(*it == shown, title).clicked())
            .map(|it| it.0)
            .last()
    };
    ComboBox::from_id_salt(none).selected_text(title).truncate().show_ui(ui, list).inner.flatten()
}

/// Those with no body come first, since only here can they be picked. Buildings come last.
fn cast(ui: &mut Ui, show: &mut Show) {
    let (moment, search) = (show.moment(), show.panels.search.to_lowercase());
    let is_found = |actor: &&crate::reel::Actor| {
        search.is_empty() || actor.name().to_lowercase().contains(&search)
    };
    let mut cast: Vec<_> =
        moment.actors().filter(|actor| !actor.is_scenery()).filter(is_found).collect();
    cast.sort_by_key(|actor| (actor.pose.is_some(), !moment.is_character(actor)));
    let mut clicked = None;
    ScrollArea::vertical().id_salt("cast").auto_shrink(false).show_rows(
        ui,
        22.0,
        cast.len(),
        |ui, rows| {
            for actor in &cast[rows] {
                ui.horizontal(|ui| {
                    theme::dot(
                        ui,
                        figure_of(actor, moment)
                            .map_or(theme::ACCENT, |figure| theme::color(figure.color)),
                    );
                    let is_clicked = ui
                        .selectable_label(show.selected() == Some(actor.id), actor.name())
                        .clicked();
                    clicked = is_clicked.then_some(actor.id).or(clicked);
                });
            }
        },
    );
    if clicked.is_some() {
        show.select(clicked);
        show.look_at_selected();
    }
}
