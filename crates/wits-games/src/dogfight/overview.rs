//! The field as seen from above.

use wits::planar::from_world;
use wits::{Vec2, Vec3};

use super::Dogfight;
use super::field::{RING, Rock};
use super::ship::Side;
use crate::{Layer, Mark, Overview, Style};

impl Dogfight {
    pub(super) fn survey(&self) -> Overview {
        let (field, corner) =
            (&self.sky.field, Vec2::splat(1.25 * self.sky.kit.settings.field.radius));
        let at = |point: Vec3, radius: f32| Mark::at(from_world(point), radius);
        let outline = |rock: &Rock| {
            let corners =
                [(1.0, 0.0), (0.5, 0.87), (-0.5, 0.87), (-1.0, 0.0), (-0.5, -0.87), (0.5, -0.87)];
            Mark::along(
                corners.map(|it| from_world(rock.blip.position) + Vec2::from(it) * rock.size.x),
            )
        };
        let marks = |is_death| {
            self.annals.marks.iter().filter(move |it| it.1 == is_death).map(move |it| at(it.0, 9.0))
        };
        let square = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
        let mut layers = vec![
            Layer::new("", Style::Ground, [232, 236, 246])
                .marks([Mark::along(square.map(|it| it * corner * 1.1))]),
            Layer::new("asteroid", Style::Ground, [188, 186, 192])
                .marks(field.rocks.iter().map(outline)),
            Layer::new("jump gate", Style::Range, [120, 70, 190])
                .marks([at(field.gate, RING[0]).label("gate")]),
            Layer::new("yard", Style::Flag, [120, 70, 190]).marks([at(field.yard, 12.0)]),
            Layer::new("player's way", Style::Plan, Side::Player.color())
                .marks([Mark::along(self.annals.trail.iter().copied().map(from_world))]),
            Layer::new("crash", Style::Star, [232, 150, 30]).marks(marks(false)),
            Layer::new("destroyed", Style::Cross, [70, 70, 80]).marks(marks(true)),
        ];
        layers.extend(Side::BOTH.map(|side| {
            let is_few = self.sky.of(side).count() <= 24;
            let ships = self.sky.of(side).map(|it| {
                at(it.craft.position, it.radius.max(7.0)).label(if is_few {
                    it.name.as_str()
                } else {
                    ""
                })
            });
            Layer::new(side.name(), Style::Dot, side.color()).marks(ships)
        }));
        Overview { min: -corner, max: corner, layers, heat: Vec::new(), tile: None }
    }
}
