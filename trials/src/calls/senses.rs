//! Perception, rays and influence maps, without a world.

use wits::glam::UVec2;
use wits::prelude::*;
use wits::trace::Trace;
use wits::{
    Blend, Bounds, InfluenceMap, LayerSettings, LevelGeometry, MeshGeometry, Perception, Presence,
    Region, Spread, Stamp,
};

use super::{call, navigation};
use crate::{Dice, specimens};

pub(super) fn senses(dice: &mut Dice<'_>) -> Senses {
    let mut it = Senses::default();
    dice.vary(&mut [
        &mut it.sight_range,
        &mut it.field_of_view,
        &mut it.near_radius,
        &mut it.eye_height,
        &mut it.look_interval,
    ]);
    dice.vary(&mut [
        &mut it.notice_time,
        &mut it.calm_time,
        &mut it.hearing,
        &mut it.reaction_time,
        &mut it.memory_time,
    ]);
    dice.vary(&mut [
        &mut it.muffling,
        &mut it.share_range,
        &mut it.share_delay,
        &mut it.share_interval,
        &mut it.friend_range,
    ]);
    it
}

pub(super) fn noise(dice: &mut Dice<'_>) -> Noise {
    let noise = Noise::new(dice.word(), dice.point(), dice.number(30.0));
    dice.maybe(Dice::agent).into_iter().fold(noise, Noise::by)
}

fn presence(dice: &mut Dice<'_>) -> Presence {
    let body = Presence::new(dice.agent(), dice.point()).team(Name::new(dice.word()));
    body.velocity(dice.vector(4.0))
        .rotation(dice.rotation())
        .visibility(dice.number(2.0))
        .visible_height(dice.number(2.0))
}

pub(super) fn perceive(dice: &mut Dice<'_>) {
    let (mut level, mesh) =
        (LevelGeometry::new(&specimens::level(specimens::YARD)), navigation::yard());
    let (mut perception, mut bodies, mut trace) =
        (Perception::new(), dice.several(8, presence), Trace::new());
    while !dice.is_spent() {
        let (agent, edges) = (dice.agent(), MeshGeometry::new(&mesh));
        let geometry: &dyn Geometry = if dice.flag() { &level } else { &edges };
        (0..4).for_each(|_| {
            perception.step(bodies.clone(), geometry, dice.flag().then_some(&mut trace))
        });
        trace.clear();
        match dice.below(10) {
            0 => bodies = dice.several(8, presence),
            1 => call(perception.make_noise(noise(dice))),
            2 => call(perception.report_damage(agent, dice.maybe(Dice::agent), dice.number(9.0))),
            3 => call((perception.forget(agent), perception.remove_senses(dice.agent()))),
            4 => call((
                geometry.cast_ray(dice.point(), dice.point()),
                geometry.overlaps_sphere(dice.point(), dice.number(3.0)),
            )),
            5 => level.set_obstacles(&dice.several(2, navigation::obstacle)),
            6 => {
                level = LevelGeometry::from_triangles(
                    dice.several(6, |dice| [(); 3].map(|()| dice.vector(20.0))),
                )
            }
            _ => call(perception.set_senses(agent, senses(dice))),
        }
        perception
            .contacts(agent)
            .iter()
            .for_each(|it| call(it.predicted_position(dice.number(2.0))));
    }
}

pub(super) fn bounds(dice: &mut Dice<'_>) -> Bounds {
    Bounds { min: dice.point() - 20.0, max: dice.point() + 10.0 }
}

pub(super) fn influence(dice: &mut Dice<'_>) {
    let Ok(mut map) = InfluenceMap::new(bounds(dice), dice.number(4.0) + 0.5) else { return };
    let mesh = navigation::yard();
    while !dice.is_spent() && map.grid().size().element_product() < 10_000 {
        let (name, amount, cell) = (
            dice.pick(&["red", "blue"]),
            dice.number(2.0),
            UVec2::new(dice.count(9), dice.count(9)),
        );
        let regions = [
            Region::Everywhere,
            Region::Circle(dice.point(), dice.number(9.0)),
            Region::Box(bounds(dice)),
        ];
        let (region, spread) =
            (dice.pick(&regions), dice.pick(&[Spread::Flow(amount), Spread::Blur(amount)]));
        let blend = dice.pick(&[Blend::Sum, Blend::Product, Blend::Max, Blend::Min]);
        match dice.below(12) {
            0 | 1 => call(
                map.add_layer(
                    name,
                    LayerSettings::default()
                        .half_life(dice.number(4.0))
                        .spread(spread)
                        .every(dice.number(0.1)),
                ),
            ),
            2 => call(map.remove_layer(name)),
            3 => call((
                map.fill(name, region, amount),
                map.decay(name, dice.number(4.0), dice.seconds()),
            )),
            4 => call(map.stamp(
                name,
                &Stamp::new(dice.point(), dice.number(9.0), amount).blend(blend).stopped_by_walls(),
            )),
            5 => call(map.stamp(name, &Stamp::new(dice.point(), dice.number(9.0), amount))),
            6 => call((
                map.spread(name, spread),
                map.combine(name, blend, &[("red", amount), (dice.word(), 1.0)]),
            )),
            7 => map.take_walls(&mesh, &navigation::filter(dice), region),
            8 => call((
                map.set_blocked(region, dice.flag()),
                map.set_wall(cell, cell.wrapping_add(UVec2::X), true),
            )),
            9 => call((
                map.is_blocked(cell),
                map.is_open_between(cell, UVec2::ONE),
                map.grid().center(cell),
            )),
            _ => call(map.layer(name).map(|it| {
                (it.at(cell), it.sample(dice.point()), it.sum(region), it.highest(region))
            })),
        }
        map.step(TickRate::default());
    }
    assert!(map.layers().all(|layer| layer.cells().iter().all(|value| value.is_finite())));
}
