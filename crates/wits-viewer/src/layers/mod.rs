//! What the AI works with, drawn over the scene.

mod board;
mod decks;
mod heat;
mod motion;
mod navmesh;
mod queries;
mod sight;
mod tiles;

use std::rc::Rc;

use clap::ValueEnum;
use wits::Name;

pub(crate) use self::board::Board;
pub(crate) use self::heat::layers_of as heat_layers;
pub(crate) use self::motion::request_color;
pub(crate) use self::queries::verdict;
use crate::render::{Ink, Rgb, Sketch};

pub(crate) const GOOD: Rgb = [92, 214, 128];
pub(crate) const BAD: Rgb = [240, 88, 76];
pub(crate) const CHOSEN: Rgb = [255, 204, 64];
pub(crate) const COOL: Rgb = [84, 190, 255];
pub(crate) const ODD: Rgb = [206, 136, 255];
pub(crate) const PALE: Rgb = [236, 240, 244];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Layer {
    Navmesh,
    Paths,
    #[value(alias = "heat")]
    Influence,
    #[value(alias = "formation")]
    Slots,
    Sight,
    Steering,
    #[value(alias = "query")]
    Queries,
    Lines,
    #[value(alias = "deck")]
    Decks,
    Director,
}

impl Layer {
    pub(crate) const ALL: [Self; 10] = [
        Self::Navmesh,
        Self::Paths,
        Self::Influence,
        Self::Slots,
        Self::Sight,
        Self::Steering,
        Self::Queries,
        Self::Lines,
        Self::Decks,
        Self::Director,
    ];

    /// Its title, and what its colors mean.
    pub(crate) fn legend(self) -> (&'static str, &'static [(Rgb, &'static str)]) {
        match self {
            Self::Navmesh => (
                "Navmesh and costs",
                &[(GOOD, "cheap"), (COOL, "plain"), (BAD, "costly"), (ODD, "link")],
            ),
            Self::Paths => ("Paths", &[(PALE, "moving"), (CHOSEN, "selected"), (BAD, "held up")]),
            Self::Influence => ("Influence", &[(BAD, "above 0"), (COOL, "below 0")]),
            Self::Slots => {
                ("Formation slots", &[(GOOD, "kept"), (PALE, "broken off"), (BAD, "left behind")])
            }
            Self::Sight => {
                ("Sight", &[(CHOSEN, "cone"), (BAD, "seen"), (ODD, "remembered"), (COOL, "heard")])
            }
            Self::Steering => (
                "Steering",
                &[
                    (COOL, "path or maneuver"),
                    (GOOD, "group"),
                    (BAD, "avoidance"),
                    (PALE, "velocity"),
                ],
            ),
            Self::Queries => (
                "Query points",
                &[
                    (BAD, "rejected"),
                    (GOOD, "passed"),
                    (COOL, "allowed"),
                    (CHOSEN, "chosen"),
                    (ODD, "claimed"),
                ],
            ),
            Self::Lines => ("The game's lines", &[]),
            Self::Decks => {
                ("Decks at rest", &[(COOL, "top deck"), (ODD, "below"), (CHOSEN, "crew")])
            }
            Self::Director => {
                ("The director", &[(BAD, "encounters"), (GOOD, "creatures"), (COOL, "cooldown")])
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Layers {
    is_on: [bool; Layer::ALL.len()],
    /// Which navmesh and which layer of influence are shown. `None` is the one with the most to show.
    pub(crate) mesh: Option<u32>,
    pub(crate) heat: Option<Name>,
    /// The layers of the game's own lines that are switched off.
    pub(crate) hidden_lines: Vec<Name>,
    navmesh: navmesh::Cache,
    influence: heat::Cache,
}

impl Layers {
    pub(crate) fn is_on(&self, layer: Layer) -> bool {
        self.is_on[layer as usize]
    }

    pub(crate) fn set(&mut self, layer: Layer, is_on: bool) {
        self.is_on[layer as usize] = is_on;
    }

    /// The mesh that has the most costs on it, unless one was picked.
    pub(crate) fn mesh_shown(&self, ground: &crate::scene::Ground) -> u32 {
        self.mesh.unwrap_or_else(|| self.navmesh.most_varied(ground))
    }

    pub(crate) fn heat_shown<'a>(
        &self,
        moment: &'a crate::reel::Moment,
    ) -> Option<(u64, &'a wits::trace::Heat)> {
        let rank = |(_, heat): &(u64, &wits::trace::Heat)| {
            (Some(heat.name) == self.heat, heat.name.as_str().ends_with("heat"), heat.peak > 0.0)
        };
        heat_layers(moment).max_by_key(rank)
    }

    /// Gives the sketches, the lowest first.
    pub(crate) fn draw(&mut self, board: &mut Board<'_>) -> Vec<Rc<Sketch>> {
        let mut sketches = Vec::new();
        for layer in Layer::ALL.into_iter().filter(|&layer| self.is_on[layer as usize]) {
            match layer {
                Layer::Navmesh => {
                    decks::under_foot(board);
                    sketches.push(self.navmesh.draw(board, self.mesh_shown(board.ground)))
                }
                Layer::Influence => sketches
                    .extend(self.heat_shown(board.moment).map(|it| self.influence.draw(board, it))),
                Layer::Paths => motion::paths(board),
                Layer::Slots => motion::slots(board),
                Layer::Sight => sight::draw(board),
                Layer::Steering => motion::steering(board),
                Layer::Queries => queries::draw(board),
                Layer::Lines => self.draw_lines(board),
                Layer::Decks => decks::at_rest(board),
                // It is a panel.
                Layer::Director => {}
            }
        }
        board.sketch.shows_through = true;
        sketches.push(Rc::new(std::mem::take(&mut board.sketch)));
        sketches
    }

    fn draw_lines(&self, board: &mut Board<'_>) {
        for line in
            board.moment.lines.iter().filter(|line| !self.hidden_lines.contains(&line.layer))
        {
            board.sketch.line(line.from, line.to, 2.0, Ink(line.color, 1.0));
        }
        for (_, note) in &board.moment.notes {
            let place = note.position.or_else(|| board.head_of(note.agent?));
            place.into_iter().for_each(|place| board.label(place, note.text.clone(), PALE));
        }
    }
}
