//! The battle from above. While a person plays, it shows only what their side knows.

use wits::Vec2;
use wits::glam::IVec2;
use wits::grid::Tile;

use super::Tactics;
use super::character::Side;
use super::field::corners;
use super::terrain::MUD;
use crate::{Heat, Layer, Mark, Overview, Style};

impl Tactics {
    pub(super) fn chart(&self) -> Overview {
        let (terrain, kit) = (&self.board.field.terrain, &self.board.kit);
        let eyes = (self.is_played && self.state.outcome.is_none())
            .then(|| &self.state.knowledge[kit.settings.player as usize]);
        let is_seen = |tile: IVec2| eyes.is_none_or(|it| it.visible.contains(tile));
        let squares = |is_wanted: &dyn Fn(IVec2, Tile) -> bool| -> Vec<Mark> {
            let cells =
                terrain.grid.cells().filter(|&cell| is_wanted(cell, terrain.grid.tile(cell)));
            cells.map(|cell| Mark::along(corners(cell))).collect()
        };
        let ground = |name: &str, color| Layer::new(name, Style::Ground, color);
        let floor = |odd| squares(&|cell, _| cell.element_sum() & 1 == odd);
        let mut layers = vec![
            ground("", [236, 228, 206]).glyph('.').marks(floor(0)),
            ground("", [229, 220, 196]).glyph('.').marks(floor(1)),
            ground("fog", [168, 170, 178]).glyph('-').marks(squares(&|cell, _| !is_seen(cell))),
            ground("mud", [182, 158, 122]).glyph('~').marks(squares(&|_, tile| tile == MUD)),
            Layer::new("barricade: half cover", Style::Wall, [190, 146, 96]).glyph('o').marks(
                squares(&|cell, tile| {
                    tile == Tile::LOW_WALL && !terrain.teleporters.contains(&cell)
                }),
            ),
            Layer::new("wall: full cover", Style::Wall, [132, 132, 138])
                .glyph('#')
                .marks(squares(&|_, tile| tile == Tile::WALL)),
        ];
        let at = |tile: IVec2, radius| Mark::at(tile.as_vec2(), radius);
        for side in Side::BOTH {
            let layer = |what: &str, style| {
                Layer::new(format!("{} {what}", side.name()), style, side.color())
            };
            let fallen = self
                .state
                .annals
                .falls()
                .filter(|it| self.state.roster[usize::from(it.id)].side == side);
            let arrival = self.state.teleporters[side as usize].arrival;
            layers.extend([
                layer("fallen", Style::Cross).marks(fallen.map(|fall| at(fall.tile, 0.3))),
                layer("teleporter", Style::Tower)
                    .glyph(['T', 't'][side as usize])
                    .marks([at(terrain.teleporters[side as usize], 0.45)]),
                layer("arrival", Style::Flag)
                    .glyph(['+', '*'][side as usize])
                    .marks(arrival.map(|it| at(it.tile, 0.3))),
            ]);
        }
        let remembered =
            eyes.iter().flat_map(|it| it.remembered()).map(|enemy| at(enemy.tile, 0.35));
        layers.push(
            Layer::new("enemy last seen", Style::Range, kit.settings.player.other().color())
                .glyph('?')
                .marks(remembered),
        );
        for side in Side::BOTH {
            let marks =
                self.board.of(side).filter(|it| is_seen(it.tile)).map(|it| {
                    at(it.tile, 0.34).label(format!("{} ({})", self.word(it.id), it.health))
                });
            let name = side.name();
            layers.push(
                Layer::new(name, Style::Dot, side.color())
                    .glyph(['R', 'B'][side as usize])
                    .marks(marks),
            );
        }

        let (min, max) = (Vec2::splat(-0.5), terrain.grid.size().as_vec2() - 0.5);
        let wounds = |place: Vec2| {
            let here = self.state.annals.wounds.iter().filter(|(tile, _)| tile.as_vec2() == place);
            here.map(|(_, damage)| *damage as f32).sum()
        };
        let heat = eyes
            .is_none()
            .then(|| Heat::sampled("damage taken", [226, 120, 30], min, max, 1.0, wounds));
        Overview { min, max, layers, heat: heat.into_iter().collect(), tile: Some(1.0) }
    }
}
