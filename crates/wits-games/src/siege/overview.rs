//! The siege from above: the fortress, what the commander has learned, and the way that each wave took.

use wits::Vec2;
use wits::planar::{from_world, to_world};

use super::Siege;
use super::kit::BODY_RADIUS;
use super::structure::{Ring, Structure, StructureKind};
use super::troop::TroopKind;
use crate::{Heat, Layer, Mark, Overview, Style};

const STONE: [u8; 3] = [96, 100, 112];

impl Siege {
    pub(super) fn survey(&self) -> Overview {
        const MARGIN: f32 = 6.0;
        let layers = [self.ground(), self.fortress(), self.routes(), self.troops()].concat();
        let marks = layers.iter().flat_map(|layer| &layer.marks);
        let discs =
            marks.flat_map(|mark| mark.points.iter().map(|&point| (point, mark.radius + MARGIN)));
        let (min, max) = discs.fold((Vec2::ZERO, Vec2::ZERO), |(min, max), (center, radius)| {
            (min.min(center - radius), max.max(center + radius))
        });
        let influence = self.commander.influence();
        let heat = influence.layer("heat").into_iter().flat_map(|heat| {
            let sampled = |name, color, sign: f32| {
                let value_at = |point| sign * heat.sample(to_world(point));
                Heat::sampled(name, color, min, max, influence.grid().cell_size(), value_at)
            };
            [
                sampled("Dear: where troops die", [214, 62, 40], 1.0),
                sampled("Cheap: where they did well", [40, 160, 80], -1.0),
            ]
        });
        Overview { min, max, layers, heat: heat.collect(), tile: None }
    }

    fn ground(&self) -> Vec<Layer> {
        let within = |ring, color| {
            let segments = self.battle.structures.iter();
            let segments = segments.filter(|it| it.ring == Some(ring) && it.kind.is_barrier());
            Layer::new("", Style::Ground, color).marks([Mark::along(segments.map(|it| it.ends[0]))])
        };
        vec![within(Ring::Outer, [226, 218, 196]), within(Ring::Inner, [212, 202, 178])]
    }

    fn fortress(&self) -> Vec<Layer> {
        let structures = || self.battle.structures.iter();
        let standing = |kind| structures().filter(move |it| it.kind == kind && it.stands());
        let outline = |it: &Structure| Mark::along(it.obstacle().footprint());
        let round = |it: &Structure| Mark::at(it.middle(), it.radius);
        let range = |it: &Structure| Mark::at(it.middle(), self.battle.settings.troops.crew.range);
        let stone = |it: &Structure| round(it).label(if it.stands() { "" } else { "fallen" });
        let named = |it: &Structure| outline(it).label(&it.name);
        let ruin = |it: &Structure| {
            if it.kind == StructureKind::Runestone { outline(it) } else { named(it) }
        };
        vec![
            Layer::new("Tower's range", Style::Range, [150, 140, 140])
                .marks(standing(StructureKind::Tower).map(range)),
            Layer::new("Destroyed", Style::Rubble, [150, 120, 90])
                .glyph(':')
                .marks(structures().filter(|it| !it.stands()).map(ruin)),
            Layer::new("Wall", Style::Wall, STONE)
                .glyph('#')
                .marks(standing(StructureKind::Wall).map(outline)),
            Layer::new("Gate", Style::Wall, [168, 112, 48])
                .glyph('=')
                .marks(standing(StructureKind::Gate).map(named)),
            Layer::new("Tower", Style::Tower, STONE)
                .glyph('T')
                .marks(standing(StructureKind::Tower).map(round)),
            Layer::new("Runestone", Style::Star, [226, 170, 30])
                .glyph('*')
                .marks(structures().filter(|it| it.kind == StructureKind::Runestone).map(stone)),
        ]
    }

    fn routes(&self) -> Vec<Layer> {
        let waves = &self.annals.waves;
        let graves = self.annals.graves.iter().map(|&grave| Mark::at(grave, BODY_RADIUS));
        let camps = self.muster.camps.iter().map(|&camp| Mark::at(camp, 1.5));
        let mut layers = vec![
            Layer::new("Fallen attacker", Style::Cross, [120, 30, 30]).glyph('x').marks(graves),
            Layer::new("Camp", Style::Flag, [44, 104, 208]).glyph('C').marks(camps),
        ];
        let squads = self.battle.squads.iter().zip(&self.annals.trails).enumerate();
        let plans = squads.clone().filter_map(|(index, (squad, trail))| {
            let errand = waves[squad.wave].errands.iter().rfind(|it| it.squad == index)?;
            Some(Mark::along(beyond(&errand.route, *trail.last()?)?))
        });
        layers.push(Layer::new("Ordered, but not walked", Style::Plan, [70, 80, 110]).marks(plans));
        for wave in 0..waves.len() {
            let number = wave + 1;
            let own = squads.clone().filter(|(_, (squad, _))| squad.wave == wave);
            let routes = own.enumerate().map(|(place, (_, (_, trail)))| {
                let route = Mark::along(trail.iter().copied());
                if place == 0 { route.label(number.to_string()) } else { route }
            });
            let color = Layer::ramp(wave, waves.len());
            layers.push(Layer::new(format!("Wave {number}"), Style::Route, color).marks(routes));
        }
        layers
    }

    fn troops(&self) -> Vec<Layer> {
        let side = |is_attacker: bool| {
            let troops = self.battle.troops.iter().filter(move |(_, troop)| {
                troop.kind != TroopKind::Crew && troop.kind.is_attacker() == is_attacker
            });
            let bodies = troops.filter_map(|(&id, _)| self.world.agent(id).ok());
            bodies.map(|body| Mark::at(from_world(body.position()), BODY_RADIUS))
        };
        let tick = self.battle.tick as f64;
        let arrows =
            self.arrows.iter().map(|arrow| Mark::at(from_world(arrow.position(tick)), 0.1));
        vec![
            Layer::new("Attacker", Style::Dot, [30, 80, 190]).glyph('a').marks(side(true)),
            Layer::new("Defender", Style::Dot, [190, 40, 120]).glyph('d').marks(side(false)),
            Layer::new("", Style::Dot, [30, 30, 30]).marks(arrows),
        ]
    }
}

/// What is left of a route from its nearest point to a place, unless the place is as good as its end.
fn beyond(route: &[Vec2], place: Vec2) -> Option<Vec<Vec2>> {
    const NEAR: f32 = 6.0;
    let feet = route.windows(2).enumerate().map(|(index, leg)| {
        let way = leg[1] - leg[0];
        let share = (place - leg[0]).dot(way) / way.length_squared().max(f32::EPSILON);
        (index, leg[0] + way * share.clamp(0.0, 1.0))
    });
    let (index, foot) = feet.min_by(|a, b| a.1.distance(place).total_cmp(&b.1.distance(place)))?;
    (route.last()?.distance(place) > NEAR).then(|| [&[foot], &route[index + 1..]].concat())
}
