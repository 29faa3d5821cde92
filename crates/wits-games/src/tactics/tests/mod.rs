//! Small scenes, drawn as text: `#` a wall, `=` a barricade, `~` mud, and each class by its first
//! letter, a capital for red. It is red's turn.

mod faults;
mod fog;
mod leaders;
mod maps;
mod modding;
mod playing;
mod reference;
mod reinforcements;
mod rules;

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;
use wits::Error;
use wits::glam::{IVec2, ivec2};
use wits::grid::{Diagonals, Grid, Tile};

use super::character::{Character, Id, Side};
use super::kit::Kit;
use super::outlook::{Command, Deed};
use super::state::Beat;
use super::terrain::{MUD, Terrain};
use super::{TITLE, Tactics};
use crate::{Game, Options};

fn load(options: &Options, files: &[(&str, &str)]) -> Result<Arc<Kit>, Error> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Ok(TITLE.load(&options.clone().assets(folder.path()))?.kit().unwrap())
}

/// With a mod's files, and no reinforcements.
fn modded(files: &[(&str, &str)]) -> Arc<Kit> {
    load(&Options::default().set("teleporter.charges", 0), files).unwrap()
}

fn built_in(name: &str) -> String {
    fs::read_to_string(format!("{}/assets/tactics/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Ids count from the top left, row by row.
fn scene(kit: &Arc<Kit>, rows: &[&str], seed: u64) -> Tactics {
    let grid = Grid::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let (mut grid, mut cast) = (grid.with_diagonals(Diagonals::OneAndAHalf), Vec::new());
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let tile = match letter {
                '#' => Tile::WALL,
                '=' => Tile::LOW_WALL,
                '~' => MUD,
                _ => Tile::OPEN,
            };
            grid.set(ivec2(x, y), tile).unwrap();
            let is_meant = |name: &str| name.starts_with(letter.to_ascii_lowercase());
            let class = kit.classes.iter().position(|it| is_meant(it.name.as_str()));
            let side = if letter.is_uppercase() { Side::Red } else { Side::Blue };
            cast.extend(class.map(|class| (side, class, ivec2(x, y))));
        }
    }
    let terrain = Terrain { teleporters: [IVec2::ZERO, grid.size() - 1], grid };
    let mut game = Tactics::staged(kit.clone(), terrain, &cast, seed);
    (game.state.turn, game.state.first) = (Side::Red, Side::Red);
    game.set_played(true);
    game
}

impl Tactics {
    fn who(&mut self, name: &str) -> &mut Character {
        let id = self.state.roster.iter().position(|it| it.name == name).unwrap();
        self.board.get_mut(id as Id).unwrap()
    }

    /// What the leader whose turn it is would do.
    fn choice(&self) -> Command {
        let mut copy = self.clone();
        copy.look();
        copy.decide();
        copy.state.command.unwrap()
    }

    /// The skill of that, and its aim.
    fn chosen_skill(&self) -> Option<(&str, IVec2)> {
        let Command::Act { deed: Deed::Use { skill, aim }, .. } = self.choice() else {
            return None;
        };
        Some((self.board.kit.skills[skill].name.as_str(), aim))
    }

    /// Gives an order for whichever side's turn it is, and plays to the next decision.
    fn give(&mut self, line: &str) -> Result<Vec<String>, Error> {
        let order = self.ask_for_orders().parse(line)?;
        self.state.command = Some(self.command_of(&order)?);
        let mut events = Vec::new();
        while self.state.command.is_some()
            || self.state.beat != Beat::Decide && self.outcome().is_none()
        {
            self.step()?;
            events.extend(
                self.journal
                    .events
                    .iter()
                    .map(|(kind, whom, _)| format!("{} {kind}", whom.as_deref().unwrap_or("a"))),
            );
        }
        Ok(events)
    }

    fn play(&mut self, lines: &[&str]) -> Vec<String> {
        lines.iter().flat_map(|line| self.give(line).expect(line)).collect()
    }
}
