//! Heaps of boxes, ramps and slivers, baked with any settings.

use wits::{BakeSettings, Error, Level, Material, NavMesh, Part, Vec2, Vec3};

use super::{accepted, navmesh};
use crate::Dice;

pub(crate) fn run(dice: &mut Dice<'_>) -> Option<()> {
    let mut settings = BakeSettings::for_radius(dice.sound(0.0, 1.0).max(0.3));
    let BakeSettings { height, climb, slope, cell_size, cell_height, .. } = &mut settings;
    dice.vary(&mut [height, climb, slope, cell_size, cell_height]);
    settings.radius = dice.maybe(|dice| dice.number(1.0));
    settings.min_island_area = dice.maybe(|dice| dice.number(4.0));
    settings.tile_cells = dice.pick(&[64, 8, 17, 32]);
    (settings.authored, settings.fill_solids) = (dice.one_in(3), dice.flag());
    settings.origin = dice.one_in(4).then(|| dice.point());

    let (mut level, offset) =
        (Level::new(), if dice.one_in(6) { dice.vector(9e4) } else { Vec3::ZERO });
    for _ in 0..=dice.below(16) {
        accepted(part(offset, dice).and_then(|part| level.add(dice.word(), part)));
    }
    if level.materials().contains(&"mud") {
        let mud =
            if dice.flag() { Material::blocked() } else { Material::costing(dice.number(8.0)) };
        settings.materials.insert("mud".into(), mud);
    }
    if is_rightly_slow(&level, &settings) {
        return None;
    }
    let mut mesh = accepted(NavMesh::bake(&level, &settings))?;
    navmesh::check_baked(&mesh);
    if let Some(changed) = accepted(level.remove(dice.word())) {
        accepted(mesh.rebake(&level, changed));
        navmesh::check_baked(&mesh);
    }
    Some(())
}

fn part(offset: Vec3, dice: &mut Dice<'_>) -> Result<Part, Error> {
    let corner = offset + dice.point() * 0.5 + Vec3::Y * dice.pick(&[0.0, 0.0, 0.4, 1.0, 2.5]);
    let part = match dice.below(5) {
        0 | 1 => {
            let low = Vec2::new(corner.x, corner.z);
            Part::floor(low, low + Vec2::new(dice.number(12.0), dice.number(12.0)), corner.y)
        }
        2 => Part::cuboid(corner, corner + dice.vector(4.0)),
        3 => Part::quad([(); 4].map(|()| corner + dice.vector(6.0) * Vec3::new(1.0, 0.25, 1.0))),
        _ => {
            let vertices =
                dice.several(6, |dice| corner + dice.vector(8.0) * Vec3::new(1.0, 0.1, 1.0));
            let count = vertices.len();
            Part::new(vertices, dice.several(6, |dice| [(); 3].map(|()| dice.below(count) as u32)))?
        }
    };
    Ok(if dice.one_in(4) { part.with_material("mud") } else { part })
}

/// Whether the bake is within the limits, and yet has more cells than a trial has time for.
fn is_rightly_slow(level: &Level, settings: &BakeSettings) -> bool {
    let (size, radius) = (level.bounds().size(), settings.radius.unwrap_or(0.6));
    let cells = (Vec2::new(size.x, size.z) + 2.0 * radius) / settings.cell_size;
    let tiles = (cells / settings.tile_cells as f32 + 2.0).element_product();
    let window = settings.tile_cells as f32 + 2.0 * radius / settings.cell_size;
    !settings.authored && tiles < 6e5 && tiles * window * window > 3e5
}
