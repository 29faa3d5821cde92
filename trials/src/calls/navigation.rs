//! A navmesh's features, queries and searches.

use std::sync::LazyLock;

use wits::prelude::*;
use wits::{SnapRange, TileId};

use super::call;
use crate::{Dice, specimens};

pub(super) fn yard() -> NavMesh {
    static YARD: LazyLock<NavMesh> = LazyLock::new(|| {
        let mut settings = BakeSettings::for_radius(0.4);
        settings.tile_cells = 48;
        NavMesh::bake(&specimens::level(specimens::YARD), &settings).expect("it has ground")
    });
    YARD.clone()
}

pub(super) fn filter(dice: &mut Dice<'_>) -> Filter {
    match dice.below(4) {
        0 | 1 => Filter::new(),
        2 => Filter::new().cost("mud", dice.number(8.0)),
        _ => Filter::new().forbid(dice.word()),
    }
}

pub(super) fn area(dice: &mut Dice<'_>) -> Area {
    let mut area = match dice.flag() {
        true => Area::new(dice.several(6, Dice::flat), dice.number(8.0)),
        false => Area::rectangle(dice.flat(), dice.flat(), dice.number(8.0)),
    };
    area.kind = dice.maybe(|_| "mud".to_owned());
    (area.y, area.multiplies) =
        (dice.maybe(|dice| [-dice.number(2.0), dice.number(2.0)]), dice.one_in(4));
    area
}

pub(super) fn obstacle(dice: &mut Dice<'_>) -> Obstacle {
    match dice.below(3) {
        0 => Obstacle::turned_cuboid(dice.point(), dice.vector(5.0).abs(), dice.number(90.0)),
        1 => Obstacle::cylinder(dice.point(), dice.number(3.0), dice.number(3.0)),
        _ => Obstacle::outline(dice.several(5, Dice::flat)).moved_by(dice.vector(1.0)),
    }
}

pub(super) fn link(dice: &mut Dice<'_>) -> Link {
    let mut link = Link::new(dice.point(), dice.point()).kind(dice.word());
    (link.two_way, link.cost) = (dice.flag(), dice.maybe(|dice| dice.number(8.0)));
    link
}

fn request(dice: &mut Dice<'_>) -> PathRequest {
    let mut request = PathRequest::new(dice.point(), dice.point()).filter(filter(dice));
    (request.nearest, request.snap) = (dice.flag(), dice.maybe(snap));
    request
}

fn snap(dice: &mut Dice<'_>) -> SnapRange {
    SnapRange { horizontal: dice.number(4.0), vertical: dice.number(4.0) }
}

/// Handles and locations are kept after what they name is gone.
pub(crate) fn drive(mesh: &mut NavMesh, dice: &mut Dice<'_>) {
    let (mut areas, mut obstacles, mut links) = (Vec::new(), Vec::new(), Vec::new());
    let (mut locations, mut dropped, earlier) = (Vec::new(), Vec::new(), mesh.clone());
    let (mut search, mut field) =
        (PathSearch::new(request(dice)), GoalField::new(dice.point(), filter(dice)));
    let mut random = Random::new(0);
    while !dice.is_spent() {
        locations.extend(mesh.nearest_within(dice.point(), snap(dice), &filter(dice)));
        let Some((from, other)) = dice.any_of(&locations).zip(dice.any_of(&locations)) else {
            continue;
        };
        match dice.below(26) {
            0 if areas.len() < 6 => areas.extend(mesh.add(area(dice))),
            1 => obstacles.extend(mesh.add(obstacle(dice))),
            2 => links.extend(mesh.add_all(dice.several(2, link)).unwrap_or_default()),
            3 => call(dice.any_of(&areas).map(|id| mesh.remove(id))),
            4 => call(dice.any_of(&obstacles).map(|id| mesh.remove(id))),
            5 => call(dice.any_of(&links).map(|id| (mesh.link_ends(id), mesh.remove(id)))),
            6 => call(dice.any_of(&obstacles).map(|id| mesh.set(id, obstacle(dice)))),
            7 => call(dice.any_of(&links).map(|id| mesh.switch_link(id, dice.flag()))),
            8 => dropped.extend(
                mesh.drop_tiles([TileId { x: dice.count(2) as i32, z: dice.count(2) as i32 }]),
            ),
            9 => call(mesh.load_tiles(dropped.pop())),
            10 => call(mesh.advance_index(dice.count(60))),
            11 if dice.one_in(4) => *mesh = earlier.clone(),
            12 => call(mesh.walk_ray(from, dice.point(), &filter(dice))),
            13 => locations.push(mesh.slide(from, dice.vector(6.0), &filter(dice))),
            14 => call(mesh.nearest_wall(from, dice.number(9.0))),
            15 => call((
                mesh.random_point(&mut random),
                mesh.random_point_near(from, dice.number(9.0), &mut random),
            )),
            16 => call(mesh.reachable(from, dice.number(9.0), &filter(dice)).cost_to(dice.point())),
            17 => call((
                mesh.costs_to(from, &[other], &filter(dice)),
                mesh.can_reach(from, other, &filter(dice)),
            )),
            18 => mesh.borders(from, dice.number(5.0), &filter(dice), call),
            19 => call((
                mesh.refresh(from),
                mesh.ground(from),
                mesh.height(dice.point()),
                mesh.stats(),
            )),
            20 => call(mesh.changed_along(dice.count(9).into(), &dice.several(3, Dice::point))),
            21 => search.restart(request(dice)),
            22 => call(search.advance(mesh, &mut dice.count(60))),
            23 => call(field.advance(mesh, dice.point(), &mut dice.count(6000))),
            _ => call(mesh.drape(&mesh.find_path(&request(dice)))),
        }
    }
}
