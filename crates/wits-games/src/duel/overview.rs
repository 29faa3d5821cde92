//! The fight as seen from above.

use wits::Vec2;
use wits::planar::from_world;

use super::Duel;
use super::fighter::Side;
use super::movement::RADIUS;
use super::solid::Sort;
use crate::{Heat, Layer, Mark, Overview, Style};

/// The meters over which the heat of a wound is spread.
const BLOT: f32 = 1.3;

impl Duel {
    pub(super) fn survey(&self) -> Overview {
        let (arena, corner) = (&self.arena, Vec2::splat(self.arena.reach + 1.5));
        let of = |sort| arena.solids.iter().filter(move |it| it.sort == sort);
        let outlines = |sort| of(sort).map(|it| Mark::along(it.corners()));
        let floor = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        let mut layers = vec![
            Layer::new("", Style::Ground, [236, 228, 206])
                .marks([Mark::along(floor.map(|it| it * arena.reach))]),
            Layer::new("stairs", Style::Ground, [212, 204, 190])
                .marks(outlines(Sort::Terrace).take(1)),
            Layer::new("ledge", Style::Ground, [186, 180, 172])
                .marks(outlines(Sort::Terrace).next_back()),
            Layer::new("wall", Style::Wall, [132, 132, 138])
                .marks(outlines(Sort::Rampart).chain(outlines(Sort::Wall))),
            Layer::new("pillar", Style::Tower, [132, 132, 138])
                .marks(of(Sort::Pillar).map(|it| Mark::at(it.center, it.radius))),
        ];
        for side in Side::BOTH {
            let layer = |what: &str, style| {
                Layer::new(format!("{}{what}", side.name()), style, side.color())
            };
            let cast = || self.annals.cast.iter().filter(move |it| it.side == side);
            let fallen = cast()
                .filter(|it| self.fight.get(it.id).is_none())
                .filter_map(|it| it.trail.last());
            let living = self.fight.of(side).map(|it| {
                let label = format!("{} ({:.0})", self.annals.name(it.id), it.health.ceil());
                Mark::at(from_world(it.frame.position), RADIUS).label(label)
            });
            layers.extend([
                layer("'s way", Style::Plan).marks(cast().map(|it| Mark::along(it.trail.clone()))),
                layer("'s dodge", Style::Route)
                    .marks(cast().flat_map(|it| &it.dodges).map(|&it| Mark::along(it))),
                layer(", fallen", Style::Cross).marks(fallen.map(|&it| Mark::at(it, RADIUS))),
                layer(", with its health", Style::Dot).marks(living),
            ]);
        }
        let blot = |point: Vec2| {
            self.annals
                .wounds
                .iter()
                .map(|(place, damage)| damage * (1.0 - place.distance(point) / BLOT).max(0.0))
                .sum()
        };
        let heat = vec![Heat::sampled(
            "where damage was taken",
            [232, 140, 30],
            -corner,
            corner,
            0.25,
            blot,
        )];
        Overview { min: -corner, max: corner, layers, heat, tile: None }
    }
}
