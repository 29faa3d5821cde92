//! The sea as a chart.

use wits::Vec2;
use wits::planar::from_world;

use super::Voyage;
use crate::{Layer, Mark, Overview, Style};

impl Voyage {
    pub(super) fn survey(&self) -> Overview {
        let (sea, map) = (&self.sea, &self.sea.map);
        let (corner, dot) = (Vec2::splat(0.5 * map.size), map.size / 170.0);
        let square = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        let (islands, rocks) = map.shores.split_at(map.islands.len());
        let outline = |shore: &Vec<Vec2>| Mark::along(shore.iter().copied());
        let outposts = map.islands.iter().filter(|island| island.is_outpost);
        let mut layers = vec![
            Layer::new("", Style::Ground, [214, 232, 242])
                .marks([Mark::along(square.map(|it| it * corner * 1.1))]),
            Layer::new("island", Style::Ground, [196, 200, 130]).marks(islands.iter().map(outline)),
            Layer::new("rock", Style::Ground, [120, 118, 122]).marks(rocks.iter().map(outline)),
            Layer::new("outpost", Style::Flag, [120, 84, 40])
                .marks(outposts.map(|it| Mark::at(from_world(it.placement.position), dot))),
            Layer::new("guarded site", Style::Range, [50, 130, 90])
                .marks(map.sites.iter().map(|&it| Mark::at(from_world(it), 70.0))),
        ];
        let wakes = sea.crews.iter().zip(&self.annals.wakes).filter(|(_, wake)| wake.len() > 1);
        layers.extend(wakes.map(|(crew, wake)| {
            Layer::new("", Style::Route, crew.color)
                .marks([Mark::along(wake.iter().copied().map(from_world))])
        }));
        let marks = [
            ("megalodon", "megalodon", Style::Star, [70, 100, 150]),
            ("kraken", "kraken", Style::Star, [110, 40, 120]),
            ("skeleton_ship", "skeleton ship", Style::Star, [50, 130, 90]),
            ("sunk", "sunk", Style::Cross, [70, 70, 80]),
            ("aground", "aground", Style::Cross, [220, 60, 40]),
        ];
        layers.extend(marks.map(|(what, name, style, color)| {
            let own = self.annals.marks.iter().filter(|(kind, _)| *kind == what);
            Layer::new(name, style, color)
                .marks(own.map(|(_, point)| Mark::at(from_world(*point), dot)))
        }));
        layers.extend(sea.ships.iter().map(|ship| {
            Layer::new("", Style::Dot, ship.color).marks([Mark::at(
                from_world(ship.vessel.position),
                dot,
            )
            .label(ship.name.as_str())])
        }));
        Overview { min: -corner, max: corner, layers, heat: Vec::new(), tile: None }
    }
}
